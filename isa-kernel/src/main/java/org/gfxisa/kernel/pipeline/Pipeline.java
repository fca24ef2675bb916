package org.gfxisa.kernel.pipeline;

import java.util.Objects;
import java.util.Optional;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.effects.EffectList;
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
  private final Operations source;
  private final Machine machine;
  private final StepMaker maker = new StepMaker();

  // What was last asked about, and the answer: asking and then issuing is the work of one.
  private @Nullable Instruction asked;
  private @Nullable Operation askedOperation;
  private long askedStep;
  private long askedCycle;

  Pipeline(Operations source) {
    this.source = source;
    machine = new Machine(source);
  }

  /** The cycle at which the instruction would issue if it came next. Nothing changes. */
  public long earliest(Instruction instruction) {
    ask(instruction);
    return askedCycle;
  }

  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  private Operation ask(Instruction instruction) {
    return instruction == asked ? Objects.requireNonNull(askedOperation) : askAnew(instruction);
  }

  private Operation askAnew(Instruction instruction) {
    long bits = EffectList.bitsOf(instruction);
    Reading reading = source.reading(instruction, bits);
    Operation operation = source.operation(instruction, reading);
    long step = reading.plainStep(bits);
    if (!Step.isPlain(step)) {
      maker.end = 0;
      step = maker.make(instruction, bits, reading, operation);
    }
    askedCycle = machine.earliest(operation, step, maker.effects);
    askedStep = step;
    askedOperation = operation;
    asked = instruction;
    return operation;
  }

  /** Why the instruction would stall if it came next; empty if it would not. Nothing changes. */
  public Optional<Stall> stall(Instruction instruction) {
    Operation operation = ask(instruction);
    long blame = machine.blame(askedStep);
    if (!Blame.isStall(blame)) {
      return Optional.empty();
    }
    long index = machine.issued();
    Stall.Cause cause = Blame.cause(blame, source, operation, askedStep, maker.effects);
    return Optional.of(
        new Stall(index, Blame.cycles(blame), cause, index - Blame.distance(blame), 0));
  }

  /** Issues the instruction as early as it can, and returns that cycle. */
  public long issue(Instruction instruction) {
    Operation operation = ask(instruction);
    maker.confirm();
    machine.issue(operation, askedStep, maker.effects);
    asked = null;
    return askedCycle;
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
