package org.gfxisa.kernel.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.gfxisa.timing.Timing;
import org.gfxisa.timing.TimingTable;

/** The result of running a block some number of times. Times are in model cycles. Immutable. */
public final class Simulation {
  private final Steps steps;
  private final int iterations;
  private final int timelineIterations;
  private final long totalCycles;
  private final long[] timeline;
  private final Tally laterStalls;

  Simulation(Run run) {
    steps = run.steps;
    iterations = run.iterations;
    timelineIterations = run.timelineIterations;
    totalCycles = run.totalCycles();
    timeline = run.timeline;
    laterStalls = run.laterStalls;
  }

  /** The table that priced the block. */
  public TimingTable table() {
    return steps.source.table;
  }

  public int iterations() {
    return iterations;
  }

  /** The number of instructions in the block. */
  public int blockSize() {
    return steps.size;
  }

  /** The cost of the block's instruction at {@code index}. */
  public Timing timing(int index) {
    return steps.operations[index].timing;
  }

  /** The cycles from the first issue through the last finish, both counted. */
  public long totalCycles() {
    return totalCycles;
  }

  public long totalClocks() {
    return table().toClocks(totalCycles);
  }

  /** The micro-ops of all iterations. */
  public long microOps() {
    long sum = 0;
    for (Operation operation : steps.operations) {
      Timing timing = operation.timing;
      sum += timing.microOps();
    }
    return sum * iterations;
  }

  /** Instructions per cycle. */
  public double ipc() {
    return (double) steps.size * iterations / (double) totalCycles;
  }

  /** The cycles that an iteration would take if only issue and the resources held it back. */
  public long blockThroughput() {
    long issuing = 0;
    for (Operation operation : steps.operations) {
      Timing timing = operation.timing;
      issuing += timing.issueCycles();
    }
    return Math.max(issuing, Collections.max(pressure().values()));
  }

  /** The cycles that one iteration spends on each of {@link TimingTable#resources()}, in order. */
  public Map<String, Long> pressure() {
    List<String> resources = table().resources();
    long[] sums = new long[resources.size()];
    for (Operation operation : steps.operations) {
      Timing timing = operation.timing;
      for (int left = timing.resourceMask(); left != 0; left &= left - 1) {
        int resource = Integer.numberOfTrailingZeros(left);
        sums[resource] += timing.cyclesOn(resource);
      }
    }
    Map<String, Long> pressure = new LinkedHashMap<>();
    for (int i = 0; i < sums.length; i++) {
      pressure.put(resources.get(i), sums[i]);
    }
    return Collections.unmodifiableMap(pressure);
  }

  /** How many iterations, from the first, have their instructions' cycles recorded. */
  public int timelineIterations() {
    return timelineIterations;
  }

  /** When an instruction issued, in an iteration below {@link #timelineIterations()}. */
  public long issueCycle(int iteration, int index) {
    return timeline[2 * place(iteration, index)];
  }

  /** When an instruction was done, in an iteration below {@link #timelineIterations()}. */
  public long finishCycle(int iteration, int index) {
    return issueCycle(iteration, index) + (blame(place(iteration, index)) >>> Blame.BITS);
  }

  /** Why an instruction issued late, in an iteration below {@link #timelineIterations()}. */
  public Optional<Stall> stall(int iteration, int index) {
    long blame = blame(place(iteration, index));
    return !Blame.isStall(blame)
        ? Optional.empty()
        : Optional.of(stall(index, blame, Blame.cycles(blame)));
  }

  /** The stalls of all iterations, summed by instruction, cause and producer; the longest first. */
  public List<Stall> stalls() {
    Tally all = new Tally(laterStalls, steps.size);
    for (int i = 0; i < timeline.length / 2; i++) {
      if (Blame.isStall(blame(i))) {
        all.add(i % steps.size, blame(i), 1);
      }
    }
    // Reasons that differ in which part of one operand came last are the same stall.
    Map<Stall, Long> sums = new LinkedHashMap<>();
    all.forEach((index, reason, cycles) -> sums.merge(stall(index, reason, 0), cycles, Long::sum));
    List<Stall> stalls = new ArrayList<>();
    sums.forEach(
        (each, cycles) ->
            stalls.add(
                new Stall(
                    each.instruction(),
                    cycles,
                    each.cause(),
                    each.producer(),
                    each.iterationsBack())));
    stalls.sort(Comparator.comparingLong(Stall::cycles).reversed());
    return Collections.unmodifiableList(stalls);
  }

  private Stall stall(int index, long blame, long cycles) {
    int producer = index - Blame.distance(blame);
    return new Stall(
        index,
        cycles,
        Blame.cause(blame, steps, index),
        Math.floorMod(producer, steps.size),
        -Math.floorDiv(producer, steps.size));
  }

  private long blame(int place) {
    return timeline[2 * place + 1];
  }

  private int place(int iteration, int index) {
    return Objects.checkIndex(iteration, timelineIterations) * steps.size
        + Objects.checkIndex(index, steps.size);
  }

  @Override
  public String toString() {
    return iterations + " x " + steps.size + " instructions in " + totalCycles + " cycles";
  }
}
