package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.RegisterFile;
import org.gfxisa.Slot;
import org.gfxisa.Trait;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.facts.Classes;
import org.jspecify.annotations.Nullable;

/** One instruction of a rule, written {@code CLASS[:ACCESS[:WORD,...]]}; see docs/wait-rules.md. */
final class Pattern {
  private static final Map<String, Integer> FILES = files();
  private static final String WINDOW = "window=";

  final int instructions;

  /** The ways of using a register that count; 0 if the pattern speaks of no register. */
  final int access;

  /** Whether any register will do, and not only the one that the rule is following. */
  final boolean isUnlinked;

  /** Whether the rule follows this register too, beside the first. */
  final boolean isSecondRegister;

  final boolean needsMark;

  /** The distance that the rule counts anew from here; 0 if it counts on. */
  final int window;

  /** A bit for each file in which its register may be. */
  final int files;

  private final boolean isExplicit;
  private final List<String> slotNames = new ArrayList<>();

  Pattern(String text, Classes classes) {
    String[] parts = text.split(":", -1);
    instructions = classes.parse(parts[0]);
    access = parts.length > 1 ? access(parts[1]) : 0;
    List<String> words =
        new ArrayList<>(parts.length > 2 ? List.of(parts[2].split(",", -1)) : List.of());
    isSecondRegister = words.remove("also");
    isUnlinked = words.remove("any") || isSecondRegister;
    needsMark = words.remove("marked");
    isExplicit = words.remove("explicit");
    int named = 0;
    int distance = 0;
    for (String word : words) {
      Integer file = FILES.get(word);
      if (file != null) {
        named |= file;
      } else if (word.startsWith(WINDOW)) {
        distance = Integer.parseInt(word.substring(WINDOW.length()));
      } else {
        slotNames.add(word);
      }
    }
    files = named == 0 ? -1 : named;
    window = distance;
  }

  private static int access(String word) {
    return switch (word) {
      case "reads" -> Effects.READS;
      case "writes" -> Effects.WRITES;
      case "uses" -> Effects.READS | Effects.WRITES;
      case "needs" -> Effects.READS | Effects.PARTIAL;
      default -> throw new IllegalArgumentException("there is no access '" + word + "'");
    };
  }

  private static Map<String, Integer> files() {
    Map<String, Integer> files = new HashMap<>();
    int vector = 0;
    int scalar = 0;
    for (RegisterFile file : RegisterFile.values()) {
      files.put(file.spelling(), Effects.bit(file));
      vector |= file.isVector() ? Effects.bit(file) : 0;
      scalar |= file.isVector() || file.isReadOnly() ? 0 : Effects.bit(file);
    }
    files.put("vector", vector);
    files.put("scalar", scalar);
    files.put("hwreg", 1 << Effects.HARDWARE_FILE);
    return files;
  }

  /** This pattern for the instructions of one outline; null if none of them can fit. */
  @Nullable Match bind(Outline outline) {
    if (!outline.subject.is(instructions)) {
      return null;
    }
    if (access == 0) {
      return new Match(this, 0, 0);
    }
    int operands = 0;
    for (int i = 0; i < outline.slots.size(); i++) {
      Slot slot = outline.slots.get(i);
      if ((slotNames.isEmpty()
              || slotNames.contains(slot.name())
              || slotNames.contains(part(outline, slot)))
          && (outline.slotFiles[i] & files) != 0
          && (outline.slotAccess[i] & access) != 0) {
        operands |= 1 << i;
      }
    }
    boolean takesImplicit = !isExplicit && (slotNames.isEmpty() || slotNames.contains("implicit"));
    for (int effect : outline.subject.effects) {
      if (takesImplicit
          && Effects.operand(effect) == Effects.IMPLICIT
          && (effect & access) != 0
          && (files >>> Effects.file(effect) & 1) != 0) {
        operands |= 1 << Effects.IMPLICIT;
      }
    }
    return operands == 0 ? null : new Match(this, files, operands);
  }

  /** A matrix instruction's C, which a sparse one keeps in its destination, or any other source. */
  private static String part(Outline outline, Slot slot) {
    String addend = outline.subject.instruction.is(Trait.SPARSE) ? "vdst" : "src2";
    return slot.name().equals(addend) ? "addend" : "factor";
  }

  /** A pattern whose class is known to fit, so that only registers are left to test. */
  static final class Match {
    /** What {@link #find} gives if the instruction does not fit. */
    static final int NONE = -1;

    final Pattern pattern;
    private final int access;
    private final int files;
    private final int operands;

    private Match(Pattern pattern, int files, int operands) {
      this.pattern = pattern;
      this.access = pattern.access;
      this.files = files;
      this.operands = operands;
    }

    boolean takes(int effect) {
      return (effect & access) != 0
          && (files >>> Effects.file(effect) & operands >>> Effects.operand(effect) & 1) != 0;
    }

    /** The first effect of a step that fits and goes with the range; 0 if none is asked for. */
    int find(Steps steps, int step, int range) {
      if (access == 0) {
        return 0;
      }
      int[] effects = steps.effects;
      for (int i = steps.firstEffect[step], end = steps.firstEffect[step + 1]; i < end; i++) {
        if (takes(effects[i])
            && (pattern.isUnlinked || range == 0 || Effects.overlap(range, effects[i]))) {
          return effects[i];
        }
      }
      return NONE;
    }
  }
}
