package org.gfxisa.tablegen;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.gfxisa.core.bits.Spec;
import org.gfxisa.emit.Operands;

/** The static names of a generation's modifiers, symbolic operands and keywords. */
final class EmitVocabulary {
  /** For each notation that is a list: the bits of an element, and the least and most elements. */
  private static final Map<String, String> LISTS =
      Map.of("bits", "1, 1, 4", "quad", "2, 4, 4", "octet", "3, 8, 8");

  /** The operands whose text is one call with all the fields, and the name of that call. */
  private static final Map<String, String> CALLS = Map.of("hwreg", "hwreg", "message", "sendmsg");

  private final Set<SlotLine> seen = new HashSet<>();
  private final Set<String> suffixes = new TreeSet<>();
  private final Map<String, Set<String>> notations = new TreeMap<>();
  private final Set<String> fields = new TreeSet<>();
  private final Map<String, List<String>> calls = new TreeMap<>();
  private final Map<String, Set<Long>> keywords = new TreeMap<>();

  /** The names of the modifiers that can set a slot. */
  static List<String> modifierNames(SlotLine line) {
    return line.has("choices") ? column(line.option("choices"), 0) : List.of(line.name());
  }

  static String suffixConstant(String suffix) {
    return constant(suffix.substring(1));
  }

  private static List<String> column(String entries, int index) {
    return Arrays.stream(Spec.split(entries, ","))
        .map(entry -> Spec.split(entry, "/")[index])
        .toList();
  }

  private static String constant(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  void add(Expansion form) {
    suffixes.addAll(List.of(Spec.split(form.settings.getOrDefault("spellings", "_e32"), ",")));
    for (SlotLine line : form.modifiers.values()) {
      if (seen.add(line)) {
        List<String> names = modifierNames(line);
        List<String> kinds =
            line.has("choices") ? column(line.option("choices"), 1) : List.of(line.kind());
        for (int i = 0; i < names.size(); i++) {
          notations.computeIfAbsent(names.get(i), name -> new TreeSet<>()).add(kinds.get(i));
        }
        addKeywords(line);
      }
    }
    form.operands
        .values()
        .forEach(lines -> lines.stream().filter(seen::add).forEach(this::addOperand));
  }

  private void addOperand(SlotLine line) {
    addKeywords(line);
    List<String> parts = column(line.option("parts"), 0);
    if (CALLS.containsKey(line.kind())) {
      calls.put(CALLS.get(line.kind()), parts);
    } else {
      fields.addAll(parts);
    }
  }

  /** Finds the options that are lists of {@code number=NAME}. */
  private void addKeywords(SlotLine line) {
    line.options()
        .forEach((option, list) -> {
          // Only together do a data and a number format make a value.
          boolean isPart = option.equals("data") || option.equals("number");
          for (String entry : isPart ? new String[0] : Spec.split(list, ",")) {
            if (entry.matches("(\\d+|0x\\p{XDigit}+)=[A-Za-z]\\w*")) {
              String[] sides = Spec.split(entry, "=");
              boolean isWord = CharMatcher.inRange('a', 'z').matches(sides[1].charAt(0));
              String name = isWord ? line.name() + "_" + sides[1] : sides[1];
              keywords
                  .computeIfAbsent(constant(name), key -> new TreeSet<>())
                  .add(Spec.number(sides[0]));
            }
          }
        });
  }

  JavaFile toJava(String className, String packageName) {
    JavaFile file =
        new JavaFile(
            List.of(
                "Registers, constants and modifiers under their names in assembly text, for",
                "{@code import static " + packageName + "." + className + ".*}.",
                "Whether an instruction takes one, and on which processors, is checked when it is emitted."),
            "public final class " + className + " extends Operands");
    file.member(List.of(), "private " + className + "() {}");
    Set<String> taken =
        Arrays.stream(Operands.class.getFields())
            .map(field -> field.getName())
            .collect(Collectors.toSet());
    for (String suffix : suffixes) {
      file.member(
          List.of(
              "Asks for the encoding that the suffix {@code "
                  + suffix
                  + "} does, and not the shortest."),
          "public static final Modifier "
              + suffixConstant(suffix)
              + " = Modifier.of(\""
              + suffix
              + "\");");
    }
    notations.forEach((name, kinds) -> modifier(file, name, kinds, taken));
    for (String field : fields) {
      String values = "FIELD_" + constant(field);
      file.member(
          List.of(),
          "private static final FieldValues " + values + " = new FieldValues(\"" + field + "\");");
      file.member(
          List.of(
              "The operand {@code "
                  + field
                  + "(value)}. {@link Symbolic#and} joins it with others."),
          "public static Symbolic " + field + "(int value) {",
          "  return " + values + ".of(value);",
          "}");
    }
    calls.forEach((name, parts) -> call(file, name, parts));
    keywords.forEach((name, values) -> {
      // A name that means different numbers on different processors cannot be a constant.
      if (values.size() == 1 && taken.add(name)) {
        file.member(
            List.of("The number that {@code " + name + "} stands for."),
            "public static final int " + name + " = " + values.iterator().next() + ";");
      }
    });
    return file;
  }

  private static void modifier(
      JavaFile file, String name, Set<String> notations, Set<String> taken) {
    List<String> kinds = new ArrayList<>(notations);
    if (kinds.remove("flag")) {
      file.member(
          List.of("The modifier {@code " + name + "}."),
          "public static final Modifier "
              + constant(name)
              + (taken.add(constant(name)) ? "" : "_BIT")
              + " = Modifier.of(\""
              + name
              + "\");");
    }
    if (kinds.isEmpty()) {
      return;
    }
    String values = "MODIFIER_" + constant(name);
    String method = "public static Modifier " + name;
    file.member(
        List.of(),
        "private static final ModifierValues "
            + values
            + " = new ModifierValues(\""
            + name
            + "\");");
    String list = LISTS.get(kinds.get(0));
    file.member(
        List.of("The modifier {@code " + name + (list == null ? ":value}." : ":[elements]}.")),
        method + (list == null ? "(int value) {" : "(int... elements) {"),
        "  return " + values + (list == null ? ".of(value);" : ".of(elements, " + list + ");"),
        "}");
  }

  /** One method that takes the first field, and one that takes them all. */
  private static void call(JavaFile file, String name, List<String> parts) {
    for (int count : new TreeSet<>(List.of(1, parts.size()))) {
      List<String> given = parts.subList(0, count);
      file.member(
          List.of("The operand {@code " + name + "(" + String.join(", ", given) + ")}."),
          "public static Symbolic " + name + "(int " + String.join(", int ", given) + ") {",
          given.stream()
              .map(part -> "(\"" + part + "\", " + part + ")")
              .collect(Collectors.joining(".with", "  return Symbolic.of", ";")),
          "}");
    }
  }
}
