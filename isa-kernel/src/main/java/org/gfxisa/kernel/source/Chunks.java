package org.gfxisa.kernel.source;

import org.jspecify.annotations.Nullable;

/** Text in pieces of whole lines. */
interface Chunks {
  /** The next piece; null at the end. */
  @Nullable Chunk next();

  /** What was parsed ahead of the last piece; null if nothing was. */
  default @Nullable ParsedLines parsed() {
    return null;
  }

  default void close() {}
}
