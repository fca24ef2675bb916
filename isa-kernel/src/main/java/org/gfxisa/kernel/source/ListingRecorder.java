package org.gfxisa.kernel.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.Trait;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.flow.PcAddress;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Statement;
import org.jspecify.annotations.Nullable;

/** Notes what a {@link Listing} needs while a file is assembled. */
final class ListingRecorder implements Listener {
  private static final int MOST_PADDING = Elf.KERNEL_ALIGNMENT / 4;

  /** A label or, with no symbol, a comment. */
  record Mark(String text, @Nullable SourceSymbol symbol, long offset, Location place) {}

  /** The bytes that a directive put into code. */
  record Words(Stretch.Origin origin, int start, int end, Location place) {}

  static final class Code {
    final List<Stretch> written = new ArrayList<>();
    final List<Mark> marks = new ArrayList<>();
    final List<Words> words = new ArrayList<>();
  }

  final Map<Section, Code> sections = new LinkedHashMap<>();

  private final Assembly assembly;

  /** Whether the lines of the main file are wanted. */
  private final boolean keepsText;

  /** What the wanted comments start with; null if none is wanted, and no spelling either. */
  private final @Nullable String commentStart;

  private final Spellings spellings = new Spellings();

  /** A text of the main file, and where {@link #commentStart} is next in it. */
  private String searched = "";

  private int nextComment;

  /** Some forms that {@link #refers} is false for. */
  private final @Nullable Form[] plain = new Form[1 << 10];

  private Section section;
  private Code code = new Code();
  private Stretch.@Nullable Origin origin;

  /** The stretch of the last instruction, and the text that it was read from. */
  private @Nullable Stretch open;

  private String openText = "";

  ListingRecorder(Assembly assembly, boolean keepsText, @Nullable String commentStart) {
    this.assembly = assembly;
    this.keepsText = keepsText;
    this.commentStart = commentStart;
    section = assembly.sections.current;
    sections.put(section, code);
  }

  /** Whether an instruction depends on another place in the code, though it may not name it. */
  static boolean refers(Instruction instruction) {
    return instruction.is(Trait.BRANCH)
        || PcAddress.isStart(instruction)
        || instruction.opcode().mnemonic().equals("s_clause");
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

  @SuppressWarnings("ReferenceEquality") // A miss costs only memory, and equals would cost time.
  private Stretch.Origin origin() {
    Frame frame = assembly.input.frame;
    if (origin == null
        || origin.section() != section
        || origin.target() != assembly.target()
        || origin.from() != frame.from) {
      origin = new Stretch.Origin(section, assembly.target(), frame.file, frame.from);
    }
    return origin;
  }

  private boolean keepsLine() {
    return keepsText || assembly.input.isNested() || assembly.input.frame.isBlanked;
  }

  private Location here() {
    Location place = assembly.here();
    return keepsLine() ? place : new Location(place.file(), place.line(), place.column(), "", null);
  }

  @Override
  public void instruction(Statement statement, int offset) {
    enter(assembly.sections.current);
    assembly.keep();
    Instruction instruction = statement.instruction();
    Stretch stretch = stretchFor(offset);
    stretch.add(instruction.size());
    Form form = instruction.form();
    int slot = form.index() & (plain.length - 1);
    if (statement.fixup() != null || (!form.equals(plain[slot]) && refers(instruction))) {
      stretch.link = new Stretch.Link(statement.fixup());
    } else {
      plain[slot] = form;
    }
    if (commentStart != null) {
      stretch.spelling =
          statement.fixup() == null ? spellings.of(instruction, offset, assembly) : null;
      if (mayHave(commentStart)) {
        findComment();
      }
    }
  }

  /** Whether some text may be in this line. One search of a chunk spares one of each line. */
  @SuppressWarnings("ReferenceEquality") // As in origin().
  private boolean mayHave(String part) {
    if (keepsLine()) {
      return true;
    }
    Frame frame = assembly.input.frame;
    if (frame.text != searched || nextComment < frame.start) {
      searched = frame.text;
      int found = searched.indexOf(part, frame.start);
      nextComment = found < 0 ? Integer.MAX_VALUE : found;
    }
    return nextComment <= frame.end;
  }

  @SuppressWarnings("ReferenceEquality") // As in origin().
  private Stretch stretchFor(int offset) {
    Frame frame = assembly.input.frame;
    int column = assembly.statement - frame.start + 1;
    Stretch.Origin current = origin();
    if (open == null
        || open.origin != current
        || openText != frame.text
        || !open.goesOnTo(offset, frame.line, column)) {
      openText = frame.text;
      open =
          keepsLine()
              ? new Stretch(current, offset, true, frame.text, frame.start, frame.line, column)
              : new Stretch(current, offset, true, "", 0, frame.line, column);
      code.written.add(open);
    }
    return open;
  }

  private void findComment() {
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
          new Mark(symbol.isInternal ? written : symbol.name, symbol, symbol.value, here()));
    }
  }

  @Override
  public void lineEnd(int position) {
    Frame frame = assembly.input.frame;
    int at = position;
    while (at < frame.end && frame.text.charAt(at) <= ' ') {
      at++;
    }
    if (at >= frame.end) {
      return;
    }
    inCode();
    if (commentStart != null) {
      assembly.keep();
      String text =
          frame
              .text
              .substring(
                  Math.min(at + (frame.text.charAt(at) == '/' ? 2 : 1), frame.end), frame.end)
              .strip();
      if (text.startsWith(commentStart)) {
        code.marks.add(new Mark(text, null, section.size(), frame.location(at)));
      }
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
      code.words.add(new Words(origin(), (int) before, (int) filled.size(), here()));
    }
  }
}
