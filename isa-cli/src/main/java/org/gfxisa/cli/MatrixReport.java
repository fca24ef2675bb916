package org.gfxisa.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.gfxisa.matrix.Builtin;
import org.gfxisa.matrix.Layout;
import org.gfxisa.matrix.Matrix;
import org.gfxisa.matrix.MatrixCatalog;
import org.gfxisa.matrix.MatrixOperation;
import org.gfxisa.matrix.Parameter;

/** The tables and details that {@code gfxisa matrix} prints. */
final class MatrixReport {
  private static final int NAME_WIDTH = 11;

  private MatrixReport() {}

  static Sheet summary(List<MatrixOperation> operations) {
    String header = "mnemonic m n k blocks clocks operations a b d a_regs b_regs d_regs";
    Sheet sheet = new Sheet((header + " accuracy modifiers").split(" ", -1));
    for (MatrixOperation op : operations) {
      sheet.add(
          op.mnemonic(),
          op.m(),
          op.n(),
          op.k(),
          op.blocks(),
          op.clocks(),
          op.operationCount(),
          op.type(Matrix.A),
          op.type(Matrix.B),
          op.type(Matrix.D),
          op.registers(Matrix.A),
          op.registers(Matrix.B),
          op.registers(Matrix.D),
          lowerCase(op.accuracy()),
          op.modifierNames());
    }
    return sheet;
  }

  static Sheet builtins(List<Builtin> builtins) {
    Sheet sheet = new Sheet("builtin", "mnemonic", "intrinsic");
    for (Builtin builtin : builtins) {
      sheet.add(builtin.name(), builtin.mnemonic(), builtin.irDeclaration());
    }
    return sheet;
  }

  static void writeDetails(MatrixCatalog catalog, MatrixOperation op, String format, Writer out)
      throws IOException {
    Sheet properties = properties(op);
    List<Builtin> builtins = catalog.builtins(op);
    if (format.equals("json")) {
      JsonWriter json = new JsonWriter(out);
      json.setIndent("  ");
      properties.writeMembers(json.beginObject(), 0);
      matrices(op, op.matrices()).writeRows(json.name("matrices"));
      signatures(builtins).writeRows(json.name("builtins"));
      json.endObject();
      out.write('\n');
    } else if (format.equals("tsv")) {
      out.write("property\tvalue\n");
      properties.writeDown(out, "", "\t", 0);
      for (Matrix matrix : op.matrices()) {
        matrices(op, List.of(matrix)).writeDown(out, matrix + ".", "\t", 0);
      }
      signatures(builtins).writeDown(out, "", "\t", 0);
    } else {
      properties.writeDown(out, "", " ", NAME_WIDTH);
      out.write('\n');
      matrices(op, op.matrices()).write(format, out);
      for (Builtin builtin : builtins) {
        out.write('\n');
        signatures(List.of(builtin)).writeDown(out, "", " ", NAME_WIDTH);
      }
    }
  }

  /** What a layout's formulas do not show. */
  static List<String> notes(Layout layout) {
    List<String> notes = new ArrayList<>();
    if (layout.copies() > 1) {
      notes.add("repeats-every-" + layout.lanes() / layout.copies() + "-lanes");
    }
    if (layout.isSparse()) {
      notes.add("two-of-four-stored");
    }
    if (layout.isAbsolute()) {
      notes.add("absolute");
    }
    if (layout.negation() != Layout.Negation.NONE) {
      notes.add(lowerCase(layout.negation()) + "-negated");
    }
    return notes;
  }

  private static Sheet properties(MatrixOperation op) {
    String header = "mnemonic target wave m n k blocks sparse clocks operations";
    Sheet sheet = new Sheet((header + " modifiers set rounding accuracy").split(" ", -1));
    sheet.add(
        op.mnemonic(),
        op.target().name(),
        op.target().waveSize(),
        op.m(),
        op.n(),
        op.k(),
        op.blocks(),
        op.isSparse(),
        op.clocks(),
        op.operationCount(),
        op.modifierNames(),
        op.modifiers(),
        op.rounding(),
        lowerCase(op.accuracy()));
    return sheet;
  }

  private static Sheet matrices(MatrixOperation op, List<Matrix> matrices) {
    Sheet sheet =
        new Sheet("matrix", "rows", "columns", "type", "registers", "lane", "bit", "notes");
    for (Matrix matrix : matrices) {
      Layout layout = op.layout(matrix);
      sheet.add(
          matrix,
          layout.rows(),
          layout.columns(),
          layout.type(),
          layout.registers(),
          layout.laneFormula(),
          layout.bitFormula(),
          notes(layout));
    }
    return sheet;
  }

  private static Sheet signatures(List<Builtin> builtins) {
    Sheet sheet = new Sheet("builtin", "typedefs", "opencl", "constants", "declaration", "call");
    for (Builtin builtin : builtins) {
      List<String> constants = new ArrayList<>();
      for (Parameter parameter : builtin.parameters()) {
        if (parameter.range().isPresent()) {
          long largest = parameter.range().get().max();
          constants.add(parameter.name() + (largest == 0 ? "=0" : "=0.." + largest));
        }
      }
      sheet.add(
          builtin.name(),
          builtin.openClTypedefs(),
          builtin.openClSignature(),
          constants,
          builtin.irDeclaration(),
          builtin.irCall());
    }
    return sheet;
  }

  private static String lowerCase(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
