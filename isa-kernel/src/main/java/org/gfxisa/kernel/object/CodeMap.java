package org.gfxisa.kernel.object;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;
import org.gfxisa.kernel.elf.SectionHeader;
import org.jspecify.annotations.Nullable;

/** Finds where an object's kernels and functions start and end. */
final class CodeMap {
  /** The functions of each section, by address. A kernel with no symbol for its code has null. */
  private final Map<Integer, NavigableMap<Long, ElfFile.@Nullable Entry>> starts = new TreeMap<>();

  private final List<Kernel> kernels = new ArrayList<>();
  private final ElfFile elf;

  private record Start(ElfFile.Entry descriptor, SectionHeader section, long address)
      implements Comparable<Start> {
    @Override
    public int compareTo(Start other) {
      int order = Integer.compare(section.index(), other.section.index());
      return order != 0 ? order : Long.compare(address, other.address);
    }
  }

  CodeMap(CodeObject object) {
    elf = object.elf;
    if (object.version() == 2) {
      throw new ObjectException(
          "the kernels of a version 2 code object cannot be read; 3 to 6 can");
    }
    Map<Integer, NavigableMap<Long, ElfFile.Reference>> relocations =
        elf.isRelocatable() ? elf.relocations() : Map.of();
    List<Start> found = new ArrayList<>();
    for (ElfFile.Entry symbol : elf.symbols(false)) {
      if (symbol.section() > 0 && symbol.type() == Elf.STT_FUNC) {
        startsIn(symbol.section()).put(symbol.value(), symbol);
      } else if (isDescriptor(symbol)) {
        Start start = start(symbol, relocations.get(symbol.section()));
        startsIn(start.section().index()).putIfAbsent(start.address(), null);
        found.add(start);
      }
    }
    Collections.sort(found);
    Map<String, Map<String, Object>> metadata = new HashMap<>();
    for (Map<String, Object> entry : object.metadata().kernels()) {
      if (entry.get(".symbol") instanceof String symbol) {
        metadata.put(symbol, entry);
      }
    }
    Target target = object.target();
    for (Start start : found) {
      ElfFile.Entry symbol = start.descriptor();
      kernels.add(
          new Kernel(
              symbol,
              KernelDescriptor.of(target, descriptorBytes(elf, symbol)),
              metadata.getOrDefault(symbol.name(), Map.of()),
              start.section(),
              start.address(),
              code(start.section(), start.address())));
    }
  }

  static boolean isDescriptor(ElfFile.Entry symbol) {
    return symbol.section() > 0 && symbol.type() == Elf.STT_OBJECT && symbol.name().endsWith(".kd");
  }

  static String kernelName(ElfFile.Entry descriptor) {
    return descriptor.name().substring(0, descriptor.name().length() - ".kd".length());
  }

  private static ByteBuffer descriptorBytes(ElfFile elf, ElfFile.Entry symbol) {
    return elf.content(
        elf.section(symbol.section()), symbol.value(), KernelDescriptor.SIZE, symbol.name());
  }

  private NavigableMap<Long, ElfFile.@Nullable Entry> startsIn(int section) {
    NavigableMap<Long, ElfFile.@Nullable Entry> functions = starts.get(section);
    if (functions == null) {
      functions = new TreeMap<>();
      starts.put(section, functions);
    }
    return functions;
  }

  private Start start(
      ElfFile.Entry descriptor, @Nullable NavigableMap<Long, ElfFile.Reference> relocations) {
    int field = Elf.KERNEL_ENTRY_OFFSET;
    ElfFile.Reference reference =
        relocations == null ? null : relocations.get(descriptor.value() + field);
    ElfFile.Entry code = reference == null ? null : reference.symbol();
    long address = descriptor.value() + descriptorBytes(elf, descriptor).getLong(field);
    SectionHeader section =
        elf.isRelocatable() ? elf.section(descriptor.section()) : elf.sectionAt(address);
    if (reference != null && code != null) {
      address = code.value() + reference.addend() - field;
      section = code.section() > 0 ? elf.section(code.section()) : null;
    }
    if (section == null || !section.hasContent()) {
      throw new ObjectException(
          "the descriptor " + descriptor.name() + " does not lead to code in this file");
    }
    return new Start(descriptor, section, address);
  }

  private ByteBuffer code(SectionHeader section, long address) {
    NavigableMap<Long, ElfFile.@Nullable Entry> functions = startsIn(section.index());
    ElfFile.Entry symbol = functions.get(address);
    Long next = functions.higherKey(address);
    long room = (next == null ? section.address() + section.size() : next) - address;
    long size = symbol == null || symbol.size() == 0 ? room : symbol.size();
    return elf.content(section, address, size, symbol == null ? "a kernel's code" : symbol.name());
  }

  List<Kernel> kernels() {
    return Collections.unmodifiableList(kernels);
  }

  List<ObjectFunction> functions() {
    Map<List<Long>, Kernel> kernelAt = new HashMap<>();
    for (Kernel kernel : kernels) {
      kernelAt.put(List.of((long) kernel.section.index(), kernel.address()), kernel);
    }
    List<ObjectFunction> functions = new ArrayList<>();
    // A function may have further entries inside it, but false sizes must not multiply the work.
    long room = 16 * elf.size() + (1 << 20);
    for (int index : starts.keySet()) {
      SectionHeader section = elf.section(index);
      for (Map.Entry<Long, ElfFile.@Nullable Entry> start : startsIn(index).entrySet()) {
        Kernel kernel = kernelAt.get(List.of((long) index, start.getKey()));
        String name =
            kernel != null ? kernel.name() : Objects.requireNonNull(start.getValue()).name();
        ByteBuffer code =
            code(section, start.getKey()).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
        room -= code.remaining();
        if (room < 0) {
          throw ElfFile.corrupt("the functions up to " + name + " overlap many times over");
        }
        functions.add(new ObjectFunction(name, section.name(), start.getKey(), code, kernel));
      }
    }
    return Collections.unmodifiableList(functions);
  }
}
