package org.gfxisa.cli;

import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.pipeline.Simulation;
import org.gfxisa.kernel.pipeline.Simulator;
import org.gfxisa.kernel.pipeline.Stall;
import org.gfxisa.timing.Timing;
import org.gfxisa.timing.TimingModel;
import org.gfxisa.timing.TimingTable;

/** One region's simulation, and the figures that both forms of its report show. */
final class McaAnalysis {
  final McaRegion region;
  final McaViews views;
  final Simulation simulation;
  final int size;
  final long microOps;
  final long blockThroughput;

  private final LostFinishes lost;

  McaAnalysis(McaRegion region, Simulator simulator, int iterations, McaViews views) {
    this.region = region;
    this.views = views;
    TimingTable table = simulator.table();
    List<Instruction> block = region.block();
    size = block.size();
    boolean isLlvm = table.model() == TimingModel.LLVM;
    // Of equal stalls, the order depends on whether their iteration is recorded.
    int recorded = Math.max(views.timelineIterations(), isLlvm || views.stalls() > 0 ? 1 : 0);
    recorded += isLlvm && recorded < iterations ? LostFinishes.lookAhead(table, block) : 0;
    simulation = simulator.run(block, iterations, recorded);
    lost = isLlvm ? new LostFinishes(simulation) : new LostFinishes();

    // The simulation's own figures would count the instructions that llvm-mca loses.
    long counted = 0;
    long issuing = 0;
    long[] busy = new long[table.resources().size()];
    for (int i = 0; i < size; i++) {
      if (!lost.contains(i)) {
        Timing timing = simulation.timing(i);
        counted += timing.microOps();
        issuing += timing.issueCycles();
        for (int left = timing.resourceMask(); left != 0; left &= left - 1) {
          int resource = Integer.numberOfTrailingZeros(left);
          busy[resource] += timing.cyclesOn(resource);
        }
      }
    }
    for (long cycles : busy) {
      issuing = Math.max(issuing, cycles);
    }
    microOps = counted * iterations;
    blockThroughput = issuing;
  }

  long instructions() {
    return (long) size * simulation.iterations();
  }

  double microOpsPerCycle() {
    return (double) microOps / (double) simulation.totalCycles();
  }

  List<String> resources() {
    return simulation.table().resources();
  }

  /** What llvm-mca calls the latency. */
  static int shownLatency(Timing timing) {
    return timing.latency() + timing.readDelay();
  }

  /** The issue cycle of a row of the timeline. */
  long issue(int row) {
    return simulation.issueCycle(row / size, row % size);
  }

  /** The finish cycle of a row of the timeline; 0 if llvm-mca does not notice it. */
  long finish(int row) {
    return lost.contains(row) ? 0 : simulation.finishCycle(row / size, row % size);
  }

  int timelineRows() {
    return views.timelineIterations() * size;
  }

  /** The rows before the first that ends past the timeline's limit. */
  int shownRows() {
    int rows = 0;
    while (rows < timelineRows() && finish(rows) < views.timelineCycles()) {
      rows++;
    }
    return rows;
  }

  List<Stall> costliestStalls() {
    List<Stall> all = simulation.stalls();
    return all.subList(0, Math.min(all.size(), views.stalls()));
  }

  /** A stall's cause in words, to be followed by its producer. */
  static String explain(Stall stall) {
    if (stall.cause() instanceof Stall.OnRegister on) {
      return "waits for " + on.register() + " from";
    } else if (stall.cause() instanceof Stall.OnResource on) {
      return "waits for " + on.resource() + ", which is busy with";
    } else if (stall.cause() instanceof Stall.OnCounter on) {
      return "waits for " + on.counter() + " to fall, at the end of";
    }
    return "may not finish before";
  }

  int line(long index) {
    return region.get((int) index).location().outermost().line();
  }
}
