package org.gfxisa.kernel.waits;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The memory operations that may not have finished, at one place in the code, over all paths to it.
 *
 * <p>An operation is a long: its age, its kind of {@link Access}, the registers that it holds, and
 * the step that issued it. Its age is the fewest operations that follow it in its queue. While it
 * is unfinished so are they, so a wait for a count no greater than its age proves it finished,
 * whatever else shares the counter. An operation with no order stays at age 0.
 */
final class InFlight {
  /** The origin of what a function's caller left. */
  static final int CALLER = -1;

  private static final int AGE = 0xff;
  private static final int KIND_SHIFT = 8;
  private static final int RANGE_SHIFT = 13;
  private static final long[] NOTHING = {};

  private final Analysis analysis;
  private final Steps steps;
  private long[] operations = NOTHING;
  private int size;

  /** A bit for each kind in flight. */
  private int kinds;

  /** The registers that they hold, hashed to spare most instructions the search. */
  private long held;

  InFlight(Analysis analysis) {
    this.analysis = analysis;
    this.steps = analysis.steps;
  }

  InFlight copy() {
    InFlight copy = new InFlight(analysis);
    if (size > 0) {
      copy.operations = Arrays.copyOf(operations, size + 2);
      copy.size = size;
      copy.kinds = kinds;
      copy.held = held;
    }
    return copy;
  }

  /** Takes in another path's operations, and tells whether that changed anything. */
  boolean merge(InFlight other) {
    boolean changed = false;
    for (int i = 0; i < other.size; i++) {
      changed |= include(other.operations[i], i);
    }
    return changed;
  }

  void enterFunction() {
    for (int kind = 0; kind < analysis.accesses.length; kind++) {
      if (analysis.accesses[kind].instructions < 0) {
        include(operation(kind, 0, CALLER), 0);
      }
    }
  }

  /** A callee waits for everything as it starts, and leaves nothing of its own. */
  void afterCall() {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (access(operations[i]).outlivesCalls) {
        operations[kept++] = operations[i];
      }
    }
    keep(kept);
  }

  /** What must be waited for before a step can run; null if nothing. */
  @Nullable Cause demand(int step, boolean returns) {
    if (size == 0) {
      return null;
    }
    Role role = steps.roles[step];
    int drained = kinds & (returns ? ~analysis.outliveCalls : analysis.drained[role.drains]);
    if (drained == 0 && (kinds & analysis.fromCaller) == 0 && (steps.touched[step] & held) == 0) {
      return null;
    }
    return search(step, drained, returns);
  }

  private @Nullable Cause search(int step, int drained, boolean returns) {
    Role role = steps.roles[step];
    long limits = Counters.NO_LIMITS;
    long touched = steps.touched[step];
    long worst = 0;
    int worstEffect = -1;
    for (int i = 0; i < size; i++) {
      long operation = operations[i];
      Access access = access(operation);
      boolean mayConflict =
          (Effects.hash(range(operation)) & touched) != 0 || access.instructions < 0;
      int effect = mayConflict ? conflict(operation, access, step) : 0;
      if ((effect != 0 || (drained & access.bit) != 0)
          && Counters.limit(role.limits, access.counter) > age(operation)) {
        limits = Counters.tighten(limits, access.counter, age(operation));
        if (worstEffect < 0 || age(operation) < age(worst)) {
          worst = operation;
          worstEffect = effect;
        }
      }
    }
    return worstEffect < 0
        ? null
        : new Cause.Count(
            access(worst),
            origin(worst),
            origin(worst) == CALLER ? worstEffect : range(worst),
            worstEffect,
            returns,
            limits);
  }

  /** The effect of a step that collides with an operation; 0 if none does. */
  private int conflict(long operation, Access access, int step) {
    int forbidden =
        access.holdsSources
            ? Effects.WRITES
            : (steps.roles[step].follows & access.bit) != 0
                ? Effects.READS
                : Effects.READS | Effects.WRITES;
    for (int i = steps.firstEffect[step], end = steps.firstEffect[step + 1]; i < end; i++) {
      int effect = steps.effects[i];
      if ((effect & forbidden) != 0
          && (access.instructions >= 0
              ? Effects.overlap(range(operation), effect)
              : Effects.unit(effect)
                  < (access.reachesScalars ? analysis.loadableUnits : Effects.FIRST_SCALAR))) {
        return effect;
      }
    }
    return 0;
  }

  /** Moves past a step. */
  void pass(int step) {
    Role role = steps.roles[step];
    if (role.limits != Counters.NO_LIMITS && size > 0) {
      retire(role.limits);
    }
    for (int left = role.issues; left != 0; left &= left - 1) {
      issue(Integer.numberOfTrailingZeros(left), step);
    }
  }

  private void retire(long limits) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (Counters.limit(limits, access(operations[i]).counter) > age(operations[i])) {
        operations[kept++] = operations[i];
      }
    }
    keep(kept);
  }

  private void keep(int count) {
    size = count;
    kinds = 0;
    held = 0;
    for (int i = 0; i < count; i++) {
      summarize(operations[i]);
    }
  }

  private void issue(int kind, int step) {
    Access access = analysis.accesses[kind];
    if ((kinds & access.queue) != 0) {
      int oldest = analysis.tables.counters.loosest(access.counter);
      for (int i = 0; i < size; i++) {
        if ((access.queue >>> kind(operations[i]) & 1) != 0 && age(operations[i]) < oldest) {
          operations[i]++;
        }
      }
    }
    boolean holds = false;
    for (int i = steps.firstEffect[step], end = steps.firstEffect[step + 1]; i < end; i++) {
      int effect = steps.effects[i];
      boolean isHeld =
          access.holdsSources
              ? Effects.unit(effect) < Effects.FIRST_SCALAR
                  || Effects.unit(effect) == analysis.execUnit
              : (effect & Effects.WRITES) != 0;
      if (isHeld) {
        include(operation(kind, effect & Effects.RANGE, step), size);
        holds = true;
      }
    }
    if (!holds) {
      include(operation(kind, 0, step), size);
    }
  }

  /**
   * Adds an operation unless one like it is as young, and tells whether it did.
   *
   * @param guess where the one like it may be; paths that meet mostly list the same operations
   */
  private boolean include(long operation, int guess) {
    int at = guess < size && isAlike(operations[guess], operation) ? guess : size - 1;
    while (at >= 0 && !isAlike(operations[at], operation)) {
      at--;
    }
    if (at >= 0) {
      boolean isYounger = age(operation) < age(operations[at]);
      operations[at] = isYounger ? operation : operations[at];
      return isYounger;
    }
    if (size == operations.length) {
      operations = Arrays.copyOf(operations, size * 2 + 4);
    }
    operations[size++] = operation;
    summarize(operation);
    return true;
  }

  private void summarize(long operation) {
    kinds |= 1 << kind(operation);
    held |= Effects.hash(range(operation));
  }

  private static boolean isAlike(long one, long other) {
    return (int) (one ^ other) >>> KIND_SHIFT == 0;
  }

  private static long operation(int kind, int range, int origin) {
    return (long) origin << Integer.SIZE | (long) range << RANGE_SHIFT | (long) kind << KIND_SHIFT;
  }

  private Access access(long operation) {
    return analysis.accesses[kind(operation)];
  }

  private static int age(long operation) {
    return (int) operation & AGE;
  }

  private static int kind(long operation) {
    return (int) operation >>> KIND_SHIFT & (Integer.SIZE - 1);
  }

  private static int range(long operation) {
    return (int) operation >>> RANGE_SHIFT;
  }

  private static int origin(long operation) {
    return (int) (operation >> Integer.SIZE);
  }
}
