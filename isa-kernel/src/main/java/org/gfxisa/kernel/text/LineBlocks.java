package org.gfxisa.kernel.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads a stream in blocks of whole lines, which end in LF, CR or both. */
public class LineBlocks implements Closeable {
  private static final byte[] MARK = "\ufeff".getBytes(StandardCharsets.UTF_8);

  private final InputStream in;
  private byte[] buffer = new byte[1 << 16];
  private int size;

  public LineBlocks(InputStream in) {
    this.in = in;
  }

  /** The length of the byte-order mark that a file's first block starts with; 0 if it has none. */
  public static int markLength(byte[] block) {
    int length = MARK.length;
    return block.length >= length && Arrays.equals(block, 0, length, MARK, 0, length) ? length : 0;
  }

  /** Where the text of the line that starts at an index ends. */
  public static int lineEnd(byte[] block, int start) {
    int end = start;
    while (end < block.length
        && (block[end] > '\r' || (block[end] != '\n' && block[end] != '\r'))) {
      end++;
    }
    return end;
  }

  /** Where the line after the one that has this {@link #lineEnd} starts. */
  public static int nextLine(byte[] block, int end) {
    boolean isPair = end + 1 < block.length && block[end] == '\r' && block[end + 1] == '\n';
    return Math.min(block.length, end + (isPair ? 2 : 1));
  }

  /** The next block; an empty one at the end. */
  public final byte[] next() throws IOException {
    int end = fill();
    byte[] block = Arrays.copyOf(buffer, end);
    System.arraycopy(buffer, end, buffer, 0, size - end);
    size -= end;
    return block;
  }

  /** Called before more is read of a line that has so many bytes already. */
  protected void beforeLongerLine(int length) {}

  /** Reads until the buffer has a whole line, and returns the index after its last one. */
  private int fill() throws IOException {
    while (true) {
      size += in.readNBytes(buffer, size, buffer.length - size);
      if (size < buffer.length) {
        return size;
      }
      for (int end = size; end > 0; end--) {
        // A carriage return at the very end may be the first half of a line's ending.
        if (buffer[end - 1] == '\n' || (buffer[end - 1] == '\r' && end < size)) {
          return end;
        }
      }
      beforeLongerLine(size);
      buffer = Arrays.copyOf(buffer, 2 * size);
    }
  }

  @Override
  public final void close() throws IOException {
    in.close();
  }
}
