package org.gfxisa.kernel.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;
import org.gfxisa.kernel.elf.SectionHeader;
import org.gfxisa.kernel.text.TextOutput;

/** Prints the tables of sections and of symbols for {@link Disassembler}. */
final class TablePrinter {
  private static final int NARROWEST_NAME = 13;
  private static final List<String> VISIBILITIES =
      List.of(" ", " .internal ", " .hidden ", " .protected ");

  private final ElfFile elf;
  private final TextOutput out;

  TablePrinter(ElfFile elf, TextOutput out) {
    this.elf = elf;
    this.out = out;
  }

  /** Prints the sections that have these names, or all if there are none. */
  void sections(Set<String> chosen) {
    List<SectionHeader> shown = new ArrayList<>();
    int width = NARROWEST_NAME;
    for (SectionHeader section : elf.sections()) {
      if (chosen.isEmpty() || chosen.contains(section.name())) {
        shown.add(section);
        width = Math.max(width, section.name().length());
      }
    }
    out.append("\nSections:\nIdx " + padded("Name", width) + " Size     VMA              Type\n");
    for (SectionHeader section : shown) {
      String index = Integer.toString(section.index());
      String size = Long.toHexString(section.size());
      out.spaces(3 - index.length()).append(index + " " + padded(section.name(), width) + " ");
      out.hex(section.size(), Math.max(8, size.length()), false).append(' ');
      out.hex(section.address(), 16, false).append(" " + kinds(section)).endLine();
    }
  }

  private static String padded(String name, int width) {
    return name + " ".repeat(width - name.length());
  }

  private static String kinds(SectionHeader section) {
    StringJoiner kinds = new StringJoiner(", ");
    String name = section.name();
    if (section.has(Elf.SHF_EXECINSTR)) {
      kinds.add("TEXT");
    } else if (section.has(Elf.SHF_ALLOC) && section.type() != Elf.SHT_NOBITS) {
      kinds.add("DATA");
    }
    if (section.has(Elf.SHF_ALLOC | Elf.SHF_WRITE) && section.type() == Elf.SHT_NOBITS) {
      kinds.add("BSS");
    }
    if (name.startsWith(".debug") || name.startsWith(".zdebug") || name.equals(".gdb_index")) {
      kinds.add("DEBUG");
    }
    return kinds.toString();
  }

  /** Prints the full table of symbols, or the loader's. */
  void symbols(boolean dynamic) {
    out.append(dynamic ? "\nDYNAMIC SYMBOL TABLE:\n" : "\nSYMBOL TABLE:\n");
    SectionHeader table = elf.find(dynamic ? Elf.SHT_DYNSYM : Elf.SHT_SYMTAB);
    if (table != null) {
      for (ElfFile.Entry symbol : elf.symbols(table, true)) {
        symbol(symbol, dynamic);
      }
    }
  }

  private void symbol(ElfFile.Entry symbol, boolean dynamic) {
    SectionHeader section = symbol.section() > 0 ? elf.section(symbol.section()) : null;
    int type = symbol.type();
    boolean isAbsolute = symbol.section() == -Elf.SHN_ABS;
    boolean isCommon = symbol.section() == -Elf.SHN_COMMON || type == Elf.STT_COMMON;
    // The value of a common symbol is its alignment, which LLVM shows in the column of sizes.
    long address =
        symbol.section() == Elf.SHN_UNDEF ? 0 : isCommon ? symbol.size() : symbol.value();
    long size =
        !isCommon ? symbol.size() : symbol.section() == -Elf.SHN_COMMON ? symbol.value() : 0;
    address += section != null && elf.isRelocatable() ? section.address() : 0;
    out.hex(address, 16, false).append(' ');
    out.append(scope(symbol.binding(), section != null || isAbsolute));
    out.append(symbol.binding() == Elf.STB_WEAK ? 'w' : ' ').spaces(2);
    out.append(type == Elf.STT_GNU_IFUNC ? 'i' : ' ');
    out.append(dynamic ? 'D' : type == Elf.STT_SECTION || type == Elf.STT_FILE ? 'd' : ' ');
    out.append(
        switch (type) {
          case Elf.STT_FILE -> 'f';
          case Elf.STT_FUNC -> 'F';
          case Elf.STT_OBJECT, Elf.STT_COMMON -> 'O';
          default -> ' ';
        });
    String home =
        isAbsolute ? "*ABS*" : isCommon ? "*COM*" : section == null ? "*UND*" : section.name();
    String name = type == Elf.STT_SECTION && section != null ? section.name() : symbol.name();
    out.append(" " + home + "\t").hex(size, 16, false);
    out.append(VISIBILITIES.get(symbol.visibility()) + name).endLine();
  }

  private static char scope(int binding, boolean isDefined) {
    if (binding == Elf.STB_GNU_UNIQUE) {
      return 'u';
    }
    return !isDefined || binding == Elf.STB_WEAK ? ' ' : binding == Elf.STB_LOCAL ? 'l' : 'g';
  }
}
