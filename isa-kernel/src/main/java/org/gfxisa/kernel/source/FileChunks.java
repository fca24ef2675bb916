package org.gfxisa.kernel.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.text.LineBlocks;
import org.jspecify.annotations.Nullable;

/** Reads a file in pieces, so that its size does not matter. */
final class FileChunks implements Chunks {
  private final LineBlocks blocks;
  private boolean started;

  FileChunks(SourceFile file) {
    try {
      blocks =
          new LineBlocks(file.open()) {
            @Override
            protected void beforeLongerLine(int length) {
              if (length >= Budget.MAX_LINE) {
                throw new Fatal("a line is longer than " + Budget.MAX_LINE + " bytes");
              }
            }
          };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable Chunk next() {
    try {
      byte[] block = blocks.next();
      return block.length == 0 ? null : new Chunk(started ? block : start(block));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Checks the first piece, and gives it without any byte-order mark. */
  private byte[] start(byte[] block) {
    for (int at = 0; at < Math.min(block.length, Elf.PAGE); at++) {
      if (block[at] == 0) {
        throw new Fatal("this file has zero bytes, so it is binary or UTF-16; text must be UTF-8");
      }
    }
    started = true;
    int mark = LineBlocks.markLength(block);
    return mark == 0 ? block : Arrays.copyOfRange(block, mark, block.length);
  }

  @Override
  public void close() {
    try {
      blocks.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
