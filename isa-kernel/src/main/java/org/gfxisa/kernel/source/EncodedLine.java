package org.gfxisa.kernel.source;

import java.nio.charset.StandardCharsets;
import org.gfxisa.Cursor;
import org.gfxisa.kernel.text.TextOutput;

/** An instruction's line as llvm-mc prints it, with or without the comment that gives its bytes. */
final class EncodedLine {
  /** Where comments start, not counting the tab before an instruction. */
  static final int COMMENT_COLUMN = 40;

  private static final byte[] LEAD = "; encoding: [".getBytes(StandardCharsets.UTF_8);

  private EncodedLine() {}

  /** Prints the line for a cursor's step, whose bytes are in {@code code}. */
  static void print(TextOutput out, Cursor step, byte[] code, boolean showEncoding) {
    int width = out.append('\t').append(step);
    if (showEncoding) {
      encoding(out, width, code, step.offset(), step.size(), 0, 0);
    }
    out.endLine();
  }

  /** Adds the comment after text of some width. The bytes of a fixup are shown as {@code A}. */
  static void encoding(
      TextOutput out, int width, byte[] code, int start, int size, int fixup, int fixupSize) {
    out.spaces(Math.max(COMMENT_COLUMN - width, 1)).append(LEAD);
    out.byteList(code, start, start + fixup);
    for (int i = 0; i < fixupSize; i++) {
      out.append('A').append(',');
    }
    out.byteList(code, start + fixup + fixupSize, start + size);
    out.replaceLast(']');
  }
}
