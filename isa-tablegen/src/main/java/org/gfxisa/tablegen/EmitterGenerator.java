package org.gfxisa.tablegen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gfxisa.core.TableBuffer;

/** Writes the source of a generation's typed emitter. */
final class EmitterGenerator {

  private static final String SECOND_HALF = "SecondHalf";

  private final EmitCatalog catalog;
  private final String packageName;
  private final String prefix;
  private final Map<String, Integer> ids = new LinkedHashMap<>();
  private final Map<String, String> sources = new TreeMap<>();

  /** Takes the generation's own package, such as {@code org.gfxisa.gfx9}. */
  EmitterGenerator(EmitCatalog catalog, String generationPackage) {
    this.catalog = catalog;
    packageName = generationPackage + ".emit";
    String generation = generationPackage.substring(generationPackage.lastIndexOf('.') + 1);
    prefix = Character.toUpperCase(generation.charAt(0)) + generation.substring(1);
  }

  /** Leaves files that are right already untouched, so that they are not compiled again. */
  void writeTo(Path sourceRoot) throws IOException {
    generate();
    Path directory = Files.createDirectories(sourceRoot.resolve(packageName.replace('.', '/')));
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        if (!sources.containsKey(file.getFileName().toString())) {
          Files.delete(file);
        }
      }
    }
    for (Map.Entry<String, String> source : sources.entrySet()) {
      Path file = directory.resolve(source.getKey());
      if (!Files.exists(file) || !Files.readString(file).equals(source.getValue())) {
        Files.writeString(file, source.getValue());
      }
    }
  }

  private void generate() {
    catalog.merge();
    String parent = "Emitter";
    for (EmitFamily family : EmitFamily.values()) {
      List<EmitSignature> members =
          catalog.signatures.values().stream().filter(each -> each.family == family).toList();
      if (!members.isEmpty()) {
        family(family, parent, members);
        parent = family.className;
      }
    }
    if (!catalog.secondHalves.isEmpty()) {
      secondHalves();
    }
    emitter(parent);
    put(prefix + "Operands", catalog.vocabulary.toJava(prefix + "Operands", packageName));
    sources.put(
        "package-info.java",
        "/** The typed emitter for %s: {@link %s.%sEmitter}. */\n@org.jspecify.annotations.NullMarked\npackage %s;\n"
            .formatted(String.join(", ", catalog.processors), packageName, prefix, packageName));
  }

  private void put(String className, JavaFile file) {
    sources.put(className + ".java", file.text(packageName));
  }

  private void family(EmitFamily family, String parent, List<EmitSignature> members) {
    JavaFile file =
        new JavaFile(
            List.of(family.summary + ": part of {@link " + prefix + "Emitter}."),
            "public abstract class " + family.className + " extends " + parent);
    List<String> constructor = new ArrayList<>();
    constructor.add(family.className + "(Target target, TableBuffer out) {");
    constructor.add("  super(target, out);");
    if (parent.equals("Emitter")) {
      file.member(List.of(), "final TableBuffer out;");
      constructor.add("  this.out = out;");
    }
    if (family == EmitFamily.DUAL) {
      file.member(List.of(), "private final " + SECOND_HALF + " second;");
      constructor.add("  second = new " + SECOND_HALF + "(out);");
    }
    constructor.add("}");
    file.member(List.of(), constructor.toArray(new String[0]));
    members.forEach(signature -> methods(file, signature, false));
    put(family.className, file);
  }

  private void secondHalves() {
    JavaFile file =
        new JavaFile(
            List.of(
                "The second halves of dual instructions. A first half returns this, and one call must follow:",
                "{@code e.v_dual_mov_b32(v(0), v(1)).v_dual_mov_b32(v(3), v(2))}."),
            "public final class " + SECOND_HALF);
    file.member(List.of(), "private final TableBuffer out;");
    file.member(List.of(), SECOND_HALF + "(TableBuffer out) {", "  this.out = out;", "}");
    catalog.secondHalves.values().forEach(signature -> methods(file, signature, true));
    put(SECOND_HALF, file);
  }

  private void emitter(String parent) {
    String name = prefix + "Emitter";
    JavaFile file =
        new JavaFile(
            List.of(
                "Makes machine code for " + String.join(", ", catalog.processors) + ".",
                "",
                "<p>It has a method for each mnemonic, which takes the operands in the order of assembly text",
                "and then any modifiers; {@link "
                    + prefix
                    + "Operands} names both. Each call checks the target's",
                "rules and picks the shortest legal encoding. In a subclass, the calls need no receiver."),
            "public class " + name + " extends " + parent);
    file.member(
        List.of(),
        "private static final EmitIndex INDEX = new EmitIndex(",
        "    \"" + String.join(" ", catalog.processors) + "\",",
        "    \"" + String.join(" ", ids.keySet()) + "\");");
    file.member(
        List.of(
            "An empty emitter.",
            "",
            "@param target the processor and wave size whose rules it checks",
            "@throws org.gfxisa.TargetException if the target is of another generation"),
        "public " + name + "(Target target) {",
        "  super(target, INDEX.buffer(target));",
        "}");
    put(name, file);
  }

  private void methods(JavaFile file, EmitSignature signature, boolean isSecondHalf) {
    for (List<String> types : signature.overloads()) {
      for (String ending : signature.endings()) {
        file.member(
            signature.javadoc(catalog.processors, ending),
            method(signature, types, ending, isSecondHalf));
      }
    }
  }

  private String[] method(
      EmitSignature signature, List<String> types, String ending, boolean isSecondHalf) {
    List<String> declared = new ArrayList<>();
    List<String> operands = new ArrayList<>();
    List<String> after = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      String name = signature.parameters.get(i).name;
      declared.add(types.get(i) + " " + name);
      switch (types.get(i)) {
        case "int" -> operands.add("Operands.i(" + name + ")");
        case "Label" -> {
          operands.add("Operands.i(0)");
          after.add("  aimLastAt(" + name + ");");
        }
        default -> operands.add(name);
      }
    }
    String with = "";
    if (!ending.isEmpty()) {
      declared.add(ending);
      with = ".with(" + ending.substring(ending.indexOf(' ') + 1) + ")";
    }
    boolean isFirstHalf = signature.family == EmitFamily.DUAL && !isSecondHalf;
    int id = ids.computeIfAbsent(signature.mnemonic, key -> ids.size());

    List<String> lines = new ArrayList<>();
    lines.add(
        "public final "
            + (isFirstHalf ? SECOND_HALF : "void")
            + " "
            + signature.mnemonic
            + "("
            + String.join(", ", declared)
            + ") {");
    if (signature.family != EmitFamily.DUAL && operands.size() <= TableBuffer.MOST_OPERANDS) {
      int call = id << TableBuffer.COUNT_BITS | operands.size();
      operands.addAll(Collections.nCopies(TableBuffer.MOST_OPERANDS - operands.size(), "null"));
      lines.add("  out" + with + ".emit(" + call + ", " + String.join(", ", operands) + ");");
    } else {
      String added =
          operands.stream().map(each -> ".and(" + each + ")").collect(Collectors.joining());
      lines.add("  out." + (isSecondHalf ? "resume()" : "start()") + added + with + ";");
      lines.add(
          "  out.emit"
              + (isFirstHalf ? "FirstHalf(" : isSecondHalf ? "SecondHalf(" : "Draft(")
              + id
              + ");");
    }
    lines.addAll(isFirstHalf ? List.of("  return second;") : after);
    lines.add("}");
    return lines.toArray(new String[0]);
  }
}
