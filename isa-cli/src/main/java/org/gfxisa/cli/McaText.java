package org.gfxisa.cli;

import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.List;
import org.gfxisa.kernel.pipeline.Simulation;
import org.gfxisa.kernel.pipeline.Stall;
import org.gfxisa.kernel.source.ListingCursor;
import org.gfxisa.timing.Timing;

/** One region's report in llvm-mca's layout. */
final class McaText {
  private static final int COLUMN = 7;

  private final McaAnalysis analysis;
  private final Simulation simulation;
  private final Columns out;

  private McaText(McaAnalysis analysis, Columns out) {
    this.analysis = analysis;
    this.out = out;
    simulation = analysis.simulation;
  }

  static void write(McaAnalysis analysis, int number, Columns out) throws IOException {
    McaRegion region = analysis.region;
    if (region.isMarked()) {
      out.add("\n[").add(number).add("] Code Region");
      out.end(region.name().isEmpty() ? "\n" : " - " + region.name() + "\n");
    }
    McaText text = new McaText(analysis, out);
    McaViews views = analysis.views;
    if (views.summary()) {
      text.summary();
    }
    if (views.instructionInfo()) {
      new McaInfo(analysis, out).write();
    }
    if (views.pressure()) {
      text.pressure();
    }
    if (views.timelineIterations() > 0) {
      new McaTimeline(analysis, out).write();
    }
    if (views.stalls() > 0) {
      text.stalls();
    }
  }

  private void summary() throws IOException {
    out.add("Iterations:        ").add(simulation.iterations()).end();
    out.add("Instructions:      ").add(analysis.instructions()).end();
    out.add("Total Cycles:      ").add(simulation.totalCycles()).end();
    out.add("Total uOps:        ").add(analysis.microOps).end("\n");
    out.end("Dispatch Width:    1");
    out.add("uOps Per Cycle:    ").add(analysis.microOpsPerCycle(), 2).end();
    out.add("IPC:               ").add(simulation.ipc(), 2).end();
    out.add("Block RThroughput: ").add(analysis.blockThroughput).end(".0");
  }

  private void pressure() throws IOException {
    List<String> resources = analysis.resources();
    out.end("\n\nResources:");
    for (int i = 0; i < resources.size(); i++) {
      out.add("[").add(i).add("]").tab(COLUMN - 1).add("- ").end(resources.get(i));
    }
    out.end("\n\nResource pressure per iteration:");
    resourceNumbers().end();
    int column = 0;
    for (long cycles : simulation.pressure().values()) {
      pressureCell(cycles, column++);
    }
    out.end("\n\nResource pressure by instruction:");
    resourceNumbers().end("Instructions:");
    IdentityHashMap<Timing, byte[]> starts = new IdentityHashMap<>();
    ListingCursor code = analysis.region.cursor();
    for (int i = 0; code.next(); i++) {
      pressureRow(simulation.timing(i), code, starts);
    }
  }

  private Columns resourceNumbers() {
    for (int i = 0; i < analysis.resources().size(); i++) {
      out.add("[").add(i).add("]").tab((i + 1) * COLUMN);
    }
    return out;
  }

  private void pressureCell(long cycles, int column) {
    (cycles == 0 ? out.add(" - ") : out.add(cycles).add(".00")).tab((column + 1) * COLUMN);
  }

  /** Rows with one timing share all but their text. */
  private void pressureRow(
      Timing timing, ListingCursor code, IdentityHashMap<Timing, byte[]> starts)
      throws IOException {
    byte[] start = starts.get(timing);
    if (start == null) {
      start = pressureCells(timing);
      starts.put(timing, start);
    }
    code.writeText(out.add(start));
    out.end();
  }

  private byte[] pressureCells(Timing timing) {
    for (int i = 0; i < analysis.resources().size(); i++) {
      pressureCell(timing.cyclesOn(i), i);
    }
    return out.take();
  }

  private void stalls() throws IOException {
    int clocks = simulation.table().clocksPerCycle();
    out.add("\n\nCostliest stalls, over all iterations (a cycle is ").add(clocks);
    out.end(clocks == 1 ? " clock):" : " clocks):");
    List<Stall> stalls = analysis.costliestStalls();
    out.end(stalls.isEmpty() ? "None." : "Cycles      Share   Instruction");
    for (Stall stall : stalls) {
      double share = 100.0 * (double) stall.cycles() / (double) simulation.totalCycles();
      out.add(stall.cycles()).tab(12).add(share, 1).add("%").tab(20);
      instruction(stall.instruction()).end();
      out.tab(22).end(McaAnalysis.explain(stall));
      out.tab(22);
      int back = stall.iterationsBack();
      instruction(stall.producer())
          .end(
              back == 0
                  ? ""
                  : " (" + back + (back == 1 ? " iteration" : " iterations") + " earlier)");
    }
  }

  private Columns instruction(long index) {
    return out.add("line ")
        .add(analysis.line(index))
        .add(": ")
        .add(analysis.region.text((int) index));
  }
}
