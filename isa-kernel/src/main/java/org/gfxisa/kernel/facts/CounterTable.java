package org.gfxisa.kernel.facts;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.spi.Facts;
import org.jspecify.annotations.Nullable;

/**
 * A target's {@code counters.facts}, read: which operations count in which counter, and which
 * instructions wait for them. The format is in docs/wait-rules.md.
 */
public final class CounterTable {
  public final Target target;
  public final Classes classes = new Classes();
  public final Counters counters = new Counters();
  public final List<Access> accesses = new ArrayList<>();

  private final Map<String, String> texts = new HashMap<>();

  /** Reads the kinds of row that only some tables have. */
  public interface RowReader {
    /** Takes a row, and tells whether it knows the kind. */
    boolean read(String kind, Row row);
  }

  public CounterTable(Target target) {
    this.target = target;
    read("counters", null);
    if (accesses.size() > Integer.SIZE) {
      throw new TargetException("the counters of " + target.name() + " have too many rows");
    }
    for (Access access : accesses) {
      access.findPeers(accesses);
    }
  }

  /** Reads a table that may use this one's texts and classes, and add to them. */
  public void read(String topic, @Nullable RowReader others) {
    List<List<String>> rows = Facts.of(target, topic);
    if (rows.isEmpty()) {
      throw new TargetException(target.name() + " has no table of its " + topic);
    }
    read(topic, rows, others);
  }

  private void read(String topic, List<List<String>> rows, @Nullable RowReader others) {
    for (List<String> words : rows) {
      Row row = new Row(words.subList(1, words.size()));
      try {
        if (words.get(0).equals("include")) {
          read(topic, shared(row.take()), others);
        } else if (!readOwn(words.get(0), row)
            && (others == null || !others.read(words.get(0), row))) {
          throw new IllegalArgumentException("there is no such kind of row");
        }
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new TargetException(
            "in the "
                + topic
                + " of "
                + target.name()
                + ", '"
                + String.join(" ", words)
                + "': "
                + e.getMessage());
      }
    }
  }

  private boolean readOwn(String kind, Row row) {
    switch (kind) {
      case "text" -> texts.put(row.take(), String.join(" ", row.rest()));
      case "class" -> classes.define(row.take(), row.rest());
      case "counter" -> counters.addCounter(row);
      case "wait" -> counters.addWait(row, target);
      case "wait-modifier" -> counters.addModifier(row);
      case "access" -> accesses.add(new Access(row, this));
      default -> {
        return false;
      }
    }
    return true;
  }

  private static List<List<String>> shared(String name) {
    InputStream in = CounterTable.class.getResourceAsStream(name + ".facts");
    if (in == null) {
      throw new IllegalArgumentException("there is no such shared table");
    }
    return Facts.read(in);
  }

  /** The words that a {@code text} row gave this name; nothing for the empty name. */
  public String text(String name) {
    if (!name.isEmpty() && !texts.containsKey(name)) {
      throw new IllegalArgumentException("there is no text '" + name + "'");
    }
    return Objects.requireNonNullElse(texts.get(name), "");
  }

  /** The texts of a list of names. */
  public String sources(String names) {
    StringJoiner joined = new StringJoiner("; ");
    for (String name : names.split(",", -1)) {
      joined.add(text(name));
    }
    return joined.toString();
  }
}
