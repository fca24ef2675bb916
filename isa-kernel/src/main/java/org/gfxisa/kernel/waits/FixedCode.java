package org.gfxisa.kernel.waits;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.jspecify.annotations.Nullable;

/** Code with its missing waits put in, and where everything went. Immutable. */
public final class FixedCode {
  private final Plan plan;
  private final Layout layout;
  private volatile int @Nullable [] indices;

  FixedCode(Plan plan) {
    this.plan = plan;
    layout = new Layout(plan);
  }

  /** Whether anything was added. If not, this is the original code, bit for bit. */
  public boolean isChanged() {
    return layout.length > plan.code.offset(plan.code.size());
  }

  /** What was wrong with the original. Indices and offsets are the original's. */
  public List<Finding> findings() {
    return Findings.of(plan);
  }

  /**
   * The instructions, with branches and {@code s_getpc_b64} sequences corrected.
   *
   * @throws CodeException if the code has data in it; {@link #toBytes()} keeps that
   */
  public List<Instruction> instructions() {
    for (int i = 0; i < plan.code.size(); i++) {
      if (plan.code.formIndex(i) < 0) {
        throw new CodeException(
            plan.code.offset(i), "this word is data, which a list of instructions cannot hold");
      }
    }
    return plan.code.target().decoder().decode(layout.bytes, 0, layout.length);
  }

  /** The machine code, in a new array. */
  public byte[] toBytes() {
    return Arrays.copyOf(layout.bytes, layout.length);
  }

  /** The result as code to analyse further, with its entries where they now are. */
  public Code toCode() {
    Map<Integer, Code.Entry> entries = new HashMap<>();
    for (Map.Entry<Integer, Code.Entry> entry : plan.code.entries().entrySet()) {
      entries.put(layout.label(entry.getKey()), entry.getValue());
    }
    return Code.of(plan.code.target(), ByteBuffer.wrap(layout.bytes, 0, layout.length), entries);
  }

  /** The new index of one of the original's steps. */
  public int indexOf(int index) {
    int[] known = indices;
    if (known == null) {
      known = plan.newIndices();
      indices = known;
    }
    return known[index];
  }

  /** The new offset of one of the original's steps. */
  public int offsetOf(int index) {
    return layout.offset(Objects.checkIndex(index, plan.code.size()));
  }

  /**
   * The new offset of a label on one of the original's steps, which is before the waits added for
   * that step. The original's size gives the new end.
   */
  public int labelOffsetOf(int index) {
    return layout.label(index);
  }
}
