package org.gfxisa.kernel.waits;

import java.util.Objects;
import java.util.OptionalLong;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Trait;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.flow.PcAddress;

/** Corrects the instructions that count on distances, once additions have moved the code. */
abstract class Corrections {

  private static final String CLAUSE = "s_clause";
  private static final int CLAUSE_LENGTH = 63;

  final Code code;

  Corrections(Code code) {
    this.code = code;
  }

  /** The new offset of a step, or the new length. */
  abstract int offset(int index);

  /** The new offset of a label on a step, which is before what was added for the step. */
  abstract int label(int index);

  /** Takes a corrected instruction, of the same length as the old one. */
  abstract void replace(int index, Instruction corrected);

  /** Takes the new distance of a branch. */
  abstract void redirect(int index, int words);

  /** Where an offset has gone. What lies outside the code stays where it is. */
  long moved(int user, long offset) {
    if (offset < 0 || offset > code.offset(code.size())) {
      return offset;
    }
    long start = offset;
    int index = code.indexAt(start);
    while (index < 0) {
      index = code.indexAt(--start);
    }
    return start == offset ? label(index) : offset(index) + (offset - start);
  }

  /** Whether an instruction may need correcting when the code around it moves. */
  static boolean countsOnPlace(Instruction instruction) {
    String mnemonic = instruction.opcode().mnemonic();
    return (instruction.is(Trait.BRANCH) && !instruction.is(Trait.INDIRECT))
        || mnemonic.equals(CLAUSE)
        || PcAddress.isStart(instruction);
  }

  /** Corrects a step that {@link #countsOnPlace}. */
  final void correct(int index) {
    OptionalLong target = code.branchTarget(index);
    if (target.isPresent()) {
      correctBranch(index, target.getAsLong());
      return;
    }
    Instruction instruction = Objects.requireNonNull(code.instruction(index));
    if (instruction.opcode().mnemonic().equals(CLAUSE)) {
      correctClause(index, instruction);
    } else {
      correctAddress(index);
    }
  }

  private void correctBranch(int index, long target) {
    if (target > code.offset(code.size()) && target < offset(code.size())) {
      throw new CodeException(
          code.offset(index),
          "with the waits added, the code would cover the place that this branch goes to");
    }
    long moved = moved(index, target);
    long words =
        (moved - offset(index) - (code.offset(index + 1) - code.offset(index))) / Integer.BYTES;
    if (words != (short) words) {
      throw new CodeException(
          code.offset(index),
          "with the waits added, this branch would have to go "
              + words
              + " words, which its 16 bits cannot hold");
    }
    if (moved - target != offset(index) - code.offset(index)) {
      redirect(index, (int) words);
    }
  }

  /** A wait may not stand in a clause, so the clause is made to end before it. */
  private void correctClause(int index, Instruction clause) {
    int bits = clause.word(0) & 0xffff;
    int length = Math.min((bits & CLAUSE_LENGTH) + 1, code.size() - index - 1);
    int whole = 0;
    while (whole < length && label(index + whole + 1) == offset(index + whole + 1)) {
      whole++;
    }
    if (whole < length) {
      replace(
          index,
          whole > 1
              ? clause.withOperand(0, Immediate.ofInt((bits & ~CLAUSE_LENGTH) | (whole - 1)))
              : code.target().parse("s_nop 0"));
    }
  }

  /** Corrects the constants that are added to the result of an {@code s_getpc_b64}. */
  private void correctAddress(int getPc) {
    PcAddress address = PcAddress.at(code, getPc).orElse(null);
    if (address == null) {
      throw new CodeException(
          code.offset(getPc),
          "waits cannot be added: the result of this s_getpc_b64 is not simply added to a constant, so the address that it forms cannot be corrected");
    }
    long before = address.target() - code.offset(getPc + 1);
    long after =
        before
            + (moved(getPc, address.target()) - address.target())
            - (offset(getPc) - code.offset(getPc));
    setConstant(address.low(), (int) before, (int) after);
    setConstant(address.high(), (int) (before >> Integer.SIZE), (int) (after >> Integer.SIZE));
  }

  private void setConstant(int index, int old, int value) {
    if (value == old) {
      return;
    }
    Instruction add = Objects.requireNonNull(code.instruction(index));
    Immediate constant = Immediate.ofInt(value);
    Instruction changed =
        add.withOperand(
            PcAddress.constantOperand(add),
            add.size() > Integer.BYTES ? constant.asLiteral() : constant);
    if (changed.size() != add.size()) {
      throw new CodeException(
          code.offset(index),
          "with the waits added, this offset from s_getpc_b64 becomes "
              + value
              + ", which is no inline constant; write it as lit(...)");
    }
    replace(index, changed);
  }
}
