package org.gfxisa.kernel.elf;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.gfxisa.kernel.object.ObjectException;
import org.jspecify.annotations.Nullable;

/** Reads a 64-bit little-endian ELF file in place. It refuses bad data with an ObjectException. */
public final class ElfFile {
  private static final byte[] MAGIC = {0x7f, 'E', 'L', 'F'};

  /**
   * An entry of a symbol table.
   *
   * @param section the number of its section, or the negated SHN value if it has none
   * @param entry its offset in the file
   */
  public record Entry(
      String name,
      int section,
      long value,
      long size,
      int type,
      int binding,
      int visibility,
      long entry)
      implements Comparable<Entry> {
    /** By address, name and type, as in llvm-objdump. */
    @Override
    public int compareTo(Entry other) {
      int order = Long.compareUnsigned(value, other.value);
      order = order != 0 ? order : name.compareTo(other.name);
      return order != 0 ? order : type - other.type;
    }
  }

  /** A relocation; {@code symbol} is null if it has none. */
  public record Reference(long offset, int type, @Nullable Entry symbol, long addend) {}

  private final Region file;
  private final ByteBuffer header;
  private final List<SectionHeader> sections = new ArrayList<>();
  private final TreeMap<Long, SectionHeader> byAddress = new TreeMap<>();

  public ElfFile(Region file) {
    this.file = file;
    if (!isElf(file)) {
      throw new ObjectException("this is not an ELF file");
    }
    header = file.part(0, Elf.HEADER_SIZE, "the ELF header");
    if (header.get(4) != 2 || header.get(5) != 1) {
      throw new ObjectException("this ELF file is not 64-bit and little-endian, as GPU code is");
    }
    if (header.getLong(40) != 0) {
      readSections(header.getLong(40));
    }
  }

  public static boolean isElf(Region file) {
    return file.has(0, MAGIC);
  }

  private void readSections(long at) {
    String what = "the table of sections";
    ByteBuffer first = file.part(at, Elf.SECTION_HEADER_SIZE, what);
    long count = header.getChar(60) != 0 ? header.getChar(60) : first.getInt(32) & 0xffffffffL;
    int namesIndex = header.getChar(62) != Elf.SHN_XINDEX ? header.getChar(62) : first.getInt(40);
    ByteBuffer table = file.part(at, count * Elf.SECTION_HEADER_SIZE, what);
    if (namesIndex < 0 || namesIndex >= count) {
      throw corrupt("the sections' names are in section " + namesIndex + ", of " + count);
    }
    int entry = namesIndex * Elf.SECTION_HEADER_SIZE;
    Strings names =
        new Strings(
            file.part(table.getLong(entry + 24), table.getLong(entry + 32), "the sections' names"));
    long room = file.size();
    for (int index = 0; index < count; index++) {
      int name = table.getInt();
      SectionHeader section =
          new SectionHeader(
              index,
              names.get(name),
              name,
              table.getInt(),
              table.getLong(),
              table.getLong(),
              table.getLong(),
              table.getLong(),
              table.getInt(),
              table.getInt(),
              table.getLong(),
              table.getLong());
      if (section.hasContent()) {
        file.check(section.offset(), section.size(), "section " + section.name());
        // Sections that share bytes would make the work grow with the square of the file's size.
        room -= section.size();
        if (room < 0) {
          throw corrupt("the sections up to " + section.name() + " overlap");
        }
      }
      if (index > 0 && section.has(Elf.SHF_ALLOC) && section.size() > 0) {
        byAddress.putIfAbsent(section.address(), section);
      }
      sections.add(section);
    }
  }

  /** The exception for a fault in a file's structure. */
  public static ObjectException corrupt(String reason) {
    return new ObjectException("the file is corrupt: " + reason);
  }

  public long size() {
    return file.size();
  }

  public boolean isRelocatable() {
    return header.getChar(16) == Elf.ET_REL;
  }

  public int machine() {
    return header.getChar(18);
  }

  public int osAbi() {
    return header.get(7) & 0xff;
  }

  public int abiVersion() {
    return header.get(8) & 0xff;
  }

  public int flags() {
    return header.getInt(48);
  }

  public List<SectionHeader> sections() {
    return Collections.unmodifiableList(sections);
  }

  public SectionHeader section(int index) {
    if (index < 0 || index >= sections.size()) {
      throw corrupt("there is no section " + index);
    }
    return sections.get(index);
  }

  /** The first section of a type; null if there is none. */
  public @Nullable SectionHeader find(int type) {
    for (SectionHeader section : sections) {
      if (section.type() == type) {
        return section;
      }
    }
    return null;
  }

  /** The loaded section that holds an address of a linked file; null if none does. */
  public @Nullable SectionHeader sectionAt(long address) {
    Map.Entry<Long, SectionHeader> below = byAddress.floorEntry(address);
    return below != null
            && Long.compareUnsigned(address - below.getKey(), below.getValue().size()) < 0
        ? below.getValue()
        : null;
  }

  /** A section's bytes in the file, so none for a section such as .bss. */
  public ByteBuffer content(SectionHeader section) {
    return section.hasContent()
        ? file.part(section.offset(), section.size(), section.name())
        : ByteBuffer.allocate(0);
  }

  /** {@code length} bytes of a section, from an address in it. */
  public ByteBuffer content(SectionHeader section, long address, long length, String what) {
    return Region.of(content(section)).part(address - section.address(), length, what);
  }

  public List<Segment> segments() {
    int count = header.getChar(56);
    ByteBuffer in =
        file.part(
            header.getLong(32), (long) count * Elf.SEGMENT_HEADER_SIZE, "the table of segments");
    List<Segment> segments = new ArrayList<>();
    for (int at = 0; at < in.limit(); at += Elf.SEGMENT_HEADER_SIZE) {
      segments.add(
          new Segment(
              in.getInt(at),
              in.getInt(at + 4),
              in.getLong(at + 8),
              in.getLong(at + 16),
              in.getLong(at + 32),
              in.getLong(at + 40),
              in.getLong(at + 48)));
    }
    return segments;
  }

  /**
   * The symbols of the full table, or of the dynamic one in a stripped file.
   *
   * @param absolute whether to include absolute symbols, of which compilers write very many
   */
  public List<Entry> symbols(boolean absolute) {
    SectionHeader table = find(Elf.SHT_SYMTAB);
    table = table == null ? find(Elf.SHT_DYNSYM) : table;
    return table == null ? List.of() : symbols(table, absolute);
  }

  /** The symbols of one table, without its empty first entry. */
  public List<Entry> symbols(SectionHeader table, boolean absolute) {
    ByteBuffer in = content(table);
    Strings names = new Strings(content(section(table.link())));
    SectionHeader wide = find(Elf.SHT_SYMTAB_SHNDX);
    List<Entry> entries = new ArrayList<>();
    for (int at = Elf.SYMBOL_SIZE; at <= in.limit() - Elf.SYMBOL_SIZE; at += Elf.SYMBOL_SIZE) {
      int section = in.getChar(at + 6);
      if (section == Elf.SHN_ABS && !absolute) {
        continue;
      }
      if (section == Elf.SHN_XINDEX && wide != null) {
        long place = wide.address() + 4L * (at / Elf.SYMBOL_SIZE);
        section = section(content(wide, place, 4, wide.name()).getInt()).index();
      } else if (section != 0) {
        section = section >= Elf.SHN_LORESERVE ? -section : section(section).index();
      }
      int info = in.get(at + 4) & 0xff;
      entries.add(
          new Entry(
              names.get(in.getInt(at)),
              section,
              in.getLong(at + 8),
              in.getLong(at + 16),
              info & 15,
              info >> 4,
              in.get(at + 5) & 3,
              table.offset() + at));
    }
    return entries;
  }

  /**
   * The relocations of each section, by its number, in the order of their offsets. In a linked file
   * the offsets are addresses.
   */
  public Map<Integer, NavigableMap<Long, Reference>> relocations() {
    Map<Integer, NavigableMap<Long, Reference>> all = new HashMap<>();
    List<Entry> symbols = List.of();
    int symbolsIndex = 0;
    for (SectionHeader table : sections) {
      if (table.type() != Elf.SHT_RELA || !(isRelocatable() || table.has(Elf.SHF_ALLOC))) {
        continue;
      }
      if (symbolsIndex == 0 && table.link() != 0) {
        symbolsIndex = table.link();
        symbols = symbols(section(symbolsIndex), true);
      }
      for (ByteBuffer in = content(table); in.remaining() >= Elf.RELOCATION_SIZE; ) {
        long offset = in.getLong();
        int type = in.getInt();
        int symbol = in.getInt();
        SectionHeader owner = isRelocatable() ? section(table.info()) : sectionAt(offset);
        if (owner == null || symbol < 0 || symbol > symbols.size()) {
          throw corrupt("a relocation in " + table.name() + " has no place or no symbol");
        }
        all.computeIfAbsent(owner.index(), key -> new TreeMap<>())
            .put(
                offset,
                new Reference(
                    offset, type, symbol == 0 ? null : symbols.get(symbol - 1), in.getLong()));
      }
    }
    return all;
  }

  /** The content of every note of one owner and kind. */
  public List<ByteBuffer> notes(String owner, int kind) {
    byte[] name = (owner + "\0").getBytes(StandardCharsets.UTF_8);
    List<ByteBuffer> found = new ArrayList<>();
    for (SectionHeader section : sections) {
      if (section.type() != Elf.SHT_NOTE) {
        continue;
      }
      Region notes = Region.of(content(section));
      for (long at = 0; at < notes.size(); ) {
        ByteBuffer head = notes.part(at, 12, "a note");
        long start = at + 12 + Elf.align(head.getInt(0) & 0xffffffffL, 4);
        ByteBuffer content = notes.part(start, head.getInt(4) & 0xffffffffL, "a note");
        if (head.getInt(8) == kind && notes.has(at + 12, name)) {
          found.add(content);
        }
        at = start + Elf.align(content.limit(), 4);
      }
    }
    return found;
  }

  /** A string table. */
  private static final class Strings {
    private final ByteBuffer bytes;

    /** Names may overlap, so a small corrupt table could otherwise fill the heap. */
    private long budget;

    Strings(ByteBuffer bytes) {
      this.bytes = bytes;
      budget = 64L * bytes.limit() + (1 << 24);
    }

    String get(int offset) {
      int end = offset;
      while (end >= 0 && end < bytes.limit() && bytes.get(end) != 0) {
        end++;
      }
      budget -= end - offset;
      if (offset != 0 && (end < 0 || end >= bytes.limit() || budget < 0)) {
        throw corrupt(
            "the name at offset " + Integer.toUnsignedString(offset) + " overruns its table");
      }
      byte[] name = new byte[end - offset];
      bytes.get(offset, name);
      return new String(name, StandardCharsets.UTF_8);
    }
  }
}
