package org.gfxisa.kernel.pipeline;

import java.util.List;
import org.gfxisa.Form;
import org.gfxisa.Slot;
import org.gfxisa.TargetException;
import org.gfxisa.timing.Timing;

/** What the simulator knows of some instructions, apart from their registers. */
final class Operation {
  /** No instruction occupies more resources. */
  private static final int MOST_RESOURCES = 3;

  final Timing timing;

  /** A bit for each counter that it adds to. */
  final int counters;

  /** What it waits for, as {@link Counters} packs it. */
  final long limits;

  /** The index of the first operand that is only read, to which a read delay applies. */
  final int firstSource;

  final int issueCycles;

  /** 1 if it may start beside the instruction before, as one of several micro-ops may; else 0. */
  final int overlap;

  final int latency;
  final int scalarLatency;
  final int duration;

  // Three resources and the write-back, so that no loop is needed: each one's cell, and what to add
  // to the stamp of the issue for that cell.
  final int resource0;
  final int resource1;
  final int resource2;
  final int writeBack;
  final long busy0;
  final long busy1;
  final long busy2;
  final long untilWriteBack;

  /** How much sooner than the last write-back it may issue, as a difference of keys. */
  final int writeBackLead;

  Operation(Form form, Timing timing, int counters, long limits) {
    this.timing = timing;
    this.counters = counters;
    this.limits = limits;
    List<Slot> slots = form.slots();
    int source = 0;
    while (source < slots.size() && slots.get(source).usage().writes()) {
      source++;
    }
    firstSource = source;
    issueCycles = timing.issueCycles();
    overlap = timing.microOps() > 1 ? 1 : 0;
    latency = timing.latency();
    scalarLatency = timing.scalarLatency();
    duration = timing.duration();
    boolean isOrdered = timing.writesBackInOrder();
    writeBack = isOrdered ? Cell.WRITE_BACK : Cell.SPARE;
    untilWriteBack = isOrdered ? Stamp.cycles(duration) : Stamp.NEVER;
    writeBackLead = isOrdered ? Stamp.cycles(scalarLatency) : 0;
    int left = timing.resourceMask();
    if (Integer.bitCount(left) > MOST_RESOURCES
        || Math.max(duration, timing.reciprocalThroughput()) >= Stamp.LONGEST) {
      throw new TargetException(
          form
              + " takes more than "
              + MOST_RESOURCES
              + " resources or "
              + Stamp.LONGEST
              + " cycles");
    }
    resource0 = first(left);
    left &= left - 1;
    resource1 = first(left);
    left &= left - 1;
    resource2 = first(left);
    busy0 = busy(resource0);
    busy1 = busy(resource1);
    busy2 = busy(resource2);
  }

  private static int first(int resources) {
    return resources == 0 ? Cell.SPARE : Cell.RESOURCE + Integer.numberOfTrailingZeros(resources);
  }

  private long busy(int cell) {
    return cell == Cell.SPARE
        ? Stamp.NEVER
        : (long) Stamp.cycles(timing.cyclesOn(cell - Cell.RESOURCE)) + cell;
  }
}
