package org.gfxisa.testkit;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.Target;

/**
 * jqwik generators of instructions and of bytes. All of them shrink.
 *
 * <pre>{@code
 * @Provide
 * Arbitrary<Instruction> loads() {
 *   List<Form> forms = Targets.get("gfx942").forms();
 *   return IsaArbitraries.instructions(forms.stream().filter(f -> f.is(Trait.LOAD)).toList());
 * }
 * }</pre>
 */
public final class IsaArbitraries {
  private static final int MOST_PIECES = 4;
  private static final int MOST_FLIPS = 3;
  private static final int LONGEST_INSTRUCTION = 20;

  private IsaArbitraries() {}

  /** Legal instructions of all the target's forms. */
  public static Arbitrary<Instruction> instructions(Target target) {
    return instructions(target.forms());
  }

  /**
   * Legal instructions, each form as likely as any other. They shrink toward the first form, low
   * registers and no modifiers.
   *
   * @throws IllegalArgumentException if there is no form
   */
  public static Arbitrary<Instruction> instructions(List<? extends Form> forms) {
    if (forms.isEmpty()) {
      throw new IllegalArgumentException("there must be at least one form to generate from");
    }
    List<Form> all = List.copyOf(forms);
    Sampler sampler = new Sampler();
    return Combinators.combine(below(all.size()), choices(all))
        .as((index, choices) -> sampler.sample(all.get(index.intValue()), choices));
  }

  /** For each of the target's forms in order, the instruction that its samples shrink toward. */
  public static List<Instruction> simplest(Target target) {
    Sampler sampler = new Sampler();
    return target.forms().stream().map(form -> sampler.sample(form, List.of())).toList();
  }

  /**
   * Bytes to feed to a decoder: random ones, and instructions with a few bits flipped, the last
   * perhaps cut off. Random bytes alone would miss most forms. They shrink toward none.
   */
  public static Arbitrary<byte[]> bytes(Target target) {
    Arbitrary<byte[]> damaged =
        Combinators.combine(
                instructions(target),
                below(Byte.SIZE * LONGEST_INSTRUCTION).list().ofMaxSize(MOST_FLIPS))
            .as((instruction, bits) -> flip(target.encoder().encode(instruction), bits));
    Arbitrary<byte[]> word =
        below(1L << Integer.SIZE)
            .map(bits -> ByteBuffer.allocate(Integer.BYTES).putInt(bits.intValue()).array());
    return Combinators.combine(
            Arbitraries.oneOf(List.of(word, damaged)).list().ofMaxSize(MOST_PIECES),
            below(2L * LONGEST_INSTRUCTION))
        .as((pieces, cut) ->
            join(pieces, Math.max(cut.intValue() - 3 * LONGEST_INSTRUCTION / 2, 0)));
  }

  /** Enough choices for {@link Sampler} to vary every argument of any of the forms. */
  static Arbitrary<List<Long>> choices(List<Form> forms) {
    int most = forms.stream().mapToInt(Sampler::choices).max().orElse(0);
    return below(Sampler.BOUND).list().ofSize(most);
  }

  private static Arbitrary<Long> below(long bound) {
    return Arbitraries.longs()
        .between(0, bound - 1)
        .withDistribution(RandomDistribution.uniform())
        .withoutEdgeCases();
  }

  private static byte[] flip(byte[] code, List<Long> bits) {
    for (long bit : bits) {
      code[(int) (bit / Byte.SIZE % code.length)] ^= (byte) (1 << bit % Byte.SIZE);
    }
    return code;
  }

  private static byte[] join(List<byte[]> pieces, int cut) {
    ByteBuffer code = ByteBuffer.allocate(pieces.stream().mapToInt(piece -> piece.length).sum());
    pieces.forEach(code::put);
    return Arrays.copyOf(code.array(), Math.max(code.capacity() - cut, 0));
  }
}
