package org.gfxisa.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import org.gfxisa.kernel.pipeline.Simulation;
import org.gfxisa.kernel.pipeline.Stall;
import org.gfxisa.timing.Timing;
import org.gfxisa.timing.TimingTable;

/** llvm-mca's JSON report, with the members of each object in its order. */
final class McaJson {
  private static final int DIGITS = 17;

  private final Writer out;
  private final JsonWriter json;

  McaJson(Writer out) throws IOException {
    this.out = out;
    json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginObject().name("CodeRegions").beginArray();
  }

  void add(McaAnalysis analysis) throws IOException {
    McaViews views = analysis.views;
    json.beginObject();
    if (views.instructionInfo()) {
      instructionInfo(analysis.simulation);
    }
    json.name("Instructions").beginArray();
    for (int i = 0; i < analysis.size; i++) {
      json.value(analysis.region.text(i));
    }
    json.endArray();
    json.name("Name").value(analysis.region.name());
    if (views.pressure()) {
      pressure(analysis);
    }
    if (views.stalls() > 0) {
      stalls(analysis);
    }
    if (views.summary()) {
      summary(analysis);
    }
    if (views.timelineIterations() > 0) {
      timeline(analysis);
    }
    json.endObject();
  }

  void finish(TimingTable table, String triple) throws IOException {
    json.endArray().name("SimulationParameters").beginObject();
    json.name("-march").value("amdgcn").name("-mcpu").value(table.target().name());
    json.name("-mtriple").value(triple).endObject();
    json.name("TargetInfo").beginObject().name("CPUName").value(table.target().name());
    json.name("Resources").beginArray();
    for (String resource : table.resources()) {
      json.value(resource);
    }
    json.endArray().endObject().endObject();
    out.write('\n');
  }

  private void instructionInfo(Simulation simulation) throws IOException {
    beginView("InstructionInfoView", "InstructionList");
    for (int i = 0; i < simulation.blockSize(); i++) {
      Timing timing = simulation.timing(i);
      json.beginObject().name("Instruction").value(i);
      json.name("Latency").value(McaAnalysis.shownLatency(timing));
      json.name("NumMicroOpcodes").value(timing.microOps());
      json.name("RThroughput").value(timing.reciprocalThroughput());
      json.name("hasUnmodeledSideEffects").value(timing.hasSideEffects());
      json.name("mayLoad").value(timing.mayLoad());
      json.name("mayStore").value(timing.mayStore()).endObject();
    }
    json.endArray().endObject();
  }

  private void pressure(McaAnalysis analysis) throws IOException {
    Simulation simulation = analysis.simulation;
    beginView("ResourcePressureView", "ResourcePressureInfo");
    for (int i = 0; i < simulation.blockSize(); i++) {
      for (int resource = 0; resource < analysis.resources().size(); resource++) {
        usage(i, resource, simulation.timing(i).cyclesOn(resource));
      }
    }
    // The totals follow as one more instruction.
    int resource = 0;
    for (long cycles : simulation.pressure().values()) {
      usage(simulation.blockSize(), resource++, cycles);
    }
    json.endArray().endObject();
  }

  private void usage(int instruction, int resource, long cycles) throws IOException {
    if (cycles > 0) {
      json.beginObject().name("InstructionIndex").value(instruction);
      json.name("ResourceIndex").value(resource).name("ResourceUsage").value(cycles).endObject();
    }
  }

  private void stalls(McaAnalysis analysis) throws IOException {
    beginView("StallView", "StallInfo");
    for (Stall stall : analysis.costliestStalls()) {
      json.beginObject();
      if (stall.cause() instanceof Stall.OnRegister on) {
        json.name("Cause").value("register").name("On").value(on.register().toString());
      } else if (stall.cause() instanceof Stall.OnResource on) {
        json.name("Cause").value("resource").name("On").value(on.resource());
      } else if (stall.cause() instanceof Stall.OnCounter on) {
        json.name("Cause").value("counter").name("On").value(on.counter());
      } else {
        json.name("Cause").value("write-back");
      }
      json.name("Cycles").value(stall.cycles());
      json.name("InstructionIndex").value(stall.instruction());
      json.name("ProducerIndex").value(stall.producer());
      json.name("IterationsBack").value(stall.iterationsBack()).endObject();
    }
    json.endArray().endObject();
  }

  private void summary(McaAnalysis analysis) throws IOException {
    Simulation simulation = analysis.simulation;
    json.name("SummaryView").beginObject();
    json.name("BlockRThroughput").value(analysis.blockThroughput);
    json.name("DispatchWidth").value(1);
    json.name("IPC").jsonValue(decimal(simulation.ipc()));
    json.name("Instructions").value(analysis.instructions());
    json.name("Iterations").value(simulation.iterations());
    json.name("TotalCycles").value(simulation.totalCycles());
    json.name("TotaluOps").value(analysis.microOps);
    json.name("uOpsPerCycle").jsonValue(decimal(analysis.microOpsPerCycle())).endObject();
  }

  private void timeline(McaAnalysis analysis) throws IOException {
    beginView("TimelineView", "TimelineInfo");
    for (int row = 0, rows = analysis.shownRows(); row < rows; row++) {
      long issue = analysis.issue(row);
      long finish = analysis.finish(row);
      json.beginObject().name("CycleDispatched").value(issue).name("CycleExecuted").value(finish);
      json.name("CycleIssued").value(issue).name("CycleReady").value(issue);
      json.name("CycleRetired").value(finish).endObject();
    }
    json.endArray().endObject();
  }

  private void beginView(String view, String list) throws IOException {
    json.name(view).beginObject().name(list).beginArray();
  }

  private static String decimal(double value) {
    return new BigDecimal(value, new MathContext(DIGITS)).stripTrailingZeros().toPlainString();
  }
}
