package org.gfxisa.kernel.pipeline;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The iterations of one block on one machine. */
final class Run {
  /** The bits of a row of the timeline that hold the cycles from the issue to the finish. */
  static final int LENGTH_BITS = Character.SIZE;

  final Steps steps;
  final int iterations;
  final int timelineIterations;

  /** For each instruction that is recorded, its cycle of issue, and below that its length. */
  final long[] timeline;

  private final Machine machine;
  private final @Nullable Stalls stalls;
  private long skippedCycles;

  /**
   * Takes an idle machine.
   *
   * @param stalls if it is given, it is filled in the place of the timeline
   */
  Run(
      Machine machine,
      Steps steps,
      int iterations,
      int timelineIterations,
      @Nullable Stalls stalls) {
    this.steps = steps;
    this.iterations = iterations;
    this.timelineIterations = timelineIterations;
    this.machine = machine;
    this.stalls = stalls;
    timeline = new long[stalls == null ? timelineIterations * steps.size : 0];

    for (int i = 0; i < timelineIterations; i++) {
      iterate(i * steps.size, 1);
    }
    int left = iterations - timelineIterations;
    for (left = left > 2 ? skipRepeats(left) : left; left > 0; left--) {
      iterate(1);
    }
  }

  long totalCycles() {
    return machine.totalCycles() + skippedCycles;
  }

  /** Runs one iteration after the timeline, which stands for {@code times} of them. */
  private void iterate(int times) {
    iterate(timelineIterations * steps.size, times);
  }

  private void iterate(int firstRow, int times) {
    Machine wave = machine;
    Operation[] operations = steps.operations;
    long[] registers = steps.steps;
    int[] effects = steps.effects;
    long[] rows = timeline;
    Stalls noted = stalls;
    for (int i = 0; i < operations.length; i++) {
      Operation operation = operations[i];
      long step = registers[i];
      long cycle = wave.earliest(operation, step, effects);
      if (noted != null) {
        noted.add(firstRow + i, i, wave.blame(step), times);
      }
      int length = wave.issue(operation, step, effects);
      if (firstRow < rows.length) {
        rows[firstRow + i] = cycle << LENGTH_BITS | length;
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
