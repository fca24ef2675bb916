package org.gfxisa.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gfxisa.InstructionException;
import org.gfxisa.Modifier;
import org.gfxisa.matrix.Builtin;
import org.gfxisa.matrix.ElementType;
import org.gfxisa.matrix.MatrixCatalog;
import org.gfxisa.matrix.MatrixOperation;
import org.gfxisa.matrix.MatrixQuery;

/** The options of {@code gfxisa matrix} that choose instructions. */
final class MatrixSelection {
  private final Setting<List<String>> name;
  private final Setting<String> modifiers;
  private final Setting<String> shape;
  private final Setting<String> tile;
  private final Setting<List<String>> inputs;
  private final Setting<String> result;
  private final Setting<Boolean> sparse;
  private final Setting<Boolean> fastest;

  MatrixSelection(Options options) {
    name = options.arguments("NAME", 1, "A mnemonic, a builtin or an intrinsic.");
    modifiers = options.text("modifiers", "TEXT", "", "As in assembly: 'cbsz:1 abid:1'.");
    shape = options.text("shape", "MxN[xK]", "", "Only instructions of this shape.");
    tile = options.text("fit", "MxNxK", "", "Only those that cover this tile exactly.");
    inputs = options.repeated("inputs", "A[,B]", "The types of A and B: f16, i8, fp8, e2m1, ...");
    result = options.text("result", "TYPE", "", "The type of C and D.");
    sparse = options.flag("sparse", "Search the sparse instructions, and not the dense ones.");
    fastest = options.flag("fastest", "Only the match with the most operations a clock.");
  }

  /** Whether the options ask for a single instruction. */
  boolean isOne() {
    return !name.get().isEmpty() || fastest.get();
  }

  List<MatrixOperation> select(MatrixCatalog catalog) {
    boolean searches =
        shape.isGiven() || tile.isGiven() || result.isGiven() || sparse.get() || fastest.get();
    List<MatrixOperation> found;
    if (name.get().isEmpty()) {
      found = searches || inputs.isGiven() ? search(catalog) : catalog.operations();
    } else if (searches) {
      throw new UsageException(
          "a name cannot go with --shape, --fit, --result, --sparse or --fastest");
    } else {
      found = List.of(named(catalog));
    }
    if (!modifiers.isGiven()) {
      return found;
    } else if (!isOne()) {
      throw new UsageException("--modifiers needs the name of an instruction");
    }
    return List.of(found.get(0).with(parseModifiers()));
  }

  /** The builtins of some operations; only the one named, if the name is not a mnemonic. */
  List<Builtin> builtins(MatrixCatalog catalog, List<MatrixOperation> operations) {
    if (!name.get().isEmpty()) {
      Builtin named = catalog.builtin(name.get().get(0));
      if (!name.get().get(0).strip().regionMatches(true, 0, "v_", 0, 2)) {
        return List.of(named);
      }
    }
    List<Builtin> builtins = new ArrayList<>();
    for (MatrixOperation operation : operations) {
      builtins.addAll(catalog.builtins(operation));
    }
    return List.copyOf(builtins);
  }

  private MatrixOperation named(MatrixCatalog catalog) {
    MatrixOperation operation = catalog.operation(name.get().get(0));
    if (!inputs.isGiven()) {
      return operation;
    }
    ElementType a = input(catalog, 0);
    ElementType b = input(catalog, 1);
    return operation
        .withInputs(a, b)
        .orElseThrow(
            () -> new InstructionException(operation + " does not multiply " + a + " by " + b));
  }

  private List<MatrixOperation> search(MatrixCatalog catalog) {
    MatrixQuery query = sparse.get() ? catalog.sparse() : catalog.dense();
    if (shape.isGiven()) {
      int[] sizes = sizes("--shape", shape.get(), 2, "16x16 or 16x16x32");
      query =
          sizes.length == 2
              ? query.shape(sizes[0], sizes[1])
              : query.shape(sizes[0], sizes[1], sizes[2]);
    }
    if (tile.isGiven()) {
      int[] sizes = sizes("--fit", tile.get(), 3, "64x48x128");
      query = query.fitting(sizes[0], sizes[1], sizes[2]);
    }
    if (inputs.isGiven()) {
      query = query.inputs(input(catalog, 0), input(catalog, 1));
    }
    if (result.isGiven()) {
      query = query.result(catalog.type(result.get()));
    }
    if (query.list().isEmpty()) {
      throw new InstructionException(
          "no "
              + (sparse.get() ? "sparse" : "dense")
              + " matrix instruction of "
              + catalog.target().name()
              + " matches");
    }
    return fastest.get() ? List.of(query.fastest().orElseThrow()) : query.list();
  }

  private ElementType input(MatrixCatalog catalog, int index) {
    List<String> types = inputs.items();
    if (types.isEmpty() || types.size() > 2) {
      throw new UsageException("--inputs takes one type, or one for A and one for B");
    }
    return catalog.type(types.get(Math.min(index, types.size() - 1)).strip());
  }

  private static int[] sizes(String option, String text, int least, String example) {
    String[] words = text.split("[xX]", -1);
    if (words.length < least || !text.matches("[1-9]\\d{0,8}([xX][1-9]\\d{0,8}){1,2}")) {
      throw UsageException.takes(option, "sizes such as " + example, text);
    }
    int[] sizes = new int[words.length];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = Integer.parseInt(words[i]);
    }
    return sizes;
  }

  private Modifier[] parseModifiers() {
    String text = modifiers.get().strip().toLowerCase(Locale.ROOT);
    Matcher next =
        Pattern.compile(
                "([a-z_]+)(?:\\s*[:=]\\s*(?:(\\d{1,9})|\\[((?:\\s*[01]\\s*,){0,3}\\s*[01])\\s*]))?"
                    + "(?:[\\s,]+|$)")
            .matcher(text);
    List<Modifier> parsed = new ArrayList<>();
    for (int at = 0; at < text.length(); at = next.end()) {
      if (!next.region(at, text.length()).lookingAt()) {
        throw UsageException.takes(
            "--modifiers", "words such as blgp:3, op_sel:[0,0,1] or clamp", text.substring(at));
      }
      long value = next.group(2) == null ? 1 : Long.parseLong(next.group(2));
      if (next.group(3) != null) {
        // A list starts with its lowest bit.
        String bits = new StringBuilder(next.group(3).replaceAll("[^01]", "")).reverse().toString();
        value = Long.parseLong(bits, 2);
      }
      parsed.add(Modifier.of(next.group(1), value));
    }
    return parsed.toArray(new Modifier[0]);
  }
}
