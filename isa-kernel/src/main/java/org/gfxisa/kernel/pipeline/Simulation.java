package org.gfxisa.kernel.pipeline;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.gfxisa.timing.Timing;
import org.gfxisa.timing.TimingTable;
import org.jspecify.annotations.Nullable;

/** The result of running a block some number of times. Times are in model cycles. Immutable. */
public final class Simulation {
  private final Steps steps;
  private final int iterations;
  private final int timelineIterations;
  private final long totalCycles;
  private final long[] timeline;

  /** Few callers ask for them, so they are worked out on the first request. */
  private volatile @Nullable Stalls stalls;

  Simulation(Run run) {
    steps = run.steps;
    iterations = run.iterations;
    timelineIterations = run.timelineIterations;
    totalCycles = run.totalCycles();
    timeline = run.timeline;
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
    return timeline[place(iteration, index)] >>> Run.LENGTH_BITS;
  }

  /** When an instruction was done, in an iteration below {@link #timelineIterations()}. */
  public long finishCycle(int iteration, int index) {
    return issueCycle(iteration, index) + (char) timeline[place(iteration, index)];
  }

  /** Why an instruction issued late, in an iteration below {@link #timelineIterations()}. */
  public Optional<Stall> stall(int iteration, int index) {
    int row = place(iteration, index);
    return explained().inRow(row);
  }

  /** The stalls of all iterations, summed by instruction, cause and producer; the longest first. */
  public List<Stall> stalls() {
    return explained().sums();
  }

  private Stalls explained() {
    Stalls known = stalls;
    if (known == null) {
      known = new Stalls(steps, iterations, timelineIterations);
      stalls = known;
    }
    return known;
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
