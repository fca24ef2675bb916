package org.gfxisa.core;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.gfxisa.Cursor;
import org.gfxisa.DecodeException;
import org.gfxisa.Form;
import org.gfxisa.RegisterEffect;
import org.gfxisa.Trait;
import org.gfxisa.core.bits.Words;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Finds the form and length of one instruction after another. */
final class TableCursor implements Cursor {
  /** The longest instruction, in bytes. */
  private static final int WINDOW = 20;

  private final Table table;
  private final Recognizer recognizer;
  private final ByteBuffer code;
  private final byte @Nullable [] array;
  private final int arrayOffset;
  private final int start;
  private final int end;

  private int next;
  private int size;
  private @Nullable TableForm form;
  private long lo;
  private long hi;
  private int tail;

  private @Nullable TextBuffer out;
  private char @Nullable [] chars;

  TableCursor(Table table, ByteBuffer code) {
    this.table = table;
    recognizer = new Recognizer(table.dispatch);
    this.code = code.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    array = code.hasArray() ? code.array() : null;
    arrayOffset = code.hasArray() ? code.arrayOffset() : 0;
    start = code.position();
    end = code.limit();
    next = start;
  }

  @Override
  public boolean next() {
    int at = next;
    int left = end - at;
    if (left == 0) {
      form = null;
      size = 0;
      return false;
    }
    long bits = load(at, 0);
    long more = load(at, 1);
    lo = bits;
    hi = more;
    // Asking a recognizer that knows nothing yet would also mislead the compiler's profile.
    Candidate found = table.dispatch.isWarm() ? recognizer.recognize(bits, (int) more) : null;
    if (found != null && recognizer.size() <= left) {
      form = found.form;
      size = recognizer.size();
    } else {
      search(at, left);
    }
    next = at + size;
    return true;
  }

  /** Finds the form and size the long way: through every form that the first word allows. */
  private void search(int at, int left) {
    form = null;
    size = Math.min(left, Integer.BYTES);
    tail = (int) load(at, 2);
    for (Candidate each = table.dispatch.candidates(lo); each != null; each = each.next) {
      TableForm candidate = each.form;
      int length = candidate.measure(lo, hi, tail);
      if (length != 0) {
        if (length <= left) {
          form = candidate;
          size = length;
        }
        break;
      }
      // The first half of a cut-off instruction may be a shorter one, which the rest belies.
      if (left > Long.BYTES && left < candidate.shape.size && candidate.matches(lo, hi)) {
        break;
      }
    }
  }

  /** The eight bytes that follow {@code skipped} such groups, with zeros past the input's end. */
  private long load(int from, int skipped) {
    int left = end - from - skipped * Long.BYTES;
    int at = from + skipped * Long.BYTES;
    if (left >= Long.BYTES) {
      return array != null ? Words.get(array, arrayOffset + at) : code.getLong(at);
    }
    long bits = 0;
    for (int i = left - 1; i >= 0; i--) {
      bits = bits << Byte.SIZE | (code.get(at + i) & 0xff);
    }
    return bits;
  }

  @Override
  public void seek(int offset) {
    next = start + Objects.checkIndex(offset - start, end - start + 1);
    size = 0;
    form = null;
  }

  @Override
  public int offset() {
    return next - size;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isKnown() {
    return form != null;
  }

  @Override
  public @Nullable Form form() {
    return form;
  }

  @Override
  public boolean is(Trait trait) {
    return form != null && form.is(trait);
  }

  @Override
  public int word(int index) {
    return TableInstruction.word(lo, hi, tail, size, index);
  }

  @Override
  public void forEachEffect(RegisterEffect.Visitor visitor) {
    if (form != null) {
      Effects.visit(form.shape, lo, hi, tail, visitor);
    }
  }

  @Override
  public TableInstruction instruction() {
    if (form == null) {
      throw failure();
    }
    return TableInstruction.of(form, lo, hi, tail, size);
  }

  private DecodeException failure() {
    int at = offset();
    int left = Math.min(end - at, WINDOW);
    return DecodeFailures.explain(table, at, left, load(at, 0), load(at, 1), (int) load(at, 2));
  }

  @Override
  public void appendTo(StringBuilder text) {
    byte[] ascii = Scratch.empty().array();
    int length = printTo(ascii, 0);
    if (chars == null) {
      chars = new char[MAX_TEXT];
    }
    for (int i = 0; i < length; i++) {
      chars[i] = (char) ascii[i];
    }
    text.append(chars, 0, length);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The buffer has to write into this very array.
  public int printTo(byte[] text, int at) {
    if (out == null || out.array() != text) {
      out = new TextBuffer(text);
    }
    out.seek(at);
    print(out);
    return out.end();
  }

  private void print(TextBuffer out) {
    if (form != null) {
      form.print(lo, hi, tail, out);
    } else if (size == Integer.BYTES) {
      out.add(".long ");
      out.addHex((int) lo, 8);
    } else {
      for (int i = 0; i < size; i++) {
        out.add(i == 0 ? ".byte " : ", ");
        out.addHex((int) lo >> (Byte.SIZE * i), 2);
      }
    }
  }
}
