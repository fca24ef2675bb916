package org.gfxisa.cli;

import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** What an {@link Output} empties its buffer into. It tells a closed pipe from a failed write. */
final class Sink extends FilterOutputStream {
  /** The reader has all that it wants. */
  static final class ClosedException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** The JDK copies a larger write whole, outside the heap. */
  private static final int PIECE = 1 << 20;

  private final boolean appends;
  private final String name;
  private final Progress progress;
  private boolean isFirst = true;

  Sink(OutputStream out, boolean appends, String name, Progress progress) {
    super(out);
    this.appends = appends;
    this.name = name;
    this.progress = progress;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    // Output to a terminal, or through a pipe to a pager, must not mix with the progress.
    if (isFirst && progress.isOn() && hasReader()) {
      progress.end();
    }
    isFirst = false;
    try {
      for (int done = 0; done < length; done += Math.min(PIECE, length - done)) {
        out.write(bytes, offset + done, Math.min(PIECE, length - done));
      }
    } catch (IOException e) {
      if (hasReader()) {
        throw new ClosedException();
      }
      throw new IOException("cannot write " + name + ": " + e.getMessage(), e);
    }
    progress.wrote(length);
  }

  /** An error's words depend on the locale, but only a pipe or the like has no position. */
  private boolean hasReader() {
    try {
      if (out instanceof FileOutputStream file && appends) {
        // The JDK answers for such a stream without asking, and moving it changes nothing.
        file.getChannel().position(0);
      } else if (out instanceof FileOutputStream file) {
        file.getChannel().position();
      }
      return false;
    } catch (IOException _) {
      return true;
    }
  }
}
