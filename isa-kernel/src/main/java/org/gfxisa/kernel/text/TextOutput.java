package org.gfxisa.kernel.text;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.gfxisa.Cursor;

/** Text on its way to a stream, as UTF-8. A failed write is an {@link UncheckedIOException}. */
public final class TextOutput {
  private static final byte[] LOWER = "0123456789abcdef".getBytes(StandardCharsets.UTF_8);
  private static final byte[] UPPER = "0123456789ABCDEF".getBytes(StandardCharsets.UTF_8);
  private static final byte[] SPACES = " ".repeat(64).getBytes(StandardCharsets.UTF_8);
  private static final int FULL = 1 << 16;

  /** Room past {@link #FULL} for a line's instruction, padding and numbers, which go unchecked. */
  private static final int SLACK = 4 * Cursor.MAX_TEXT;

  private final OutputStream out;
  private final byte[] bytes = new byte[FULL + SLACK];
  private int size;

  public TextOutput(OutputStream out) {
    this.out = out;
  }

  public TextOutput append(String text) {
    return append(text.getBytes(StandardCharsets.UTF_8));
  }

  public TextOutput append(byte[] text) {
    if (text.length > FULL - size) {
      flush();
      if (text.length > FULL) {
        write(text, text.length);
        return this;
      }
    }
    System.arraycopy(text, 0, bytes, size, text.length);
    size += text.length;
    return this;
  }

  /** Adds an ASCII character. */
  public TextOutput append(char c) {
    bytes[size++] = (byte) c;
    return this;
  }

  /** Adds the text of a cursor's step, and returns its length. */
  public int append(Cursor step) {
    int start = size;
    size = step.printTo(bytes, start);
    return size - start;
  }

  /** Adds up to 64 spaces; none for a count below 1. */
  public TextOutput spaces(int count) {
    System.arraycopy(SPACES, 0, bytes, size, SPACES.length);
    size += Math.max(count, 0);
    return this;
  }

  /** Adds the low {@code digits} hexadecimal digits of a value. */
  public TextOutput hex(long value, int digits, boolean upperCase) {
    byte[] alphabet = upperCase ? UPPER : LOWER;
    byte[] text = bytes;
    int start = size;
    long rest = value;
    for (int at = start + digits - 1; at >= start; at--, rest >>>= 4) {
      text[at] = alphabet[(int) rest & 15];
    }
    size = start + digits;
    return this;
  }

  /** Adds the bytes of an instruction, each as in {@code 0x7e,}. */
  public void byteList(byte[] code, int start, int end) {
    byte[] text = bytes;
    int at = size;
    for (int i = start; i < end; i++, at += 5) {
      int value = code[i];
      text[at] = '0';
      text[at + 1] = 'x';
      text[at + 2] = LOWER[value >> 4 & 15];
      text[at + 3] = LOWER[value & 15];
      text[at + 4] = ',';
    }
    size = at;
  }

  /** Replaces the character that was added last, in this line. */
  public void replaceLast(char c) {
    bytes[size - 1] = (byte) c;
  }

  public void endLine() {
    bytes[size++] = '\n';
    if (size >= FULL) {
      flush();
    }
  }

  public void flush() {
    int length = size;
    size = 0;
    write(bytes, length);
  }

  private void write(byte[] text, int length) {
    try {
      out.write(text, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
