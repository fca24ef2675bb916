package org.gfxisa.kernel.elf;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Turns sections into a file. */
public final class ElfWriter {
  private static final int GRP_COMDAT = 1;

  private ElfWriter() {}

  /** The unit as a relocatable object, with its sections in the order that llvm-mc gives them. */
  public static byte[] relocatable(Unit unit) {
    SymbolTable symbols = new SymbolTable(SymbolTable.localsFirst(unit.symbols), false);
    List<Section> sections = new ArrayList<>(List.of(symbols.names));
    IdentityHashMap<Symbol, Section> groups = new IdentityHashMap<>();
    for (Section section : unit.sections) {
      if (section.group != null && !groups.containsKey(section.group)) {
        Section group = Section.table(".group", Elf.SHT_GROUP, 0, 4, 4);
        group.link = symbols.table;
        group.append(GRP_COMDAT, 4);
        groups.put(section.group, group);
        sections.add(group);
      }
      sections.add(section);
      if (!section.relocations.isEmpty()) {
        long flags = Elf.SHF_INFO_LINK | (section.flags & Elf.SHF_GROUP);
        Section table =
            Section.table(".rela" + section.name, Elf.SHT_RELA, flags, 8, Elf.RELOCATION_SIZE);
        table.link = symbols.table;
        table.group = section.group;
        sections.add(table);
      }
    }
    sections.add(symbols.table);
    number(sections);
    symbols.fill();
    for (Section section : sections) {
      if (section.group != null) {
        Section group = Objects.requireNonNull(groups.get(section.group));
        group.info = section.group.index;
        group.append(section.index, 4);
      }
      for (Relocation each : section.relocations) {
        Section table = sections.get(section.index);
        table.info = section.index;
        long at = table.grow(Elf.RELOCATION_SIZE);
        SymbolTable.encode(
            table, at, each.offset(), each.type(), each.symbol().index, each.addend());
      }
    }
    if (symbols.wideIndexes.size() > 0) {
      sections.add(symbols.wideIndexes);
    }
    return write(unit, List.of(), sections, symbols.names, 0, Elf.HEADER_SIZE);
  }

  static void number(List<Section> sections) {
    for (int i = 0; i < sections.size(); i++) {
      sections.get(i).index = i + 1;
    }
  }

  /**
   * Writes a file: a shared object if there are segments.
   *
   * @param names the section that gets the sections' names
   * @param placed how many sections have their offsets; the others go from {@code free} on
   */
  static byte[] write(
      Unit unit,
      List<Segment> segments,
      List<Section> sections,
      Section names,
      int placed,
      long free) {
    int[] nameOffsets = new int[sections.size()];
    for (int i = 0; i < nameOffsets.length; i++) {
      nameOffsets[i] = names.appendString(sections.get(i).name);
    }
    long end = free;
    for (Section section : sections.subList(placed, sections.size())) {
      section.offset = Elf.align(end, Math.min(section.alignment, Elf.PAGE));
      end = section.offset + (section.hasContent() ? section.size() : 0);
    }
    end = Elf.align(end, 8);
    int count = sections.size() + 1;
    long length = end + (long) count * Elf.SECTION_HEADER_SIZE;
    if (length > Section.LARGEST) {
      throw Section.tooLarge(length);
    }
    byte[] file = new byte[(int) length];
    ByteBuffer out = Elf.wrap(file);
    boolean shared = !segments.isEmpty();
    boolean many = count >= Elf.SHN_LORESERVE;
    out.putInt(Elf.MAGIC).put(new byte[] {2, 1, 1, (byte) unit.osAbi, (byte) unit.abiVersion});
    out.position(16).putShort((short) (shared ? Elf.ET_DYN : Elf.ET_REL));
    out.putShort((short) Elf.EM_AMDGPU).putInt(1).putLong(0);
    out.putLong(shared ? Elf.HEADER_SIZE : 0).putLong(end).putInt(unit.flags);
    out.putShort((short) Elf.HEADER_SIZE).putShort((short) (shared ? Elf.SEGMENT_HEADER_SIZE : 0));
    out.putShort((short) segments.size()).putShort((short) Elf.SECTION_HEADER_SIZE);
    out.putShort((short) (many ? 0 : count)).putShort((short) names.index);
    for (Segment segment : segments) {
      segment.write(out);
    }
    out.putLong((int) end + 32, many ? count : 0).position((int) end + Elf.SECTION_HEADER_SIZE);
    for (int i = 0; i < nameOffsets.length; i++) {
      Section each = sections.get(i);
      int link = each.link == null ? 0 : each.link.index;
      new SectionHeader(
              each.index,
              each.name,
              nameOffsets[i],
              each.type,
              each.flags,
              each.address,
              each.offset,
              each.size(),
              link,
              each.info,
              each.alignment,
              each.entrySize)
          .write(out);
      if (each.hasContent()) {
        out.put((int) each.offset, each.bytes(), 0, (int) each.size());
      }
    }
    return file;
  }
}
