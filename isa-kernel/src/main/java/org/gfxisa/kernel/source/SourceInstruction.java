package org.gfxisa.kernel.source;

import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.syntax.Statement;
import org.jspecify.annotations.Nullable;

/** An instruction of a {@link Listing}, with what the source file says about it. */
public final class SourceInstruction {
  final Section section;
  final int offset;
  final boolean isWritten;
  final Statement.@Nullable Fixup fixup;
  Instruction instruction;
  int target = Listing.NOWHERE;
  String symbol = "";

  // The parts of a Location, which is made only on request.
  private final Frame frame;
  private final String text;
  private final int lineStart;
  private final int line;
  private final int column;

  SourceInstruction(Statement statement, Assembly assembly, int offset) {
    instruction = statement.instruction();
    fixup = statement.fixup();
    section = assembly.sections.current;
    this.offset = offset;
    isWritten = true;
    frame = assembly.input.frame;
    text = frame.text;
    lineStart = frame.start;
    line = frame.line;
    column = assembly.statement - lineStart + 1;
  }

  /** An instruction in the bytes of a directive. */
  SourceInstruction(
      Instruction instruction, Section section, int offset, Frame frame, Location place) {
    this.instruction = instruction;
    this.section = section;
    this.offset = offset;
    this.frame = frame;
    fixup = null;
    isWritten = false;
    text = place.text();
    lineStart = 0;
    line = place.line();
    column = place.column();
  }

  private SourceInstruction(SourceInstruction other) {
    instruction = other.instruction;
    section = other.section;
    offset = other.offset;
    frame = other.frame;
    fixup = other.fixup;
    isWritten = other.isWritten;
    text = other.text;
    lineStart = other.lineStart;
    line = other.line;
    column = other.column;
  }

  SourceInstruction copy() {
    return new SourceInstruction(this);
  }

  /** The instruction, with the values of labels in it. A value that a linker supplies is zero. */
  public Instruction instruction() {
    return instruction;
  }

  /** The place of its mnemonic, or of the directive that holds its bytes. */
  public Location location() {
    int end = text.indexOf('\n', lineStart);
    return new Location(
        frame.file,
        line,
        column,
        text.substring(lineStart, end < 0 ? text.length() : end),
        frame.from);
  }

  /** The name of its section. */
  public String section() {
    return section.name;
  }

  /** Its offset in its section. */
  public int offset() {
    return offset;
  }

  /** False if it was decoded from data or padding: see {@link Listing#withEncodedWords()}. */
  public boolean isWritten() {
    return isWritten;
  }

  /**
   * For a direct branch, the index in {@link Listing#instructions()} of the instruction that it
   * goes to. It is {@link Listing#NOWHERE} for any other instruction, for an undefined label, and
   * for a place with no instruction after it.
   */
  public int branchTarget() {
    return target;
  }

  /** The label or symbol whose address an operand takes, such as a callee's name; else empty. */
  public String symbol() {
    return symbol;
  }

  /** The instruction in LLVM's spelling, with labels and symbols by name. */
  public String text(Target spelling) {
    String signed =
        isWritten && fixup == null
            ? SignedText.of(instruction, text, lineStart + column - 1)
            : null;
    return signed != null ? signed : TextPrinter.text(spelling, instruction, fixup);
  }

  @Override
  public String toString() {
    return location() + ": " + instruction;
  }
}
