package org.gfxisa.core.codec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.gfxisa.Modifier;
import org.gfxisa.Range;
import org.gfxisa.core.bits.Spec;
import org.gfxisa.core.text.Text;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What the values of a modifier's field mean. Most fields have one modifier. A table gives one with
 * more as {@code choices}, each {@code name/notation/min/max/fieldValueOfMin}.
 */
public final class ModifierCodec {
  private static final int NARROW = 4;

  private final Choice[] choices;
  private final List<Choice> spellings = new ArrayList<>();
  private final int bits;
  private final boolean isNumber;

  /**
   * For a narrow field, each value's text once it has been printed. Racing threads store equal
   * ones.
   */
  private final @Nullable Text[] texts;

  public ModifierCodec(Spec spec) {
    bits = spec.integer("bits", 0);
    texts = new Text[bits <= NARROW ? 1 << bits : 0];
    String[] entries = spec.list("choices");
    String notation = spec.text("notation");
    isNumber = notation.equals("dec") || notation.equals("hex");
    choices = new Choice[Math.max(entries.length, 1)];
    if (entries.length == 0) {
      choices[0] =
          new Choice(spec.text("name"), spec.text("name"), notation, NumberRange.of(spec), spec);
    }
    for (int i = 0; i < entries.length; i++) {
      String[] words = Spec.split(entries[i], "/");
      NumberRange range =
          new NumberRange(
              Spec.number(words[2]), Spec.number(words[3]), (int) Spec.number(words[4]), bits);
      choices[i] = new Choice(words[0], words[0], words[1], range, spec);
    }
    Collections.addAll(spellings, choices);
    for (String alias : spec.list("aliases")) {
      String[] words = Spec.split(alias, "/");
      spellings.add(
          new Choice(
              words[0],
              choices[0].name,
              words.length > 1 ? words[1] : notation,
              choices[0].range,
              spec));
    }
  }

  /** Its modifiers, then their aliases. */
  public List<Choice> spellings() {
    return spellings;
  }

  public boolean hasName(String name) {
    for (Choice choice : choices) {
      if (choice.name.equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the number is in the range of the modifier, which may still have gaps. */
  public boolean inRange(String name, long number) {
    return spellings.stream()
        .anyMatch(choice -> choice.name.equals(name) && choice.range.contains(number));
  }

  /** The field's value for a modifier; -1 if it has none. */
  public int encode(String name, long number) {
    for (Choice choice : choices) {
      if (choice.name.equals(name) && choice.accepts(number)) {
        return choice.range.toField(number);
      }
    }
    return -1;
  }

  private @Nullable Choice choice(int value) {
    for (Choice choice : choices) {
      if (choice.accepts(choice.range.fromField(value))) {
        return choice;
      }
    }
    return null;
  }

  public boolean isLegal(int value) {
    return choice(value) != null;
  }

  /** Whether every value of the field is legal. */
  public boolean isTotal() {
    if (bits > 9) {
      return choices[0].range.max - choices[0].range.min == (1L << bits) - 1;
    }
    for (int value = 0; value < 1 << bits; value++) {
      if (!isLegal(value)) {
        return false;
      }
    }
    return true;
  }

  /** The modifier for a legal value. */
  public Modifier decode(int value) {
    Choice choice = Objects.requireNonNull(choice(value));
    return new Modifier(choice.name, choice.range.fromField(value));
  }

  /** Prints a legal value's modifier, with a space before it. */
  public void print(int value, TextBuffer out) {
    Text known = value < texts.length ? texts[value] : null;
    if (known != null) {
      out.add(known);
      return;
    }
    int start = out.end();
    Choice choice = choices.length == 1 ? choices[0] : Objects.requireNonNull(choice(value));
    out.add(choice.prefix);
    if (choice.notation != null) {
      choice.notation.print(choice.range.fromField(value), out);
    }
    if (value < texts.length) {
      texts[value] = new Text(out.since(start));
    }
  }

  public Optional<Range> range() {
    return isNumber ? Optional.of(choices[0].range.toRange()) : Optional.empty();
  }

  public List<Modifier> examples() {
    List<Modifier> examples = new ArrayList<>();
    for (Choice choice : choices) {
      for (long number : choice.range.examples()) {
        if (choice.accepts(number)) {
          examples.add(new Modifier(choice.name, number));
        }
      }
    }
    return examples;
  }

  /** The values that the modifier of this name takes. */
  public String describe(String name) {
    StringJoiner text = new StringJoiner(" or ");
    for (Choice choice : choices) {
      if (choice.name.equals(name)) {
        NumberRange range = choice.range;
        text.add(range.min == range.max ? Long.toString(range.min) : "from " + range.toRange());
      }
    }
    return text.toString();
  }
}
