package org.gfxisa.bench.report;

import java.util.Collections;
import java.util.Locale;

/** A Markdown table, echoed a row at a time as the results come. A missing figure is NaN. */
final class Table {
  private final StringBuilder text = new StringBuilder();

  Table(String... columns) {
    System.out.println();
    row(columns);
    row(Collections.nCopies(columns.length, "---").toArray(new String[0]));
  }

  void row(String... cells) {
    String line = "| " + String.join(" | ", cells) + " |";
    System.out.println(line);
    text.append(line).append('\n');
  }

  static String count(int value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String number(double value) {
    return Double.isNaN(value)
        ? "-"
        : String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value);
  }

  static String ratio(double dividend, double divisor) {
    return Double.isNaN(dividend / divisor) ? "-" : number(dividend / divisor) + "x";
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
