package org.gfxisa.tablegen;

import java.util.ArrayList;
import java.util.List;

/** An opcode's line: {@code mnemonic code | signature | variants | timing | tags}. */
record Row(
    Line line,
    String family,
    String mnemonic,
    String code,
    List<String> signature,
    List<String> variants,
    String timing,
    List<String> tags) {
  static Row of(Line line, String family) {
    List<List<String>> columns = new ArrayList<>();
    columns.add(new ArrayList<>());
    for (String word : line.words()) {
      if (word.equals("|")) {
        columns.add(new ArrayList<>());
      } else {
        columns.getLast().add(word);
      }
    }
    if (columns.size() < 4
        || columns.size() > 5
        || columns.get(0).size() != 2
        || columns.get(3).size() != 1) {
      throw line.error("a row is: mnemonic code | signature | variants | timing | tags");
    }
    List<String> tags = columns.size() == 5 ? columns.get(4) : List.of();
    return new Row(
        line,
        family,
        line.word(0),
        line.word(1),
        columns.get(1),
        columns.get(2),
        columns.get(3).get(0),
        tags);
  }
}
