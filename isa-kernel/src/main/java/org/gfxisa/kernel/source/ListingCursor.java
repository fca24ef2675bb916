package org.gfxisa.kernel.source;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.jspecify.annotations.Nullable;

/**
 * Steps through some instructions of a {@link Listing}, without a {@link SourceInstruction} for
 * each. It starts before the first. For one thread.
 */
public final class ListingCursor {
  private final Stretches all;
  private final Target target;
  private final int end;
  private final byte[] text = new byte[Cursor.MAX_TEXT];

  private int index;

  /** The index at which the current stretch ends. */
  private int stretchEnd;

  /** The index of that stretch's instruction of which the bytes do not tell all; else -1. */
  private int special;

  private @Nullable Cursor code;

  ListingCursor(Stretches all, Target target, int from, int to) {
    Objects.checkFromToIndex(from, to, all.size());
    this.all = all;
    this.target = target;
    index = from - 1;
    stretchEnd = from;
    end = to;
  }

  /** Moves to the next instruction; false at the end. */
  public boolean next() {
    if (index + 1 == end) {
      code = null;
      return false;
    }
    if (++index == stretchEnd) {
      enterStretch();
    }
    current().next();
    return true;
  }

  private void enterStretch() {
    Stretch stretch = all.stretchOf(index);
    int position = all.positionOf(index);
    stretchEnd = index - position + stretch.count();
    special = stretch.link == null && stretch.spelling == null ? -1 : stretchEnd - 1;
    code = stretch.origin.target().decoder().cursor(stretch.origin.section().bytes());
    code.seek(stretch.offset(position));
  }

  private Cursor current() {
    if (code == null) {
      throw new NoSuchElementException("the cursor is at no instruction");
    }
    return code;
  }

  /** As {@link SourceInstruction#instruction()}. */
  public Instruction instruction() {
    Cursor at = current();
    return index == special ? all.get(index).instruction() : at.instruction();
  }

  /** Writes the {@link SourceInstruction#text} for the listing's target, in UTF-8. */
  public void writeText(OutputStream out) throws IOException {
    Cursor at = current();
    if (index == special) {
      out.write(all.get(index).text(target).getBytes(StandardCharsets.UTF_8));
    } else {
      out.write(text, 0, at.printTo(text, 0));
    }
  }
}
