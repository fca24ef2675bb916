package org.gfxisa.matrix;

import static org.gfxisa.matrix.ElementType.F32;

import java.math.BigDecimal;
import java.util.Arrays;

/**
 * A model of how a matrix unit adds products to an accumulator, a step of a few at a time. It has
 * scratch arrays, so it serves one run.
 *
 * <p>A step works on a whole row of D, so that the inner loops are long and can be vectorised.
 *
 * <p>A product of two factors of 32 bits or fewer is exact in a double, and so is a scaling by a
 * power of two. The models therefore cut a term to a grid by scaling it and dropping the fraction.
 */
abstract class Adder {
  /**
   * The lowest exponent that products are aligned to: below all real ones, and safe to scale by.
   */
  static final int LOWEST = -600;

  /** How far below the largest exponent an aligned product keeps its bits. */
  static final int PRODUCT_BITS = 24;

  final ElementType result;
  final int step;

  Adder(ElementType result, int step) {
    this.result = result;
    this.step = step;
  }

  /** A factor as the multiplier sees it. */
  double input(ElementType type, double value) {
    return value;
  }

  /**
   * Adds a step's products to one row of accumulators.
   *
   * @param a the row of A, of which the step takes the factors from {@code start} on
   * @param b for each factor of {@code a}, the row of B that it multiplies
   * @param sums the accumulators' bits
   */
  abstract void addStep(Factors a, Factors[] b, int start, long[] sums);

  /** Divides by a power of two, rounding down. */
  static long shiftDown(long value, int bits) {
    return value >> Math.min(bits, 63);
  }

  /** For each column, the largest exponent among {@code count} products, {@code stride} apart. */
  static void findTops(Factors a, Factors[] b, int first, int count, int stride, int[] tops) {
    Arrays.fill(tops, LOWEST);
    for (int i = first; i < first + count * stride; i += stride) {
      int exponent = a.exponents[i];
      int[] partners = b[i].exponents;
      for (int column = 0; column < tops.length; column++) {
        tops[column] = max(tops[column], exponent + partners[column]);
      }
    }
  }

  /** Math.max may compile to a branch, which exponents make unpredictable. */
  static int max(int x, int y) {
    return x - ((x - y) & ((x - y) >> 31));
  }

  static double product(Factors a, Factors[] b, int i, int column) {
    return a.values[i] * b[i].values[column];
  }

  /** Sums that wrap, or that saturate after each step. */
  static final class Integers extends Adder {
    private final boolean clamp;

    Integers(ElementType result, int step, boolean clamp) {
      super(result, step);
      this.clamp = clamp;
    }

    @Override
    void addStep(Factors a, Factors[] b, int start, long[] sums) {
      double[] dots = new double[sums.length];
      for (int i = start; i < start + step; i++) {
        double factor = a.values[i];
        double[] partners = b[i].values;
        for (int column = 0; column < dots.length; column++) {
          dots[column] += factor * partners[column];
        }
      }
      for (int column = 0; column < sums.length; column++) {
        double sum = (int) sums[column] + dots[column];
        // A cast from double to int saturates, and one from long wraps.
        sums[column] = clamp ? (int) sum : (int) (long) sum;
      }
    }
  }

  /** One IEEE fused multiply-add for each product. */
  static final class Fused extends Adder {
    Fused(ElementType result) {
      super(result, 1);
    }

    @Override
    void addStep(Factors a, Factors[] b, int start, long[] sums) {
      double x = a.values[start];
      for (int column = 0; column < sums.length; column++) {
        double y = b[start].values[column];
        double c = result.decode(sums[column]);
        double sum = result == F32 ? Math.fma((float) x, (float) y, (float) c) : Math.fma(x, y, c);
        sums[column] = result.encode(sum);
      }
    }
  }

  /** The exact sum of a step's products and the accumulator, rounded once. */
  static final class Exact extends Adder {
    Exact(ElementType result, int step) {
      super(result, step);
    }

    @Override
    void addStep(Factors a, Factors[] b, int start, long[] sums) {
      for (int column = 0; column < sums.length; column++) {
        sums[column] = add(a, b, start, column, F32.decode(sums[column]));
      }
    }

    private long add(Factors a, Factors[] b, int start, int column, double c) {
      double sum = c;
      double error = 0;
      for (int i = start; i < start + step; i++) {
        double product = product(a, b, i, column);
        // Knuth's two-sum finds what each addition loses.
        double next = sum + product;
        double added = next - sum;
        error += Math.abs((sum - (next - added)) + (product - added));
        sum = next;
      }
      if (error > 0) {
        double doubt = 2 * (error + Math.ulp(sum));
        if (F32.encode(sum - doubt) != F32.encode(sum + doubt)) {
          BigDecimal exact = new BigDecimal(c);
          for (int i = start; i < start + step; i++) {
            exact = exact.add(new BigDecimal(product(a, b, i, column)));
          }
          sum = exact.floatValue();
        }
      }
      return F32.encode(sum);
    }
  }

  /** A tree of f32 additions of two or four products, in which every subnormal becomes zero. */
  static final class Pairwise extends Adder {
    Pairwise(ElementType result, int step) {
      super(result, step);
    }

    @Override
    double input(ElementType type, double value) {
      return type.isBelowNormal(value) ? 0 : value;
    }

    @Override
    void addStep(Factors a, Factors[] b, int start, long[] sums) {
      for (int column = 0; column < sums.length; column++) {
        double c = F32.decode(sums[column]);
        float sum = pair(a, b, start, column);
        sum = step == 2 ? sum : flush(sum + pair(a, b, start + 2, column));
        sums[column] = F32.encode(flush((float) (start == 0 ? input(F32, c) : c) + sum));
      }
    }

    private static float pair(Factors a, Factors[] b, int first, int column) {
      float even = flush((float) product(a, b, first, column));
      return flush(even + flush((float) product(a, b, first + 1, column)));
    }

    private static float flush(float value) {
      return Math.abs(value) < Float.MIN_NORMAL ? value * 0 : value;
    }
  }
}
