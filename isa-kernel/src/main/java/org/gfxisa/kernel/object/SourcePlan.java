package org.gfxisa.kernel.object;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.gfxisa.Cursor;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;
import org.gfxisa.kernel.elf.RelocationType;
import org.gfxisa.kernel.elf.SectionHeader;
import org.gfxisa.kernel.text.SymbolicText;
import org.jspecify.annotations.Nullable;

/** Finds the labels, declarations and expressions that an object needs as source text. */
final class SourcePlan {
  /** By the numbers of their sections. */
  final Map<Integer, SectionPlan> parts = new TreeMap<>();

  final StringBuilder declarations = new StringBuilder();

  private final CodeObject object;
  private final ElfFile elf;
  private final Target target;
  private final TreeMap<Long, SectionPlan> byAddress = new TreeMap<>();
  private final Map<Long, String> names = new HashMap<>();

  SourcePlan(CodeObject object) {
    this.object = object;
    elf = object.elf;
    target = object.target();
    for (SectionHeader header : elf.sections()) {
      if (header.index() > 0
          && header.has(Elf.SHF_ALLOC)
          && typeName(header) != null
          && !header.name().equals(".relro_padding")) {
        SectionPlan part = new SectionPlan(header);
        parts.put(header.index(), part);
        byAddress.put(header.address(), part);
      }
    }
    findKernels();
    findSymbols();
    for (Map.Entry<Integer, NavigableMap<Long, ElfFile.Reference>> each :
        elf.relocations().entrySet()) {
      SectionPlan part = parts.get(each.getKey());
      if (part != null) {
        each.getValue().values().forEach(reference -> relocation(part, reference));
      }
    }
    for (SectionPlan part : parts.values()) {
      if (part.header.has(Elf.SHF_EXECINSTR)) {
        findReferences(part);
      }
    }
  }

  static @Nullable String typeName(SectionHeader header) {
    return switch (header.type()) {
      case Elf.SHT_PROGBITS -> "progbits";
      case Elf.SHT_NOBITS -> "nobits";
      case Elf.SHT_INIT_ARRAY -> "init_array";
      case Elf.SHT_FINI_ARRAY -> "fini_array";
      default -> null;
    };
  }

  private SectionPlan part(int section) {
    SectionPlan part = parts.get(section);
    if (part == null) {
      throw new ObjectException(
          "source text cannot refer to the section " + elf.section(section).name());
    }
    return part;
  }

  private void findKernels() {
    Set<List<Object>> places = new HashSet<>();
    for (ElfFile.Entry symbol : elf.symbols(false)) {
      places.add(List.of(symbol.name(), symbol.section(), symbol.value()));
    }
    for (Kernel kernel : object.kernels()) {
      SectionPlan code = part(kernel.section.index());
      long start = kernel.address() - code.header.address();
      code.kernels.put(start, kernel.target());
      SectionPlan home = part(kernel.descriptorSymbol.section());
      long offset = kernel.descriptorSymbol.value() - home.header.address();
      boolean named =
          places.contains(List.of(kernel.name(), kernel.section.index(), kernel.address()));
      if (named && DescriptorText.source(kernel.descriptor()) != null) {
        home.descriptors.put(offset, kernel);
      } else {
        home.fields.put(
            offset + Elf.KERNEL_ENTRY_OFFSET,
            new SectionPlan.Field(8, code.anchor(start) + "-" + home.anchor(offset)));
      }
    }
  }

  private void findSymbols() {
    List<ElfFile.Entry> symbols = new ArrayList<>(elf.symbols(true));
    // Linked files may have several local symbols of one name; the global one keeps it.
    symbols.sort(Comparator.comparing(symbol -> symbol.binding() == Elf.STB_LOCAL));
    Set<String> taken = new HashSet<>();
    for (ElfFile.Entry symbol : symbols) {
      SectionPlan part = parts.get(symbol.section());
      boolean global = symbol.binding() != Elf.STB_LOCAL;
      if (symbol.name().isEmpty()
          || symbol.type() >= Elf.STT_SECTION
          || (part == null && (!global || symbol.section() > 0))) {
        continue;
      }
      String plain = symbol.name().startsWith(".L") ? "_" + symbol.name() : symbol.name();
      String name = SymbolicText.name(taken.add(plain) ? plain : plain + "." + symbol.entry());
      names.put(symbol.entry(), name);
      declare(symbol, name);
      if (part != null) {
        long offset = symbol.value() - part.header.address();
        Kernel kernel = part.descriptors.get(offset);
        if (offset < 0 || offset > part.header.size()) {
          declarations.append(
              "\t.set "
                  + name
                  + ", "
                  + part.anchor(offset)
                  + plus(part.beyondAnchor(offset))
                  + "\n");
        } else if (kernel == null || !kernel.descriptorSymbol.name().equals(symbol.name())) {
          part.labelsAt(offset).append(name).append(":\n");
        }
      }
    }
  }

  private void declare(ElfFile.Entry symbol, String name) {
    List<String> lines = new ArrayList<>();
    if (symbol.binding() != Elf.STB_LOCAL) {
      lines.add((symbol.binding() == Elf.STB_WEAK ? ".weak " : ".globl ") + name);
    }
    if (symbol.visibility() != Elf.STV_DEFAULT) {
      lines.add(
          List.of(".internal ", ".hidden ", ".protected ").get(symbol.visibility() - 1) + name);
    }
    if (symbol.type() != Elf.STT_NOTYPE) {
      lines.add(".type " + name + (symbol.type() == Elf.STT_FUNC ? ",@function" : ",@object"));
    }
    if (symbol.section() == -Elf.SHN_ABS) {
      lines.add(".set " + name + ", " + symbol.value());
    } else if (symbol.section() < 0) {
      boolean common = symbol.section() == -Elf.SHN_COMMON;
      long alignment = common ? Long.numberOfTrailingZeros(symbol.value()) : symbol.value();
      lines.add(
          (common ? ".comm " : ".amdgpu_lds ") + name + ", " + symbol.size() + ", " + alignment);
    } else if (symbol.size() != 0) {
      lines.add(".size " + name + ", " + symbol.size());
    }
    lines.forEach(line -> declarations.append('\t').append(line).append('\n'));
  }

  private static String plus(long addend) {
    return addend == 0 ? "" : (addend > 0 ? "+" : "") + addend;
  }

  private void relocation(SectionPlan part, ElfFile.Reference reference) {
    RelocationType type = RelocationType.of(reference.type());
    ElfFile.Entry symbol = reference.symbol();
    long offset = reference.offset() - part.header.address();
    long addend = reference.addend();
    String base;
    if (type == RelocationType.RELATIVE64) {
      part.fields.put(offset, new SectionPlan.Field(8, address(addend, "", 0)));
      return;
    } else if (type == null || type == RelocationType.NONE || symbol == null) {
      throw new ObjectException(
          "source text cannot say the relocation at " + part.header.name() + "+" + offset);
    } else if (symbol.type() == Elf.STT_SECTION) {
      base = part(symbol.section()).anchor(0);
    } else {
      base = names.getOrDefault(symbol.entry(), SymbolicText.name(symbol.name()));
    }
    String expression =
        switch (type) {
          // A difference makes a reference relative, wherever it is. Subtracting 0 makes it
          // absolute.
          case REL32, REL64 -> base + plus(addend + offset * -1) + "-" + part.anchor(0);
          case ABS32 -> base + plus(addend) + "-0";
          case ABS64, REL16 -> base + plus(addend);
          default -> base + "@" + type.specifier + plus(addend);
        };
    part.fields.putIfAbsent(offset, new SectionPlan.Field(type.size, expression));
  }

  /** An expression for an address of a linked file. */
  private String address(long address, String specifier, long addend) {
    // An address may be outside its data, if the code adds an offset later: take the nearest
    // section.
    Map.Entry<Long, SectionPlan> below = byAddress.floorEntry(address);
    Map.Entry<Long, SectionPlan> above = byAddress.higherEntry(address);
    boolean isBelow =
        above == null
            || (below != null
                && below.getValue().distanceTo(address) <= above.getValue().distanceTo(address));
    SectionPlan part = Objects.requireNonNull(isBelow ? below : above).getValue();
    long offset = address - part.header.address();
    return part.anchor(offset) + specifier + plus(part.beyondAnchor(offset) + addend);
  }

  private void findReferences(SectionPlan part) {
    ByteBuffer code = elf.content(part.header);
    for (Cursor at = target.decoder().cursor(code); at.next(); ) {
      OptionalLong goal =
          at.is(Trait.BRANCH) ? at.instruction().branchTarget(at.offset()) : OptionalLong.empty();
      if (goal.isPresent() && goal.getAsLong() >= 0 && goal.getAsLong() <= code.limit()) {
        part.fields.putIfAbsent(
            (long) at.offset(), new SectionPlan.Field(0, part.anchor(goal.getAsLong())));
      }
    }
    if (object.isLoadable()) {
      for (PcLiterals each : PcLiterals.find(target, code)) {
        relative(part, each, each.low(), "@rel32@lo");
        relative(part, each, each.high(), "@rel32@hi");
      }
    }
  }

  private void relative(SectionPlan part, PcLiterals reference, long literal, String specifier) {
    if (literal != PcLiterals.INLINE) {
      long address = part.header.address() + reference.target();
      part.fields.put(
          literal,
          new SectionPlan.Field(4, address(address, specifier, literal - reference.base())));
    }
  }
}
