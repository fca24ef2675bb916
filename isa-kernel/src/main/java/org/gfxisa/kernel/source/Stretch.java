package org.gfxisa.kernel.source;

import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.syntax.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Instructions that lie end to end, and that stand in one column of consecutive lines or come from
 * one directive. Their bits are in their section, so that a listing needs no object for each.
 */
final class Stretch {
  /** What many stretches share. */
  record Origin(Section section, Target target, String file, @Nullable Location from) {}

  /** What one of the {@linkplain Listing#references references} leads to. */
  static final class Link {
    final Statement.@Nullable Fixup fixup;

    String symbol = "";

    /** The section that it branches into, at {@link #destination}; null if there is none. */
    @Nullable Section home;

    int destination;

    Link(Statement.@Nullable Fixup fixup) {
      this.fixup = fixup;
    }
  }

  /**
   * An instruction as it was written, where its bytes decode otherwise.
   *
   * @param text null if it is the instruction's own
   */
  record Spelling(Instruction parsed, @Nullable String text) {}

  final Origin origin;
  final int start;
  final boolean isWritten;
  int end;

  /** Of the last instruction, since a reference ends its stretch. */
  @Nullable Link link;

  /** Likewise of the last instruction. */
  @Nullable Spelling spelling;

  /** A bit for each word at which an instruction starts. */
  private long starts;

  /** Has the first line from {@link #lineStart} on, and then the others; or is empty. */
  private final String text;

  private final int lineStart;
  private final int line;
  private final int column;

  Stretch(
      Origin origin,
      int start,
      boolean isWritten,
      String text,
      int lineStart,
      int line,
      int column) {
    this.origin = origin;
    this.start = start;
    this.isWritten = isWritten;
    this.text = text;
    this.lineStart = lineStart;
    this.line = line;
    this.column = column;
    end = start;
  }

  /** Whether it can take one more instruction, which is at an offset, a line and a column. */
  boolean goesOnTo(int offset, int nextLine, int nextColumn) {
    return offset == end
        && link == null
        && spelling == null
        && end - start < Long.SIZE * Integer.BYTES
        && nextLine == line + linesBefore(count())
        && nextColumn == column;
  }

  void add(int size) {
    starts |= 1L << ((end - start) / Integer.BYTES);
    end += size;
  }

  int count() {
    return Long.bitCount(starts);
  }

  /** How many of its instructions start before an offset. */
  int countBefore(long offset) {
    long words = Math.ceilDiv(Math.max(0, offset - start), Integer.BYTES);
    return words >= Long.SIZE ? count() : Long.bitCount(starts & ~(-1L << words));
  }

  /** The offset of the instruction that has so many before it. */
  int offset(int position) {
    long rest = starts;
    for (int i = 0; i < position; i++) {
      rest &= rest - 1;
    }
    return start + Integer.BYTES * Long.numberOfTrailingZeros(rest);
  }

  @Nullable Link link(int position) {
    return position == count() - 1 ? link : null;
  }

  @Nullable Spelling spelling(int position) {
    return position == count() - 1 ? spelling : null;
  }

  Instruction instruction(int position) {
    Spelling own = spelling(position);
    return own != null
        ? own.parsed()
        : origin.target().decoder().decodeOne(origin.section().bytes(), offset(position));
  }

  Location location(int position) {
    int from = lineStart;
    for (int i = text.isEmpty() ? 0 : linesBefore(position); i > 0; i--) {
      from = text.indexOf('\n', from) + 1;
    }
    int to = text.indexOf('\n', from);
    return new Location(
        origin.file(),
        line + linesBefore(position),
        column,
        text.substring(from, to < 0 ? text.length() : to),
        origin.from());
  }

  private int linesBefore(int position) {
    return isWritten ? position : 0;
  }
}
