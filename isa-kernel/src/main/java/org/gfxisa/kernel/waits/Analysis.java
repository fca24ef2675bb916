package org.gfxisa.kernel.waits;

import org.gfxisa.kernel.flow.Code;

/** What every {@link State} of one run shares: the code, and the rows that apply to it. */
final class Analysis {
  final Tables tables;
  final Policy policy;
  final Steps steps;
  final Cures cures;

  /** See {@link Lookahead#of}. */
  final long[] worthwhile;

  Analysis(Tables tables, Policy policy, Roles roles, Code code) {
    this.tables = tables;
    this.policy = policy;
    steps = new Steps(code, roles, tables.shortestNop);
    cures = new Cures(tables, steps);
    worthwhile = policy.lookahead.of(steps);
  }
}
