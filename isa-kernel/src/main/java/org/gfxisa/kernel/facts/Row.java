package org.gfxisa.kernel.facts;

import java.util.ArrayList;
import java.util.List;

/** A row of a table after its keyword: plain words, options as {@code -name value}, and flags. */
public final class Row {
  private final List<String> words;

  Row(List<String> words) {
    this.words = new ArrayList<>(words);
  }

  /** Takes every value of an option out of the row. */
  public List<String> options(String name) {
    List<String> values = new ArrayList<>();
    for (int at = words.indexOf(name); at >= 0; at = words.indexOf(name)) {
      values.add(words.remove(at + 1));
      words.remove(at);
    }
    return values;
  }

  public String option(String name, String otherwise) {
    List<String> values = options(name);
    return values.isEmpty() ? otherwise : values.get(0);
  }

  public boolean flag(String name) {
    return words.remove(name);
  }

  /** Takes the first word that is left. */
  public String take() {
    return words.remove(0);
  }

  /** The words that are left, once the options are out. */
  public List<String> rest() {
    for (String word : words) {
      if (word.startsWith("-")) {
        throw new IllegalArgumentException("there is no option '" + word + "'");
      }
    }
    return words;
  }
}
