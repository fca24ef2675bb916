package org.gfxisa.kernel.waits;

import org.gfxisa.TargetException;
import org.gfxisa.kernel.facts.Access;

/** The rows of a target's tables that apply under one {@link RuleSet}, ready for use. Immutable. */
final class Policy {
  final RuleSet chosen;
  final Rule[] stages;
  final Access[] accesses;
  final boolean[] isIgnored;
  final Lookahead lookahead;

  /** For each value of {@link Role#drains}, the kinds of access that must be over. */
  final int[] drained;

  /** For each kind of access, the range that it holds if it has no register of its own. */
  final int[] standIns;

  /** The branch distance to avoid; 0 if there is none. */
  final int faultyDistance;

  /** The kinds of access that may be in flight across a call or a return. */
  final int outliveCalls;

  Policy(Tables tables, RuleSet chosen) {
    for (String name : chosen.choices.keySet()) {
      if (!tables.names.contains(name)) {
        throw new TargetException(
            tables.target.name()
                + " has no rule '"
                + name
                + "'; it has "
                + String.join(", ", tables.names));
      }
    }
    this.chosen = chosen;
    stages = tables.stages.toArray(new Rule[0]);
    accesses = tables.accesses.toArray(new Access[0]);
    lookahead = new Lookahead(tables.rules);
    isIgnored = new boolean[tables.rules.size()];
    for (Rule rule : tables.rules) {
      isIgnored[rule.index] = !tables.applies(rule.name, chosen);
    }
    drained = new int[1 << tables.drains.size()];
    for (int set = 1; set < drained.length; set++) {
      Tables.Drain first = tables.drains.get(Integer.numberOfTrailingZeros(set));
      drained[set] =
          drained[set & (set - 1)] | (tables.applies(first.name(), chosen) ? first.kinds() : 0);
    }
    standIns = new int[accesses.length];
    for (Tables.Drain drain : tables.drains) {
      for (int kind = 0; kind < standIns.length; kind++) {
        if (drain.range() != 0
            && (drain.kinds() >>> kind & 1) != 0
            && tables.applies(drain.name(), chosen)) {
          standIns[kind] = drain.range();
        }
      }
    }
    faultyDistance = tables.applies(BranchPadding.RULE, chosen) ? tables.faultyDistance : 0;
    int outliving = 0;
    for (Access access : accesses) {
      outliving |= access.outlivesCalls ? access.bit : 0;
    }
    outliveCalls = outliving;
  }
}
