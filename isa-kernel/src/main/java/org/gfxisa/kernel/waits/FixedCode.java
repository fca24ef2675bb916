package org.gfxisa.kernel.waits;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gfxisa.Encoder;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.jspecify.annotations.Nullable;

/** Code with its missing waits put in, and where everything went. Immutable. */
public final class FixedCode {
  private final Plan plan;
  private final Layout layout;

  FixedCode(Plan plan) {
    this.plan = plan;
    layout = new Layout(plan);
  }

  /** Whether anything was added. If not, this is the original code, bit for bit. */
  public boolean isChanged() {
    return layout.indices[plan.code.size()] > plan.code.size();
  }

  /** What was wrong with the original. Indices and offsets are the original's. */
  public List<Finding> findings() {
    return plan.findings();
  }

  /**
   * The instructions, with branches and {@code s_getpc_b64} sequences corrected.
   *
   * @throws CodeException if the code has data in it; {@link #toBytes()} keeps that
   */
  public List<Instruction> instructions() {
    List<Instruction> instructions = new ArrayList<>(layout.indices[plan.code.size()]);
    for (int i = 0; i < plan.code.size(); i++) {
      for (Remedy remedy = plan.remedies[i]; remedy != null; remedy = remedy.next) {
        plan.add(remedy, instructions);
      }
      Instruction instruction = layout.instruction(i);
      if (instruction == null) {
        throw new CodeException(
            plan.code.offset(i), "this word is data, which a list of instructions cannot hold");
      }
      instructions.add(instruction);
      if (plan.padded.get(i)) {
        instructions.add(plan.padding);
      }
    }
    return Collections.unmodifiableList(instructions);
  }

  /** The machine code, in a new array. */
  public byte[] toBytes() {
    Code code = plan.code;
    if (!isChanged()) {
      return code.toBytes();
    }
    byte[] bytes = new byte[layout.offsets[code.size()]];
    byte @Nullable [] original = null;
    Encoder encoder = code.target().encoder();
    for (int i = 0, at = 0; i < code.size(); i++) {
      for (Remedy remedy = plan.remedies[i]; remedy != null; remedy = remedy.next) {
        for (int step : remedy.steps) {
          at = encoder.encode(plan.steps.instruction(step), bytes, at);
        }
      }
      Instruction instruction = layout.instruction(i);
      if (instruction != null) {
        at = encoder.encode(instruction, bytes, at);
        at = plan.padded.get(i) ? encoder.encode(plan.padding, bytes, at) : at;
      } else {
        original = original == null ? code.toBytes() : original;
        int length = code.offset(i + 1) - code.offset(i);
        System.arraycopy(original, code.offset(i), bytes, at, length);
        at += length;
      }
    }
    return bytes;
  }

  /** The result as code to analyse further, with its entries where they now are. */
  public Code toCode() {
    Map<Integer, Code.Entry> entries = new HashMap<>();
    for (Map.Entry<Integer, Code.Entry> entry : plan.code.entries().entrySet()) {
      entries.put(layout.labels[entry.getKey()], entry.getValue());
    }
    return Code.of(plan.code.target(), ByteBuffer.wrap(toBytes()), entries);
  }

  /** The new index of one of the original's steps. */
  public int indexOf(int index) {
    return layout.indices[Objects.checkIndex(index, plan.code.size())];
  }

  /** The new offset of one of the original's steps. */
  public int offsetOf(int index) {
    return layout.offsets[Objects.checkIndex(index, plan.code.size())];
  }

  /**
   * The new offset of a label on one of the original's steps, which is before the waits added for
   * that step. The original's size gives the new end.
   */
  public int labelOffsetOf(int index) {
    return layout.labels[Objects.checkIndex(index, plan.code.size() + 1)];
  }
}
