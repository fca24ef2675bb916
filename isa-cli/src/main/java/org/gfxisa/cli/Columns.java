package org.gfxisa.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Lines of text with columns at fixed places, passed on in UTF-8 as they fill a buffer. A column is
 * a byte, so only the last of a line may hold more than ASCII.
 */
final class Columns extends OutputStream {
  private static final int BUFFER = 1 << 16;

  private final OutputStream out;
  private byte[] text = new byte[2 * BUFFER];
  private int size;
  private int lineStart;

  Columns(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int b) {
    reserve(1);
    text[size++] = (byte) b;
  }

  @Override
  public void write(byte[] part, int offset, int length) {
    reserve(length);
    System.arraycopy(part, offset, text, size, length);
    size += length;
  }

  private void reserve(int length) {
    if (length > text.length - size) {
      text = Arrays.copyOf(text, size + length + BUFFER);
    }
  }

  Columns add(byte[] part) {
    write(part, 0, part.length);
    return this;
  }

  Columns add(String part) {
    return add(part.getBytes(StandardCharsets.UTF_8));
  }

  Columns add(long number) {
    return add(Long.toString(number));
  }

  /** Adds a number that is not negative, rounded half up to one or two places. */
  Columns add(double number, int places) {
    int scale = places == 1 ? 10 : 100;
    long scaled = (long) Math.floor(number * scale + 0.5);
    add(scaled / scale).add(places == 2 && scaled % scale < 10 ? ".0" : ".");
    return add(scaled % scale);
  }

  /** Moves on to a column, counted from 0, by at least one space. */
  Columns tab(int column) {
    do {
      write(' ');
    } while (size - lineStart < column);
    return this;
  }

  /** The current line so far, which is removed: a start for other lines. */
  byte[] take() {
    byte[] line = Arrays.copyOfRange(text, lineStart, size);
    size = lineStart;
    return line;
  }

  /** Adds some last text, which may have lines of its own, and ends the line. */
  void end(String rest) throws IOException {
    add(rest).end();
  }

  void end() throws IOException {
    write('\n');
    lineStart = size;
    spill();
  }

  /** Passes the text on if there is much. After this, {@link #tab} is for the next line only. */
  void spill() throws IOException {
    if (size > BUFFER) {
      flush();
    }
  }

  @Override
  public void flush() throws IOException {
    out.write(text, 0, size);
    size = 0;
    lineStart = 0;
  }
}
