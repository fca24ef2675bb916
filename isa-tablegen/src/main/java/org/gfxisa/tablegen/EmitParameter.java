package org.gfxisa.tablegen;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One parameter of an emitter's method: all that any form takes at that place. */
final class EmitParameter {
  enum Kind {
    VGPR('v', "a VGPR"),
    AGPR('a', "an AGPR"),
    SCALAR('s', "a scalar register"),
    INLINE('i', "an inline constant"),
    LITERAL('l', "a literal"),
    OFF('o', "{@code OFF}"),
    MODIFIED(' ', "one of those with input modifiers"),
    LIST(' ', "a list of VGPRs"),
    NUMBER(' ', "an integer"),
    SYMBOLIC(' ', "named fields"),
    LABEL(' ', "a label within 32,768 words");

    /** As in a slot's {@code takes}. */
    private final char letter;

    private final String text;

    Kind(char letter, String text) {
      this.letter = letter;
      this.text = text;
    }
  }

  final String name;
  final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final Set<String> types = new LinkedHashSet<>();
  private final Set<String> uses = new LinkedHashSet<>();

  EmitParameter(String name, List<SlotLine> lines) {
    this.name = name;
    lines.forEach(this::add);
  }

  private void add(SlotLine line) {
    // The width of a lane mask decides nothing here.
    Optional<OperandType> type = OperandType.parse(line.kind(), 1);
    if (type.isEmpty()) {
      kinds.add(line.has("branch") ? Kind.LABEL : Kind.NUMBER);
      if (line.has("parts")) {
        kinds.add(Kind.SYMBOLIC);
      }
      return;
    }
    RegisterLayout layout = RegisterLayout.of(line, line.places(), type.get());
    for (Kind kind : Kind.values()) {
      if (layout.takes().indexOf(kind.letter) >= 0) {
        kinds.add(kind);
      }
    }
    if (layout.modifiers() != 0) {
      kinds.add(Kind.MODIFIED);
    }
    if (line.has("list")) {
      kinds.add(Kind.LIST);
    }
    if (!layout.takes().equals("o")) {
      types.add(line.has("width") ? "as wide as the modifiers ask" : type.get().name());
    }
    if (line.has("tied") || line.has("writes")) {
      uses.add(line.has("tied") ? "read and written" : "written");
    }
  }

  void merge(EmitParameter other) {
    kinds.addAll(other.kinds);
    types.addAll(other.types);
    uses.addAll(other.uses);
  }

  /** Parameters that differ in this are never merged. */
  String category() {
    return kinds.contains(Kind.LABEL)
        ? "label"
        : kinds.contains(Kind.NUMBER) ? "number" : "operand";
  }

  /** The Java types that take what it does. None lets a scalar register in unless one may fit. */
  List<String> javaTypes() {
    boolean vector = kinds.contains(Kind.VGPR) || kinds.contains(Kind.AGPR);
    boolean scalar = kinds.contains(Kind.SCALAR);
    boolean constant = kinds.contains(Kind.INLINE) || kinds.contains(Kind.LITERAL);
    Set<Kind> left = EnumSet.copyOf(kinds);
    List<String> names = new ArrayList<>();
    if (scalar && (left.remove(Kind.MODIFIED) || (vector && constant))) {
      names.add("Source");
    } else if (scalar) {
      names.add(vector ? "Register" : constant ? "ScalarSource" : "ScalarRegister");
    } else {
      names.addAll(vector ? List.of("VectorRegister") : List.of());
      names.addAll(constant ? List.of("Immediate") : List.of());
    }
    for (Kind kind : Sets.difference(left, EnumSet.range(Kind.VGPR, Kind.LITERAL))) {
      names.add(
          switch (kind) {
            case OFF -> "Off";
            case MODIFIED -> "Modified";
            case LIST -> "RegisterList";
            case SYMBOLIC -> "Symbolic";
            case LABEL -> "Label";
            default -> "int";
          });
    }
    return names;
  }

  String describe() {
    List<String> choices = kinds.stream().map(kind -> kind.text).collect(Collectors.toList());
    String last = choices.removeLast();
    return (types.isEmpty() ? "" : String.join(" or ", types) + ": ")
        + (choices.isEmpty() ? "" : String.join(", ", choices) + " or ")
        + last
        + (uses.isEmpty() ? "" : "; " + String.join(" or ", uses));
  }
}
