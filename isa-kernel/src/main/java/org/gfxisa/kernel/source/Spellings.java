package org.gfxisa.kernel.source;

import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.jspecify.annotations.Nullable;

/** Finds the few instructions whose text their bytes do not give back. */
final class Spellings {
  // What the cursor was made for. A section's bytes move as it grows.
  private byte @Nullable [] code;
  private @Nullable Target target;
  private @Nullable Cursor cursor;

  /** The spelling of the current statement's instruction, at an offset; null if it is as usual. */
  @SuppressWarnings("ReferenceEquality") // A miss costs only memory, and equals would cost time.
  Stretch.@Nullable Spelling of(Instruction instruction, int offset, Assembly assembly) {
    if (cursor == null
        || target != assembly.target()
        || code != assembly.sections.current.bytes()) {
      target = assembly.target();
      code = assembly.sections.current.bytes();
      cursor = target.decoder().cursor(code);
    }
    cursor.seek(offset);
    cursor.next();
    String signed = SignedText.of(instruction, assembly.input.frame.text, assembly.statement);
    return signed == null && instruction.form() == cursor.form()
        ? null
        : new Stretch.Spelling(instruction, signed);
  }
}
