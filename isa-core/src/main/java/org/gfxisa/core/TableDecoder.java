package org.gfxisa.core;

import java.nio.ByteBuffer;
import java.util.List;
import org.gfxisa.Cursor;
import org.gfxisa.DecodeException;
import org.gfxisa.Decoder;
import org.gfxisa.Instruction;
import org.gfxisa.core.bits.Words;

/** Decodes whole inputs. */
final class TableDecoder implements Decoder {
  private final Table table;

  TableDecoder(Table table) {
    this.table = table;
  }

  @Override
  public List<Instruction> decode(byte[] code, int offset, int length) {
    return decode(ByteBuffer.wrap(code, offset, length));
  }

  @Override
  public List<Instruction> decode(ByteBuffer code) {
    TableCursor cursor = new TableCursor(table, code);
    Object[] instructions = new Object[code.remaining() / Integer.BYTES];
    int count = 0;
    while (cursor.next()) {
      TableInstruction instruction = cursor.instruction();
      instructions[count++] = instruction;
      if (code.hasArray() && table.dispatch.isWarm()) {
        int base = code.arrayOffset();
        int from = base + cursor.offset() + instruction.size;
        long reached = run(code.array(), from, base + code.limit(), instructions, count);
        count = (int) reached;
        cursor.seek((int) (reached >>> Integer.SIZE) - base);
      }
    }
    return new InstructionList(instructions, count);
  }

  /**
   * Takes the cursor's short way for as long as it can, without the cursor's state. Returns the
   * offset that it reached, above the count of instructions.
   */
  private long run(byte[] code, int from, int end, Object[] instructions, int decoded) {
    Recognizer recognizer = new Recognizer(table.dispatch);
    int count = decoded;
    int at = from;
    for (int last = end - Recognizer.LONGEST; at <= last; at += recognizer.size()) {
      long lo = Words.getWarm(code, at);
      int third = Words.getIntWarm(code, at + Long.BYTES);
      Candidate found = recognizer.recognize(lo, third);
      if (found == null) {
        break;
      }
      // Whatever may throw comes before "new", or the compiler guards its stores for the collector.
      TableForm form = found.form;
      long bits = found.copyOf(lo);
      TableInstruction instruction = new TableInstruction(form, bits, third, recognizer.size());
      instructions[count++] = instruction;
    }
    return (long) at << Integer.SIZE | count;
  }

  @Override
  public Instruction decodeOne(byte[] code, int offset) {
    if (offset >= 0 && offset <= code.length - Recognizer.LONGEST && table.dispatch.isWarm()) {
      Object[] one = new Object[1];
      if ((int) run(code, offset, offset + Recognizer.LONGEST, one, 0) == 1) {
        return (TableInstruction) one[0];
      }
    }
    TableCursor cursor =
        new TableCursor(table, ByteBuffer.wrap(code, offset, code.length - offset));
    if (!cursor.next()) {
      throw new DecodeException(DecodeException.Kind.CUT_OFF, offset, "the input ends here");
    }
    return cursor.instruction();
  }

  @Override
  public Cursor cursor(ByteBuffer code) {
    return new TableCursor(table, code);
  }
}
