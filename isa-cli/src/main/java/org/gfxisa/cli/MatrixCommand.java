package org.gfxisa.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.gfxisa.matrix.Layout;
import org.gfxisa.matrix.Matrix;
import org.gfxisa.matrix.MatrixCatalog;
import org.gfxisa.matrix.MatrixOperation;

/** {@code gfxisa matrix}. */
final class MatrixCommand extends Command {
  private final TargetOptions target = new TargetOptions(options);
  private final Setting<Boolean> builtins =
      options.flag("builtins", "List clang's builtins, with their mnemonics and intrinsics.");
  private final Setting<Boolean> layout =
      options.flag("layout", "Show the register, lane and bits of every element.");
  private final Setting<List<String>> matrices =
      options.repeated("matrix", "NAMES", "Lay out only these: A, B, C, D, K, SCALE_A, SCALE_B.");
  private final MatrixSelection selection = new MatrixSelection(options);
  private final Setting<String> format =
      options.text(
          "format",
          "FORMAT",
          "text",
          "text, tsv or json; also svg for one layout.",
          "text",
          "tsv",
          "json",
          "svg");
  private final Setting<String> file = options.output();

  MatrixCommand() {
    super(
        "Describe matrix instructions: shapes, builtins, intrinsics and register layouts.",
        "gfxisa matrix -mcpu=gfx942",
        "gfxisa matrix -mcpu=gfx942 --shape=16x16 --inputs=f16 --result=f32 --fastest",
        "gfxisa matrix -mcpu=gfx942 __builtin_amdgcn_mfma_f32_32x32x8f16",
        "gfxisa matrix -mcpu=gfx1100 v_wmma_f32_16x16x16_f16 --layout --format=svg -o wmma.svg");
  }

  @Override
  int run(Console console) throws IOException {
    String style = format.get();
    boolean laysOut = layout.get() || matrices.isGiven() || style.equals("svg");
    if (builtins.get() && laysOut) {
      throw new UsageException("--builtins cannot go with --layout, --matrix or --format=svg");
    }
    MatrixCatalog catalog = MatrixCatalog.of(target.target());
    List<MatrixOperation> operations = selection.select(catalog);
    if (style.equals("svg") && operations.size() != 1) {
      throw new UsageException("--format=svg draws one instruction: name it");
    }
    List<List<Layout>> layouts = laysOut ? layouts(operations) : List.of();
    try (Output output = console.create(file.get())) {
      Writer out = output.text();
      if (style.equals("svg")) {
        new LayoutPicture(operations.get(0), layouts.get(0)).write(out);
      } else if (laysOut) {
        LayoutListing.write(operations, layouts, style, out);
      } else if (builtins.get()) {
        MatrixReport.builtins(selection.builtins(catalog, operations)).write(style, out);
      } else if (selection.isOne()) {
        MatrixReport.writeDetails(catalog, operations.get(0), style, out);
      } else {
        MatrixReport.summary(operations).write(style, out);
      }
      output.commit();
    }
    return DONE;
  }

  private List<List<Layout>> layouts(List<MatrixOperation> operations) {
    List<Matrix> wanted = new ArrayList<>();
    for (String name : matrices.items()) {
      try {
        wanted.add(Matrix.valueOf(name.strip().toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException _) {
        throw UsageException.takes("--matrix", "some of " + Arrays.toString(Matrix.values()), name);
      }
    }
    List<List<Layout>> layouts = new ArrayList<>();
    for (MatrixOperation operation : operations) {
      List<Matrix> shown = new ArrayList<>(wanted.isEmpty() ? operation.matrices() : wanted);
      if (wanted.isEmpty()) {
        shown.remove(Matrix.C);
      } else if (!selection.isOne()) {
        shown.retainAll(operation.matrices());
      }
      List<Layout> own = new ArrayList<>();
      for (Matrix matrix : shown) {
        own.add(operation.layout(matrix));
      }
      layouts.add(own);
    }
    return layouts;
  }
}
