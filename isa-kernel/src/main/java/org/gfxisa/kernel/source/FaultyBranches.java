package org.gfxisa.kernel.source;

import java.util.BitSet;
import org.gfxisa.Target;
import org.gfxisa.kernel.facts.EmitFacts;

/**
 * The branches that need an {@code s_nop} after them, because the target's hardware gets their
 * distance wrong. Distances are known only at the end of a run, so each find means another run.
 */
final class FaultyBranches {
  /** By their order among the branches to labels. */
  private final BitSet padded = new BitSet();

  private int reruns;
  private int branches;
  private int distance = -1;
  private boolean found;

  /** The distance in words that the target gets wrong; 0 if there is none. */
  static int distance(Target target) {
    return EmitFacts.faultyBranchDistance(target);
  }

  /** Ends a run, and tells whether it found a branch to pad. */
  boolean needAnotherRun() {
    boolean again = found;
    reruns += again ? 1 : 0;
    branches = 0;
    found = false;
    return again;
  }

  boolean isRerun() {
    return reruns > 0;
  }

  /** Numbers the next branch. */
  int next() {
    return branches++;
  }

  boolean isPadded(int branch) {
    return padded.get(branch);
  }

  /** Notes how far a branch has turned out to go. */
  void resolved(Target target, int branch, long words) {
    if (distance < 0) {
      distance = distance(target);
    }
    if (distance != 0 && words == distance && !padded.get(branch)) {
      if (reruns == Budget.MAX_RUNS) {
        throw new Fatal(
            "after "
                + reruns
                + " passes, padding still gives branches the faulty distance "
                + distance);
      }
      padded.set(branch);
      found = true;
    }
  }
}
