package org.gfxisa.kernel.pipeline;

import java.util.Optional;
import org.gfxisa.Instruction;
import org.jspecify.annotations.Nullable;

/**
 * A wave that a scheduler feeds one instruction at a time. It starts idle at cycle 0, and its
 * memory does not grow. For one thread.
 *
 * <pre>{@code
 * Instruction best = Collections.min(ready, Comparator.comparingLong(pipeline::earliest));
 * pipeline.issue(best);
 * }</pre>
 */
public final class Pipeline {
  private final Machine machine;
  private final Steps next;

  /** What {@code next} holds, and its cycle: asking and then issuing is the work of one. */
  private @Nullable Instruction asked;

  private long askedCycle;

  Pipeline(Operations operations) {
    machine = new Machine(operations);
    next = new Steps(operations, 1);
  }

  /** The cycle at which the instruction would issue if it came next. Nothing changes. */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  public long earliest(Instruction instruction) {
    if (instruction != asked) {
      asked = null;
      next.clear();
      next.add(instruction);
      askedCycle = machine.earliest(next, 0);
      asked = instruction;
    }
    return askedCycle;
  }

  /** Why the instruction would stall if it came next; empty if it would not. Nothing changes. */
  public Optional<Stall> stall(Instruction instruction) {
    earliest(instruction);
    long blame = machine.blame();
    if (!Blame.isStall(blame)) {
      return Optional.empty();
    }
    long index = machine.issued();
    Stall.Cause cause = Blame.cause(blame, next, 0);
    return Optional.of(
        new Stall(index, Blame.cycles(blame), cause, index - Blame.distance(blame), 0));
  }

  /** Issues the instruction as early as it can, and returns that cycle. */
  public long issue(Instruction instruction) {
    long cycle = earliest(instruction);

    next.confirm();
    machine.issue(next, 0);
    asked = null;
    return cycle;
  }

  /** The first cycle that is free for another instruction: one that issues then has not stalled. */
  public long now() {
    return machine.now();
  }

  /** As {@link Simulation#totalCycles()}, for what has been issued so far. */
  public long totalCycles() {
    return machine.totalCycles();
  }
}
