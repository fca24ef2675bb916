package org.gfxisa.kernel.waits;

import java.util.Objects;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Trait;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.flow.PcAddress;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceInstruction;

/**
 * Corrects what the assembler cannot once lines are added: distances that are written as numbers.
 * It learns where everything went from the new text's own listing, as padding may have changed.
 */
final class SourceCorrections extends Corrections {
  /** How far after {@code s_getpc_b64} the symbols that go with it are looked for. */
  private static final int REACH = 16;

  private final SourceCode before;
  private final SourceEditor editor;
  private final int[] offsets;
  private final int[] labels;

  private SourceCorrections(SourceCode before, SourceEditor editor) {
    super(before.code);
    this.before = before;
    this.editor = editor;
    offsets = new int[code.size() + 1];
    labels = new int[code.size() + 1];
  }

  /** Has an editor make the corrections, given a run before and after its additions. */
  static void correct(SourceRun before, SourceRun after, SourceEditor editor) {
    Pairing pairing = new Pairing(before, after, editor);
    SourceException refusal = null;
    for (int i = 0; i < before.pieces(); i++) {
      SourceCode piece = before.piece(i);
      SourceCorrections corrections = new SourceCorrections(piece, editor);
      pairing.measure(piece, corrections.offsets, corrections.labels);
      try {
        corrections.correctAll();
      } catch (CodeException e) {
        refusal = refusal == null ? piece.located(e) : refusal;
      }
    }
    // An address that is not understood may lie in any piece, and is harmless if none has moved.
    if (refusal != null && pairing.hasMoved) {
      throw refusal;
    }
  }

  @Override
  int offset(int index) {
    return offsets[index];
  }

  @Override
  int label(int index) {
    return labels[index];
  }

  private void correctAll() {
    for (SourceInstruction each : before.references) {
      int i = code.indexAt(before.offsetOf(each));
      Instruction instruction = i < 0 ? null : code.instruction(i);
      if (instruction == null || !countsOnPlace(instruction)) {
        continue;
      }
      if (PcAddress.isStart(instruction) ? !correctSymbols(i) : each.symbol().isEmpty()) {
        correct(i);
      }
    }
  }

  /**
   * Corrects the symbols that follow an {@code s_getpc_b64}, and tells whether there are any. In
   * {@code f@rel32@lo+4} the 4 is the distance back to it; a difference of labels needs no help.
   */
  private boolean correctSymbols(int getPc) {
    boolean found = false;
    for (int i = getPc + 1; i < Math.min(code.size(), getPc + REACH); i++) {
      Instruction instruction = code.instruction(i);
      if (instruction == null || instruction.is(Trait.BRANCH) || PcAddress.isStart(instruction)) {
        break;
      }
      SourceInstruction user = before.at(code.offset(i));
      if (user.symbol().isEmpty() || !instruction.opcode().mnemonic().startsWith("s_add")) {
        continue;
      }
      found = true;
      int growth = (offsets[i] - offsets[getPc]) - (code.offset(i) - code.offset(getPc));
      String last = user.text(code.target());
      last = last.substring(last.lastIndexOf(',') + 1);
      boolean isRelative = last.contains("@rel32") || last.contains("@gotpcrel");
      if (growth != 0 && !(isRelative ? editor.append(user, "+" + growth) : last.contains("-"))) {
        throw new CodeException(
            code.offset(i),
            "a wait must go between this instruction and its s_getpc_b64, which would spoil the address; write it as a difference of two labels");
      }
    }
    return found;
  }

  @Override
  long moved(int user, long offset) {
    boolean isInside = offset >= 0 && offset < code.offset(code.size());
    if (isInside && before.writtenAt(offset) == null) {
      throw new CodeException(
          code.offset(user),
          "waits cannot be added: this instruction reaches data by a distance that is written as a number; use a label");
    }
    return super.moved(user, offset);
  }

  @Override
  void redirect(int index, int words) {
    Instruction branch = Objects.requireNonNull(code.instruction(index));
    replace(index, branch.withOperand(branch.operands().size() - 1, Immediate.ofInt(words)));
  }

  @Override
  void replace(int index, Instruction corrected) {
    if (!editor.rewrite(before.at(code.offset(index)), corrected)) {
      throw new CodeException(
          code.offset(index),
          "with the waits added this must become '"
              + corrected
              + "', but it is data or comes from a macro or another file; use a label");
    }
  }
}
