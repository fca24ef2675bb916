package org.gfxisa.kernel.elf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The numbers of ELF and of AMD's ABI for it. */
public final class Elf {
  public static final int MAGIC = 0x464c457f;
  public static final int HEADER_SIZE = 64;
  public static final int SEGMENT_HEADER_SIZE = 56;
  public static final int SECTION_HEADER_SIZE = 64;
  public static final int SYMBOL_SIZE = 24;
  public static final int RELOCATION_SIZE = 24;
  public static final int PAGE = 4096;

  /** What the address of a kernel's code must be a multiple of. */
  public static final int KERNEL_ALIGNMENT = 256;

  /** Where a kernel's descriptor has the 64-bit distance from itself to its code. */
  public static final int KERNEL_ENTRY_OFFSET = 16;

  public static final int ET_REL = 1;
  public static final int ET_DYN = 3;
  public static final int EM_AMDGPU = 224;
  public static final int OSABI_HSA = 64;
  public static final int NT_AMDGPU_METADATA = 32;

  public static final int SHT_PROGBITS = 1;
  public static final int SHT_SYMTAB = 2;
  public static final int SHT_STRTAB = 3;
  public static final int SHT_RELA = 4;
  public static final int SHT_HASH = 5;
  public static final int SHT_DYNAMIC = 6;
  public static final int SHT_NOTE = 7;
  public static final int SHT_NOBITS = 8;
  public static final int SHT_DYNSYM = 11;
  public static final int SHT_INIT_ARRAY = 14;
  public static final int SHT_FINI_ARRAY = 15;
  public static final int SHT_GROUP = 17;
  public static final int SHT_SYMTAB_SHNDX = 18;
  public static final int SHT_GNU_HASH = 0x6ffffff6;

  public static final int SHF_WRITE = 1;
  public static final int SHF_ALLOC = 2;
  public static final int SHF_EXECINSTR = 4;
  public static final int SHF_MERGE = 0x10;
  public static final int SHF_STRINGS = 0x20;
  public static final int SHF_INFO_LINK = 0x40;
  public static final int SHF_GROUP = 0x200;
  public static final int SHF_RETAIN = 0x200000;
  public static final long SHF_EXCLUDE = 0x80000000L;

  public static final int SHN_UNDEF = 0;
  public static final int SHN_LORESERVE = 0xff00;
  public static final int SHN_AMDGPU_LDS = 0xff00;
  public static final int SHN_ABS = 0xfff1;
  public static final int SHN_COMMON = 0xfff2;
  public static final int SHN_XINDEX = 0xffff;

  public static final int STT_NOTYPE = 0;
  public static final int STT_OBJECT = 1;
  public static final int STT_FUNC = 2;
  public static final int STT_SECTION = 3;
  public static final int STT_FILE = 4;
  public static final int STT_COMMON = 5;
  public static final int STT_GNU_IFUNC = 10;

  public static final int STB_LOCAL = 0;
  public static final int STB_GLOBAL = 1;
  public static final int STB_WEAK = 2;
  public static final int STB_GNU_UNIQUE = 10;
  public static final int STV_DEFAULT = 0;
  public static final int STV_INTERNAL = 1;
  public static final int STV_HIDDEN = 2;
  public static final int STV_PROTECTED = 3;

  public static final int PT_LOAD = 1;
  public static final int PT_DYNAMIC = 2;
  public static final int PT_NOTE = 4;
  public static final int PT_PHDR = 6;
  public static final int PT_GNU_STACK = 0x6474e551;
  public static final int PT_GNU_RELRO = 0x6474e552;
  public static final int PF_X = 1;
  public static final int PF_W = 2;
  public static final int PF_R = 4;

  private Elf() {}

  /** The first multiple of {@code alignment} that is not below {@code value}. */
  public static long align(long value, long alignment) {
    return (value + alignment - 1) / alignment * alignment;
  }

  /** A view of {@code bytes} in ELF's byte order. */
  public static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A copy of what remains in a buffer, whose position stays. */
  public static byte[] copy(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }
}
