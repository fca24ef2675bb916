package org.gfxisa.cli;

import java.io.IOException;

/** llvm-mca's timeline: a row for each instruction and a column for each cycle. */
final class McaTimeline {
  private static final int MARGIN = 10;

  /** Rows are put together from pieces this long; each pattern's length divides it. */
  private static final int PIECE = 1000;

  private static final String IDLE = ".    ".repeat(PIECE / 5);
  private static final String RUNNING = "e".repeat(PIECE);
  private static final String EVEN_TENS = "0123456789          ".repeat(PIECE / 20);
  private static final String ODD_TENS = "          0123456789".repeat(PIECE / 20);

  private final McaAnalysis analysis;
  private final Columns out;

  McaTimeline(McaAnalysis analysis, Columns out) {
    this.analysis = analysis;
    this.out = out;
  }

  void write() throws IOException {
    long limit = analysis.views.timelineCycles();
    long last = 0;
    for (int row = 0; row < analysis.timelineRows(); row++) {
      long event = analysis.finish(row) < limit ? analysis.finish(row) : 0;
      last = Math.max(last, Math.max(event, analysis.issue(row) < limit ? analysis.issue(row) : 0));
    }
    out.end("\n\nTimeline view:");
    if (last >= 10) {
      out.tab(MARGIN);
      fill(ODD_TENS, 0, last + 1);
      out.end();
    }
    out.add("Index").tab(MARGIN);
    fill(EVEN_TENS, 0, last + 1);
    int shown = analysis.shownRows();
    out.end(shown == 0 ? "" : "\n");
    for (int row = 0; row < shown; row++) {
      row(row, last);
    }
    if (shown < analysis.timelineRows()) {
      out.end("Truncated display due to cycle limit");
    }
    waitTimes();
  }

  private void row(int row, long last) throws IOException {
    int size = analysis.size;
    long issue = analysis.issue(row);
    long finish = analysis.finish(row);
    out.add("[").add(row / size).add(",").add(row % size).add("]").tab(MARGIN);
    fill(IDLE, 0, issue);
    out.add("D");
    fill(RUNNING, issue + 1, finish);
    out.add(issue == finish ? "" : "E");
    fill(IDLE, finish + 1, last);
    out.add(finish < last ? ".   " : "   ").end(analysis.region.text(row % size));
  }

  /** Draws the cycles from {@code start} up to {@code end} in a pattern. */
  private void fill(String pattern, long start, long end) throws IOException {
    for (long at = start; at < end; ) {
      int first = (int) (at % PIECE);
      int length = (int) Math.min(PIECE - first, end - at);
      out.add(pattern.substring(first, first + length)).spill();
      at += length;
    }
  }

  /** A wave has no queue to wait in, so these are all zero, as llvm-mca's are. */
  private void waitTimes() throws IOException {
    out.end(
        """


        Average Wait times (based on the timeline view):
        [0]: Executions
        [1]: Average time spent waiting in a scheduler's queue
        [2]: Average time spent waiting in a scheduler's queue while ready
        [3]: Average time elapsed from WB until retire stage

              [0]    [1]    [2]    [3]\
        """);
    for (int i = 0; i < analysis.size; i++) {
      out.add(i).add(".");
      waitTimes(analysis.region.text(i));
    }
    if (analysis.size > 1) {
      waitTimes("<total>");
    }
  }

  private void waitTimes(String text) throws IOException {
    out.tab(7).add(analysis.views.timelineIterations()).tab(13);
    out.add("0.0").tab(20).add("0.0").tab(27).add("0.0").tab(37).end(text);
  }
}
