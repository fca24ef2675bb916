package org.gfxisa.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.kernel.source.ListingCursor;
import org.gfxisa.timing.Timing;

/** llvm-mca's "Instruction Info": a row of costs for each instruction. */
final class McaInfo {
  private static final int COLUMN = 7;
  private static final int RESOURCES_END = 92;
  private static final int OPCODE_END = 119;
  private static final int ENCODING_WIDTH = 30;

  private final McaAnalysis analysis;
  private final Columns out;
  private final boolean isFull;
  private final boolean hasEncodings;

  /** Where the columns about an instruction's bytes start. */
  private final int sizeColumn;

  /** Rows with one timing share their start. */
  private final IdentityHashMap<Timing, byte[]> starts = new IdentityHashMap<>();

  McaInfo(McaAnalysis analysis, Columns out) {
    this.analysis = analysis;
    this.out = out;
    isFull = analysis.views.fullInfo();
    hasEncodings = analysis.views.encodings();
    sizeColumn = isFull ? OPCODE_END : 6 * COLUMN;
  }

  void write() throws IOException {
    List<String> legend =
        new ArrayList<>(
            List.of(
                "#uOps", "Latency", "RThroughput", "MayLoad", "MayStore", "HasSideEffects (U)"));
    if (isFull) {
      out.end("\n\nResources:");
      for (int i = 0; i < analysis.resources().size(); i++) {
        out.add("[").add(i).add("]").tab(COLUMN - 1).add("- ");
        out.add(analysis.resources().get(i)).end(":1");
      }
      legend.add("Bypass Latency");
      legend.add(
          "Resources (<Name> | <Name>[<ReleaseAtCycle>] | <Name>[<AcquireAtCycle>,<ReleaseAtCycle])");
      legend.add("Encoding Name");
    }
    if (hasEncodings) {
      legend.add("Encoding Size");
    }
    out.end("\n\nInstruction Info:");
    for (int i = 1; i <= legend.size(); i++) {
      out.add("[").add(i).add("]: ").end(legend.get(i - 1));
    }
    out.end();
    int[] ends = {RESOURCES_END, OPCODE_END, OPCODE_END + COLUMN};
    for (int i = 1; i <= legend.size(); i++) {
      out.add("[").add(i).add("]").tab(i < 8 ? i * COLUMN : ends[i - 8]);
    }
    if (hasEncodings) {
      out.add("Encodings:").tab(sizeColumn + COLUMN + ENCODING_WIDTH);
    }
    out.end("Instructions:");
    ListingCursor code = analysis.region.cursor();
    for (int i = 0; code.next(); i++) {
      row(analysis.simulation.timing(i), code);
    }
  }

  private void row(Timing timing, ListingCursor code) throws IOException {
    byte[] start = starts.get(timing);
    if (start == null) {
      start = cells(timing);
      starts.put(timing, start);
    }
    out.add(start);
    if (isFull) {
      out.add(code.instruction().form().encoding()).tab(OPCODE_END);
    }
    if (hasEncodings) {
      byte[] bytes = analysis.simulation.table().target().encoder().encode(code.instruction());
      out.add(" ").add(bytes.length).tab(sizeColumn + COLUMN);
      out.add(HexFormat.ofDelimiter(" ").formatHex(bytes));
      out.tab(sizeColumn + COLUMN + ENCODING_WIDTH);
    }
    code.writeText(out);
    if (isFull) {
      out.write('\t');
    }
    out.end();
  }

  private byte[] cells(Timing timing) {
    int latency = McaAnalysis.shownLatency(timing);
    out.add(" ").add(timing.microOps()).tab(COLUMN);
    out.add(" ").add(latency).tab(2 * COLUMN);
    out.add(timing.reciprocalThroughput()).add(".00").tab(3 * COLUMN);
    out.add(timing.mayLoad() ? " *" : "").tab(4 * COLUMN);
    out.add(timing.mayStore() ? " *" : "").tab(5 * COLUMN);
    out.add(timing.hasSideEffects() ? " U" : "").tab(6 * COLUMN);
    if (isFull) {
      // llvm-mca takes the read's advance, which is negative here, from the latency.
      out.add(" ").add(latency + timing.readDelay()).tab(7 * COLUMN);
      String separator = "";
      for (Map.Entry<String, Integer> use : timing.resourceCycles().entrySet()) {
        out.add(separator).add(use.getKey());
        out.add(use.getValue() > 1 ? "[" + use.getValue() + "]" : "");
        separator = ",";
      }
      out.tab(RESOURCES_END);
    }
    return out.take();
  }
}
