package org.gfxisa.kernel.waits;

import org.gfxisa.RegisterFile;
import org.gfxisa.ScalarRegister;
import org.gfxisa.kernel.flow.Code;

/** What every {@link State} of one run shares: the code, and the rows that apply to it. */
final class Analysis {
  final Tables tables;
  final Steps steps;
  final Cures cures;
  final Rule[] stages;
  final Access[] accesses;
  final int execUnit = ScalarRegister.named(RegisterFile.EXEC).unit();

  /** A scalar load can write the units below this one. */
  final int loadableUnits = execUnit;

  final long[] worthwhile;
  final boolean[] isIgnored;

  /** For each value of {@link Role#drains}, the kinds of access that must be over. */
  final int[] drained;

  /** The branch distance to avoid; 0 if there is none. */
  final int faultyDistance;

  /** Bit sets of kinds of access. */
  final int outliveCalls;

  final int fromCaller;

  Analysis(Tables tables, Roles roles, Code code, RuleSet chosen) {
    this.tables = tables;
    steps = new Steps(code, roles, tables.shortestNop);
    cures = new Cures(tables, steps);
    stages = tables.stages.toArray(new Rule[0]);
    accesses = tables.accesses.toArray(new Access[0]);
    worthwhile = Lookahead.of(tables, steps);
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
    faultyDistance = tables.applies(BranchPadding.RULE, chosen) ? tables.faultyDistance : 0;
    int outliving = 0;
    int inherited = 0;
    for (Access access : accesses) {
      outliving |= access.outlivesCalls ? access.bit : 0;
      inherited |= access.instructions < 0 ? access.bit : 0;
    }
    outliveCalls = outliving;
    fromCaller = inherited;
  }
}
