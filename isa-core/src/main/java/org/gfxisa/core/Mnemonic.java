package org.gfxisa.core;

import java.util.LinkedHashMap;
import java.util.Map;
import org.gfxisa.core.codec.Choice;
import org.gfxisa.core.codec.NumberCodec;
import org.gfxisa.core.text.Notation;
import org.jspecify.annotations.Nullable;

/** A mnemonic as it may be spelled, with the forms that it allows and the words they know. */
final class Mnemonic {
  private static final Choice[] NO_CHOICES = {};
  private static final @Nullable Notation[] NO_NOTATIONS = {};

  final String spelling;

  /** None for the first half of a dual instruction, which names no opcode alone. */
  final TableForm[] forms;

  /** The modifiers of the opcode's forms, one for each spelling. */
  final Choice[] modifiers;

  final boolean hasNotations;

  /** By position, the notation of an operand that has a syntax of its own. */
  private final @Nullable Notation[] notations;

  // A race only makes a second one, which gives the same answers.
  private @Nullable Recipe recipe;

  Mnemonic(String spelling, TableForm[] forms) {
    this.spelling = spelling;
    this.forms = forms;
    Map<String, Choice> known = new LinkedHashMap<>();
    for (TableForm form : forms.length == 0 ? forms : forms[0].opcode.formArray()) {
      for (Setting setting : form.shape.settings) {
        for (Choice choice : setting.codec.spellings()) {
          known.putIfAbsent(choice.spelling, choice);
        }
      }
    }
    modifiers = known.values().toArray(NO_CHOICES);
    OperandSlot[] slots = forms.length == 0 ? new OperandSlot[0] : forms[0].shape.operands;
    @Nullable Notation[] found = new Notation[slots.length];
    boolean any = false;
    for (int i = 0; i < slots.length; i++) {
      if (slots[i].codec instanceof NumberCodec number && !number.notation().isNumber()) {
        found[i] = number.notation();
        any = true;
      }
    }
    hasNotations = any;
    notations = any ? found : NO_NOTATIONS;
  }

  /** That of its first form, which it must have. */
  Recipe recipe() {
    Recipe known = recipe;
    if (known == null) {
      known = new Recipe(forms, 0);
      recipe = known;
    }
    return known;
  }

  /** The modifier that a part of the text spells; null if it has none such. */
  @Nullable Choice choice(String text, int from, int end) {
    for (Choice choice : modifiers) {
      if (choice.spelling.length() == end - from && text.startsWith(choice.spelling, from)) {
        return choice;
      }
    }
    return null;
  }

  /** Whether all that it takes is one operand with a notation, as a wait does. */
  boolean isWait() {
    return notations.length == 1;
  }

  @Nullable Notation notation(int position) {
    return position < notations.length ? notations[position] : null;
  }
}
