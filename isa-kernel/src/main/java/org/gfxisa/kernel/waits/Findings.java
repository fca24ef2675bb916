package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.facts.Access;
import org.gfxisa.kernel.facts.Counters;
import org.gfxisa.kernel.flow.Code;

/** Explains a plan. */
final class Findings {
  /** The rule that a function breaks by returning with operations in flight. */
  private static final String RETURN_RULE = "return";

  private final Plan plan;
  private final Analysis analysis;
  private final Steps steps;
  private final Code code;

  private Findings(Plan plan) {
    this.plan = plan;
    analysis = plan.analysis;
    steps = plan.steps;
    code = plan.code;
  }

  static List<Finding> of(Plan plan) {
    return new Findings(plan).all();
  }

  private List<Finding> all() {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < code.size(); i++) {
      for (Remedy remedy = plan.remedies.get(i); remedy != null; remedy = remedy.next) {
        findings.add(finding(i, remedy));
      }
      // A distance that only the added waits bring about is no fault of the code.
      if (plan.padded.get(i)
          && code.branchTarget(i).getAsLong() - code.offset(i + 1)
              == (long) plan.faultyDistance * Integer.BYTES) {
        findings.add(
            new Finding(
                BranchPadding.RULE,
                analysis.tables.memory.text(BranchPadding.RULE),
                site(i),
                null,
                null,
                new Finding.Padding(plan.faultyDistance),
                List.of(plan.padding)));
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
    return new Finding.Site(index, code.offset(index), steps.instruction(index));
  }
}
