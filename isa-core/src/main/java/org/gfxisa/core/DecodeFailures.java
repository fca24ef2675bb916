package org.gfxisa.core;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.gfxisa.DecodeException;
import org.gfxisa.core.codec.OperandCodec;
import org.jspecify.annotations.Nullable;

/** Says why bytes are not an instruction. */
final class DecodeFailures {
  private DecodeFailures() {}

  /** Takes the {@code left} bytes, at most 20, that start at {@code offset}; zeros follow them. */
  static DecodeException explain(Table table, int offset, int left, long lo, long hi, int tail) {
    if (left < Integer.BYTES) {
      return cutOff(offset, left, "an instruction has at least 4");
    }
    String word = "0x" + HexFormat.of().toHexDigits((int) lo);
    String reason = word + " starts no instruction of " + table.name();
    long present = left < Long.BYTES ? 0xffffffffL : -1;
    boolean explained = false;
    for (Candidate each = table.dispatch.candidates(lo); each != null; each = each.next) {
      TableForm form = each.form;
      if (((lo ^ form.matchLo) & form.shape.maskLo & present) != 0) {
        continue;
      }
      Check illegal =
          illegal(
              form, lo, hi, tail, form.shape.size > left ? present : -1, form.shape.size <= left);
      int length = Math.max(form.measure(lo, hi, tail), form.shape.size);
      if (illegal == null && length > left) {
        return cutOff(offset, left, "this " + form.opcode.mnemonic() + " has " + length);
      }
      // A later form is the one that the first's illegal field escapes to, as with DPP.
      if (illegal != null && (!explained || form.matches(lo, hi))) {
        reason =
            word
                + " starts "
                + form.mnemonic()
                + ", but its "
                + illegal.name()
                + " is reserved or illegal on "
                + table.name();
        explained = true;
      }
    }
    return new DecodeException(DecodeException.Kind.UNKNOWN, offset, reason);
  }

  private static @Nullable Check illegal(
      TableForm form, long lo, long hi, int tail, long present, boolean whole) {
    List<Check> checks = new ArrayList<>(List.of(form.shape.operands));
    checks.addAll(List.of(form.shape.settings));
    for (Check check : checks) {
      boolean visible = whole || (check.statusMask() != -1 && (check.statusMask() & ~present) == 0);
      if (visible && (check.status(lo, hi, tail) & OperandCodec.ILLEGAL) != 0) {
        return check;
      }
    }
    return null;
  }

  private static DecodeException cutOff(int offset, int left, String needs) {
    return new DecodeException(
        DecodeException.Kind.CUT_OFF,
        offset,
        "the input is cut off: " + left + " bytes are left, and " + needs);
  }
}
