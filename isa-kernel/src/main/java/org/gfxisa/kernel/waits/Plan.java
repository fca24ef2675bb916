package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.facts.Access;
import org.gfxisa.kernel.facts.Counters;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.ControlFlow;
import org.jspecify.annotations.Nullable;

/** What must be added to some code, and why. */
final class Plan {
  /** The rule that a function breaks by returning with operations in flight. */
  private static final String RETURN_RULE = "return";

  final Code code;
  private final Analysis analysis;
  final Steps steps;

  /** For each step of the code, what goes before it. */
  final @Nullable Remedy[] remedies;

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
    @Nullable Remedy[] further = Solver.solve(graph, new Hazards(analysis, remedies));
    for (int i = 0; i < further.length; i++) {
      if (further[i] != null) {
        Remedy wait = remedies[i];
        remedies[i] = wait == null ? further[i] : new Remedy(wait.cause, wait.steps, further[i]);
      }
    }
    faultyDistance = analysis.policy.faultyDistance;
    padding = analysis.tables.shortestNop;
    padded = BranchPadding.of(this);
  }

  /** The length of what goes before a step. */
  int bytesBefore(int index) {
    int bytes = 0;
    for (Remedy remedy = remedies[index]; remedy != null; remedy = remedy.next) {
      for (int step : remedy.steps) {
        bytes += steps.instruction(step).size();
      }
    }
    return bytes;
  }

  /** For each step, its index once all is added. */
  int[] newIndices() {
    int[] indices = new int[remedies.length];
    for (int i = 0, next = 0; i < indices.length; i++) {
      Remedy remedy = remedies[i];
      indices[i] = next + (remedy == null ? 0 : remedy.stepCount());
      next = indices[i] + (padded.get(i) ? 2 : 1);
    }
    return indices;
  }

  /** Whether a step is data, though it may decode. */
  boolean isData(int index) {
    return dataSteps.get(index);
  }

  List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < remedies.length; i++) {
      for (Remedy remedy = remedies[i]; remedy != null; remedy = remedy.next) {
        findings.add(finding(i, remedy));
      }
      // A distance that only the added waits bring about is no fault of the code.
      if (padded.get(i)
          && code.branchTarget(i).getAsLong() - code.offset(i + 1)
              == (long) faultyDistance * Integer.BYTES) {
        findings.add(
            new Finding(
                BranchPadding.RULE,
                analysis.tables.memory.text(BranchPadding.RULE),
                site(i),
                null,
                null,
                new Finding.Padding(faultyDistance),
                List.of(padding)));
      }
    }
    return Collections.unmodifiableList(findings);
  }

  private Finding finding(int index, Remedy remedy) {
    List<Instruction> fix = new ArrayList<>(remedy.steps.length);
    for (int step : remedy.steps) {
      fix.add(steps.instruction(step));
    }
    Cause cause = remedy.cause;
    Finding.Site after =
        cause.origin() >= 0 && cause.origin() < code.size() ? site(cause.origin()) : null;
    Register register = Effects.shared(cause.range(), cause.effect());
    if (cause instanceof Cause.Distance distance) {
      Rule rule = distance.rule();
      Finding.Need need =
          rule.needsSeparator
              ? new Finding.Separator()
              : new Finding.Distance(distance.present(), distance.needed(), rule.unit);
      return new Finding(rule.name, rule.source, site(index), after, register, need, fix);
    }
    Cause.Count count = (Cause.Count) cause;
    Access access = count.access();
    String rule = register == null && count.isReturn() ? RETURN_RULE : access.name;
    String source =
        rule.equals(RETURN_RULE) ? analysis.tables.memory.text("convention") : access.source;
    for (int left = steps.roles[index].drains; left != 0; left &= left - 1) {
      Tables.Drain drain = analysis.tables.drains.get(Integer.numberOfTrailingZeros(left));
      if (register == null
          && !count.isReturn()
          && (analysis.policy.drained[left & -left] & access.bit) != 0) {
        rule = drain.name();
        source = drain.source();
      }
    }
    Finding.Need need =
        new Finding.Count(
            analysis.tables.counters.name(access.counter),
            Counters.limit(count.limits(), access.counter));
    return new Finding(rule, source, site(index), after, register, need, fix);
  }

  private Finding.Site site(int index) {
    return new Finding.Site(index, code.offset(index), analysis.steps.instruction(index));
  }
}
