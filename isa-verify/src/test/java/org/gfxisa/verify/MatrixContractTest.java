package org.gfxisa.verify;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Modifier;
import org.gfxisa.Opcode;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.Trait;
import org.gfxisa.VectorRegister;
import org.gfxisa.matrix.Builtin;
import org.gfxisa.matrix.ElementType;
import org.gfxisa.matrix.Layout;
import org.gfxisa.matrix.Matrix;
import org.gfxisa.matrix.MatrixCatalog;
import org.gfxisa.matrix.MatrixOperation;
import org.gfxisa.matrix.Parameter;
import org.gfxisa.matrix.Wave;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for the matrix catalogue of every installed generation. */
class MatrixContractTest {
  private final Random random = new Random(4);

  private static Stream<Target> targets() {
    return Targets.names().stream()
        .map(Targets::get)
        .flatMap(target -> target.waveSizes().stream().map(target::withWaveSize));
  }

  /** One catalogue for each set of instructions and builtins. */
  static Stream<Named<MatrixCatalog>> catalogs() {
    Set<String> seen = new HashSet<>();
    return targets()
        .map(MatrixCatalog::of)
        .filter(catalog -> !catalog.operations().isEmpty())
        .filter(catalog -> seen.add(catalog.operations() + " " + catalog.builtins()))
        .map(each -> Named.of(each.target().name() + "/" + each.target().waveSize(), each));
  }

  @ParameterizedTest
  @MethodSource("catalogs")
  void builtinsAreValues(MatrixCatalog catalog) {
    List<Builtin> builtins = catalog.builtins();
    List<Builtin> again = MatrixCatalog.of(catalog.target()).builtins();
    assertEquals(builtins, again);
    assertEquals(builtins.size(), Set.copyOf(again).size());
    assertEquals(builtins.get(0).parameters(), again.get(0).parameters());
  }

  @Test
  void listsExactlyTheTargetsMatrixOpcodes() {
    targets()
        .forEach(target ->
            assertEquals(
                target.opcodes().stream()
                    .filter(opcode -> opcode.forms().get(0).is(Trait.MATRIX))
                    .map(Opcode::mnemonic)
                    .filter(mnemonic -> !mnemonic.contains("ld_scale"))
                    .collect(Collectors.toSet()),
                MatrixCatalog.of(target).operations().stream()
                    .map(MatrixOperation::mnemonic)
                    .collect(Collectors.toSet()),
                target.name()));
  }

  @ParameterizedTest
  @MethodSource("catalogs")
  void layoutsAreBijectionsApartFromTheirDuplicates(MatrixCatalog catalog) {
    for (MatrixOperation operation : variants(catalog)) {
      boolean broadcasts = operation.toString().matches("(?!.*f8f6f4).*(cbsz|blgp).*");
      for (Matrix matrix : operation.matrices()) {
        Layout layout = operation.layout(matrix);
        int found = 0;
        for (int register = 0; register < layout.registers(); register++) {
          for (int lane = 0; lane < layout.lanes(); lane++) {
            for (int bit = 0; bit < 32; bit += 2) {
              found += checkBit(layout, register, lane, bit, broadcasts);
            }
          }
        }
        int width = layout.type().bits() * (layout.isSparse() ? 2 : 1);
        assertEquals(size(layout) * layout.copies() * width / 2, found, operation + " " + layout);
      }
    }
  }

  /** Checks that the elements at a bit have it in their places, and counts them. */
  private static int checkBit(Layout layout, int register, int lane, int bit, boolean broadcasts) {
    List<Layout.Element> elements = layout.elementsAt(register, lane, bit);
    assertTrue(broadcasts || elements.size() <= (layout.isSparse() ? 4 : 1));
    for (Layout.Element element : elements) {
      Layout.Place place = layout.place(element.block(), element.row(), element.column());
      int offset = 32 * (register - place.register()) + bit;
      assertTrue(place.lowBit() <= offset && offset <= place.highBit());
      assertEquals(place.lane(), lane % (layout.lanes() / layout.copies()));
    }
    return elements.size();
  }

  @ParameterizedTest
  @MethodSource("catalogs")
  void packRunAndUnpackIsThePlainProduct(MatrixCatalog catalog) {
    for (MatrixOperation op : variants(catalog)) {
      Wave wave = Wave.of(catalog.target());
      double[] a = draw(op.layout(Matrix.A));
      double[] b = draw(op.layout(Matrix.B));
      double[] c = draw(op.layout(Matrix.C));
      double[] scaleA = op.isScaled() ? draw(op.layout(Matrix.SCALE_A)) : null;
      double[] scaleB = op.isScaled() ? draw(op.layout(Matrix.SCALE_B)) : null;
      List<Operand> operands = new ArrayList<>();
      operands.add(registers(op, Matrix.D));
      operands.add(pack(wave, op, Matrix.A, a));
      operands.add(pack(wave, op, Matrix.B, b));
      VectorRegister accumulators = pack(wave, op, Matrix.C, c);
      operands.add(op.isSparse() ? pack(wave, op, Matrix.K, a) : accumulators);
      if (op.isScaled()) {
        operands.add(pack(wave, op, Matrix.SCALE_A, scaleA));
        operands.add(pack(wave, op, Matrix.SCALE_B, scaleB));
      }
      Target target = catalog.target();
      byte[] code = target.encode(List.of(op.create(operands.toArray(new Operand[0]))));
      catalog.run(target.decode(code).get(0), wave);

      int m = op.m();
      int n = op.n();
      int k = op.k();
      double[] expected = c.clone();
      for (int row = 0; row < op.blocks() * m; row++) {
        for (int column = 0; column < n; column++) {
          for (int i = 0; i < k; i++) {
            double scale =
                op.isScaled() ? scaleA[(row * k + i) / 32] * scaleB[i / 32 * n + column] : 1;
            expected[row * n + column] +=
                scale * a[row * k + i] * b[(row / m * k + i) * n + column];
          }
        }
      }
      double[] actual = wave.unpack(op.layout(Matrix.D), registers(op, Matrix.D));
      assertArrayEquals(expected, actual, 0, op::toString);
    }
  }

  @ParameterizedTest
  @MethodSource("catalogs")
  void everyBuiltinLowersAndIsFoundByEachOfItsNames(MatrixCatalog catalog) {
    for (Builtin builtin : catalog.builtins()) {
      assertEquals(builtin, catalog.builtin(builtin.name()));
      assertEquals(builtin, catalog.builtin("@" + builtin.intrinsic()));
      assertTrue(catalog.builtins(catalog.operation(builtin.mnemonic())).contains(builtin));
      MatrixOperation op = builtin.operation();
      List<Operand> arguments = new ArrayList<>();
      for (Parameter parameter : builtin.parameters()) {
        arguments.add(
            switch (parameter.name()) {
              case "a" -> registers(op, Matrix.A);
              case "b" -> registers(op, Matrix.B);
              case "c" -> registers(op, Matrix.D);
              default -> parameter.range().isPresent() ? Immediate.ofInt(0) : Register.v(100);
            });
      }
      Instruction lowered =
          builtin.lower(registers(op, Matrix.D), arguments.toArray(new Operand[0]));
      assertEquals(op, catalog.operation(lowered));
    }
  }

  /** Each operation as it is, and with a draw of the modifiers that move or retype elements. */
  private List<MatrixOperation> variants(MatrixCatalog catalog) {
    List<MatrixOperation> variants = new ArrayList<>(catalog.operations());
    for (MatrixOperation op : catalog.operations()) {
      for (int round = 0; round < (op.mnemonic().endsWith("f8f6f4") ? 4 : 1); round++) {
        MatrixOperation variant = op;
        for (String name : op.modifierNames()) {
          if (!name.startsWith("neg") || op.type(Matrix.A).isInteger()) {
            variant = withSome(variant, name, name.startsWith("op_sel") && !op.isScaled());
          }
        }
        if (!variant.equals(op)) {
          variants.add(variant);
        }
      }
    }
    return variants;
  }

  private MatrixOperation withSome(MatrixOperation op, String name, boolean thirdBit) {
    int first = thirdBit ? 4 : 1 + random.nextInt(name.startsWith("op_sel") ? 3 : 7);
    for (int value = first; value > 0; value--) {
      try {
        return op.with(Modifier.of(name, value));
      } catch (InstructionException _) {
        // The next one down may be defined.
      }
    }
    return op;
  }

  /**
   * Small integers whose sums every type holds. Floats are not negative, since some adders lose a
   * unit on a change of sign.
   */
  private double[] draw(Layout layout) {
    ElementType type = layout.type();
    int least = type.name().startsWith("I") ? -8 : type == ElementType.E8M0 ? 1 : 0;
    int bound = type.isInteger() ? least + 16 : type == ElementType.E8M0 ? 3 : 4;
    double[] values = random.ints(size(layout), least, bound).asDoubleStream().toArray();
    for (int i = 0; i < values.length; i++) {
      int row = i / layout.columns();
      Layout.Place place =
          layout.place(row / layout.rows(), row % layout.rows(), i % layout.columns());
      if (!layout.isSparse()) {
        values[i] = values[layout.indexAt(place.register(), place.lane(), place.lowBit())];
      } else if (i % 4 == 0) {
        int zero = random.nextInt(4);
        values[i + zero] = 0;
        values[i + (zero + 1 + random.nextInt(3)) % 4] = 0;
      }
    }
    return values;
  }

  private static int size(Layout layout) {
    return layout.blocks() * layout.rows() * layout.columns();
  }

  private static VectorRegister pack(
      Wave wave, MatrixOperation op, Matrix matrix, double[] values) {
    wave.pack(op.layout(matrix), registers(op, matrix), values);
    return registers(op, matrix);
  }

  private static VectorRegister registers(MatrixOperation op, Matrix matrix) {
    Matrix holder = matrix == Matrix.C && op.isSparse() ? Matrix.D : matrix;
    Set<RegisterFile> files =
        op.target().opcode(op.mnemonic()).forms().get(0).slots().get(0).files();
    boolean accumulates =
        (holder == Matrix.C || holder == Matrix.D) && files.contains(RegisterFile.AGPR);
    int first = 32 * Arrays.asList(Matrix.values()).indexOf(holder);
    int last = first + op.registers(matrix) - 1;
    return accumulates ? Register.a(first, last) : Register.v(first, last);
  }
}
