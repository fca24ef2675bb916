package org.gfxisa.bench.report;

/** How long the report measures. */
enum Effort {
  FULL(4000, 1500, 11, 3),
  QUICK(300, 200, 1, 1);

  final int warmUpMillis;
  final int measureMillis;

  /** How often a short process is run for a median. */
  final int shortRuns;

  /** Likewise for a process that takes seconds. */
  final int longRuns;

  Effort(int warmUpMillis, int measureMillis, int shortRuns, int longRuns) {
    this.warmUpMillis = warmUpMillis;
    this.measureMillis = measureMillis;
    this.shortRuns = shortRuns;
    this.longRuns = longRuns;
  }
}
