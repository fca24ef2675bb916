package org.gfxisa.kernel.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.gfxisa.kernel.elf.Elf;
import org.jspecify.annotations.Nullable;

/** Reads a file in pieces, so that its size does not matter. */
final class FileChunks implements Chunks {
  private static final byte[] MARK = "\ufeff".getBytes(StandardCharsets.UTF_8);

  private final InputStream in;
  private byte[] buffer = new byte[1 << 16];
  private int size;
  private boolean started;

  FileChunks(SourceFile file) {
    try {
      in = file.open();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable Chunk next() {
    int end = fill();
    if (end == 0) {
      return null;
    }
    int start = started ? 0 : start(end);
    started = true;
    Chunk chunk = new Chunk(Arrays.copyOfRange(buffer, start, end));
    System.arraycopy(buffer, end, buffer, 0, size - end);
    size -= end;
    return chunk;
  }

  /** Checks the first piece, and gives the index after any byte-order mark. */
  private int start(int end) {
    for (int at = 0; at < Math.min(end, Elf.PAGE); at++) {
      if (buffer[at] == 0) {
        throw new Fatal("this file has zero bytes, so it is binary or UTF-16; text must be UTF-8");
      }
    }
    return end >= MARK.length && Arrays.equals(buffer, 0, MARK.length, MARK, 0, MARK.length)
        ? MARK.length
        : 0;
  }

  /** Reads until the buffer has a whole line, and returns the index after its last one. */
  private int fill() {
    while (true) {
      try {
        size += in.readNBytes(buffer, size, buffer.length - size);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      if (size < buffer.length) {
        return size;
      }
      for (int end = size; end > 0; end--) {
        // A carriage return at the very end may be the first half of a line's ending.
        if (buffer[end - 1] == '\n' || (buffer[end - 1] == '\r' && end < size)) {
          return end;
        }
      }
      if (size >= Budget.MAX_LINE) {
        throw new Fatal("a line is longer than " + Budget.MAX_LINE + " bytes");
      }
      buffer = Arrays.copyOf(buffer, 2 * size);
    }
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
