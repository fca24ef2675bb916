package org.gfxisa.kernel.source;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.gfxisa.Cursor;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.source.ListingRecorder.Code;
import org.gfxisa.kernel.source.ListingRecorder.Mark;
import org.gfxisa.kernel.source.ListingRecorder.Words;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Listing} of what was recorded, once the run is over. */
final class ListingBuilder {
  private final Assembly assembly;
  private final Map<Section, Code> sections;

  ListingBuilder(Assembly assembly, ListingRecorder recorder) {
    this.assembly = assembly;
    sections = recorder.sections;
    for (Code code : sections.values()) {
      resolve(code.written);
    }
  }

  Listing build(boolean withWords) {
    Map<Section, List<Stretch>> stretches = new LinkedHashMap<>();
    for (Map.Entry<Section, Code> each : sections.entrySet()) {
      Code code = each.getValue();
      stretches.put(each.getKey(), withWords ? withWords(each.getKey(), code) : code.written);
    }
    Stretches all = new Stretches(stretches);
    List<Listing.Label> labels = new ArrayList<>();
    List<Listing.Comment> comments = new ArrayList<>();
    List<Listing.Function> functions = new ArrayList<>();
    for (Map.Entry<Section, Code> each : sections.entrySet()) {
      Section section = each.getKey();
      int start = all.indexAt(section, 0);
      SourceSymbol function = null;
      for (Mark mark : each.getValue().marks) {
        int index = all.indexAt(section, mark.offset());
        SourceSymbol symbol = mark.symbol();
        if (symbol == null) {
          comments.add(new Listing.Comment(mark.text(), index, mark.place()));
          continue;
        }
        labels.add(new Listing.Label(mark.text(), index, mark.place()));
        boolean aliasOfKernel =
            index == start && assembly.kernels.descriptors.containsKey(function);
        if (startsFunction(symbol) && !aliasOfKernel) {
          addFunction(functions, function, all, section, start, index);
          function = symbol;
          start = index;
        }
      }
      addFunction(functions, function, all, section, start, all.end(section));
    }
    return new Listing(
        withWords ? null : this, assembly.target(), all, labels, comments, functions);
  }

  private List<Stretch> withWords(Section section, Code code) {
    List<Stretch> decoded = new ArrayList<>();
    List<Words> words = code.words;
    for (int first = 0, last = 0; first < words.size(); first = ++last) {
      // One instruction may be spread over several directives.
      while (last + 1 < words.size() && words.get(last + 1).start() == words.get(last).end()) {
        last++;
      }
      Words source = words.get(first);
      ByteBuffer bytes =
          ByteBuffer.wrap(section.bytes(), source.start(), words.get(last).end() - source.start());
      Stretch.Origin head = source.origin();
      Stretch open = null;
      for (Cursor at = head.target().decoder().cursor(bytes); at.next(); ) {
        for (; at.offset() >= source.end(); open = null) {
          source = words.get(++first);
        }
        if (!at.isKnown()) {
          continue;
        }
        Location place = source.place();
        if (open == null || !open.goesOnTo(at.offset(), place.line(), place.column())) {
          Stretch.Origin origin =
              new Stretch.Origin(section, head.target(), place.file(), place.from());
          open =
              new Stretch(
                  origin, at.offset(), false, place.text(), 0, place.line(), place.column());
          decoded.add(open);
        }
        open.add(at.size());
        if (ListingRecorder.refers(at.instruction())) {
          open.link = new Stretch.Link(null);
        }
      }
    }
    resolve(decoded);
    return merge(decoded, code.written);
  }

  /** Joins two lists that are each in the order of their offsets. */
  private static List<Stretch> merge(List<Stretch> one, List<Stretch> other) {
    List<Stretch> both = new ArrayList<>(one.size() + other.size());
    int taken = 0;
    for (Stretch each : one) {
      while (taken < other.size() && other.get(taken).start < each.start) {
        both.add(other.get(taken++));
      }
      both.add(each);
    }
    both.addAll(other.subList(taken, other.size()));
    return both;
  }

  private boolean startsFunction(SourceSymbol symbol) {
    return symbol.type == Elf.STT_FUNC
        || (symbol.binding != Elf.STB_LOCAL && symbol.type == Elf.STT_NOTYPE)
        || assembly.kernels.descriptors.containsKey(symbol);
  }

  private void addFunction(
      List<Listing.Function> functions,
      @Nullable SourceSymbol symbol,
      Stretches all,
      Section section,
      int start,
      int next) {
    // What follows the function's stated end is padding, unless it is written as instructions.
    int sized =
        symbol == null
            ? start
            : symbol.size == 0 ? next : all.indexAt(section, symbol.value + symbol.size);
    int end = next;
    while (end > Math.max(sized, start) && !all.get(end - 1).isWritten()) {
      end--;
    }
    if (end > start) {
      boolean isKernel = assembly.kernels.descriptors.containsKey(symbol);
      functions.add(
          new Listing.Function(
              symbol == null ? "" : symbol.name,
              start,
              end,
              isKernel,
              assembly.kernels.descriptors.get(symbol)));
    }
  }

  private void resolve(List<Stretch> stretches) {
    for (Stretch stretch : stretches) {
      if (stretch.link != null) {
        resolve(stretch, stretch.link);
      }
    }
  }

  /** Finds the symbol that the last instruction of a stretch names, and where it branches to. */
  private void resolve(Stretch stretch, Stretch.Link link) {
    Section home = stretch.origin.section();
    int last = stretch.count() - 1;
    OptionalLong offset = stretch.instruction(last).branchTarget(stretch.offset(last));
    try {
      Value value =
          link.fixup == null ? null : assembly.scope.evaluator.evaluate(link.fixup.value());
      SourceSymbol symbol = value == null ? null : value.plus();
      if (value != null && symbol != null) {
        link.symbol = symbol.name;
        home = symbol.section;
        offset = offset.isEmpty() ? offset : OptionalLong.of(symbol.value + value.constant());
      }
    } catch (Evaluator.Failure _) {
      return;
    }
    if (offset.isPresent() && offset.getAsLong() >= 0) {
      link.home = home;
      link.destination = (int) Math.min(offset.getAsLong(), Integer.MAX_VALUE);
    }
  }
}
