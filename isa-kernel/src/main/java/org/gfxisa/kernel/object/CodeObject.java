package org.gfxisa.kernel.object;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;
import org.gfxisa.kernel.elf.Machine;
import org.gfxisa.kernel.elf.Region;
import org.gfxisa.kernel.elf.SectionHeader;
import org.jspecify.annotations.Nullable;

/**
 * An ELF file of GPU code, relocatable or loadable. It reads its bytes in place and on demand, so
 * any method may throw {@link ObjectException} for a corrupt file. {@link Bundle} opens files that
 * hold many.
 */
public final class CodeObject {
  final ElfFile elf;
  private final ByteBuffer bytes;
  private final @Nullable Target chosen;
  private volatile @Nullable CodeMap map;

  private CodeObject(ByteBuffer bytes, @Nullable Target chosen) {
    this.bytes = bytes;
    this.chosen = chosen;
    elf = new ElfFile(Region.of(bytes));
    if (elf.machine() != Elf.EM_AMDGPU) {
      throw new ObjectException(
          "this ELF file is not for an AMD GPU: its machine is " + elf.machine());
    }
  }

  /** Opens a copy of the bytes. */
  public static CodeObject of(byte[] bytes) {
    return new CodeObject(ByteBuffer.wrap(bytes.clone()), null);
  }

  /** Opens the bytes from a buffer's position to its limit. They must not change afterwards. */
  public static CodeObject of(ByteBuffer bytes) {
    return new CodeObject(bytes.slice(), null);
  }

  /** Maps a file. */
  public static CodeObject read(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      Region all = Region.of(channel);
      return of(all.part(0, all.size(), "a code object"));
    }
  }

  /** The same bytes, read as code for another target than the file names. */
  public CodeObject withTarget(Target target) {
    return new CodeObject(bytes, target);
  }

  /**
   * The target, in its default wave size; each kernel has its own.
   *
   * @throws org.gfxisa.TargetException if it is not installed
   */
  public Target target() {
    return chosen != null ? chosen : Machine.target(elf);
  }

  /** The version of the format, such as 5; 0 if the object is not for the HSA runtime. */
  public int version() {
    return elf.osAbi() == Elf.OSABI_HSA ? elf.abiVersion() + 2 : 0;
  }

  /** Whether it is linked, as a runtime needs it to be. */
  public boolean isLoadable() {
    return !elf.isRelocatable();
  }

  /** The metadata, with the kernels of all its notes; an empty map if there is none. */
  public Metadata metadata() {
    List<Metadata> notes = metadataNotes();
    if (notes.size() < 2) {
      return notes.isEmpty() ? Metadata.of(Map.of()) : notes.get(0);
    }
    List<Map<String, Object>> kernels = new ArrayList<>();
    for (Metadata note : notes) {
      kernels.addAll(note.kernels());
    }
    return notes.get(0).withKernels(kernels);
  }

  List<Metadata> metadataNotes() {
    List<Metadata> notes = new ArrayList<>();
    for (ByteBuffer note : elf.notes("AMDGPU", Elf.NT_AMDGPU_METADATA)) {
      notes.add(Metadata.fromMessagePack(Elf.copy(note)));
    }
    return notes;
  }

  /** The named symbols, in the order of the file. */
  public List<ObjectSymbol> symbols() {
    List<ObjectSymbol> symbols = new ArrayList<>();
    for (ElfFile.Entry entry : elf.symbols(true)) {
      if (!entry.name().isEmpty() && entry.type() < Elf.STT_SECTION) {
        String section = entry.section() > 0 ? elf.section(entry.section()).name() : "";
        symbols.add(
            new ObjectSymbol(
                entry.name(),
                kind(entry),
                section,
                entry.value(),
                entry.size(),
                entry.binding() != Elf.STB_LOCAL));
      }
    }
    return Collections.unmodifiableList(symbols);
  }

  private static ObjectSymbol.Kind kind(ElfFile.Entry entry) {
    if (entry.section() == Elf.SHN_UNDEF || entry.section() == -Elf.SHN_ABS) {
      return entry.section() == Elf.SHN_UNDEF
          ? ObjectSymbol.Kind.UNDEFINED
          : ObjectSymbol.Kind.ABSOLUTE;
    }
    return switch (entry.type()) {
      case Elf.STT_FUNC -> ObjectSymbol.Kind.FUNCTION;
      case Elf.STT_OBJECT -> ObjectSymbol.Kind.DATA;
      default -> ObjectSymbol.Kind.LABEL;
    };
  }

  /** The bytes of the first section with this name, read-only. */
  public Optional<ByteBuffer> section(String name) {
    for (SectionHeader section : elf.sections()) {
      if (section.name().equals(name)) {
        return Optional.of(elf.content(section).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN));
      }
    }
    return Optional.empty();
  }

  /** The kernels, in the order of their code. */
  public List<Kernel> kernels() {
    return map().kernels();
  }

  private CodeMap map() {
    CodeMap known = map;
    if (known == null) {
      map = known = new CodeMap(this);
    }
    return known;
  }

  /**
   * The kernel with this name.
   *
   * @throws ObjectException if there is none
   */
  public Kernel kernel(String name) {
    List<Kernel> kernels = kernels();
    for (Kernel kernel : kernels) {
      if (kernel.name().equals(name)) {
        return kernel;
      }
    }
    String known = kernels.size() > 10 ? kernels.subList(0, 10) + " and more" : kernels.toString();
    throw new ObjectException("there is no kernel '" + name + "'. Kernels: " + known);
  }

  /** The kernels and other functions, in the order of their code. */
  public List<ObjectFunction> functions() {
    return map().functions();
  }

  /** As {@link #withKernel(String, byte[], KernelDescriptor)}, with the descriptor unchanged. */
  public CodeObject withKernel(String name, byte[] code) {
    return withKernel(name, code, kernel(name).descriptor());
  }

  /**
   * A copy of this loadable object in which one kernel has other code and another descriptor. The
   * kernel's metadata follows the descriptor, and everything else keeps its address.
   *
   * @param code written as if it were at {@link Kernel#address()}. If it does not fit there it is
   *     moved, and its {@code s_getpc_b64} sequences that reach other code or data are corrected.
   * @throws ObjectException if the object is relocatable, or the code uses more registers than the
   *     descriptor gives it
   */
  public CodeObject withKernel(String name, byte[] code, KernelDescriptor descriptor) {
    byte[] changed = new KernelReplacer(this, kernel(name)).replace(code, descriptor);
    return new CodeObject(ByteBuffer.wrap(changed), chosen);
  }

  /** A copy of the file's bytes. */
  public byte[] toBytes() {
    return Elf.copy(bytes);
  }
}
