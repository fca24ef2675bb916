package org.gfxisa.kernel.pipeline;

import java.util.BitSet;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.facts.Counters;

/**
 * One wave that issues a micro-op a cycle, in order. It never steps through cycles: everything that
 * an instruction can wait for has a {@link Stamp}, and the instruction issues at the latest.
 */
final class Machine {
  /** A stamp that is this old holds nothing up, even with a read delay. */
  private static final int MARGIN = 1 << 6;

  private final Scoreboard board;
  private final Outstanding outstanding;
  private final int counters;

  // Cycles here are those of stamps. Adding "elapsed" makes them count from the first issue.
  private long elapsed = -MARGIN;
  private int slot = MARGIN;
  private int lastFinish;

  private long issued;

  // What earliest() found.
  private int awaited;
  private int start;

  /** The latest read of the last step that was not plain. Its cell may hold another stamp. */
  private long unusualRead;

  Machine(Operations operations) {
    board = new Scoreboard(operations.isLlvm);
    counters = operations.counters.count();
    outstanding = new Outstanding(counters);
  }

  /**
   * Makes it idle at cycle 0 again. Leaving the stamps behind is far quicker than clearing them.
   */
  void restart() {
    slot = Math.max(slot, lastFinish) + MARGIN;
    for (int cell = 0; cell < Cell.REGISTER; cell++) {
      board.cells[cell] = 0;
    }
    unusualRead = 0;
    elapsed = -slot;
    issued = 0;
    if (slot > Stamp.LATE) {
      back();
    }
  }

  private void back() {
    int cycles = slot - MARGIN;
    board.back(cycles);
    outstanding.back(cycles);
    elapsed += cycles;
    slot -= cycles;
    lastFinish -= cycles;
    unusualRead = 0;
  }

  /** The first cycle in which nothing is being issued. */
  long now() {
    return slot + elapsed;
  }

  long issued() {
    return issued;
  }

  /** The cycles from the first issue through the last finish. */
  long totalCycles() {
    return issued == 0 ? 0 : lastFinish + 1 + elapsed;
  }

  /** Why the instruction last given to {@link #earliest} has to wait, until it is issued. */
  long blame() {
    long maker = (int) unusualRead == awaited ? unusualRead : board.cells[Stamp.cell(awaited)];
    return Blame.of(awaited, Stamp.distance(maker, (int) issued), slot);
  }

  long earliest(Steps steps, int index) {
    Operation operation = steps.operations[index];
    int at = steps.starts[index];
    long[] cells = board.cells;
    int key =
        Math.max(
            Math.max((int) cells[operation.resource0], (int) cells[operation.resource1]),
            Math.max(
                (int) cells[operation.resource2],
                (int) cells[operation.writeBack] - operation.writeBackLead));
    key =
        Math.max(
            key,
            at >= 0 ? board.readPlain(steps.effects, at) : read(steps.effects, ~at, operation));
    if (operation.limits != Counters.NO_LIMITS) {
      key = Math.max(key, reach(operation.limits));
    }
    awaited = key;
    // An instruction of several micro-ops may start beside the one before; they then queue up.
    start = Math.max(Stamp.cycle(key), issued == 0 ? slot : slot - operation.overlap);
    return start + elapsed;
  }

  private int read(int[] effects, int first, Operation operation) {
    int delay = Stamp.cycles(operation.timing.readDelay());
    long latest = 0;
    for (int at = first; effects[at] != Steps.END; at++) {
      long ready = board.read(effects[at]);
      latest =
          Stamp.later(
              latest, ready + (Effects.operand(effects[at]) == operation.firstSource ? delay : 0));
    }
    unusualRead = latest;
    return (int) latest;
  }

  private int reach(long limits) {
    int key = 0;
    for (int i = 0; i < counters; i++) {
      long stamp = outstanding.reaches(i, Counters.limit(limits, i));
      board.cells[Cell.COUNTER + i] = stamp;
      key = Math.max(key, (int) stamp);
    }
    return key;
  }

  /**
   * Issues the instruction last given to {@link #earliest}, and returns the cycles until it
   * finishes.
   */
  int issue(Steps steps, int index) {
    Operation operation = steps.operations[index];
    int cycle = start;
    slot = Math.max(slot, cycle) + operation.issueCycles;
    int issuing = slot - 1 - cycle;
    long stamp = Stamp.of(cycle, (int) issued++);
    long vector = stamp + Stamp.cycles(Math.max(operation.latency, issuing));
    long scalar = stamp + Stamp.cycles(Math.max(operation.scalarLatency, issuing));
    int at = steps.starts[index];
    if (at >= 0) {
      board.writePlain(steps.effects, at + Steps.READS, vector, scalar);
    } else {
      write(steps.effects, ~at, vector, scalar);
    }
    long[] cells = board.cells;
    cells[operation.resource0] = stamp + operation.busy0;
    cells[operation.resource1] = stamp + operation.busy1;
    cells[operation.resource2] = stamp + operation.busy2;
    cells[operation.writeBack] = stamp + operation.untilWriteBack;
    if (operation.counters != 0) {
      count(operation.counters, stamp + Stamp.cycles(operation.duration));
    }
    int length = Math.max(operation.duration, issuing);
    lastFinish = Math.max(lastFinish, cycle + length);
    if (slot > Stamp.LATE) {
      back();
    }
    return length;
  }

  private void write(int[] effects, int first, long vector, long scalar) {
    int at = first;
    while (effects[at] != Steps.END) {
      at++;
    }
    for (at++; effects[at] != Steps.END; at++) {
      board.write(effects[at], Effects.isScalar(effects[at]) == 0 ? vector : scalar);
    }
  }

  private void count(int which, long done) {
    for (int left = which; left != 0; left &= left - 1) {
      int counter = Integer.numberOfTrailingZeros(left);
      outstanding.add(counter, done + Cell.COUNTER + counter);
    }
  }

  /** Fills a snapshot, for code that writes these register units and has no longer read delay. */
  void describe(BitSet units, int readDelay, Snapshot to) {
    to.start(slot - 2 - readDelay, (int) issued);
    to.add(Stamp.of(lastFinish, (int) issued));
    to.add(board.cells[Cell.WRITE_BACK]);
    for (int cell = Cell.RESOURCE; cell < Cell.REGISTER; cell++) {
      to.add(board.cells[cell]);
    }
    outstanding.describe(to);
    for (int unit = units.nextSetBit(0); unit >= 0; unit = units.nextSetBit(unit + 1)) {
      board.describe(unit, to);
    }
  }
}
