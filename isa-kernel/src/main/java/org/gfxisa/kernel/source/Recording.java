package org.gfxisa.kernel.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream's text, held for as long as its target may turn out to need another run over it. */
final class Recording implements Chunks {
  private final Chunks source;
  private final List<Chunk> pieces = new ArrayList<>();
  private boolean isOn = true;
  private boolean isClosed;
  private int next;

  Recording(Chunks source) {
    this.source = source;
  }

  /** Starts a run. */
  Chunks rewind() {
    next = 0;
    return this;
  }

  /** Lets go of the text, since this run is the only one. */
  void stop() {
    isOn = false;
    pieces.clear();
  }

  @Override
  public @Nullable Chunk next() {
    if (isClosed) {
      return next < pieces.size() ? pieces.get(next++) : null;
    }
    Chunk piece = source.next();
    if (isOn && piece != null) {
      pieces.add(piece);
    }
    return piece;
  }

  @Override
  public void close() {
    isClosed = true;
    source.close();
  }
}
