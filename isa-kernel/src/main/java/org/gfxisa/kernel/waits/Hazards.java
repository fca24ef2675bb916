package org.gfxisa.kernel.waits;

import java.util.Arrays;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.waits.Pattern.Match;
import org.jspecify.annotations.Nullable;

/**
 * The rules that have begun and not yet run out, at one place in the code, over all paths to it.
 *
 * <p>A hazard is a long: the distance still to go, its stage, and the one or two register ranges
 * that it follows. Beside it is the step that began it.
 */
final class Hazards extends State<Hazards> {
  /** More cures than this for one instruction mean that a rule's fix does not cure it. */
  private static final int MOST_CURES = 32;

  private static final int LEFT = 0xff;
  private static final int STAGE_SHIFT = 8;
  private static final int RANGE_SHIFT = 18;
  private static final int SECOND_SHIFT = RANGE_SHIFT + Effects.RANGE_BITS;
  private static final long[] NO_HAZARDS = {};
  private static final int[] NO_ORIGINS = {};

  /** For each step, the waits for memory that go before it. They count, but begin no rule. */
  private final Remedies waits;

  private long[] hazards = NO_HAZARDS;
  private int[] origins = NO_ORIGINS;
  private int size;

  private final Marks marks = new Marks();

  Hazards(Analysis analysis, Remedies waits) {
    super(analysis);
    this.waits = waits;
  }

  @Override
  Hazards copy() {
    return new Hazards(analysis, waits).become(this);
  }

  @Override
  Hazards become(Hazards other) {
    size = other.size;
    if (size > hazards.length) {
      hazards = new long[size + 2];
      origins = new int[size + 2];
    }
    for (int i = 0; i < size; i++) {
      hazards[i] = other.hazards[i];
      origins[i] = other.origins[i];
    }
    marks.become(other.marks);
    return this;
  }

  @Override
  boolean merge(Hazards other) {
    boolean changed = marks.merge(other.marks);
    for (int i = 0; i < other.size; i++) {
      changed |= include(other.hazards[i], other.origins[i]);
    }
    return changed;
  }

  @Override
  void enterFunction() {
    afterCall();
  }

  @Override
  void afterCall() {
    Tables.Mark mark = analysis.tables.mark;
    if (mark != null && mark.isUnknownAcrossCalls()) {
      marks.setAll();
    }
  }

  @Override
  int run(int from, int to, int returning) {
    long[] worthwhile = analysis.worthwhile;
    for (int step = from; step < to; step++) {
      if (size > 0) {
        arrive(step);
        if (!mayConcern(step)) {
          shorten(steps.roles[step].actions);
          start(step);
          continue;
        }
        Cause cause = search(step);
        if (cause != null) {
          obstacle = cause;
          return step;
        }
        pass(step);
      } else if (worthwhile[step] != 0 || steps.roles[step].changesMarks) {
        start(step);
      }
    }
    return to;
  }

  /** Whether a step may do more to a hazard than add distance. It has no branch to mispredict. */
  private boolean mayConcern(int step) {
    int[] actions = steps.roles[step].actions;
    long followed = 0;
    int all = 0;
    for (int i = 0; i < size; i++) {
      int action = actions[stage(hazards[i])];
      all |= action;
      followed |= Effects.hash(range(hazards[i])) * Integer.bitCount(action & Role.FINISHES);
    }
    return all >= Role.FINISHES_UNLINKED || (followed & steps.touched[step]) != 0;
  }

  /** Adds the distance of a step that does nothing else to the hazards. */
  private void shorten(int[] actions) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      long hazard = hazards[i];
      int distance = actions[stage(hazard)] & Role.DISTANCE;
      hazards[kept] = hazard - distance;
      origins[kept] = origins[i];
      kept += (distance - left(hazard)) >>> (Integer.SIZE - 1);
    }
    size = kept;
  }

  @Override
  void arrive(int step) {
    pass(waits.get(step));
  }

  @Override
  Remedy cure(Cause cause, int step) {
    return cure(cause, step, 0);
  }

  private Remedy cure(Cause cause, int step, int depth) {
    if (depth > MOST_CURES) {
      throw new IllegalStateException(
          "a rule's fix does not cure '" + steps.instruction(step) + "'");
    }
    int[] added = analysis.cures.of((Cause.Distance) cause, step);
    for (int one : added) {
      pass(one);
    }
    Cause further = search(step);
    return new Remedy(cause, added, further == null ? null : cure(further, step, depth + 1));
  }

  /** A hazard with an instruction of its own comes before no-ops, as that is a wait state too. */
  @Override
  @Nullable Cause cause(int step, boolean returns) {
    return search(step);
  }

  private @Nullable Cause search(int step) {
    Role role = steps.roles[step];
    int worst = -1;
    int worstRank = 0;
    int worstEffect = 0;
    for (int i = 0; i < size; i++) {
      long hazard = hazards[i];
      if ((role.actions[stage(hazard)] & Role.FINISHES) != 0) {
        int effect = violation(hazard, origins[i], step);
        if (effect != Match.NONE) {
          Rule rule = analysis.policy.stages[stage(hazard)];
          int rank =
              !rule.fix.isEmpty()
                  ? Integer.MAX_VALUE - rule.index
                  : rule.needsSeparator ? 1 : left(hazard);
          if (rank >= worstRank) {
            worst = i;
            worstRank = rank;
            worstEffect = effect;
          }
        }
      }
    }
    return worst < 0 ? null : cause(hazards[worst], origins[worst], worstEffect);
  }

  private Cause cause(long hazard, int origin, int effect) {
    Rule rule = analysis.policy.stages[stage(hazard)];
    int range = range(hazard);
    int needed = rule.lastDistance(steps.roles[origin].column);
    return new Cause.Distance(
        rule,
        origin,
        range,
        Effects.overlap(range, effect) ? effect : range,
        needed - left(hazard),
        needed);
  }

  /** The effect by which a step breaks a hazard's rule, or {@link Match#NONE}. */
  private int violation(long hazard, int origin, int step) {
    Role role = steps.roles[step];
    Match last = role.next[stage(hazard)];
    int effect = last == null ? Match.NONE : last.find(steps, step, range(hazard));
    if (last == null || effect == Match.NONE) {
      return Match.NONE;
    }
    if (second(hazard) != 0) {
      int other = last.find(steps, step, second(hazard));
      if (other == Match.NONE || other == effect) {
        return Match.NONE;
      }
    }
    Rule rule = analysis.policy.stages[stage(hazard)];
    Role first = steps.roles[origin];
    if (!rule.allowance.isEmpty()) {
      long allowed = steps.instruction(step).modifier(rule.allowance).orElse(Long.MAX_VALUE);
      if (allowed <= rule.lastDistance(first.column) - left(hazard)) {
        return Match.NONE;
      }
    }
    int relations =
        ((effect & Effects.RANGE) == range(hazard) ? Rule.SAME_REGISTERS : 0)
            | (first.opcode.equals(role.opcode) ? Rule.SAME_OPCODE : 0)
            | (first.column == role.column ? Rule.SAME_PASSES : 0);
    return rule.appliesGiven(relations) ? effect : Match.NONE;
  }

  @Override
  void pass(int step) {
    if (size > 0) {
      age(steps.roles[step].actions, step);
    }
    start(step);
  }

  /** Begins the rules of which a step is the first instruction. */
  private void start(int step) {
    Role role = steps.roles[step];
    if (role.changesMarks) {
      beginAndMark(role, step);
    } else {
      begin(role, step);
    }
  }

  private void age(int[] actions, int step) {
    int before = size;
    int kept = 0;
    for (int i = 0; i < before; i++) {
      long hazard = hazards[i];
      int action = actions[stage(hazard)];
      if (action >= Role.ADVANCES && !survives(hazard, origins[i], step, action)) {
        continue;
      }
      int distance = action & Role.DISTANCE;
      if (left(hazard) > distance) {
        hazards[kept] = hazard - distance;
        origins[kept++] = origins[i];
      }
    }
    int advanced = size;
    size = kept;
    for (int i = before; i < advanced; i++) {
      include(hazards[i], origins[i]);
    }
  }

  /** Appends what a hazard becomes at its next stage, and tells whether it also stays as it is. */
  private boolean survives(long hazard, int origin, int step, int action) {
    Role role = steps.roles[step];
    Match next = role.next[stage(hazard)];
    if (next != null && (action & Role.ADVANCES) != 0) {
      advance(hazard, origin, step, next, action & Role.DISTANCE);
    }
    for (Match end : role.ends[stage(hazard)]) {
      if (end.find(steps, step, range(hazard)) != Match.NONE
          || (second(hazard) != 0 && end.find(steps, step, second(hazard)) != Match.NONE)) {
        return false;
      }
    }
    return true;
  }

  private void advance(long hazard, int origin, int step, Match next, int distance) {
    int effect = next.find(steps, step, range(hazard));
    int left = next.pattern.window > 0 ? next.pattern.window : left(hazard) - distance;
    if (effect == Match.NONE || left <= 0) {
      return;
    }
    long moved = (hazard & ~(long) LEFT) + (1 << STAGE_SHIFT) + left;
    if (!next.pattern.isSecondRegister) {
      append(moved, origin);
    } else if (!Effects.overlap(range(hazard), effect)) {
      append(moved | (long) (effect & Effects.RANGE) << SECOND_SHIFT, origin);
    }
  }

  private void begin(Role role, int step) {
    long[] worthwhile = analysis.worthwhile;
    long rules = worthwhile[Math.min(step, worthwhile.length - 1)];
    if (rules != 0) {
      begin(role, step, rules);
    }
  }

  private void begin(Role role, int step, long rules) {
    for (long left = rules & role.begins; left != 0; left &= left - 1) {
      // The starts are in the order of their bits, and all from the last bit on share that one.
      int first = Long.bitCount(role.begins & ((left & -left) - 1));
      for (int i = first, end = left == Long.MIN_VALUE ? role.starts.length : first + 1;
          i < end;
          i++) {
        begin(role.starts[i], step);
      }
    }
  }

  private void begin(Role.Start start, int step) {
    Rule rule = start.rule();
    if (analysis.policy.isIgnored[rule.index]) {
      return;
    }
    long hazard = (long) rule.firstStage << STAGE_SHIFT | start.distance();
    Match match = start.match();
    if (match.pattern.access == 0) {
      add(rule, hazard, step);
      return;
    }
    for (int i = steps.firstEffect[step], end = steps.firstEffect[step + 1]; i < end; i++) {
      int effect = steps.effects[i];
      if (match.takes(effect) && (!match.pattern.needsMark || marks.has(effect))) {
        add(rule, hazard | (long) (effect & Effects.RANGE) << RANGE_SHIFT, step);
      }
    }
  }

  private void beginAndMark(Role role, int step) {
    Tables.Mark mark = analysis.tables.mark;
    boolean isEarly = mark != null && mark.isEarly();
    boolean inPairs = mark != null && mark.inPairs();
    if (!isEarly) {
      begin(role, step);
    }
    marks.set(role.unmarks, steps, step, false, inPairs);
    marks.set(role.marks, steps, step, true, inPairs);
    if (isEarly) {
      begin(role, step);
    }
  }

  private void add(Rule rule, long hazard, int origin) {
    // A hazard that every instruction brings nearer its end cannot pile up.
    if (rule.counts == Rule.WAIT_STATES && !rule.isTimeless()) {
      append(hazard, origin);
    } else {
      include(hazard, origin);
    }
  }

  /** Adds a hazard unless one like it has as far to go, and tells whether it did. */
  private boolean include(long hazard, int origin) {
    boolean compares = analysis.policy.stages[stage(hazard)].comparesInstructions();
    for (int i = size - 1; i >= 0; i--) {
      if ((hazards[i] ^ hazard) >>> STAGE_SHIFT == 0
          && (!compares || steps.roles[origins[i]].equals(steps.roles[origin]))) {
        if (left(hazards[i]) >= left(hazard)) {
          return false;
        }
        hazards[i] = hazard;
        origins[i] = origin;
        return true;
      }
    }
    append(hazard, origin);
    return true;
  }

  private void append(long hazard, int origin) {
    if (size == hazards.length) {
      hazards = Arrays.copyOf(hazards, size * 2 + 4);
      origins = Arrays.copyOf(origins, hazards.length);
    }
    hazards[size] = hazard;
    origins[size++] = origin;
  }

  private static int left(long hazard) {
    return (int) hazard & LEFT;
  }

  private static int stage(long hazard) {
    return ((int) hazard & ((1 << RANGE_SHIFT) - 1)) >>> STAGE_SHIFT;
  }

  private static int range(long hazard) {
    return (int) (hazard >>> RANGE_SHIFT) & Effects.RANGE;
  }

  private static int second(long hazard) {
    return (int) (hazard >>> SECOND_SHIFT);
  }
}
