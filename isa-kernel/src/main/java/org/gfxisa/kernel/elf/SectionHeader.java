package org.gfxisa.kernel.elf;

import java.nio.ByteBuffer;

/** A section header, with the section's name and its place in the table. */
public record SectionHeader(
    int index,
    String name,
    int nameOffset,
    int type,
    long flags,
    long address,
    long offset,
    long size,
    int link,
    int info,
    long alignment,
    long entrySize) {
  public boolean has(long flag) {
    return (flags & flag) != 0;
  }

  /** Whether it has bytes in the file, which the empty first entry and .bss do not. */
  public boolean hasContent() {
    return index > 0 && type != Elf.SHT_NOBITS;
  }

  /** Writes the header at the buffer's position. */
  public void write(ByteBuffer out) {
    out.putInt(nameOffset).putInt(type).putLong(flags).putLong(address).putLong(offset);
    out.putLong(size).putInt(link).putInt(info).putLong(alignment).putLong(entrySize);
  }
}
