package org.gfxisa.kernel.flow;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.gfxisa.Cursor;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.kernel.effects.EffectList;
import org.jspecify.annotations.Nullable;

/**
 * Instructions laid end to end from offset 0, and the places where they are entered: one kernel,
 * one function, or a whole section. Immutable.
 *
 * <p>It is a sequence of steps, known by their indices. A step is an instruction, or a word of data
 * that does not decode.
 */
public final class Code {
  /** How control arrives at the start of a routine. */
  public enum Entry {
    /** A wave starts here, with nothing in flight. */
    KERNEL,
    /** A caller arrives under the calling convention, perhaps with loads in flight. */
    FUNCTION
  }

  private static final int PAGE_BITS = 6;
  private static final int DATA = -1;

  /** For the longest instruction and the zeros after it. */
  private static final int ROOM = 32;

  private final Target target;

  /**
   * For each step, its {@link #formIndex}. Steps are not kept as objects, which would slow the
   * collector.
   */
  private final int[] forms;

  private final int[] offsets;
  private final int size;

  /** For each page of the code, the first step that starts in it; no step is a page long. */
  private final int[] pages;

  /** The code, and then eight zeros. */
  private final ByteBuffer bytes;

  private final Controls controls;
  private final NavigableMap<Integer, Entry> entries;

  private Code(
      Target target,
      int[] forms,
      int[] offsets,
      int size,
      byte[] padded,
      NavigableMap<Integer, Entry> entries) {
    this.target = target;
    this.forms = forms;
    this.offsets = offsets;
    this.size = size;
    bytes = ByteBuffer.wrap(padded).order(ByteOrder.LITTLE_ENDIAN);
    controls = Controls.of(target);
    pages = new int[(offsets[size] >> PAGE_BITS) + 1];
    for (int i = size; i >= 0; i--) {
      pages[offsets[i] >> PAGE_BITS] = i;
    }
    this.entries = Collections.unmodifiableNavigableMap(entries);
  }

  private Code(Code other, NavigableMap<Integer, Entry> entries) {
    target = other.target;
    forms = other.forms;
    offsets = other.offsets;
    size = other.size;
    pages = other.pages;
    bytes = other.bytes;
    controls = other.controls;
    this.entries = Collections.unmodifiableNavigableMap(entries);
  }

  /** A kernel that starts at the first instruction. Its branches must hold their final offsets. */
  public static Code ofKernel(Target target, List<? extends Instruction> instructions) {
    return of(target, instructions, Entry.KERNEL);
  }

  /** A kernel that starts at the first byte. */
  public static Code ofKernel(Target target, byte[] code) {
    return of(target, ByteBuffer.wrap(code), Map.of(0, Entry.KERNEL));
  }

  /** A function that starts at the first instruction. */
  public static Code ofFunction(Target target, List<? extends Instruction> instructions) {
    return of(target, instructions, Entry.FUNCTION);
  }

  private static Code of(Target target, List<? extends Instruction> instructions, Entry entry) {
    List<Form> own = target.forms();
    int[] forms = new int[instructions.size()];
    int[] offsets = new int[forms.length + 1];
    byte[] bytes = new byte[Long.BYTES * forms.length + ROOM];
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int size = 0;
    int at = 0;
    for (Instruction instruction : instructions) {
      if (bytes.length - at < ROOM) {
        bytes = Arrays.copyOf(bytes, at + at / 4 + ROOM);
        words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      }
      Form form = instruction.form();
      boolean isOwn = form.index() < own.size() && own.get(form.index()).equals(form);
      if (isOwn && instruction.size() <= Long.BYTES) {
        // What spills past this instruction is overwritten by the next.
        words.putLong(at, EffectList.bitsOf(instruction));
      } else {
        target.encoder().encode(instruction, bytes, at);
      }
      // An instruction of another target may mean the same here, under another index.
      forms[size] = (isOwn ? form : target.decoder().decodeOne(bytes, at).form()).index();
      at += instruction.size();
      offsets[++size] = at;
    }
    words.putLong(at, 0);
    NavigableMap<Integer, Entry> entries = new TreeMap<>();
    if (size > 0) {
      entries.put(0, entry);
    }
    return new Code(target, forms, offsets, size, bytes, entries);
  }

  /**
   * The bytes from a buffer's position to its limit, with any number of routines in them.
   *
   * @param entries by offset from the buffer's position; those outside the code are left out
   */
  public static Code of(Target target, ByteBuffer code, Map<Integer, Entry> entries) {
    int length = code.remaining();
    byte[] bytes = new byte[length + Long.BYTES];
    code.get(code.position(), bytes, 0, length);
    int most = length / Integer.BYTES + entries.size() + 1;
    int[] forms = new int[most];
    int[] offsets = new int[most + 1];
    NavigableMap<Integer, Entry> byIndex = new TreeMap<>();
    Iterator<Integer> starts = new TreeMap<>(entries).tailMap(0).keySet().iterator();
    int start = starts.hasNext() ? starts.next() : Integer.MAX_VALUE;
    int size = 0;
    for (Cursor at = target.decoder().cursor(ByteBuffer.wrap(bytes, 0, length));
        at.next();
        size++) {
      if (at.offset() == start) {
        byIndex.put(size, Objects.requireNonNull(entries.get(start)));
        start = starts.hasNext() ? starts.next() : Integer.MAX_VALUE;
      }
      offsets[size] = at.offset();
      Form form = at.form();
      forms[size] = form == null ? DATA : form.index();
      if (at.offset() + at.size() > start) {
        // Data before a routine may look like the first half of an instruction.
        at.seek(start);
        forms[size] = DATA;
      }
    }
    offsets[size] = length;
    return new Code(target, forms, offsets, size, bytes, byIndex);
  }

  /**
   * This code with other entries.
   *
   * @param entries by the index of the first step
   */
  public Code withEntries(Map<Integer, Entry> entries) {
    for (int index : entries.keySet()) {
      Objects.checkIndex(index, size);
    }
    return new Code(this, new TreeMap<>(entries));
  }

  /**
   * How the routine in a range of steps is entered, if nothing else tells. One that leaves by a
   * jump through a register, and never ends the wave, is a function.
   */
  public Entry guessEntry(int from, int to) {
    boolean returns = false;
    for (int i = from; i < to; i++) {
      int control = control(i);
      if ((control & Controls.STOPS) != 0 && forms[i] != DATA) {
        return Entry.KERNEL;
      }
      returns |= (control & (Controls.INDIRECT | Controls.CALL)) == Controls.INDIRECT;
    }
    return returns ? Entry.FUNCTION : Entry.KERNEL;
  }

  public Target target() {
    return target;
  }

  /** The number of steps. */
  public int size() {
    return size;
  }

  /** The instruction at an index, decoded anew; null for data. */
  public @Nullable Instruction instruction(int index) {
    return formIndex(index) == DATA
        ? null
        : target.decoder().decodeOne(bytes.array(), offsets[index]);
  }

  /**
   * The {@link Form#index()} of the instruction at an index, which is quick to ask; -1 for data.
   */
  public int formIndex(int index) {
    return forms[Objects.checkIndex(index, size)];
  }

  /**
   * The eight bytes from where a step starts, as a little-endian number. The end is followed by
   * zeros.
   */
  public long bits(int index) {
    return bytes.getLong(offset(index));
  }

  /** The offset that the direct branch at an index goes to; empty for any other step. */
  public OptionalLong branchTarget(int index) {
    // The distance is the low half of the first word.
    return (control(index) & Controls.DIRECT) == 0
        ? OptionalLong.empty()
        : OptionalLong.of(offsets[index + 1] + (long) Integer.BYTES * (short) bits(index));
  }

  /** What a step does to the flow of control, in the bits of {@link Controls}. */
  int control(int index) {
    return controls.of(this, index);
  }

  /** Where a step starts, in bytes. For {@link #size()} it is the length of the code. */
  public int offset(int index) {
    return offsets[Objects.checkIndex(index, size + 1)];
  }

  /** The step that starts at an offset: {@link #size()} at the end, and -1 if none starts there. */
  public int indexAt(long offset) {
    if (offset < 0 || offset > offsets[size]) {
      return -1;
    }
    int index = pages[(int) offset >> PAGE_BITS];
    while (offsets[index] < offset) {
      index++;
    }
    return offsets[index] == offset ? index : -1;
  }

  /** Every register that an instruction reads or writes. */
  public RegisterSet registers() {
    return new RegisterSet(new CodeEffects(this).units(0));
  }

  /** The routines, by the index of their first step. */
  public NavigableMap<Integer, Entry> entries() {
    return entries;
  }

  /** The machine code, in a new array. */
  public byte[] toBytes() {
    return Arrays.copyOf(bytes.array(), offsets[size]);
  }
}
