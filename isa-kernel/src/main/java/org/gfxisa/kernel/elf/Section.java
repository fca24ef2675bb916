package org.gfxisa.kernel.elf;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gfxisa.kernel.object.ObjectException;
import org.jspecify.annotations.Nullable;

/** A section of a file that is being made. Its content grows at the end. */
public final class Section {
  /** The most bytes that an array can hold. */
  static final int LARGEST = Integer.MAX_VALUE - 8;

  public final String name;
  public final int type;
  public final long flags;
  public final List<Relocation> relocations = new ArrayList<>();

  /** Stands for the section's start in relocations against local symbols. */
  public final Symbol symbol = new Symbol("");

  public long alignment = 1;
  public long entrySize;

  /** Whether its content is kept. If not, only its size is, and what is put into it is dropped. */
  public boolean keepsBytes = true;

  /** The symbol that names its COMDAT group. */
  public @Nullable Symbol group;

  @Nullable Section link;
  int info;
  int index;
  long address;
  long offset;

  private byte[] bytes = new byte[0];
  private long size;

  public Section(String name, int type, long flags) {
    this.name = name;
    this.type = type;
    this.flags = flags;
    symbol.section = this;
    symbol.type = Elf.STT_SECTION;
  }

  static Section table(String name, int type, long flags, int alignment, int entrySize) {
    Section section = new Section(name, type, flags);
    section.alignment = alignment;
    section.entrySize = entrySize;
    return section;
  }

  public boolean has(long flag) {
    return (flags & flag) != 0;
  }

  /** Whether it takes room in the file, which a section of zeros such as .bss does not. */
  public boolean hasContent() {
    return type != Elf.SHT_NOBITS;
  }

  public long size() {
    return size;
  }

  /** The array that holds the content, until the section next grows. */
  public byte[] bytes() {
    return bytes;
  }

  /** Adds zeros and returns the offset of the first. */
  public long grow(long count) {
    long start = size;
    size += count;
    if (size > bytes.length && hasContent() && keepsBytes) {
      if (size > LARGEST) {
        throw tooLarge(size);
      }
      long doubled = Math.min(2L * bytes.length + 64, LARGEST);
      bytes = Arrays.copyOf(bytes, (int) Math.max(size, doubled));
    }
    return start;
  }

  static ObjectException tooLarge(long size) {
    return new ObjectException("the output would have " + size + " bytes; the limit is 2 GiB");
  }

  /** Adds zeros up to a multiple of {@code boundary}, and makes the section at least as aligned. */
  public void align(long boundary) {
    alignment = Math.max(alignment, boundary);
    grow(Elf.align(size, boundary) - size);
  }

  public void append(byte[] data) {
    put(grow(data.length), data);
  }

  /** Adds the low {@code width} bytes of a value. */
  public void append(long value, int width) {
    put(grow(width), value, width);
  }

  /** Adds a string in UTF-8 and a zero, and returns its offset. */
  public int appendString(String text) {
    int at = (int) size;
    append(text.getBytes(StandardCharsets.UTF_8));
    grow(1);
    return at;
  }

  /** Adds a note record. */
  public void appendNote(String owner, int kind, byte[] content) {
    align(4);
    append(owner.length() + 1L, 4);
    append(content.length, 4);
    append(kind, 4);
    appendString(owner);
    align(4);
    append(content);
    align(4);
  }

  /** Overwrites {@code width} bytes. */
  public void put(long at, long value, int width) {
    for (int i = 0; i < width && keepsBytes; i++) {
      bytes[(int) at + i] = (byte) (value >> (8 * i));
    }
  }

  /** Overwrites some bytes. */
  public void put(long at, byte[] data) {
    if (keepsBytes) {
      System.arraycopy(data, 0, bytes, (int) at, data.length);
    }
  }
}
