package org.gfxisa.bench;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.VectorRegister;
import org.gfxisa.matrix.Layout;
import org.gfxisa.matrix.Matrix;
import org.gfxisa.matrix.MatrixCatalog;
import org.gfxisa.matrix.MatrixOperation;
import org.gfxisa.matrix.Wave;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Layout look-ups, and the reference arithmetic on normally distributed tiles. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class MatrixBenchmark {
  /** The layout with the most terms: D of a 32x32 instruction of two blocks. */
  @State(Scope.Thread)
  public static class Lookups {
    final Layout layout =
        MatrixCatalog.of(Targets.get("gfx942"))
            .operation("v_mfma_f32_32x32x4_2b_f16")
            .layout(Matrix.D);
    int counter;
  }

  /** Enough different waves that no branch predictor learns them. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init") // JMH calls the setup.
  public static class Tiles {
    @Param({
      "gfx908/v_mfma_f32_32x32x8f16",
      "gfx90a/v_mfma_f32_32x32x8f16",
      "gfx942/v_mfma_f32_32x32x8_f16",
      "gfx950/v_mfma_f32_32x32x64_f8f6f4",
      "gfx1100/v_wmma_f32_16x16x16_f16"
    })
    public String name;

    MatrixCatalog catalog;
    Instruction instruction;
    final Wave[] waves = new Wave[32];
    int counter;

    @Setup
    public void fill() {
      Target target = Targets.get(name.substring(0, name.indexOf('/')));
      catalog = MatrixCatalog.of(target);
      MatrixOperation op = catalog.operation(name.substring(name.indexOf('/') + 1));
      int width = op.registers(Matrix.D);
      boolean agprs = target.features().contains("mfma");
      VectorRegister a = Register.v(0, op.registers(Matrix.A) - 1);
      VectorRegister b = Register.v(8, 7 + op.registers(Matrix.B));
      VectorRegister c = agprs ? Register.a(32, 31 + width) : Register.v(32, 31 + width);
      VectorRegister d = agprs ? Register.a(64, 63 + width) : Register.v(64, 63 + width);
      instruction = op.create(d, a, b, c);
      Random random = new Random(1);
      for (int i = 0; i < waves.length; i++) {
        waves[i] = Wave.of(target);
        waves[i].pack(op.layout(Matrix.A), a, draw(random, op.m() * op.k()));
        waves[i].pack(op.layout(Matrix.B), b, draw(random, op.k() * op.n()));
        waves[i].pack(op.layout(Matrix.C), c, draw(random, op.m() * op.n()));
      }
    }

    private static double[] draw(Random random, int count) {
      return random.doubles(count).map(_ -> random.nextGaussian()).toArray();
    }
  }

  @Benchmark
  public int elementToPlace(Lookups state) {
    int i = state.counter++;
    int block = i >> 10 & 1;
    int row = i & 31;
    int column = i >> 5 & 31;
    Layout layout = state.layout;
    return layout.register(block, row, column)
        + layout.lane(block, row, column)
        + layout.lowBit(block, row, column);
  }

  @Benchmark
  public int placeToElement(Lookups state) {
    int i = state.counter++;
    return state.layout.indexAt(i & 31, i >> 5 & 63, i >> 11 & 31);
  }

  @Benchmark
  @OutputTimeUnit(TimeUnit.MICROSECONDS)
  public Wave run(Tiles state) {
    Wave wave = state.waves[state.counter++ & (state.waves.length - 1)];
    state.catalog.run(state.instruction, wave);
    return wave;
  }
}
