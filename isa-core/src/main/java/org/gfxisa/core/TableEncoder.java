package org.gfxisa.core;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.gfxisa.Encoder;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.core.bits.Words;

/** Writes instructions' bits. */
final class TableEncoder implements Encoder {
  private static final int WIDE_WRITE = 2 * Long.BYTES;

  private final Table table;

  TableEncoder(Table table) {
    this.table = table;
  }

  @Override
  public byte[] encode(List<? extends Instruction> instructions) {
    Object[] all = instructions.toArray();
    long total = 0;
    for (int i = 0; i < all.length; i++) {
      if (all[i] instanceof TableInstruction instruction && instruction.form.table == table) {
        total += instruction.size;
      } else {
        TableInstruction own = adopt((Instruction) all[i]);
        all[i] = own;
        total += own.size;
      }
    }
    if (total > Integer.MAX_VALUE - Long.BYTES) {
      throw new InstructionException(total + " bytes of code do not fit in an array");
    }
    byte[] code = new byte[(int) total];
    int at = 0;
    for (Object element : all) {
      TableInstruction instruction = (TableInstruction) element;
      if (instruction.size <= WIDE_WRITE && at <= code.length - WIDE_WRITE) {
        // What spills past this instruction is overwritten by the next.
        Words.put(code, at, instruction.lo);
        Words.put(code, at + Long.BYTES, instruction.hi());
      } else {
        write(instruction, code, at);
      }
      at += instruction.size;
    }
    return code;
  }

  @Override
  public int encode(Instruction instruction, byte[] code, int offset) {
    TableInstruction own = adopt(instruction);
    Objects.checkFromIndexSize(offset, own.size, code.length);
    write(own, code, offset);
    return offset + own.size;
  }

  private static void write(Instruction instruction, byte[] code, int offset) {

    for (int at = 0; at < instruction.size(); at += Integer.BYTES) {
      Words.put(code, offset + at, instruction.word(at / Integer.BYTES), Integer.BYTES);
    }
  }

  /** The instruction as one of this table's, if its bytes mean the same here. */
  TableInstruction adopt(Instruction instruction) {
    if (instruction instanceof TableInstruction own && own.form.table == table) {
      return own;
    }
    byte[] code = new byte[instruction.size()];
    write(instruction, code, 0);
    TableCursor cursor = new TableCursor(table, ByteBuffer.wrap(code));
    if (cursor.next() && cursor.isKnown() && cursor.size() == code.length) {
      TableInstruction same = cursor.instruction();
      if (same.opcode().mnemonic().equals(instruction.opcode().mnemonic())
          && same.operands().equals(instruction.operands())
          && same.modifiers().equals(instruction.modifiers())) {
        return same;
      }
    }
    throw new InstructionException(
        "'"
            + instruction
            + "' is of another target or wave size, and its bytes do not mean the same on "
            + table.name());
  }
}
