package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Opcode;
import org.gfxisa.Trait;
import org.gfxisa.kernel.facts.Access;
import org.gfxisa.kernel.facts.Counters;
import org.gfxisa.kernel.facts.Subject;
import org.gfxisa.kernel.waits.Pattern.Match;
import org.jspecify.annotations.Nullable;

/** All that the tables say about an instruction, apart from which registers it names. */
final class Role {
  /** Bits of {@link #actions}. Below them is the distance that the instruction adds. */
  static final int DISTANCE = 0xff;

  static final int FINISHES = 1 << 8;

  /** It may finish the rule without touching the register that is followed. */
  static final int FINISHES_UNLINKED = 1 << 9;

  static final int ADVANCES = 1 << 10;
  static final int ENDS = 1 << 11;

  /** A rule that the instruction may begin, and the distance that it then asks for. */
  record Start(Rule rule, Match match, int distance) {}

  final Opcode opcode;

  /** Which of a rule's distances applies if this instruction is its first. */
  final int column;

  final Start[] starts;

  /** By stage: what the instruction does to a hazard that waits there. */
  final int[] actions;

  final @Nullable Match[] next;
  final Match[][] ends;

  /** Sets of rules: it may be the first instruction; may be the last; ends them at any stage. */
  final long begins;

  final long finishes;
  final long forgets;

  /** For a branch every rule, as any instruction may follow it; otherwise none. */
  final long leadsAnywhere;

  final boolean calls;

  /** Whether it is a branch that is direct and always taken. */
  final boolean jumps;

  final boolean countsOnPlace;

  final boolean changesMarks;
  final @Nullable Match marks;
  final @Nullable Match unmarks;

  final long limits;

  /** Bit sets of {@link Access} kinds: those that it is, and that it may overwrite. */
  final int issues;

  final int follows;

  /** A bit for each of {@link Tables#drains} that it is subject to. */
  final int drains;

  /** 1 if it issues, waits or drains; else 0. */
  final int concernsMemory;

  /** The bits of an instruction that decide its role; or {@link FormBits#BEYOND}. */
  final long relevantBits;

  final boolean dependsOnOverwrittenSources;

  Role(Tables tables, Subject subject) {
    Outline outline = new Outline(subject);
    opcode = subject.instruction.opcode();
    limits = subject.limits;
    column = tables.column(subject);
    int states = 1;
    if (opcode.equals(tables.nop) && subject.operand(0) instanceof Immediate count) {
      states = Math.floorMod(count.longValue(), tables.longestNop) + 1;
    }
    actions = new int[tables.stages.size()];
    next = new Match[actions.length];
    ends = new Match[actions.length][];
    List<Start> started = new ArrayList<>();
    long begun = 0;
    long finished = 0;
    long forgotten = 0;
    for (Rule rule : tables.rules) {
      Match first = rule.patterns[0].bind(outline);
      if (first != null && rule.distance(column) > 0) {
        started.add(new Start(rule, first, rule.distance(column)));
        begun |= rule.bit;
      }
      Match[] ending = bind(rule.until, outline);
      int counted = rule.counts == Rule.WAIT_STATES ? states : subject.is(rule.counts) ? 1 : 0;
      boolean clears = false;
      for (Match end : ending) {
        clears |= end.pattern.access == 0 && rule.bit > 0;
      }
      for (int step = 1; step < rule.patterns.length; step++) {
        int stage = rule.firstStage + step - 1;
        next[stage] = rule.patterns[step].bind(outline);
        ends[stage] = ending;
        boolean isLast = step == rule.patterns.length - 1;
        actions[stage] =
            (rule.isTimeless() ? 0 : counted)
                | (ending.length > 0 ? ENDS : 0)
                | (next[stage] == null
                    ? 0
                    : !isLast
                        ? ADVANCES
                        : rule.isLinked() ? FINISHES : FINISHES | FINISHES_UNLINKED);
        finished |= (actions[stage] & FINISHES) != 0 ? rule.bit : 0;
        clears &= next[stage] == null;
      }
      forgotten |= clears ? rule.bit : 0;
    }
    starts = started.toArray(new Start[0]);
    begins = begun;
    finishes = finished;
    forgets = forgotten;
    Instruction instruction = subject.instruction;
    boolean branches = instruction.is(Trait.BRANCH);
    calls = instruction.is(Trait.CALL);
    leadsAnywhere = branches ? -1 : 0;
    jumps =
        branches && !instruction.is(Trait.CONDITIONAL) && !instruction.is(Trait.INDIRECT) && !calls;
    countsOnPlace = Corrections.countsOnPlace(instruction);
    Tables.Mark mark = tables.mark;
    marks = mark == null ? null : mark.set().bind(outline);
    unmarks = mark == null || mark.clear() == null ? null : mark.clear().bind(outline);

    changesMarks = marks != null || unmarks != null;
    int issued = 0;
    int followed = -1;
    for (Access access : subject.accesses()) {
      issued |= access.bit;
      followed &= access.writesAfter;
    }
    issues = issued;
    follows = issued == 0 ? 0 : followed;
    int drained = 0;
    for (int i = 0; i < tables.drains.size(); i++) {
      drained |= subject.is(tables.drains.get(i).instructions()) ? 1 << i : 0;
    }
    drains = drained;
    concernsMemory = (issues | drains) != 0 || limits != Counters.NO_LIMITS ? 1 : 0;
    relevantBits = subject.relevantBits();
    dependsOnOverwrittenSources = subject.dependsOnOverwrittenSources();
  }

  private static Match[] bind(List<Pattern> patterns, Outline outline) {
    List<Match> matches = new ArrayList<>();
    for (Pattern pattern : patterns) {
      Match match = pattern.bind(outline);
      if (match != null) {
        matches.add(match);
      }
    }
    return matches.toArray(new Match[0]);
  }
}
