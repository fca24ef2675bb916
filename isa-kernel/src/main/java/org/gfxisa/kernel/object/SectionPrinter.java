package org.gfxisa.kernel.object;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;
import org.gfxisa.kernel.elf.RelocationType;
import org.gfxisa.kernel.elf.SectionHeader;
import org.gfxisa.kernel.text.SymbolicText;
import org.gfxisa.kernel.text.TextOutput;

/** Prints one section for {@link Disassembler}. */
final class SectionPrinter {
  private static final int COMMENT_COLUMN = 59;
  private static final int WINDOW = 1 << 16;

  private final CodeObject object;
  private final Target target;
  private final SectionHeader section;
  private final Map<Integer, List<ElfFile.Entry>> bySection;
  private final List<ElfFile.Entry> symbols = new ArrayList<>();
  private final NavigableMap<Long, ElfFile.Reference> relocations;
  private final TextOutput out;
  private final Map<Long, String> labels = new HashMap<>();
  private final ByteBuffer code;

  /** Over a piece of the code on the heap, which is quicker to read than a mapped file. */
  private Cursor cursor;

  private int windowStart;

  /** The offset from which an instruction may reach out of that piece. */
  private int windowEnd;

  boolean showZeros;
  boolean dataAsCode;

  SectionPrinter(
      CodeObject object,
      Target target,
      SectionHeader section,
      Map<Integer, List<ElfFile.Entry>> bySection,
      NavigableMap<Long, ElfFile.Reference> relocations,
      TextOutput out) {
    this.object = object;
    this.target = target;
    this.section = section;
    this.bySection = bySection;
    this.relocations = relocations;
    this.out = out;
    code = object.elf.content(section);
    cursor = target.decoder().cursor(code);
    symbols.addAll(bySection.getOrDefault(section.index(), List.of()));
    for (ElfFile.Entry symbol : symbols) {
      if (symbol.type() == Elf.STT_NOTYPE) {
        labels.putIfAbsent(symbol.value(), symbol.name());
      }
    }
    if (symbols.isEmpty() || symbols.get(0).value() != section.address()) {
      int type = section.has(Elf.SHF_EXECINSTR) ? Elf.STT_FUNC : Elf.STT_OBJECT;
      symbols.add(
          firstAbove(symbols, section.address()),
          new ElfFile.Entry(section.name(), section.index(), section.address(), 0, type, 0, 0, 0));
    }
  }

  /** Prints the code under the chosen symbols, or all of it, and notes which of them it met. */
  void print(Set<String> chosen, Set<String> found) {
    boolean headed = false;
    for (int first = 0, next; first < symbols.size(); first = next) {
      long address = symbols.get(first).value();
      next = Math.max(firstAbove(symbols, address), first + 1);
      List<ElfFile.Entry> here = symbols.subList(first, next);
      long start = address - section.address();
      long end =
          next < symbols.size() ? symbols.get(next).value() - section.address() : section.size();
      List<ElfFile.Entry> shown = chosen.isEmpty() ? List.of(here.getLast()) : named(here, chosen);
      if (shown.isEmpty() || start < 0 || start >= section.size()) {
        continue;
      }
      out.append(headed ? "\n" : "\nDisassembly of section " + section.name() + ":\n\n");
      headed = true;
      for (ElfFile.Entry symbol : shown) {
        out.hex(address, 16, false).append(" <" + symbol.name() + ">:").endLine();
        if (!chosen.isEmpty()) {
          found.add(symbol.name());
        }
      }
      if (section.type() == Elf.SHT_NOBITS) {
        out.append("...").endLine();
      } else {
        range(
            here,
            shown.getLast(),
            (int) start,
            end < 0 || end > code.limit() ? code.limit() : (int) end);
      }
    }
  }

  private static List<ElfFile.Entry> named(List<ElfFile.Entry> symbols, Set<String> names) {
    List<ElfFile.Entry> named = new ArrayList<>();
    for (ElfFile.Entry symbol : symbols) {
      if (names.contains(symbol.name())) {
        named.add(symbol);
      }
    }
    return named;
  }

  private void range(List<ElfFile.Entry> here, ElfFile.Entry shown, int start, int end) {
    int at = start;
    for (ElfFile.Entry symbol : here) {
      if (CodeMap.isDescriptor(symbol)
          && at == start
          && code.limit() - start >= KernelDescriptor.SIZE) {
        KernelDescriptor descriptor =
            KernelDescriptor.of(target, code.slice(start, KernelDescriptor.SIZE));
        out.append(".amdhsa_kernel " + CodeMap.kernelName(symbol) + "\n");
        out.append(DescriptorText.listing(descriptor, object.version()))
            .append(".end_amdhsa_kernel")
            .endLine();
        at += KernelDescriptor.SIZE;
      }
    }
    if (shown.type() == Elf.STT_OBJECT && !dataAsCode && section.has(Elf.SHF_EXECINSTR)) {
      data(at, end);
      return;
    }
    while (at < end) {
      at = line(at, end);
    }
  }

  /** Prints what is at an offset, and returns the offset after it. */
  private int line(int at, int end) {
    if (at >= windowEnd || at < windowStart) {
      int length = Math.min(code.limit() - at, WINDOW + Elf.PAGE);
      cursor = target.decoder().cursor(Elf.copy(code.slice(at, length)));
      windowStart = at;
      windowEnd = at + Math.min(length, WINDOW);
    }
    Cursor step = cursor;
    step.seek(at - windowStart);
    step.next();
    int zeros = step.word(0) == 0 && !showZeros ? zerosAt(at, end) : 0;
    if (zeros >= 8) {
      out.append("\t\t...").endLine();
      return at + (zeros & ~3);
    }
    if (step.is(Trait.BRANCH) && !step.is(Trait.INDIRECT)) {
      branch(at);
    } else {
      comment(out.append('\t').append(step), at);
    }
    out.endLine();
    if (!relocations.isEmpty()) {
      relocations(at, at + step.size());
    }
    return at + step.size();
  }

  private int zerosAt(int start, int end) {
    Long relocated = relocations.ceilingKey((long) start);
    int at = start;
    while (at < end && code.get(at) == 0 && (relocated == null || at < relocated)) {
      at++;
    }
    return at - start;
  }

  private void comment(int width, int at) {
    long address = section.address() + at;
    out.spaces(COMMENT_COLUMN - width).append('/').append('/').append(' ');
    out.hex(address, address >>> 48 == 0 ? 12 : 16, true).append(':');
    int size = cursor.size();
    for (int i = 0; i < size / 4; i++) {
      out.append(' ').hex(cursor.word(i), 8, true);
    }
    for (int i = size & ~3; i < size; i++) {
      out.append(' ').hex(code.get(at + i), 2, true);
    }
  }

  private void branch(int at) {
    Instruction branch = cursor.instruction();
    OptionalLong goal = branch.branchTarget(section.address() + at);
    String label = goal.isEmpty() ? null : labels.get(goal.getAsLong());
    if (label != null) {
      String text = SymbolicText.withTarget(branch, SymbolicText.name(label));
      out.append('\t').append(text);
      comment(text.length(), at);
      return;
    }
    comment(out.append('\t').append(cursor), at);
    // LLVM names the place only if the distance is the sole operand.
    if (goal.isPresent() && branch.form().slots().size() == 1) {
      place(goal.getAsLong());
    }
  }

  private void place(long address) {
    List<ElfFile.Entry> candidates = symbols;
    long offset = address - section.address();
    if (object.isLoadable() && (offset < 0 || offset >= section.size())) {
      SectionHeader other = object.elf.sectionAt(address);
      candidates = other == null ? symbols : bySection.getOrDefault(other.index(), List.of());
    }
    int index = firstAbove(candidates, address) - 1;
    if (index >= 0) {
      long distance = address - candidates.get(index).value();
      out.append(' ').append('<').append(candidates.get(index).name());
      if (distance != 0) {
        out.append('+')
            .append('0')
            .append('x')
            .hex(distance, (67 - Long.numberOfLeadingZeros(distance)) / 4, false);
      }
      out.append('>');
    }
  }

  private static int firstAbove(List<ElfFile.Entry> sorted, long address) {
    int low = 0;
    for (int high = sorted.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (Long.compareUnsigned(sorted.get(middle).value(), address) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void relocations(long start, long end) {
    for (ElfFile.Reference each : relocations.subMap(start, end).values()) {
      ElfFile.Entry symbol = each.symbol();
      String name = symbol == null ? "*ABS*" : symbol.name();
      if (symbol != null && symbol.type() == Elf.STT_SECTION) {
        name = object.elf.section(symbol.section()).name();
      }
      long addend = each.addend();
      String plus =
          addend == 0 ? "" : (addend < 0 ? "-0x" : "+0x") + Long.toHexString(Math.abs(addend));
      out.append("\t\t").hex(each.offset(), 16, false);
      out.append(
              ":  "
                  + Objects.toString(RelocationType.of(each.type()), "Unknown")
                  + "\t"
                  + name
                  + plus)
          .endLine();
    }
  }

  /** Data among code, eight bytes a line. */
  private void data(int start, int end) {
    for (int line = start; line < end; line += 8) {
      String address = Long.toHexString(section.address() + line);
      out.spaces(8 - address.length()).append(address).append(':');
      int count = Math.min(8, end - line);
      for (int i = 0; i < count; i++) {
        out.append(' ').hex(code.get(line + i), 2, false);
      }
      out.spaces(3 * (8 - count) + 9);
      for (int i = 0; i < count; i++) {
        out.append(
            code.get(line + i) >= ' ' && code.get(line + i) < 0x7f
                ? (char) code.get(line + i)
                : '.');
      }
      out.endLine();
    }
  }
}
