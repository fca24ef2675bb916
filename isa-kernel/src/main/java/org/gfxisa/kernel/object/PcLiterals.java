package org.gfxisa.kernel.object;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gfxisa.Cursor;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.PcAddress;

/**
 * Where the constants of a {@link PcAddress} are in machine code. All fields are offsets in it.
 *
 * @param base the value that {@code s_getpc_b64} gives
 * @param low the literal that is added to the low half; {@link #INLINE} if the constant is inline
 * @param high likewise, for the high half
 */
record PcLiterals(int base, int low, int high, long target) {
  static final int INLINE = -1;

  /** The bytes that are looked at for one address, so that large code is never all decoded. */
  private static final int REACH = 512;

  static List<PcLiterals> find(Target target, ByteBuffer code) {
    List<PcLiterals> found = new ArrayList<>();
    for (Cursor at = target.decoder().cursor(code); at.next(); ) {
      if (at.is(Trait.SALU) && PcAddress.isStart(at.instruction())) {
        int start = at.offset();
        ByteBuffer near = code.slice(start, Math.min(REACH, code.limit() - start));
        Code steps = Code.of(target, near, Map.of());
        PcAddress address = PcAddress.at(steps, 0).orElse(null);
        if (address != null) {
          found.add(
              new PcLiterals(
                  start + at.size(),
                  literal(steps, address.low(), start),
                  literal(steps, address.high(), start),
                  start + address.target()));
        }
      }
    }
    return found;
  }

  private static int literal(Code steps, int index, int start) {
    int literal = steps.offset(index) + Integer.BYTES;
    return literal < steps.offset(index + 1) ? start + literal : INLINE;
  }
}
