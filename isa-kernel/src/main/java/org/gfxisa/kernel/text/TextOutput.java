package org.gfxisa.kernel.text;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.gfxisa.Cursor;

/** Text on its way to a stream, as UTF-8. A failed write is an {@link UncheckedIOException}. */
public final class TextBuffer {
  private static final byte[] LOWER = "0123456789abcdef".getBytes(StandardCharsets.UTF_8);
  private static final byte[] UPPER = "0123456789ABCDEF".getBytes(StandardCharsets.UTF_8);
  private static final int FULL = 1 << 16;

  /** Room past {@link #FULL} for a line's instruction, padding and numbers, which go unchecked. */
  private static final int SLACK = 4 * Cursor.MAX_TEXT;

  private final OutputStream out;
  private final byte[] bytes = new byte[FULL + SLACK];
  private int size;

  public TextBuffer(OutputStream out) {
    this.out = out;
  }

  public TextBuffer append(String text) {
    return append(text.getBytes(StandardCharsets.UTF_8));
  }

  public TextBuffer append(byte[] text) {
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
  public TextBuffer append(char c) {
    bytes[size++] = (byte) c;
    return this;
  }

  /** Adds the text of a cursor's step, and returns its length. */
  public int append(Cursor step) {
    int start = size;
    size = step.printTo(bytes, start);
    return size - start;
  }

  public TextBuffer spaces(int count) {
    for (int i = 0; i < count; i++) {
      bytes[size + i] = ' ';
    }
    size += Math.max(count, 0);
    return this;
  }

  /** Adds the low {@code digits} hexadecimal digits of a value. */
  public TextBuffer hex(long value, int digits, boolean upperCase) {
    byte[] alphabet = upperCase ? UPPER : LOWER;
    long rest = value;
    for (int at = size + digits - 1; at >= size; at--, rest >>>= 4) {
      bytes[at] = alphabet[(int) rest & 15];
    }
    size += digits;
    return this;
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
