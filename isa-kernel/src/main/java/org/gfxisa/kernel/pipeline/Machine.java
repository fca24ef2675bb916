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

  /** The resources whose cells may be later than the slot. A use of one cycle sets no cell. */
  private int held;

  /** The resources that are in use in the cycle before the slot. */
  private int taken;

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
    elapsed = -slot;
    issued = 0;
    held = 0;
    taken = 0;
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
  long blame(long step) {
    boolean isUnusual = !Step.isPlain(step) && (int) unusualRead == awaited;
    long maker = isUnusual ? unusualRead : board.cells[Stamp.cell(awaited)];
    return Blame.of(awaited, Stamp.distance(maker, (int) issued), slot);
  }

  long earliest(Operation operation, long step, int[] effects) {
    int key = Step.isPlain(step) ? board.readPlain(step) : read(effects, (int) ~step, operation);
    int first = slot;
    if (operation.awaitsMore
        || (operation.resources & held) != 0
        || Stamp.cycle(board.latestStanding()) > first) {
      key = Math.max(key, awaitMore(operation));
      // An instruction of several micro-ops may start beside the one before; they then queue up.
      first -= operation.overlaps && issued > 0 && (operation.resources & taken) == 0 ? 1 : 0;
    }
    awaited = key;
    start = Math.max(Stamp.cycle(key), first);
    return start + elapsed;
  }

  /** The greatest key of all that an instruction waits for, apart from its step's registers. */
  private int awaitMore(Operation operation) {
    int key = operation.limits == Counters.NO_LIMITS ? 0 : reach(operation.limits);
    if (operation.timing.writesBackInOrder()) {
      int lead = Stamp.cycles(operation.timing.scalarLatency());
      key = Math.max(key, (int) board.cells[Cell.WRITE_BACK] - lead);
    }
    for (int left = operation.resources & held; left != 0; left &= left - 1) {
      int free = (int) board.cells[Cell.RESOURCE + Integer.numberOfTrailingZeros(left)];
      held -= Stamp.cycle(free) < slot ? Integer.lowestOneBit(left) : 0;
      key = Math.max(key, free);
    }
    if (Stamp.cycle(board.latestStanding()) >= slot) {
      for (int effect : operation.standing) {
        key = Math.max(key, (int) board.read(effect));
      }
    }
    return key;
  }

  private int read(int[] effects, int first, Operation operation) {
    int delay = Stamp.cycles(operation.timing.readDelay());
    long latest = 0;
    for (int at = first; effects[at] != Step.END; at++) {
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
  int issue(Operation operation, long step, int[] effects) {
    int cycle = start;
    long stamp = Stamp.of(cycle, (int) issued++);
    int length = operation.duration;
    if (operation.isSingle && Step.isPlain(step)) {
      slot = cycle + 1;
      board.writePlain(step, stamp + Stamp.cycles(operation.latency));
    } else {
      slot = Math.max(slot, cycle) + operation.timing.issueCycles();
      int issuing = slot - 1 - cycle;
      length = Math.max(length, issuing);
      write(
          step,
          effects,
          stamp + Stamp.cycles(Math.max(operation.latency, issuing)),
          stamp + Stamp.cycles(Math.max(operation.timing.scalarLatency(), issuing)));
    }
    taken = operation.taken;
    if (operation.leavesMore) {
      leaveMore(operation, stamp);
    }
    lastFinish = Math.max(lastFinish, cycle + length);
    if (slot > Stamp.LATE) {
      back();
    }
    return length;
  }

  private void write(long step, int[] effects, long vector, long scalar) {
    if (Step.isPlain(step)) {
      for (int place = Step.READS; place < Step.PLACES; place++) {
        write(Step.range(step, place), vector, scalar);
      }
      return;
    }
    int at = (int) ~step;
    while (effects[at] != Step.END) {
      at++;
    }
    for (at++; effects[at] != Step.END; at++) {
      write(effects[at], vector, scalar);
    }
  }

  private void write(int effect, long vector, long scalar) {
    board.write(effect, Effects.isScalar(effect) == 0 ? vector : scalar);
  }

  /** Notes what an instruction occupies, given the stamp of its issue. */
  private void leaveMore(Operation operation, long stamp) {
    long done = stamp + Stamp.cycles(operation.duration);
    for (int left = operation.counters; left != 0; left &= left - 1) {
      int counter = Integer.numberOfTrailingZeros(left);
      outstanding.add(counter, done + Cell.COUNTER + counter);
    }
    if (operation.timing.writesBackInOrder()) {
      board.cells[Cell.WRITE_BACK] = done + Cell.WRITE_BACK;
    }
    held |= operation.held;
    for (int left = operation.held; left != 0; left &= left - 1) {
      int resource = Integer.numberOfTrailingZeros(left);
      int cell = Cell.RESOURCE + resource;
      board.cells[cell] = stamp + Stamp.cycles(operation.timing.cyclesOn(resource)) + cell;
    }
  }

  /** Fills a snapshot, for code that writes these register units and has no longer read delay. */
  void describe(BitSet units, int readDelay, Snapshot to) {
    to.start(slot - 2 - readDelay, (int) issued);
    to.add(Stamp.of(lastFinish, (int) issued));
    to.addValue(taken);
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
