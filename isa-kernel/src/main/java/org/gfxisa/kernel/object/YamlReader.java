package org.gfxisa.kernel.object;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.gfxisa.SyntaxException;
import org.gfxisa.spi.Facts;
import org.gfxisa.syntax.Numbers;
import org.gfxisa.syntax.Scanner;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Builds a metadata tree from YAML's events, checking it as it goes so that errors have a place.
 */
final class YamlReader {
  private static final Set<String> TRUE =
      Set.copyOf(Facts.words("y Y yes Yes YES true True TRUE on On ON"));
  private static final Set<String> FALSE =
      Set.copyOf(Facts.words("n N no No NO false False FALSE off Off OFF"));

  private final Iterator<Event> events;

  private YamlReader(Iterator<Event> events) {
    this.events = events;
  }

  static @Nullable Object read(String text) {
    LoadSettings settings =
        LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).setBufferSize(1 << 16).build();
    try {
      YamlReader reader =
          new YamlReader(new ParserImpl(settings, new StreamReader(settings, text)));
      Event first = reader.events.next();
      while (first.getEventId() == Event.ID.StreamStart
          || first.getEventId() == Event.ID.DocumentStart) {
        first = reader.events.next();
      }
      if (first.getEventId() != Event.ID.MappingStart) {
        throw error(
            first.getStartMark(),
            "the metadata must be a map, with amdhsa.version and amdhsa.kernels");
      }
      Object root = reader.value(first, MetadataSchema.ROOT, false, 0);
      reader.events.next();
      Event last = reader.events.next();
      if (last.getEventId() != Event.ID.StreamEnd) {
        throw error(last.getStartMark(), "the metadata must be one YAML document");
      }
      return root;
    } catch (MarkedYamlEngineException e) {
      throw error(e.getProblemMark(), "this is not YAML: " + e.getProblem());
    } catch (YamlEngineException | NumberFormatException e) {
      throw error(Optional.empty(), "this is not YAML: " + e.getMessage());
    }
  }

  private @Nullable Object value(
      Event event, @Nullable MetadataSchema schema, boolean isText, int depth) {
    if (depth > Metadata.MAX_DEPTH) {
      throw error(event.getStartMark(), "this is nested more than " + Metadata.MAX_DEPTH + " deep");
    }
    if (event instanceof ScalarEvent scalar) {
      String tag = scalar.getTag().orElse("");
      if (isText || tag.equals("!str")) {
        return scalar.getValue();
      }
      return tag.equals("!nil") ? null : typed(scalar.getValue());
    }
    if (event.getEventId() == Event.ID.MappingStart) {
      return map(event, schema, depth);
    }
    if (event.getEventId() != Event.ID.SequenceStart) {
      throw error(event.getStartMark(), "metadata cannot use YAML's aliases");
    }
    List<@Nullable Object> list = new ArrayList<>();
    for (Event item = events.next();
        item.getEventId() != Event.ID.SequenceEnd;
        item = events.next()) {
      list.add(value(item, schema, isText, depth + 1));
    }
    return list;
  }

  private Object map(Event start, @Nullable MetadataSchema schema, int depth) {
    Map<String, @Nullable Object> map = new HashMap<>();
    for (Event event = events.next();
        event.getEventId() != Event.ID.MappingEnd;
        event = events.next()) {
      if (!(event instanceof ScalarEvent scalar)) {
        throw error(event.getStartMark(), "a key must be a string");
      }
      String key = scalar.getValue();
      if (map.containsKey(key)) {
        throw error(event.getStartMark(), "this map has " + key + " already");
      }
      Event first = events.next();
      if (schema == null) {
        map.put(key, value(first, null, false, depth + 1));
      } else {
        MetadataSchema child = schema.child(key);
        boolean noItems =
            child != null && first instanceof ScalarEvent nothing && nothing.getValue().isEmpty();
        map.put(key, noItems ? List.of() : value(first, child, schema.isText(key), depth + 1));
        refuse(first, schema.complaint(key, map.get(key)));
      }
    }
    refuse(start, schema == null ? null : schema.complaint(map));
    return map;
  }

  /** The value that LLVM sees in a scalar, quoted or not. */
  static Object typed(String text) {
    if (TRUE.contains(text) || FALSE.contains(text)) {
      return TRUE.contains(text);
    }
    Scanner in = new Scanner(text);
    boolean negative = in.accept('-');
    try {
      if (Numbers.atFloat(in)) {
        double value = Numbers.readFloat(in);
        return in.position() < text.length() ? text : (Object) (negative ? -value : value);
      }
      if (Scanner.isDigit(in.peek())) {
        long value = Numbers.readInteger(in);
        if (in.position() == text.length()
            && Character.digit(text.charAt(text.length() - 1), 16) >= 0) {
          return value < 0 && !negative
              ? new BigInteger(Long.toUnsignedString(value))
              : (Object) (negative ? -value : value);
        }
      }
      return text;
    } catch (SyntaxException _) {
      return text;
    }
  }

  private static void refuse(Event event, @Nullable String complaint) {
    if (complaint != null) {
      throw error(event.getStartMark(), complaint);
    }
  }

  private static MetadataException error(Optional<Mark> mark, String reason) {
    return mark.isEmpty()
        ? new MetadataException(1, 1, reason)
        : new MetadataException(mark.get().getLine() + 1, mark.get().getColumn() + 1, reason);
  }
}
