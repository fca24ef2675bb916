package org.gfxisa.timing;

import java.util.List;
import java.util.Map;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.spi.TimingRules;

/** The timings that the instructions of one form can have, and the choice between them. */
final class FormTiming {
  final Form form;

  /** Indexed by a no-op's count, or by whether a modifier passes a test. */
  private final Timing[] choices;

  private final String[] modifiers;
  private final int[] least;
  private final int[] most;

  FormTiming(
      Form form, TimingRules rules, Map<String, List<String>> classes, List<String> resources) {
    this.form = form;
    // The second of each is for instructions that pass the tests.
    String[] names = {form.timingClass(), form.timingClass()};
    String[] flags = {"", ""};
    List<String> tests = List.of();
    int countBits = 0;
    int duration = 0;
    boolean isOrdered = false;
    for (List<String> row : rules.rows(form)) {
      int when = row.indexOf("when");
      tests = when < 0 ? tests : row.subList(when + 1, row.size());
      switch (row.get(0)) {
        case "costs" -> set(names, row.get(1), when >= 0);
        case "flags" -> set(flags, row.get(1), when >= 0);
        case "repeats" -> countBits = Integer.parseInt(row.get(1));
        case "lasts" -> duration = Integer.parseInt(row.get(1));
        case "ordered" -> isOrdered = true;
        default -> {}
      }
    }

    choices = new Timing[tests.isEmpty() ? 1 << countBits : 2];
    for (int i = 0; i < choices.length; i++) {
      int passes = tests.isEmpty() ? 0 : i;
      Cost cost = new Cost(resources);
      add(cost, names[passes], classes);
      cost.duration = duration;
      cost.isOrdered |= isOrdered;
      while (cost.repeats < i - passes) {
        cost.repeat();
      }
      choices[i] = new Timing(cost, flags[passes]);
    }

    // A test is NAME=LEAST..MOST.
    modifiers = new String[tests.size()];
    least = new int[tests.size()];
    most = new int[tests.size()];
    for (int i = 0; i < modifiers.length; i++) {
      String test = tests.get(i);
      modifiers[i] = test.substring(0, test.indexOf('='));
      least[i] = Integer.parseInt(test.substring(test.indexOf('=') + 1, test.indexOf("..")));
      most[i] = Integer.parseInt(test.substring(test.indexOf("..") + 2));
    }
  }

  private static void set(String[] values, String value, boolean isConditional) {
    values[0] = isConditional ? values[0] : value;
    values[1] = value;
  }

  private void add(Cost sum, String name, Map<String, List<String>> classes) {
    int plus = name.indexOf('+');
    List<String> words = classes.get(name);
    if (words != null && words.get(0).equals("=")) {
      add(sum, words.get(1), classes);
    } else if (words != null) {
      sum.add(new Cost(sum.resources, words));
    } else if (plus > 0) {
      add(sum, name.substring(0, plus), classes);
      add(sum, name.substring(plus + 1), classes);
    } else {
      throw new IllegalStateException("timing.facts has no class '" + name + "' for " + form);
    }
  }

  /** The timing when the modifiers and any count are zero. */
  Timing usual() {
    for (int value : least) {
      if (value == 0) {
        return choices[1];
      }
    }
    return choices[0];
  }

  boolean isUniform() {
    return choices.length == 1;
  }

  Timing of(Instruction instruction) {
    if (isUniform()) {
      return choices[0];
    }
    if (modifiers.length == 0) {
      // A count is the lowest field of its instruction.
      return choices[instruction.word(0) & (choices.length - 1)];
    }
    for (int i = 0; i < modifiers.length; i++) {
      long value = instruction.modifier(modifiers[i]).orElse(0);
      if (value >= least[i] && value <= most[i]) {
        return choices[1];
      }
    }
    return choices[0];
  }
}
