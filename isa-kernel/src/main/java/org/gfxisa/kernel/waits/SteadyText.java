package org.gfxisa.kernel.waits;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.gfxisa.kernel.source.SourceFile;
import org.jspecify.annotations.Nullable;

/** Reads a file many times, and fails if it changes: edits would then go to the wrong lines. */
final class SteadyText implements SourceFile.Opener {
  private record Seal(long length, long checksum) {}

  private final SourceFile file;

  /** Of the first reading that came to the end. */
  private volatile @Nullable Seal seal;

  private SteadyText(SourceFile file) {
    this.file = file;
  }

  /** A file that gives the same bytes at each reading. A stream is kept in memory. */
  static SourceFile of(SourceFile file) throws IOException {
    if (file.isRepeatable()) {
      return SourceFile.of(file.name(), new SteadyText(file));
    }
    try (InputStream in = file.open()) {
      byte[] bytes = in.readAllBytes();
      return SourceFile.of(file.name(), () -> new ByteArrayInputStream(bytes));
    }
  }

  static IOException changed(SourceFile file) {
    return new IOException(file.name() + ": it changed while it was being read");
  }

  @Override
  public InputStream open() throws IOException {
    return new CheckedInputStream(file.open(), new CRC32()) {
      private long length;

      @Override
      public int read() throws IOException {
        int value = super.read();
        check(value < 0 ? -1 : 1);
        return value;
      }

      @Override
      public int read(byte[] into, int offset, int most) throws IOException {
        int count = super.read(into, offset, most);
        check(count);
        return count;
      }

      private void check(int count) throws IOException {
        length += Math.max(count, 0);
        long checksum = getChecksum().getValue();
        Seal known = seal;
        if (known == null) {
          seal = count < 0 ? new Seal(length, checksum) : null;
        } else if (count < 0
            ? length != known.length || checksum != known.checksum
            // Output that is appended to its own input would never end.
            : length > known.length) {
          throw changed(file);
        }
      }
    };
  }
}
