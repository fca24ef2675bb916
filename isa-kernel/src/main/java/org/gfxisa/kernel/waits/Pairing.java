package org.gfxisa.kernel.waits;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceInstruction;

/** Pairs the written instructions of a run with those that it has once lines are added. */
final class Pairing {
  /** How many new instructions have their bytes at hand. */
  private static final int WINDOW = 1 << 12;

  /** Whether any instruction so far has a new offset in its run. */
  boolean hasMoved;

  private final SourceRun before;
  private final SourceRun after;
  private final List<SourceInstruction> news;
  private final SourceEditor editor;

  /** The index of the first new instruction that is not paired yet. */
  private int next;

  private int shift;
  private ByteBuffer window = ByteBuffer.allocate(0);
  private int windowOffset;

  Pairing(SourceRun before, SourceRun after, SourceEditor editor) {
    this.before = before;
    this.after = after;
    this.editor = editor;
    news = after.listing.instructions();
    next = after.first;
  }

  static SourceException changedShape(SourceCode piece, int offset) {
    return piece.located(
        new CodeException(
            offset,
            "waits cannot be added: they change which instructions this file assembles to"));
  }

  /**
   * Takes the next piece, and fills in the new offsets of its steps and of labels on them. They
   * count from where the piece began before.
   */
  void measure(SourceCode piece, int[] offsets, int[] labels) {
    Code code = piece.code;
    int base = after.base + piece.base - before.base;
    int old = 0;
    SourceInstruction was = piece.instructions.get(0);
    int wasAt = 0;
    for (int i = 0; i <= code.size(); i++) {
      int offset = code.offset(i);
      while (wasAt < offset && ++old < piece.instructions.size()) {
        was = piece.instructions.get(old);
        wasAt = piece.offsetOf(was);
      }
      labels[i] = offset + shift;
      if (wasAt == offset && was.isWritten()) {
        SourceInstruction now = nextWritten(piece, offset);
        int nowAt = now.offset();
        labels[i] = nowAt - base;
        while (editor.isAdded(now)) {
          now = nextWritten(piece, offset);
          nowAt = now.offset();
        }
        // Decoding takes far longer than to see that the bits are the same.
        if (firstWord(nowAt) != (int) code.bits(i)
            && !now.instruction().opcode().equals(was.instruction().opcode())) {
          throw changedShape(piece, offset);
        }
        shift = nowAt - base - offset;
      }
      offsets[i] = offset + shift;
      hasMoved |= shift != 0 || labels[i] != offsets[i];
    }
  }

  private SourceInstruction nextWritten(SourceCode piece, int offset) {
    while (next < after.end) {
      SourceInstruction each = news.get(next++);
      if (each.isWritten()) {
        return each;
      }
    }
    throw changedShape(piece, offset);
  }

  /** The first word of the new instruction that was taken last, given its offset. */
  private int firstWord(int offset) {
    if (offset - windowOffset >= window.limit()) {
      byte[] bytes = after.listing.code(next - 1, Math.min(after.end, next + WINDOW));
      window = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      windowOffset = offset;
    }
    return window.getInt(offset - windowOffset);
  }
}
