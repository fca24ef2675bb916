package org.gfxisa.cli;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.pipeline.Simulation;
import org.gfxisa.kernel.pipeline.Simulator;
import org.gfxisa.kernel.pipeline.Stall;
import org.gfxisa.kernel.source.SourceInstruction;
import org.gfxisa.timing.Timing;
import org.gfxisa.timing.TimingModel;
import org.gfxisa.timing.TimingTable;

/** One region's simulation, and the figures that both forms of its report show. */
final class McaAnalysis {
  final McaRegion region;
  final McaViews views;
  final Simulation simulation;
  final String[] texts;
  final long microOps;
  final long blockThroughput;

  private final LostFinishes lost;

  McaAnalysis(McaRegion region, Simulator simulator, int iterations, McaViews views) {
    this.region = region;
    this.views = views;
    TimingTable table = simulator.table();
    List<Instruction> block = new ArrayList<>(region.code().size());
    texts = new String[region.code().size()];
    for (SourceInstruction each : region.code()) {
      texts[block.size()] = each.text(table.target());
      block.add(each.instruction());
    }
    boolean isLlvm = table.model() == TimingModel.LLVM;
    int recorded = Math.max(views.timelineIterations(), 1);
    simulation =
        simulator.run(
            block, iterations, recorded + (isLlvm ? LostFinishes.lookAhead(table, block) : 0));
    lost = isLlvm ? new LostFinishes(simulation) : new LostFinishes();

    List<Instruction> counted = isLlvm ? lost.remaining(block) : block;
    if (counted.isEmpty()) {
      microOps = 0;
      blockThroughput = 0;
    } else {
      Simulation sums = counted.size() == block.size() ? simulation : simulator.run(counted, 1, 0);
      microOps = sums.microOps() / sums.iterations() * iterations;
      blockThroughput = sums.blockThroughput();
    }
  }

  long instructions() {
    return (long) texts.length * simulation.iterations();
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
    return simulation.issueCycle(row / texts.length, row % texts.length);
  }

  /** The finish cycle of a row of the timeline; 0 if llvm-mca does not notice it. */
  long finish(int row) {
    return lost.contains(row) ? 0 : simulation.finishCycle(row / texts.length, row % texts.length);
  }

  int timelineRows() {
    return views.timelineIterations() * texts.length;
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
    return region.code().get((int) index).location().outermost().line();
  }
}
