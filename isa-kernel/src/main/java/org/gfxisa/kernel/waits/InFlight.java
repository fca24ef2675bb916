package org.gfxisa.kernel.waits;

import java.util.Arrays;
import org.gfxisa.RegisterFile;
import org.gfxisa.ScalarRegister;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.facts.Access;
import org.gfxisa.kernel.facts.Counters;
import org.jspecify.annotations.Nullable;

/**
 * The memory operations that may not have finished, at one place in the code, over all paths to it.
 *
 * <p>An operation is a long: its age, its kind of {@link Access}, the registers that it holds, and
 * the step that issued it. Its age is the fewest operations that follow it in its queue. While it
 * is unfinished so are they, so a wait for a count no greater than its age proves it finished,
 * whatever else shares the counter. An operation with no order stays at age 0.
 */
final class InFlight extends State<InFlight> {
  /** The origin of what a function's caller left. */
  static final int CALLER = -1;

  /** The unit of EXEC. A scalar load can write the units below it. */
  private static final int EXEC = ScalarRegister.named(RegisterFile.EXEC).unit();

  private static final int AGE = 0xff;
  private static final int KIND_SHIFT = 8;
  private static final int RANGE_SHIFT = 13;
  private static final int SIGN = Integer.SIZE - 1;
  private static final long[] NOTHING = {};

  /** Each operation is followed by the {@linkplain Effects#hash hash} of its registers. */
  private long[] operations = NOTHING;

  private int end;

  /** The hashes together, which spare most instructions the search. */
  private long held;

  InFlight(Analysis analysis) {
    super(analysis);
  }

  @Override
  InFlight copy() {
    return new InFlight(analysis).become(this);
  }

  @Override
  InFlight become(InFlight other) {
    if (other.end > operations.length) {
      operations = new long[other.end + 4];
    }
    System.arraycopy(other.operations, 0, operations, 0, other.end);
    end = other.end;
    held = other.held;
    return this;
  }

  @Override
  boolean merge(InFlight other) {
    boolean changed = false;
    for (int i = 0; i < other.end; i += 2) {
      changed |= include(other.operations[i], other.operations[i + 1], i);
    }
    return changed;
  }

  @Override
  void enterFunction() {
    Access[] accesses = analysis.policy.accesses;
    for (int kind = 0; kind < accesses.length; kind++) {
      if (accesses[kind].instructions < 0) {
        include(operation(kind, 0, CALLER), -1, 0);
      }
    }
  }

  /** A callee waits for everything as it starts, and leaves nothing of its own. */
  @Override
  void afterCall() {
    int kept = 0;
    held = 0;
    for (int i = 0; i < end; i += 2) {
      if (access(operations[i]).outlivesCalls) {
        held |= operations[i + 1];
        operations[kept++] = operations[i];
        operations[kept++] = operations[i + 1];
      }
    }
    end = kept;
  }

  @Override
  int run(int from, int to, int returning) {
    long[] touched = steps.touched;
    Role[] roles = steps.roles;
    for (int step = from; step < to; step++) {
      if (((touched[step] & held) | roles[step].concernsMemory) != 0 || step == returning) {
        Cause cause = cause(step, step == returning);
        if (cause != null) {
          obstacle = cause;
          return step;
        }
        pass(step);
      }
    }
    return to;
  }

  @Override
  @Nullable Cause cause(int step, boolean returns) {
    Policy policy = analysis.policy;
    int drained = returns ? ~policy.outliveCalls : policy.drained[steps.roles[step].drains];
    return ((steps.touched[step] & held) | drained) == 0 ? null : search(step, drained, returns);
  }

  private @Nullable Cause search(int step, int drained, boolean returns) {
    long own = steps.roles[step].limits;
    long touched = steps.touched[step];
    long limits = Counters.NO_LIMITS;
    long worst = 0;
    int worstEffect = 0;
    for (int i = 0; i < end; i += 2) {
      long operation = operations[i];
      if (((operations[i + 1] & touched) | (drained >>> kind(operation) & 1)) == 0) {
        continue;
      }
      Access access = access(operation);
      int effect = conflict(operation, access, step);
      if ((effect != 0 || (drained & access.bit) != 0)
          && Counters.limit(own, access.counter) > age(operation)) {
        if (limits == Counters.NO_LIMITS || age(operation) < age(worst)) {
          worst = operation;
          worstEffect = effect;
        }
        limits = Counters.tighten(limits, access.counter, age(operation));
      }
    }
    return limits == Counters.NO_LIMITS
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
    // What a caller left may be in any register that its kind can reach.
    int range = range(operation);
    int low = Effects.unit(range);
    int high =
        access.instructions >= 0
            ? low + Effects.width(range)
            : access.reachesScalars ? EXEC : Effects.FIRST_SCALAR;
    int found = 0;
    for (int i = steps.firstEffect[step + 1] - 1, first = steps.firstEffect[step];
        i >= first;
        i--) {
      int effect = steps.effects[i];
      int unit = Effects.unit(effect);
      // All ones if it collides: the CPU could not predict a branch on that.
      int collides =
          (-(effect & forbidden)
                  & (unit - high)
                  & (low - unit - Effects.width(effect))
                  & (Effects.half(range | effect) - 3))
              >> SIGN;
      found += (effect - found) & collides;
    }
    return found;
  }

  @Override
  Remedy cure(Cause cause, int step) {
    Cause.Count count = (Cause.Count) cause;
    retire(count.limits());
    return new Remedy(cause, analysis.cures.of(count), null);
  }

  @Override
  void pass(int step) {
    Role role = steps.roles[step];
    if (role.limits != Counters.NO_LIMITS) {
      retire(role.limits);
    }
    for (int left = role.issues; left != 0; left &= left - 1) {
      issue(Integer.numberOfTrailingZeros(left), step);
    }
  }

  private void retire(long limits) {
    long[] all = operations;
    int kept = 0;
    long hashes = 0;
    for (int i = 0; i < end; i += 2) {
      long operation = all[i];
      long hash = all[i + 1];
      // All ones if it stays: the CPU could not predict a branch on that.
      int stays = (age(operation) - Counters.limit(limits, access(operation).counter)) >> SIGN;
      all[kept] = operation;
      all[kept + 1] = hash;
      hashes |= hash & stays;
      kept += 2 & stays;
    }
    end = kept;
    held = hashes;
  }

  private void issue(int kind, int step) {
    Access access = analysis.policy.accesses[kind];
    int oldest = analysis.tables.counters.loosest(access.counter);
    for (int i = 0; i < end; i += 2) {
      operations[i] +=
          access.queue >>> kind(operations[i]) & (age(operations[i]) - oldest) >>> SIGN;
    }
    boolean holds = false;
    for (int i = steps.firstEffect[step], last = steps.firstEffect[step + 1]; i < last; i++) {
      int effect = steps.effects[i];
      boolean isHeld =
          access.holdsSources
              ? Effects.unit(effect) < Effects.FIRST_SCALAR || Effects.unit(effect) == EXEC
              : (effect & Effects.WRITES) != 0;
      if (isHeld) {
        long hash = Effects.hash(effect);
        // Only an operation that shares a register can be like it.
        include(operation(kind, effect & Effects.RANGE, step), hash, (hash & held) == 0 ? -1 : 0);
        holds = true;
      }
    }
    if (!holds) {
      int range = analysis.policy.standIns[kind];
      include(operation(kind, range, step), Effects.hash(range), 0);
    }
  }

  /**
   * Adds an operation unless one like it is as young, and tells whether it did.
   *
   * @param guess where the one like it may be, as paths that meet mostly list the same operations;
   *     -1 if there is none
   */
  private boolean include(long operation, long hash, int guess) {
    int at = guess < 0 || (guess < end && isAlike(operations[guess], operation)) ? guess : end - 2;
    while (at >= 0 && !isAlike(operations[at], operation)) {
      at -= 2;
    }
    if (at >= 0) {
      boolean isYounger = age(operation) < age(operations[at]);
      operations[at] = isYounger ? operation : operations[at];
      return isYounger;
    }
    if (end == operations.length) {
      operations = Arrays.copyOf(operations, end * 2 + 8);
    }
    operations[end++] = operation;
    operations[end++] = hash;
    held |= hash;
    return true;
  }

  private static boolean isAlike(long one, long other) {
    return (int) (one ^ other) >>> KIND_SHIFT == 0;
  }

  private static long operation(int kind, int range, int origin) {
    return (long) origin << Integer.SIZE | (long) range << RANGE_SHIFT | (long) kind << KIND_SHIFT;
  }

  private Access access(long operation) {
    return analysis.policy.accesses[kind(operation)];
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
