package org.gfxisa.kernel.pipeline;

import java.util.List;
import java.util.Optional;

/** The stalls of a simulation, from a run of their own. Immutable once it is made. */
final class Stalls {
  private final Steps steps;

  /** The {@link Blame} of each row of the timeline. */
  private final long[] rows;

  /** The stalls of the iterations after the timeline. */
  private final Tally later;

  Stalls(Steps steps, int iterations, int timelineIterations) {
    this.steps = steps;
    rows = new long[timelineIterations * steps.size];
    later = new Tally(iterations > timelineIterations ? steps.size : 0);
    new Run(new Machine(steps.source), steps, iterations, timelineIterations, this);
  }

  /** Notes what an instruction waited for, in an iteration that stands for so many. */
  void add(int row, int index, long blame, int times) {
    if (row < rows.length) {
      rows[row] = blame;
    } else if (Blame.isStall(blame)) {
      later.add(index, blame, times);
    }
  }

  Optional<Stall> inRow(int row) {
    long blame = rows[row];
    return Blame.isStall(blame)
        ? Optional.of(stall(row % steps.size, blame, Blame.cycles(blame)))
        : Optional.empty();
  }

  /** See {@link Simulation#stalls()}. */
  List<Stall> sums() {
    Tally all = new Tally(later, steps.size);
    for (int row = 0; row < rows.length; row++) {
      if (Blame.isStall(rows[row])) {
        all.add(row % steps.size, rows[row], 1);
      }
    }
    return new StallSums(this, all);
  }

  Stall stall(int index, long blame, long cycles) {
    int producer = index - Blame.distance(blame);
    return new Stall(
        index,
        cycles,
        Blame.cause(
            blame, steps.source, steps.operations[index], steps.steps[index], steps.effects),
        Math.floorMod(producer, steps.size),
        -Math.floorDiv(producer, steps.size));
  }
}
