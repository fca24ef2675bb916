package org.gfxisa.kernel.object;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.Target;
import org.gfxisa.TargetId;
import org.gfxisa.emit.EmittedCode;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Linker;
import org.gfxisa.kernel.elf.Machine;
import org.gfxisa.kernel.elf.Relocation;
import org.gfxisa.kernel.elf.RelocationType;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.elf.Symbol;
import org.gfxisa.kernel.elf.Unit;

/**
 * Makes a loadable code object from finished kernels. The same calls give the same bytes.
 *
 * <pre>{@code
 * byte[] hsaco = new CodeObjectWriter(target).add("scale", code, descriptor, metadata).toBytes();
 * }</pre>
 */
public final class CodeObjectWriter {
  /** The version of the format that is written unless another is asked for, as in LLVM 22. */
  public static final int LATEST_VERSION = 6;

  @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
  private record Entry(byte[] code, KernelDescriptor descriptor, Map<String, Object> metadata) {}

  private final Target target;
  private final Map<String, Entry> kernels = new LinkedHashMap<>();
  private final Map<String, EmittedCode> withData = new HashMap<>();
  private int version = LATEST_VERSION;

  /** An empty code object for a target, with that target's {@code xnack} and {@code sramecc}. */
  public CodeObjectWriter(Target target) {
    this.target = target;
  }

  /**
   * Chooses the version of the format.
   *
   * @throws ObjectException unless it is 4, 5 or 6, and 6 for a generic target
   */
  public CodeObjectWriter version(int number) {
    Machine.of(target).checkVersion(number);
    version = number;
    return this;
  }

  /**
   * Adds a kernel.
   *
   * @param code the instructions, and any constant data that they reach relative to the PC
   * @param metadata the kernel's entry of {@code amdhsa.kernels}: {@code .args} and whatever else
   *     the descriptor does not tell. The name, symbol, segment sizes, wave size and register
   *     counts are filled in where they are missing, and the largest workgroup is 1024 unless
   *     given.
   * @throws ObjectException if the name is taken, or the descriptor is of another processor
   */
  public CodeObjectWriter add(
      String name, byte[] code, KernelDescriptor descriptor, Map<String, ?> metadata) {
    if (name.isEmpty() || name.indexOf(0) >= 0) {
      throw new ObjectException("a kernel's name cannot be empty or have a zero byte");
    }
    String stem = name.endsWith(".kd") ? name.substring(0, name.length() - 3) : name;
    if (kernels.containsKey(name)
        || kernels.containsKey(name + ".kd")
        || kernels.containsKey(stem)) {
      throw new ObjectException(
          "the name '" + name + "' is taken by another kernel or its descriptor");
    }
    if (!descriptor.target().name().equals(target.name())) {
      throw new ObjectException(
          "the descriptor of '"
              + name
              + "' is for "
              + descriptor.target().name()
              + ", not "
              + target.name());
    }
    Map<String, Object> entry = describe(descriptor);
    entry.put(".kernarg_segment_align", 8);
    entry.put(".max_flat_workgroup_size", 1024);
    entry.putAll(metadata);
    entry.put(".name", name);
    entry.put(".symbol", name + ".kd");
    entry = Metadata.of(entry).asMap();
    MetadataSchema.KERNEL.check(entry);
    kernels.put(name, new Entry(code.clone(), descriptor, entry));
    return this;
  }

  /**
   * As the other {@code add}, but with the code's constant data in {@code .rodata}.
   *
   * @throws ObjectException also if the code counts on a setting, such as {@code xnack-}, that this
   *     writer's target lacks
   */
  public CodeObjectWriter add(
      String name, EmittedCode code, KernelDescriptor descriptor, Map<String, ?> metadata) {
    TargetId id = code.target().id();
    if ((id.xnack() != TargetId.Setting.ANY && id.xnack() != target.id().xnack())
        || (id.sramecc() != TargetId.Setting.ANY && id.sramecc() != target.id().sramecc())) {
      throw new ObjectException("the code of '" + name + "' is for " + id + ", not " + target.id());
    }
    add(name, code.text(), descriptor, metadata);
    if (!code.dataAddresses().isEmpty()) {
      withData.put(name, code);
    }
    return this;
  }

  /** The part of a kernel's metadata that repeats its descriptor. */
  static Map<String, Object> describe(KernelDescriptor descriptor) {
    Target target = descriptor.target();
    boolean countsSgprs = Abi.of(target).sgprGranule() != 0;
    Map<String, Object> entry = new HashMap<>();
    entry.put(
        ".group_segment_fixed_size", descriptor.get(DescriptorField.GROUP_SEGMENT_FIXED_SIZE));
    entry.put(
        ".private_segment_fixed_size", descriptor.get(DescriptorField.PRIVATE_SEGMENT_FIXED_SIZE));
    entry.put(".kernarg_segment_size", descriptor.get(DescriptorField.KERNARG_SIZE));
    entry.put(".vgpr_count", descriptor.get(DescriptorField.NEXT_FREE_VGPR));
    entry.put(
        ".sgpr_count",
        countsSgprs ? descriptor.get(DescriptorField.NEXT_FREE_SGPR) : target.limits().sgprs());
    entry.put(".wavefront_size", target.waveSize());
    return entry;
  }

  /** The code object, for {@code hipModuleLoadData} or a {@code .hsaco} file. */
  public byte[] toBytes() {
    Abi abi = Abi.of(target);
    Unit unit = Machine.of(target).unit(Elf.OSABI_HSA, version);
    Section text = new Section(".text", Elf.SHT_PROGBITS, Elf.SHF_ALLOC | Elf.SHF_EXECINSTR);
    Section descriptors = new Section(".rodata", Elf.SHT_PROGBITS, Elf.SHF_ALLOC);
    Section note = new Section(".note", Elf.SHT_NOTE, Elf.SHF_ALLOC);
    Collections.addAll(unit.sections, text, descriptors, note);
    text.alignment = Elf.KERNEL_ALIGNMENT;
    descriptors.alignment = KernelDescriptor.SIZE;
    List<Map<String, Object>> entries = new ArrayList<>();
    for (Map.Entry<String, Entry> named : kernels.entrySet()) {
      Entry kernel = named.getValue();
      Abi.pad(text, Elf.align(text.size(), Elf.KERNEL_ALIGNMENT), abi.paddingWord());
      Symbol code = define(unit, named.getKey(), Elf.STT_FUNC, text, kernel.code());
      EmittedCode emitted = withData.get(named.getKey());
      if (emitted != null) {
        appendData(unit, emitted, code, text, descriptors);
      }
      byte[] bytes = kernel.descriptor().toBytes();
      long at = define(unit, named.getKey() + ".kd", Elf.STT_OBJECT, descriptors, bytes).value;
      int field = Elf.KERNEL_ENTRY_OFFSET;
      descriptors.relocations.add(new Relocation(at + field, RelocationType.REL64, code, field));
      entries.add(kernel.metadata());
    }
    abi.appendCodeEnd(text);
    Map<String, Object> root = new HashMap<>();
    root.put(Metadata.KERNELS, entries);
    root.put("amdhsa.target", "amdgcn-amd-amdhsa--" + target.id());
    root.put("amdhsa.version", List.of(1, version == 4 ? 1 : 2));
    note.appendNote("AMDGPU", Elf.NT_AMDGPU_METADATA, Metadata.of(root).toMessagePack());
    return Linker.link(unit);
  }

  private static void appendData(
      Unit unit, EmittedCode emitted, Symbol code, Section text, Section rodata) {
    rodata.align(emitted.dataAlignment());
    Symbol data = define(unit, code.name + ".data", Elf.STT_OBJECT, rodata, emitted.data());
    data.binding = Elf.STB_LOCAL;
    data.visibility = Elf.STV_DEFAULT;
    rodata.align(KernelDescriptor.SIZE);
    for (EmittedCode.DataAddress address : emitted.dataAddresses()) {
      long addend = address.target() - (long) address.pc();
      text.relocations.add(
          new Relocation(
              code.value + address.low(), RelocationType.REL32_LO, data, addend + address.low()));
      text.relocations.add(
          new Relocation(
              code.value + address.high(), RelocationType.REL32_HI, data, addend + address.high()));
    }
  }

  private static Symbol define(Unit unit, String name, int type, Section section, byte[] content) {
    Symbol symbol = new Symbol(name);
    symbol.section = section;
    symbol.value = section.size();
    symbol.size = content.length;
    symbol.type = type;
    symbol.binding = Elf.STB_GLOBAL;
    symbol.visibility = Elf.STV_PROTECTED;
    section.append(content);
    unit.symbols.add(symbol);
    return symbol;
  }
}
