package org.gfxisa.kernel.waits;

import org.gfxisa.kernel.facts.Access;

/** Why a step cannot run yet. */
sealed interface Cause {
  /** The step that began it. */
  int origin();

  /** The registers that the origin left unsafe. */
  int range();

  /** The effect of the later step that touches them. */
  int effect();

  /** It comes too soon under a rule. */
  record Distance(Rule rule, int origin, int range, int effect, int present, int needed)
      implements Cause {}

  /** A memory operation may be unfinished; {@code limits} covers all such operations. */
  record Count(Access access, int origin, int range, int effect, boolean isReturn, long limits)
      implements Cause {}
}
