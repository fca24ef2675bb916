package org.gfxisa.tablegen;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The forms of one mnemonic that take the same sorts of operand, on all of a generation's targets.
 */
final class EmitSignature {
  final String mnemonic;
  final EmitFamily family;
  final List<EmitParameter> parameters;

  private final Set<String> processors = new LinkedHashSet<>();
  private final Set<String> encodings = new LinkedHashSet<>();
  private final Set<String> modifiers = new LinkedHashSet<>();
  private final Set<String> aliases = new LinkedHashSet<>();
  private final Set<String> reads = new TreeSet<>();
  private final Set<String> writes = new TreeSet<>();
  private final Set<String> variants = new TreeSet<>();
  private boolean needsModifier = true;

  EmitSignature(String mnemonic, EmitFamily family, List<EmitParameter> parameters) {
    this.mnemonic = mnemonic;
    this.family = family;
    this.parameters = parameters;
  }

  /** Adds a form with these operands, which the processors have. */
  void add(Expansion form, List<EmitParameter> operands, List<String> on) {
    for (int i = 0; i < operands.size(); i++) {
      parameters.get(i).merge(operands.get(i));
    }
    processors.addAll(on);
    encodings.add(form.settings.get("encoding"));
    variants.add(form.settings.getOrDefault("spellings", "_e32"));
    needsModifier &= form.modifiers.values().stream().anyMatch(line -> line.has("required"));
    form.modifiers.values().forEach(line -> modifiers.addAll(EmitVocabulary.modifierNames(line)));
    if (form.rows.size() == 1) {
      aliases.addAll(form.aliases);
      form.implicit.forEach((register, letters) -> {
        String name = register.replaceAll("(32|64)$", "").toUpperCase(Locale.ROOT);
        reads.addAll(letters.contains("r") ? List.of(name) : List.of());
        writes.addAll(letters.contains("w") ? List.of(name) : List.of());
      });
    }
  }

  /** The Java types of the operands, for each overload. */
  List<List<String>> overloads() {
    return Lists.cartesianProduct(parameters.stream().map(EmitParameter::javaTypes).toList());
  }

  /** What may follow the operands. An array is not always free, so an offset alone needs none. */
  List<String> endings() {
    List<String> endings = new ArrayList<>(needsModifier ? List.of() : List.of(""));
    if (modifiers.contains("offset")) {
      endings.add("Modifier modifier");
    }
    if (!modifiers.isEmpty() || variants.size() > 1) {
      endings.add("Modifier... modifiers");
    }
    return endings;
  }

  /** The lines of a method's comment. */
  List<String> javadoc(List<String> allProcessors, String ending) {
    String operands = parameters.stream().map(each -> each.name).collect(Collectors.joining(", "));
    List<String> lines = new ArrayList<>();
    lines.add(
        "{@code "
            + (mnemonic + " " + operands).strip()
            + "}, encoded as "
            + String.join(" or ", encodings)
            + ".");
    if (!processors.containsAll(allProcessors)) {
      sentence(lines, "Only on", allProcessors.stream().filter(processors::contains).toList());
    }
    sentence(lines, "Also reads", List.copyOf(reads));
    sentence(lines, "Also writes", List.copyOf(writes));
    sentence(lines, "Assembly text may call it", List.copyOf(aliases));
    lines.add("");
    parameters.forEach(each -> lines.add("@param " + each.name + " " + each.describe()));
    if (!ending.isEmpty()) {
      List<String> known = new ArrayList<>(modifiers);
      if (variants.size() > 1) {
        variants.forEach(suffix -> known.add(EmitVocabulary.suffixConstant(suffix)));
      }
      lines.add(
          "@param "
              + ending.substring(ending.indexOf(' ') + 1)
              + " among "
              + String.join(", ", known));
    }
    return lines;
  }

  private static void sentence(List<String> lines, String start, List<String> words) {
    if (!words.isEmpty()) {
      lines.add(start + " " + String.join(", ", words) + ".");
    }
  }
}
