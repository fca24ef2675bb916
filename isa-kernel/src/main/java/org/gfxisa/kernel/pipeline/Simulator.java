package org.gfxisa.kernel.pipeline;

import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.timing.TimingModel;
import org.gfxisa.timing.TimingTable;

/**
 * Works out how long straight-line code takes on one wave that has its SIMD to itself. Making one
 * reads the target's timing table, so keep it; it is safe to share between threads.
 *
 * <pre>{@code
 * long cycles = Simulator.of(target).run(block, 100).totalCycles();
 * }</pre>
 *
 * <p>Whatever takes an instruction of another instruction set throws an {@link
 * org.gfxisa.InstructionException}.
 */
public final class Simulator {
  public static final int MAX_ITERATIONS = 100_000_000;

  /** The most instructions that a timeline can hold, and so the most in a block. */
  public static final int MAX_TIMELINE = 1 << 25;

  private final Operations operations;

  /** Setting a machine up takes as long as running a short block, so each thread keeps its own. */
  @SuppressWarnings(
      "ThreadLocalUsage") // A machine does not refer to its simulator, so both can be collected.
  private final ThreadLocal<Machine> machines = new ThreadLocal<>();

  private Simulator(Target target, TimingModel model) {
    operations = new Operations(target, model);
  }

  /** A simulator of the {@linkplain TimingModel#DEFAULT default model}. */
  public static Simulator of(Target target) {
    return of(target, TimingModel.DEFAULT);
  }

  public static Simulator of(Target target, TimingModel model) {
    return new Simulator(target, model);
  }

  public TimingTable table() {
    return operations.table;
  }

  /** An idle wave, to be fed one instruction at a time. */
  public Pipeline pipeline() {
    return new Pipeline(operations);
  }

  /** Runs a block over and over, with a timeline of its first iteration. */
  public Simulation run(List<? extends Instruction> block, int iterations) {
    return run(block, iterations, 1);
  }

  /**
   * Runs a block over and over. Branches are priced but not followed. Once the iterations repeat
   * themselves the rest are not stepped through, so many take no more time or memory than a few.
   *
   * @param timelineIterations how many iterations, at most, get each instruction's cycles recorded
   * @throws SimulationException if the block is empty or a count is out of range
   */
  public Simulation run(List<? extends Instruction> block, int iterations, int timelineIterations) {
    int recorded = Math.min(iterations, timelineIterations);
    if (block.isEmpty()) {
      throw new SimulationException("there are no instructions to simulate");
    } else if (iterations < 1 || iterations > MAX_ITERATIONS) {
      throw new SimulationException(
          "the iterations must be from 1 to " + MAX_ITERATIONS + ", not " + iterations);
    } else if (recorded < 0 || (long) Math.max(recorded, 1) * block.size() > MAX_TIMELINE) {
      throw new SimulationException(
          "a timeline holds from 0 to "
              + MAX_TIMELINE
              + " instructions, not "
              + recorded
              + " iterations of "
              + block.size());
    }
    Steps steps = new Steps(operations, block);
    Machine machine = machines.get();
    if (machine == null) {
      machine = new Machine(operations);
      machines.set(machine);
    }
    machine.restart();
    return new Simulation(new Run(machine, steps, iterations, recorded, null));
  }
}
