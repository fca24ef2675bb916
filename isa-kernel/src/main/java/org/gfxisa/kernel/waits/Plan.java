package org.gfxisa.kernel.waits;

import java.util.BitSet;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.ControlFlow;

/** What must be added to some code, and why. */
final class Plan {

  final Code code;
  final Analysis analysis;
  final Steps steps;

  /** For each step of the code, what goes before it. */
  final Remedies remedies;

  /** The branches that {@link #padding} follows, before any label. */
  final BitSet padded;

  final Instruction padding;
  final int faultyDistance;

  private final BitSet dataSteps;

  Plan(Analysis analysis) {
    this.analysis = analysis;
    steps = analysis.steps;
    code = steps.code;
    Graph graph = new Graph(ControlFlow.of(code));
    dataSteps = graph.dataSteps();
    // Waits for memory come first, since they are wait states too.
    remedies = Solver.solve(graph, new InFlight(analysis));
    Remedies further = Solver.solve(graph, new Hazards(analysis, remedies));
    int size = code.size();
    for (int i = further.next(0, size); i < size; i = further.next(i + 1, size)) {
      Remedy wait = remedies.get(i);
      remedies.set(
          i, wait == null ? further.get(i) : new Remedy(wait.cause, wait.steps, further.get(i)));
    }
    faultyDistance = analysis.policy.faultyDistance;
    padding = analysis.tables.shortestNop;
    padded = BranchPadding.of(this);
  }

  /** The length of what goes before a step. */
  int bytesBefore(int index) {
    int bytes = 0;
    for (Remedy remedy = remedies.get(index); remedy != null; remedy = remedy.next) {
      for (int step : remedy.steps) {
        bytes += steps.instruction(step).size();
      }
    }
    return bytes;
  }

  /** For each step, its index once all is added. */
  int[] newIndices() {
    int[] indices = new int[code.size()];
    for (int i = 0, next = 0; i < indices.length; i++) {
      Remedy remedy = remedies.get(i);
      indices[i] = next + (remedy == null ? 0 : remedy.stepCount());
      next = indices[i] + (padded.get(i) ? 2 : 1);
    }
    return indices;
  }

  /** Whether a step is data, though it may decode. */
  boolean isData(int index) {
    return dataSteps.get(index);
  }
}
