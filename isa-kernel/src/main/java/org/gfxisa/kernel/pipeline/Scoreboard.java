package org.gfxisa.kernel.pipeline;

import java.util.Arrays;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.kernel.effects.Effects;

/**
 * The {@link Stamp} of each {@link Cell}, and of each half of a register once halves are used.
 *
 * <p>llvm-mca also keeps one for each tuple, which only a write of that whole tuple replaces. So a
 * read of {@code v[0:1]} waits for a load of it even after v0 and v1 have been written anew, and a
 * read of v0 does so after both its halves have.
 */
final class Scoreboard {
  private static final int PARTS = 4;
  private static final int EXEC = Register.of(RegisterFile.EXEC, 0, 1).unit();
  private static final int MODE = Register.of(RegisterFile.MODE, 0, 1).unit();

  /** A register's stamp is when all of it is ready. */
  final long[] cells;

  private final boolean tracksTuples;

  /**
   * For each VGPR its low half, its high half, its last write as a whole, and its cell as these
   * left it. If the cell has changed since, a write of the whole has outdated them.
   */
  private long[] parts = {};

  /** For tuples of more than two: by width, then by first register. */
  private final long[][] tuples = new long[Register.MAX_WIDTH + 1][];

  /** No tuple wider than this has been written. */
  private int widest = 2;

  Scoreboard(boolean tracksTuples) {
    this.tracksTuples = tracksTuples;
    cells = new long[1 << Stamp.CELL_BITS];
  }

  /** The greatest key of a plain step's reads. */
  int readPlain(long step) {
    int key = Math.max(Math.max(key(step, 0), key(step, 1)), key(step, 2));
    for (int place = 0; tracksTuples && place < Step.READS; place++) {
      key = Math.max(key, (int) cells[pair(step, place)]);
    }
    return key;
  }

  /** The greatest key that a {@linkplain Operation#isStanding standing} read could have. */
  int latestStanding() {
    int exec = Math.max((int) cells[Cell.REGISTER + EXEC], (int) cells[Cell.REGISTER + EXEC + 1]);
    int key = Math.max(exec, (int) cells[Cell.REGISTER + MODE]);
    return tracksTuples ? Math.max(key, (int) cells[Cell.PAIR + EXEC]) : key;
  }

  /** No register, one or two take the same path, since the CPU could not predict which it is. */
  private int key(long step, int place) {
    return Math.max((int) cells[first(step, place)], (int) cells[last(step, place)]);
  }

  /** Masking by the array's own length spares the JIT a check of bounds. */
  private int first(long step, int place) {
    return Step.first(step, place) & (cells.length - 1);
  }

  private int last(long step, int place) {
    return (Step.first(step, place) + Step.isPair(step, place)) & (cells.length - 1);
  }

  private int pair(long step, int place) {
    int cell = first(step, place) - Cell.REGISTER + Cell.PAIR;
    return Cell.NO_REGISTER + (cell - Cell.NO_REGISTER) * Step.isPair(step, place);
  }

  /** Makes a plain step's writes, given their stamp without a cell. */
  void writePlain(long step, long stamp) {
    writePlace(step, Step.READS, stamp);
    writePlace(step, Step.READS + 1, stamp);
    cells[Cell.NO_REGISTER] = 0;
  }

  private void writePlace(long step, int place, long stamp) {
    int first = first(step, place);
    int last = last(step, place);
    cells[first] = stamp + first;
    cells[last] = stamp + last;
    if (tracksTuples) {
      cells[pair(step, place)] = stamp + pair(step, place);
    }
  }

  long read(int effect) {
    int first = Effects.unit(effect);
    int width = Effects.width(effect);
    if (Effects.half(effect) != 0) {
      int at = partsOf(first);
      return parts[at + Effects.half(effect) - 1];
    }
    int key = greatest(Cell.REGISTER + first, width);
    if (!tracksTuples) {
      return cells[Stamp.cell(key)] * Integer.signum(key);
    }
    key = Math.max(key, greatest(Cell.PAIR + first, width - 1));
    long latest = cells[Stamp.cell(key)] * Integer.signum(key);
    for (int inner = 3; inner <= Math.min(width, widest); inner++) {
      for (int unit = first; unit <= first + width - inner; unit++) {
        latest = Stamp.later(latest, tuples[inner][unit]);
      }
    }
    return latest;
  }

  private int greatest(int cell, int count) {
    int key = 0;
    for (int i = 0; i < count; i++) {
      key = Math.max(key, (int) cells[cell + i]);
    }
    return key;
  }

  /** Makes any write, given its stamp without a cell. */
  void write(int effect, long stamp) {
    int first = Effects.unit(effect);
    int width = Effects.width(effect);
    if (Effects.half(effect) != 0) {
      int at = partsOf(first);
      parts[at + Effects.half(effect) - 1] = stamp + Cell.REGISTER + first;
      long halves = Stamp.later(parts[at], parts[at + 1]);
      parts[at + PARTS - 1] = tracksTuples ? Stamp.later(halves, parts[at + 2]) : halves;
      cells[Cell.REGISTER + first] = parts[at + PARTS - 1];
      return;
    }
    if ((effect & Effects.PARTIAL) != 0) {
      writeInPart(first, width, stamp);
    } else {
      for (int cell = Cell.REGISTER + first; cell < Cell.REGISTER + first + width; cell++) {
        cells[cell] = stamp + cell;
      }
    }
    if (tracksTuples) {
      writeTuples(first, width, stamp);
    }
  }

  private void writeInPart(int first, int width, long stamp) {
    for (int unit = first; unit < first + width; unit++) {
      int cell = Cell.REGISTER + unit;
      cells[cell] = Stamp.later(cells[cell], stamp + cell);
      if (PARTS * unit < parts.length) {
        Arrays.fill(parts, PARTS * unit, PARTS * (unit + 1), cells[cell]);
      }
    }
  }

  private void writeTuples(int first, int width, long stamp) {
    for (int cell = Cell.PAIR + first; cell < Cell.PAIR + first + width - 1; cell++) {
      cells[cell] = stamp + cell;
    }
    for (int inner = 3; inner <= width; inner++) {
      if (inner > widest) {
        tuples[++widest] = new long[Register.UNITS];
      }
      for (int unit = first; unit <= first + width - inner; unit++) {
        tuples[inner][unit] = stamp + Cell.REGISTER + unit;
      }
    }
  }

  /** Brings a VGPR's parts up to date, and returns where they are. */
  private int partsOf(int unit) {
    if (parts.length == 0) {
      parts = new long[PARTS * RegisterFile.VGPR.size()];
    }
    long whole = cells[Cell.REGISTER + unit];
    int at = PARTS * unit;
    if (parts[at + PARTS - 1] != whole) {
      for (int i = 0; i < PARTS; i++) {
        parts[at + i] = whole;
      }
    }
    return at;
  }

  void back(int cycles) {
    Stamp.back(cells, cycles);
    Stamp.back(parts, cycles);
    for (int width = 3; width <= widest; width++) {
      Stamp.back(tuples[width], cycles);
    }
  }

  void describe(int unit, Snapshot to) {
    to.add(cells[Cell.REGISTER + unit]);
    if (tracksTuples) {
      to.add(cells[Cell.PAIR + unit]);
    }
    for (int i = 0; PARTS * unit < parts.length && i < PARTS - 1; i++) {
      to.add(parts[partsOf(unit) + i]);
    }
    for (int width = 3; width <= widest; width++) {
      to.add(tuples[width][unit]);
    }
  }
}
