package org.gfxisa.matrix;

import static java.math.RoundingMode.DOWN;
import static java.math.RoundingMode.FLOOR;
import static org.gfxisa.matrix.ElementType.BF16;
import static org.gfxisa.matrix.ElementType.F16;
import static org.gfxisa.matrix.ElementType.F32;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The adders against their rules restated in unlimited precision, and against worked examples. */
class AdderTest {
  private final Random random = new Random(1);

  /** The factors come in pairs. */
  private static long add(Adder adder, ElementType type, double c, double... factors) {
    Factors a = new Factors(adder.step);
    Factors[] b = new Factors[adder.step];
    double[] padded = Arrays.copyOf(factors, 2 * adder.step);
    for (int i = 0; i < adder.step; i++) {
      a.set(i, type, adder.input(type, padded[2 * i]));
      b[i] = new Factors(1);
      b[i].set(0, type, adder.input(type, padded[2 * i + 1]));
    }
    long[] sums = {adder.result.encode(c)};
    adder.addStep(a, b, 0, sums);
    return sums[0];
  }

  private static double sum(Adder adder, ElementType type, double c, double... factors) {
    return adder.result.decode(add(adder, type, c, factors));
  }

  private double draw(ElementType type, int exponent, int spread) {
    double value = Math.scalb(random.nextGaussian(), exponent - random.nextInt(spread));
    return random.nextInt(8) == 0 ? 0 : type.decode(type.encode(value));
  }

  private static BigDecimal cut(BigDecimal value, int grid, RoundingMode mode) {
    BigDecimal unit = new BigDecimal(Math.scalb(1.0, grid));
    return value.divide(unit, 0, mode).multiply(unit);
  }

  private static double nearest(BigDecimal value) {
    return Float.parseFloat(value.toString());
  }

  @Test
  void exactRoundsOnce() {
    Adder adder = new Adder.Exact(F32, 4);
    // A double would lose the last product, and round the tie down.
    assertEquals(1 + 0x1p-23, sum(adder, BF16, 1, 0x1p-24, 1, 0x1p-50, 0x1p-50));
    assertEquals(0x1p-100, sum(adder, BF16, 0x1p-100, 0x1p100, 0x1p100, -0x1p100, 0x1p100));
    for (int round = 0; round < 2000; round++) {
      double c = draw(F32, 0, 60);
      double[] factors = random.ints(8).mapToDouble(_ -> draw(BF16, 0, 40)).toArray();
      BigDecimal exact = new BigDecimal(c);
      for (int i = 0; i < 8; i += 2) {
        exact = exact.add(new BigDecimal(factors[i] * factors[i + 1]));
      }
      assertEquals(nearest(exact), sum(adder, BF16, c, factors), 0);
    }
  }

  @Test
  void truncatingFollowsItsRuleDownToTheSubnormals() {
    Adder adder = new TruncatingAdder(F32, 8, 1, false);
    for (int round = 0; round < 3000; round++) {
      int scale = round % 2 == 0 ? 0 : -60;
      double c = draw(F32, 2 * scale + 10, 50);
      double[] factors = random.ints(16).mapToDouble(_ -> draw(BF16, scale, 16)).toArray();
      int top = -400;
      for (int i = 0; i < 16; i += 2) {
        if (factors[i] * factors[i + 1] != 0) {
          top = Math.max(top, Math.getExponent(factors[i]) + Math.getExponent(factors[i + 1]));
        }
      }
      BigDecimal dot = BigDecimal.ZERO;
      for (int i = 0; i < 16; i += 2) {
        dot = dot.add(cut(new BigDecimal(factors[i] * factors[i + 1]), top - 24, DOWN));
      }
      int frame = Math.max(top, Math.max(Math.getExponent(c), -126));
      BigDecimal total = cut(dot, frame - 32, FLOOR).add(cut(new BigDecimal(c), frame - 24, FLOOR));
      int lead = Math.max(Math.getExponent(total.doubleValue()), -126);
      assertEquals(nearest(cut(total, lead - 31, FLOOR)), sum(adder, BF16, c, factors), 0);
    }
  }

  @Test
  void truncatingTakesHugeProductsAsInfinite() {
    Adder adder = new TruncatingAdder(F32, 8, 1, false);
    assertEquals(0xffc00000L, add(adder, BF16, 0, 0x1p64, 0x1p64, -0x1p64, 0x1p64));
    assertEquals(0, sum(adder, BF16, 0, 0x1p63, 0x1p64, -0x1p63, 0x1p64));
    assertEquals(0xff800000L, add(adder, BF16, 1, Double.POSITIVE_INFINITY, -0x1p-100));
    assertEquals(0xffc00000L, add(adder, BF16, 1, Double.POSITIVE_INFINITY, 0));
  }

  @Test
  void interleavingAlignsOddAndEvenProductsApart() {
    double[] factors = {0x1p10, 0x1p10, 1, -0x1p-10};
    assertEquals(0x1p20, sum(new TruncatingAdder(F32, 16, 1, false), F16, 0, factors));
    Adder interleaved = new TruncatingAdder(F32, 16, 1, true);
    assertEquals(0x1p20 - 0x1p-4, sum(interleaved, F16, 0, factors));
    assertEquals(1 - 0x1p-24, sum(interleaved, F16, -0x1p-25, 1, 1));
    assertEquals(1, sum(interleaved, F16, -0x1p-26, 1, 1));
  }

  @Test
  void pairwiseRoundsEachAdditionAndFlushes() {
    Adder adder = new Adder.Pairwise(F32, 4);
    assertEquals(1, sum(adder, F16, 0, 1, 1, 0x1p-12, 0x1p-12, 0x1p-12, 0x1p-12));
    assertEquals(1 + 0x1p-23, sum(adder, F16, 0, 1, 1, 0, 0, 0x1p-12, 0x1p-12, 0x1p-12, 0x1p-12));
    assertEquals(0, sum(adder, F16, 0, 0x1p-15, 1024));
    assertEquals(0, sum(adder, BF16, 0x1p-127, 0x1p-100, 0x1p-27));
  }

  @Test
  void complementingLosesOneUnitForEachOpposedTerm() {
    Adder adder = new DotAdder.Complementing(F32, 2, 1);
    assertEquals(7, sum(adder, F16, 4, 2, 1, 1, 1));
    assertEquals(1 - 0x1p-23, sum(adder, F16, 3, -2, 1));
    assertEquals(0, sum(adder, BF16, 0x1p-127, 0x1p-127, 0x1p20));
    assertEquals(0xffc00a3dL, add(adder, F16, 0, Double.NaN, 1));
    assertEquals(0xffc00000L, add(adder, F16, 0, Double.POSITIVE_INFINITY, 0));
  }

  @Test
  void narrowResultsRoundOrTruncate() {
    assertEquals(2052, sum(new DotAdder.Complementing(F16, 2, 1), F16, 2048, 3, 1));
    assertEquals(258, sum(new DotAdder.Complementing(BF16, 2, 1), BF16, 256, 3, 1));
  }

  @Test
  void flooringRoundsAlignmentsDown() {
    Adder adder = new DotAdder.Flooring(F32, 4, 1, 2);
    assertEquals(1, sum(adder, F16, 3, -2, 1));
    assertEquals(1 - 0x1p-24, sum(adder, F16, 0, 1, 1, -0x1p-20, 0x1p-20));
    assertEquals(1, sum(adder, F16, -0x1p-40, 1, 1));
  }
}
