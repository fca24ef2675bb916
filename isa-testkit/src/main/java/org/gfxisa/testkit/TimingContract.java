package org.gfxisa.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.gfxisa.Argument;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.Slot;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.pipeline.Pipeline;
import org.gfxisa.kernel.pipeline.Simulation;
import org.gfxisa.kernel.pipeline.Simulator;
import org.gfxisa.kernel.pipeline.Stall;
import org.gfxisa.matrix.ElementType;
import org.gfxisa.matrix.MatrixCatalog;
import org.gfxisa.matrix.MatrixOperation;
import org.gfxisa.timing.Timing;
import org.gfxisa.timing.TimingModel;
import org.gfxisa.timing.TimingTable;

/**
 * What a target's timing table must do in both models, checked in one call from any test framework.
 *
 * <ul>
 *   <li>Every form has a timing.
 *   <li>A matrix instruction takes AMD's clocks, in which its shape gives a power of two of
 *       operations a clock. This is asked of the default model only.
 *   <li>A dependent chain of plain VALU instructions takes the sum of their latencies.
 *   <li>No block beats its busiest resource.
 *   <li>Over one iteration, appending an instruction never shortens a block.
 *   <li>Running a block many times is the same as feeding it to a {@link Pipeline} that often.
 * </ul>
 */
public final class TimingContract {
  private static final int DEFAULT_BLOCKS = 50;
  private static final int LONGEST_BLOCK = 12;
  private static final int MOST_ITERATIONS = 200;
  private static final int CHOICES = 24;
  private static final int SMALL_CHOICE = 8;

  /**
   * What a run has checked, in each model.
   *
   * @param matrixInstructions one for each matrix operation and pair of input types
   * @param links the instructions in all dependent chains
   */
  public record Coverage(int forms, int matrixInstructions, int blocks, int links) {}

  private final Random random;
  private final Sampler sampler = new Sampler();

  private TimingContract(long seed) {
    random = new Random(seed);
  }

  /** Runs the contract with a fixed seed. */
  public static Coverage verify(Target target) {
    return verify(target, 0, DEFAULT_BLOCKS);
  }

  /**
   * Runs the contract. The same arguments give the same run.
   *
   * @param blocks how many random blocks to try, and as many chains
   * @throws AssertionError with the first broken promise, and the code that broke it
   */
  public static Coverage verify(Target target, long seed, int blocks) {
    TimingContract run = new TimingContract(seed);
    List<Form> forms = target.forms();
    List<Simulator> simulators =
        List.of(Simulator.of(target), Simulator.of(target, TimingModel.LLVM));
    for (Simulator simulator : simulators) {
      forms.forEach(form -> checkPriced(simulator.table(), form));
    }
    TimingTable table = simulators.get(0).table();
    int matrixInstructions = checkMatrices(table);

    List<Form> plain = forms.stream().filter(form -> isPlain(form, table)).toList();
    // Nearly all forms are VALU or memory ones, so the rest get a share of their own.
    List<List<Form>> kinds =
        Stream.of(Trait.VALU, Trait.SALU, Trait.WAIT, Trait.LOAD, Trait.STORE, Trait.MATRIX)
            .map(trait -> forms.stream().filter(form -> form.is(trait)).toList())
            .filter(kind -> !kind.isEmpty())
            .toList();
    int links = 0;
    for (int i = 0; i < blocks; i++) {
      List<Instruction> chain = run.chain(plain);
      List<Instruction> block = run.block(kinds);
      int iterations = 1 + run.random.nextInt(MOST_ITERATIONS);
      for (Simulator simulator : simulators) {
        checkChain(simulator, chain);
        checkBlock(simulator, block, iterations);
      }
      links += chain.size();
    }
    return new Coverage(forms.size(), matrixInstructions, blocks, links);
  }

  private static void checkPriced(TimingTable table, Form form) {
    Timing timing = table.timing(form);
    Expect.that(
        timing.microOps() > 0
            && timing.scalarLatency() > 0
            && timing.latency() >= timing.scalarLatency()
            && timing.reciprocalThroughput() > 0,
        form + " takes time and a resource, with " + timing);
  }

  private static int checkMatrices(TimingTable table) {
    MatrixCatalog catalog = MatrixCatalog.of(table.target());
    List<ElementType> types =
        Stream.of("fp8", "bf8", "fp6", "fp4").flatMap(name -> type(catalog, name)).toList();
    List<MatrixOperation> operations = new ArrayList<>(catalog.operations());
    for (MatrixOperation operation : catalog.operations()) {
      for (ElementType a : types) {
        types.forEach(b -> operation.withInputs(a, b).ifPresent(operations::add));
      }
    }
    for (MatrixOperation operation : operations) {
      Timing timing = table.timing(example(operation));
      long clocks = operation.clocks();
      Expect.equal(clocks, table.toClocks(timing.latency()), "the latency of " + operation);
      Expect.equal(
          clocks, table.toClocks(timing.reciprocalThroughput()), "the passes of " + operation);
      long work = 2L * operation.m() * operation.n() * operation.k() * operation.blocks();
      Expect.that(
          work % clocks == 0 && Long.bitCount(work / clocks) == 1,
          operation + " does a power of two of operations a clock");
    }
    return operations.size();
  }

  private static Stream<ElementType> type(MatrixCatalog catalog, String name) {
    try {
      return Stream.of(catalog.type(name));
    } catch (InstructionException _) {
      return Stream.empty();
    }
  }

  /** An instruction whose operands share no register. */
  private static Instruction example(MatrixOperation operation) {
    List<Slot> slots = operation.target().opcode(operation.mnemonic()).forms().get(0).slots();
    Register[] operands = new Register[slots.size()];
    for (int i = 0; i < operands.length; i++) {
      Slot slot = slots.get(i).given(operation.modifiers());
      boolean takesVgprs = slot.files().contains(RegisterFile.VGPR);
      operands[i] =
          Register.of(
              takesVgprs ? RegisterFile.VGPR : RegisterFile.AGPR,
              i * Register.MAX_WIDTH,
              slot.width());
    }
    return operation.create(operands);
  }

  private static boolean isPlain(Form form, TimingTable table) {
    List<Slot> slots = form.slots();
    return form.is(Trait.VALU)
        && !form.is(Trait.MATRIX)
        && !form.is(Trait.DUAL)
        && table.timing(form).microOps() == 1
        && slots.size() > 1
        && slots.get(0).usage().writes()
        && !slots.get(0).usage().indexed()
        && slots.get(1).usage().reads()
        && slots.subList(0, 2).stream()
            .allMatch(slot -> slot.width() > 0 && slot.accepts(first(slot)));
  }

  private static Register first(Slot slot) {
    return Register.v(0, slot.width() - 1);
  }

  /** Instructions that each write v0 and read it. */
  private List<Instruction> chain(List<Form> plain) {
    List<Instruction> chain = new ArrayList<>();
    for (int tries = plain.isEmpty() ? 0 : LONGEST_BLOCK; tries > 0; tries--) {
      Instruction sample = sample(plain);
      List<Argument> arguments = new ArrayList<>(sample.operands());
      arguments.addAll(sample.modifiers());
      for (int i = 0; i < 2; i++) {
        arguments.set(i, first(sample.form().slots().get(i)));
      }
      // A few may not overwrite their source, and op_sel can move an operand to the other half.
      if (sample.form().refusal(arguments).isEmpty()) {
        Instruction link = sample.form().create(arguments);
        if (link.effects().stream().noneMatch(use -> use.register().half() == Register.Half.HIGH)) {
          chain.add(link);
        }
      }
    }
    return chain;
  }

  private List<Instruction> block(List<List<Form>> kinds) {
    return Stream.generate(() -> sample(kinds.get(random.nextInt(kinds.size()))))
        .limit(1 + random.nextInt(LONGEST_BLOCK))
        .toList();
  }

  /** Small choices make for low registers, and so for dependences. */
  private Instruction sample(List<Form> forms) {
    Form form = forms.get(random.nextInt(forms.size()));
    return sampler.sample(form, random.longs(CHOICES, 0, SMALL_CHOICE).boxed().toList());
  }

  private static void checkChain(Simulator simulator, List<Instruction> chain) {
    if (!chain.isEmpty()) {
      long sum = chain.stream().mapToLong(link -> simulator.table().timing(link).latency()).sum();
      long finish = simulator.run(chain, 1).finishCycle(0, chain.size() - 1);
      Expect.equal(sum, finish, "the end of the chain " + describe(simulator, chain));
    }
  }

  private static void checkBlock(Simulator simulator, List<Instruction> block, int iterations) {
    String name = describe(simulator, block);
    Simulation all = simulator.run(block, iterations);
    Expect.that(
        all.totalCycles() >= iterations * Collections.max(all.pressure().values()),
        iterations + " iterations last as long as their busiest resource: " + name);

    long shorter = 0;
    for (int end = 1; end <= block.size(); end++) {
      long longer = simulator.run(block.subList(0, end), 1).totalCycles();
      Expect.that(longer >= shorter, "instruction " + end + " does not shorten " + name);
      shorter = longer;
    }

    Pipeline pipeline = simulator.pipeline();
    long stalled = 0;
    for (int i = 0; i < iterations * block.size(); i++) {
      long now = pipeline.now();
      stalled += Math.max(0, pipeline.issue(block.get(i % block.size())) - now);
    }
    String of = " of " + iterations + " iterations of " + name;
    Expect.equal(pipeline.totalCycles(), all.totalCycles(), "the cycles" + of);
    Expect.equal(stalled, all.stalls().stream().mapToLong(Stall::cycles).sum(), "the stalls" + of);
  }

  private static String describe(Simulator simulator, List<Instruction> code) {
    return code
        + " on "
        + simulator.table().target()
        + " in the model "
        + simulator.table().model();
  }
}
