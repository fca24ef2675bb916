package org.gfxisa.core;

import java.util.Arrays;

/** Finds the mnemonic that a mistyped one may stand for. */
final class Misspellings {
  private Misspellings() {}

  /** Empty if none is near. */
  static String nearest(Table table, String name) {
    String nearest = "";
    int least = Math.min(4, name.length() / 2);
    for (int i = 0; i < table.opcodeCount(); i++) {
      String candidate = table.mnemonic(i);
      int distance =
          Math.abs(candidate.length() - name.length()) < least ? distance(name, candidate) : least;
      if (distance < least) {
        least = distance;
        nearest = candidate;
      }
    }
    return nearest;
  }

  /** The fewest insertions, deletions and replacements that turn one into the other. */
  private static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
