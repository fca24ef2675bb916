package org.gfxisa.kernel.source;

import org.gfxisa.IsaException;

/** An error after which reading on would be pointless or endless. A run gives it its place. */
final class Fatal extends IsaException {
  private static final long serialVersionUID = 1;

  final String reason;

  Fatal(String reason) {
    super(reason);
    this.reason = reason;
  }
}
