package org.gfxisa.kernel.waits;

import org.jspecify.annotations.Nullable;

/** One kind of thing that may be unfinished at a place in the code, over all paths to it. */
abstract class State<S extends State<S>> {
  /** For a block that does not return. */
  static final int NO_RETURN = -1;

  final Analysis analysis;
  final Steps steps;

  /** Why the step at which {@link #run} stopped cannot run. */
  @Nullable Cause obstacle;

  State(Analysis analysis) {
    this.analysis = analysis;
    steps = analysis.steps;
  }

  abstract S copy();

  /** Becomes like another, in the room that it has. */
  abstract S become(S other);

  /** Takes in another path, and tells whether that changed anything. */
  abstract boolean merge(S other);

  abstract void enterFunction();

  abstract void afterCall();

  /**
   * Moves past the steps that can run as they are.
   *
   * @param returning the step that returns to the caller, or {@link #NO_RETURN}
   * @return the first that cannot, at which it has {@linkplain #arrive arrived}; or else {@code to}
   */
  abstract int run(int from, int to, int returning);

  /** Moves past what has been put before a step for other kinds of state. */
  void arrive(int step) {}

  /** What must be cured first before a step can run; null if nothing. */
  abstract @Nullable Cause cause(int step, boolean returns);

  /** Moves past a step. */
  abstract void pass(int step);

  final void pass(@Nullable Remedy remedies) {
    for (Remedy remedy = remedies; remedy != null; remedy = remedy.next) {
      for (int step : remedy.steps) {
        pass(step);
      }
    }
  }

  /** The least that lets a step run, which this state then moves past. */
  abstract Remedy cure(Cause cause, int step);
}
