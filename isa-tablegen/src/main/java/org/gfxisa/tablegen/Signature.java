package org.gfxisa.tablegen;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gfxisa.ValueType;

/** Turns a row's {@code results = sources} into the names and variables that blocks use. */
final class Signature {
  private Signature() {}

  static void bind(List<String> words, Scope scope) {
    int equals = Math.max(words.indexOf("="), words.indexOf("+="));
    if (words.contains("+=")) {
      scope.names.add("tied");
    }
    for (int i = 0; i < words.size(); i++) {
      if (i != equals) {
        bind(i < equals ? "d" + i : "s" + (i - equals - 1), words.get(i), scope);
      }
    }
  }

  private static void bind(String role, String word, Scope scope) {
    scope.set(role, word);
    Optional<OperandType> parsed = OperandType.parse(word, maskWidth(scope));
    scope.names.add(role + "." + parsed.map(OperandType::name).orElse(word));
    parsed.ifPresent(type -> {
      scope.set(role + ".width", Integer.toString(type.width()));
      scope.names.add(role + ".typed");
      scope.names.add(role + ".only-" + type.only());
      Map.of(
              "float",
              type.isFloat(),
              "half",
              type.is16(),
              "wide",
              type.width() > 1 && type.type() != ValueType.LANE_MASK,
              "signs",
              type.takesSigns() && role.startsWith("s"))
          .forEach((property, holds) -> {
            if (holds) {
              Collections.addAll(scope.names, property, role + "." + property);
            }
          });
    });
  }

  static int maskWidth(Scope scope) {
    return scope.names.contains("wave32") ? 1 : 2;
  }
}
