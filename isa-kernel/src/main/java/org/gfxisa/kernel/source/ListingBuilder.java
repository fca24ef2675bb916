package org.gfxisa.kernel.source;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.gfxisa.Cursor;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Statement;
import org.jspecify.annotations.Nullable;

/** Collects a {@link Listing} while a file is assembled. */
final class ListingBuilder implements Listener {
  private static final int MOST_PADDING = Elf.KERNEL_ALIGNMENT / 4;

  /** A label or, with no symbol, a comment. */
  private record Mark(String text, @Nullable SourceSymbol symbol, long offset, Location place) {}

  /** The bytes that a directive put into code. */
  private record Words(Target target, int start, int end, Frame frame, Location place) {}

  private static final class Code {
    final List<SourceInstruction> written = new ArrayList<>();
    final List<Mark> marks = new ArrayList<>();
    final List<Words> words = new ArrayList<>();
  }

  private final Assembly assembly;
  private final Map<Section, Code> sections = new LinkedHashMap<>();
  private Section section;
  private Code code = new Code();

  ListingBuilder(Assembly assembly) {
    this.assembly = assembly;
    section = assembly.sections.current;
    sections.put(section, code);
  }

  private void enter(Section next) {
    if (!next.equals(section)) {
      section = next;
      code = sections.getOrDefault(next, new Code());
      sections.put(next, code);
    }
  }

  private boolean inCode() {
    boolean executable = assembly.sections.current.has(Elf.SHF_EXECINSTR);
    if (executable) {
      enter(assembly.sections.current);
    }
    return executable;
  }

  @Override
  public void instruction(Statement statement, int offset) {
    enter(assembly.sections.current);
    assembly.keep();
    code.written.add(new SourceInstruction(statement, assembly, offset));
    Frame frame = assembly.input.frame;
    for (int at = assembly.statement; at < frame.end; at++) {
      char c = frame.text.charAt(at);
      if (c == ';' || (c == '/' && frame.text.startsWith("//", at))) {
        lineEnd(at);
        return;
      }
    }
  }

  @Override
  public void label(String written, SourceSymbol symbol) {
    if (inCode()) {
      assembly.keep();
      code.marks.add(
          new Mark(
              symbol.isInternal ? written : symbol.name, symbol, symbol.value, assembly.here()));
    }
  }

  @Override
  public void lineEnd(int position) {
    Frame frame = assembly.input.frame;
    int at = position;
    while (at < frame.end && frame.text.charAt(at) <= ' ') {
      at++;
    }
    if (at < frame.end) {
      inCode();
      assembly.keep();
      String text =
          frame.text.substring(
              Math.min(at + (frame.text.charAt(at) == '/' ? 2 : 1), frame.end), frame.end);
      code.marks.add(new Mark(text.strip(), null, section.size(), frame.location(at)));
    }
  }

  @Override
  public void directive(String name, Scanner arguments, Section filled, long before) {
    if (filled.size() > before
        && filled.hasContent()
        && inCode()
        && !name.equals(".amdhsa_kernel")) {
      // A short directive can make millions of words, each of which may become an instruction.
      long count = (filled.size() - before) / 4;
      assembly.budget.expand(
          count > MOST_PADDING || assembly.input.isNested() ? Budget.KEPT * (count + 1) : 0, 0);
      code.words.add(
          new Words(
              assembly.target(),
              (int) before,
              (int) filled.size(),
              assembly.input.frame,
              assembly.here()));
    }
  }

  synchronized Listing build(boolean withWords) {
    List<SourceInstruction> all = new ArrayList<>();
    List<Listing.Label> labels = new ArrayList<>();
    List<Listing.Comment> comments = new ArrayList<>();
    List<Listing.Function> functions = new ArrayList<>();
    Map<Section, Span> spans = new HashMap<>();
    for (Map.Entry<Section, Code> each : sections.entrySet()) {
      int start = all.size();
      all.addAll(withWords ? withWords(each.getKey(), each.getValue()) : each.getValue().written);
      Span span = new Span(all, start, all.size());
      spans.put(each.getKey(), span);
      SourceSymbol function = null;
      for (Mark mark : each.getValue().marks) {
        int index = span.indexAt(mark.offset());
        SourceSymbol symbol = mark.symbol();
        if (symbol == null) {
          comments.add(new Listing.Comment(mark.text(), index, mark.place()));
          continue;
        }
        labels.add(new Listing.Label(mark.text(), index, mark.place()));
        boolean aliasOfKernel =
            index == start && assembly.kernels.descriptors.containsKey(function);
        if (startsFunction(symbol) && !aliasOfKernel) {
          addFunction(functions, function, span, start, index);
          function = symbol;
          start = index;
        }
      }
      addFunction(functions, function, span, start, span.end());
    }
    for (SourceInstruction each : all) {
      if (each.fixup != null || each.instruction.is(Trait.BRANCH)) {
        resolve(each, spans);
      }
    }
    return new Listing(this, assembly.target(), all, labels, comments, functions);
  }

  /** The instructions of one section. */
  private record Span(List<SourceInstruction> all, int start, int end) {
    /** The first instruction at or after an offset. */
    int indexAt(long offset) {
      int low = start;
      for (int high = end; low < high; ) {
        int middle = (low + high) >>> 1;
        if (all.get(middle).offset < offset) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }
  }

  private static List<SourceInstruction> withWords(Section section, Code code) {
    List<SourceInstruction> merged = new ArrayList<>(code.written.size());
    for (SourceInstruction each : code.written) {
      merged.add(each.copy());
    }
    List<Words> words = code.words;
    for (int first = 0, last = 0; first < words.size(); first = ++last) {
      // One instruction may be spread over several directives.
      while (last + 1 < words.size() && words.get(last + 1).start() == words.get(last).end()) {
        last++;
      }
      int start = words.get(first).start();
      ByteBuffer bytes = ByteBuffer.wrap(section.bytes(), start, words.get(last).end() - start);
      for (Cursor at = words.get(first).target().decoder().cursor(bytes); at.next(); ) {
        while (at.offset() >= words.get(first).end()) {
          first++;
        }
        if (at.isKnown()) {
          merged.add(
              new SourceInstruction(
                  at.instruction(),
                  section,
                  at.offset(),
                  words.get(first).frame(),
                  words.get(first).place()));
        }
      }
    }
    // The lambda in Comparator.comparingInt cannot be archived, and would slow the start.
    merged.sort((one, other) -> Integer.compare(one.offset, other.offset));
    return merged;
  }

  private boolean startsFunction(SourceSymbol symbol) {
    return symbol.type == Elf.STT_FUNC
        || (symbol.binding != Elf.STB_LOCAL && symbol.type == Elf.STT_NOTYPE)
        || assembly.kernels.descriptors.containsKey(symbol);
  }

  private void addFunction(
      List<Listing.Function> functions,
      @Nullable SourceSymbol symbol,
      Span span,
      int start,
      int next) {
    // What follows the function's stated end is padding, unless it is written as instructions.
    int sized =
        symbol == null ? start : symbol.size == 0 ? next : span.indexAt(symbol.value + symbol.size);
    int end = next;
    while (end > Math.max(sized, start) && !span.all().get(end - 1).isWritten) {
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

  private void resolve(SourceInstruction each, Map<Section, Span> spans) {
    Section home = each.section;
    Statement.Fixup fixup = each.fixup;
    if (fixup != null) {
      each.instruction = assembly.target().decoder().decodeOne(home.bytes(), each.offset);
    }
    OptionalLong offset = each.instruction.branchTarget(each.offset);
    try {
      Value value = fixup == null ? null : assembly.scope.evaluator.evaluate(fixup.value());
      SourceSymbol symbol = value == null ? null : value.plus();
      if (value != null && symbol != null) {
        each.symbol = symbol.name;
        home = symbol.section;
        offset = offset.isEmpty() ? offset : OptionalLong.of(symbol.value + value.constant());
      }
    } catch (Evaluator.Failure unknown) {
      return;
    }
    Span span = spans.get(home);
    if (span != null && offset.isPresent() && offset.getAsLong() >= 0) {
      int index = span.indexAt(offset.getAsLong());
      each.target = index < span.end() ? index : Listing.NOWHERE;
    }
  }
}
