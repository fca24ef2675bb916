package org.gfxisa.kernel.waits;

import org.gfxisa.Target;
import org.gfxisa.kernel.facts.PerTarget;
import org.gfxisa.kernel.flow.Code;

/** All that is loaded and learnt for one target. Safe to share between threads. */
final class Checker {
  private static final PerTarget<Checker> ALL =
      new PerTarget<>() {
        @Override
        protected Checker create(Target target) {
          return new Checker(target);
        }
      };

  final Tables tables;
  private final Roles roles;

  /** The one that was used last, since a program seldom uses two. */
  private volatile Policy policy;

  private Checker(Target target) {
    tables = new Tables(target);
    roles = new Roles(tables);
    policy = new Policy(tables, RuleSet.STANDARD);
  }

  static Checker of(Target target) {
    return ALL.get(target);
  }

  Plan plan(Code code, RuleSet rules) {
    Policy used = policy;
    if (!used.chosen.equals(rules)) {
      used = new Policy(tables, rules);
      policy = used;
    }
    return new Plan(new Analysis(tables, used, roles, code));
  }
}
