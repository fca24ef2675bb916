package org.gfxisa.kernel.object;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;
import org.gfxisa.kernel.elf.SectionHeader;
import org.gfxisa.kernel.text.TextOutput;

/** Prints code objects as {@code llvm-objdump -d} does. Set it up, then use it for any number. */
public final class Disassembler {
  private Set<String> sections = Set.of();
  private Set<String> symbols = Set.of();
  private boolean code = true;
  private boolean sectionHeaders;
  private boolean symbolTable;
  private boolean dynamicSymbols;
  private boolean all;
  private boolean zeros;
  private boolean relocations;

  /** A disassembler for all the code of an object. */
  public Disassembler() {}

  /** Sets whether anything is disassembled, as at first it is. */
  public Disassembler showCode(boolean on) {
    code = on;
    return this;
  }

  /** Sets whether the table of sections is printed, as with {@code -h}. */
  public Disassembler showSectionHeaders(boolean on) {
    sectionHeaders = on;
    return this;
  }

  /** Sets whether the table of symbols is printed, as with {@code -t}. */
  public Disassembler showSymbolTable(boolean on) {
    symbolTable = on;
    return this;
  }

  /** Sets whether the symbols that the loader sees are printed, as with {@code -T}. */
  public Disassembler showDynamicSymbols(boolean on) {
    dynamicSymbols = on;
    return this;
  }

  /** Sets whether sections of data are printed too, as with {@code -D}. */
  public Disassembler allSections(boolean on) {
    all = on;
    return this;
  }

  /** Prints only these sections, as with {@code -j}; none means no such choice. */
  public Disassembler sections(Collection<String> names) {
    sections = Set.copyOf(names);
    return this;
  }

  /** Prints only these symbols, as with {@code --disassemble-symbols}; none means all. */
  public Disassembler symbols(Collection<String> names) {
    symbols = Set.copyOf(names);
    return this;
  }

  /** Sets whether runs of zeros are printed in full, as with {@code -z}. */
  public Disassembler showZeros(boolean on) {
    zeros = on;
    return this;
  }

  /**
   * Sets whether a relocatable object's relocations follow their instructions, as with {@code -r}.
   */
  public Disassembler showRelocations(boolean on) {
    relocations = on;
    return this;
  }

  /**
   * Prints an object. Like LLVM, it prints lane masks for the wave size of {@link
   * CodeObject#target()}, whatever the descriptors say.
   *
   * @param name what the heading calls the object
   * @return the chosen sections and symbols that the object has
   * @throws java.io.UncheckedIOException if a write fails
   */
  public Set<String> print(CodeObject object, String name, OutputStream out) {
    Set<String> found = new HashSet<>();
    for (SectionHeader section : object.elf.sections()) {
      if (sections.contains(section.name())) {
        found.add(section.name());
      }
    }
    TextOutput text = new TextOutput(out).append("\n" + name + ":\tfile format elf64-amdgpu\n");
    TablePrinter tables = new TablePrinter(object.elf, text);
    if (sectionHeaders) {
      tables.sections(sections);
    }
    if (symbolTable) {
      tables.symbols(false);
    }
    if (dynamicSymbols) {
      tables.symbols(true);
    }
    if (code) {
      printCode(object, text, found);
    }
    text.flush();
    return found;
  }

  private void printCode(CodeObject object, TextOutput text, Set<String> found) {
    ElfFile elf = object.elf;
    Target target = object.target();
    Map<Integer, List<ElfFile.Entry>> bySection = new HashMap<>();
    for (ElfFile.Entry symbol : elf.symbols(false)) {
      if (symbol.section() > 0 && !symbol.name().isEmpty() && symbol.type() != Elf.STT_SECTION) {
        List<ElfFile.Entry> group = bySection.get(symbol.section());
        if (group == null) {
          group = new ArrayList<>();
          bySection.put(symbol.section(), group);
        }
        group.add(symbol);
      }
    }
    for (List<ElfFile.Entry> each : bySection.values()) {
      Collections.sort(each);
    }
    Map<Integer, NavigableMap<Long, ElfFile.Reference>> references =
        relocations && elf.isRelocatable() ? elf.relocations() : Map.of();
    for (SectionHeader section : elf.sections()) {
      boolean chosen = sections.contains(section.name());
      boolean usual = all || (section.has(Elf.SHF_EXECINSTR) && section.type() != Elf.SHT_NOBITS);
      if ((sections.isEmpty() ? usual : chosen) && section.size() != 0 && section.index() > 0) {
        SectionPrinter printer =
            new SectionPrinter(
                object,
                target,
                section,
                bySection,
                references.getOrDefault(section.index(), new TreeMap<>()),
                text);
        printer.showZeros = zeros;
        printer.dataAsCode = all;
        printer.print(symbols, found);
      }
    }
  }

  /**
   * Writes a source file that assembles to the same kernels, functions, data and metadata.
   *
   * @throws ObjectException if the object has something that source text cannot say
   * @throws java.io.UncheckedIOException if a write fails
   */
  public static void printSource(CodeObject object, OutputStream out) {
    TextOutput text = new TextOutput(out);
    new SourceForm(object, text).print();
    text.flush();
  }
}
