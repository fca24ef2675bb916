package org.gfxisa.kernel.pipeline;

import java.util.BitSet;

/** The iterations of one block on one machine, and what is noted about them. */
final class Run {
  final Steps steps;
  final int iterations;
  final int timelineIterations;

  /**
   * Two longs for each instruction of the timeline: its cycle of issue; and its {@link Blame},
   * above which are the cycles until it finishes.
   */
  final long[] timeline;

  /** The stalls of the iterations after the timeline. */
  final Tally laterStalls;

  private final Machine machine;
  private long skippedCycles;

  /** Takes an idle machine. */
  Run(Machine machine, Steps steps, int iterations, int timelineIterations) {
    this.steps = steps;
    this.iterations = iterations;
    this.timelineIterations = timelineIterations;
    this.machine = machine;
    timeline = new long[2 * timelineIterations * steps.size];
    laterStalls = new Tally(iterations > timelineIterations ? steps.size : 0);

    for (int i = 0; i < timelineIterations; i++) {
      record(i * steps.size);
    }
    int left = iterations - timelineIterations;
    for (left = left > 2 ? skipRepeats(left) : left; left > 0; left--) {
      iterate(1);
    }
  }

  long totalCycles() {
    return machine.totalCycles() + skippedCycles;
  }

  private void record(int first) {
    for (int i = 0; i < steps.size; i++) {
      timeline[2 * (first + i)] = machine.earliest(steps, i);
      long blame = machine.blame();
      timeline[2 * (first + i) + 1] = (long) machine.issue(steps, i) << Blame.BITS | blame;
    }
  }

  /** Runs one iteration that stands for {@code times} of them. */
  private void iterate(int times) {
    for (int i = 0; i < steps.size; i++) {
      machine.earliest(steps, i);
      long blame = machine.blame();
      machine.issue(steps, i);
      if (Blame.isStall(blame)) {
        laterStalls.add(i, blame, times);
      }
    }
  }

  /**
   * Runs until the machine is in a state that it has been in before (Brent's cycle search), then
   * runs that period once more for all its repeats. Returns the iterations that are left.
   */
  private int skipRepeats(int iterationsLeft) {
    BitSet written = steps.written();
    int readDelay = steps.longestReadDelay();
    Snapshot earlier = new Snapshot();
    Snapshot current = new Snapshot();
    machine.describe(written, readDelay, earlier);
    int left = iterationsLeft;
    for (int period = 1, patience = 1; left > 0; period++) {
      iterate(1);
      left--;
      machine.describe(written, readDelay, current);
      if (current.matches(earlier) && left >= period) {
        int times = left / period;
        long start = machine.now();
        for (int i = 0; i < period; i++) {
          iterate(times);
        }
        skippedCycles = (machine.now() - start) * (times - 1);
        return left % period;
      }
      if (period == patience) {
        Snapshot spare = earlier;
        earlier = current;
        current = spare;
        period = 0;
        patience *= 2;
      }
    }
    return 0;
  }
}
