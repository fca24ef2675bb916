package org.gfxisa.kernel.build;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.Target;
import org.gfxisa.emit.EmittedCode;
import org.gfxisa.emit.Emitter;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.RegisterSet;
import org.gfxisa.kernel.object.Abi;
import org.gfxisa.kernel.object.DescriptorField;
import org.gfxisa.kernel.object.KernelDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Makes a kernel from its declarations and its code. It lays out the arguments and LDS, inserts the
 * waits that the hardware needs, and counts the registers. For one thread.
 *
 * <pre>{@code
 * KernelBuilder kernel = new KernelBuilder(target, "fill").workgroupSize(256);
 * int out = kernel.pointer("out");
 * e.s_load_dwordx2(s(4, 5), kernel.entry().arguments(), out);
 * ...
 * byte[] hsaco = kernel.build(e).toCodeObject();
 * }</pre>
 *
 * <p>Whatever is declared wrongly is refused with a {@link KernelException}.
 */
public final class KernelBuilder {
  private static final int MAX_WORKGROUP_SIZE = 1024;

  /** The fields that follow neither from the declarations nor from the code. */
  private static final Set<DescriptorField> SETTINGS = settings();

  private final Target target;
  private final Abi abi;
  private final String name;
  private final Arguments arguments;
  private final Set<Input> inputs =
      EnumSet.of(Input.ARGUMENTS, Input.WORKGROUP_ID_X, Input.WORKITEM_ID_X);
  private final Map<DescriptorField, Integer> settings = new EnumMap<>(DescriptorField.class);
  private final Map<RegisterFile, Integer> reserved = new EnumMap<>(RegisterFile.class);
  private @Nullable Entry entry;
  private List<Integer> workgroupShape = List.of();
  private int workgroupSize;
  private int ldsBytes;
  private int scratchBytes;
  private boolean insertsWaits = true;

  public KernelBuilder(Target target, String name) {
    this.target = target;
    this.name = Objects.requireNonNull(name);
    abi = Abi.of(target);
    arguments = new Arguments(name);
    // Compilers keep f32 subnormals, though the assembler's default flushes them.
    settings.put(DescriptorField.FLOAT_DENORM_MODE_32, 3);
  }

  private static Set<DescriptorField> settings() {
    Set<DescriptorField> fields =
        EnumSet.range(DescriptorField.FLOAT_ROUND_MODE_32, DescriptorField.ROUND_ROBIN_SCHEDULING);
    fields.addAll(
        EnumSet.range(
            DescriptorField.EXCEPTION_FP_IEEE_INVALID_OP, DescriptorField.EXCEPTION_INT_DIV_ZERO));
    fields.addAll(List.of(DescriptorField.TG_SPLIT, DescriptorField.INST_PREF_SIZE));
    return fields;
  }

  /** Declares the next argument, an address in global memory, and returns its offset. */
  public int pointer(String argument) {
    return arguments.add(
        argument,
        Long.BYTES,
        Long.BYTES,
        Map.of(".value_kind", "global_buffer", ".address_space", "global"));
  }

  /** Declares the next argument, a number that is aligned to its size, and returns its offset. */
  public int value(String argument, int bytes) {
    return value(argument, bytes, bytes);
  }

  /** Declares the next argument, such as a struct, and returns its offset. */
  public int value(String argument, int bytes, int alignment) {
    return arguments.add(argument, bytes, alignment, Map.of(".value_kind", "by_value"));
  }

  /** Sets aside LDS for each workgroup, aligned to 16 bytes, and returns its address. */
  public int lds(int bytes) {
    return lds(bytes, 16);
  }

  /** Sets aside LDS for each workgroup, and returns its address. */
  public int lds(int bytes, int alignment) {
    int address =
        Arguments.place(name, "LDS", ldsBytes, bytes, alignment, target.limits().ldsBytes());
    ldsBytes = address + bytes;
    return address;
  }

  /**
   * Sets aside scratch memory for each work-item, aligned to 4 bytes, and returns its offset. Where
   * the code has to set up its addressing, this asks for the inputs that it takes.
   */
  public int scratch(int bytes) {
    // A descriptor has room for more, but a wave's size has 13 bits in units of 1 KiB.
    int limit = ((1 << 13) - 1) * 1024 / target.waveSize() & -Integer.BYTES;
    int offset = Arguments.place(name, "scratch memory", scratchBytes, bytes, Integer.BYTES, limit);
    if (abi.has(Input.SCRATCH_BUFFER.field)) {
      needs(Input.SCRATCH_BUFFER, Input.FLAT_SCRATCH_INIT, Input.SCRATCH_WAVE_OFFSET);
    }
    scratchBytes = offset + bytes + (-bytes & (Integer.BYTES - 1));
    return offset;
  }

  /** Requires workgroups of exactly this many work-items, in one dimension. */
  public KernelBuilder workgroupSize(int x) {
    return workgroupSize(x, 1, 1);
  }

  /** Requires workgroups of exactly this shape. */
  public KernelBuilder workgroupSize(int x, int y, int z) {
    if (x < 1 || y < 1 || z < 1 || (double) x * y * z > MAX_WORKGROUP_SIZE) {
      throw new KernelException(
          name,
          "a workgroup has 1 to "
              + MAX_WORKGROUP_SIZE
              + " work-items, not "
              + x
              + " by "
              + y
              + " by "
              + z);
    }
    workgroupShape = List.of(x, y, z);
    workgroupSize = x * y * z;
    return this;
  }

  /**
   * Allows workgroups of any shape up to this size. With no size declared, the limit is the most
   * that the kernel's registers allow.
   */
  public KernelBuilder maxWorkgroupSize(int workItems) {
    workgroupSize(workItems);
    workgroupShape = List.of();
    return this;
  }

  /** Asks for inputs beyond those that every kernel has. It must come before {@link #entry()}. */
  public KernelBuilder needs(Input... wanted) {
    for (Input input : wanted) {
      if (!abi.has(input.field)) {
        throw new KernelException(name, target.name() + " has no " + input);
      }
      if (entry != null && !entry.places().containsKey(input)) {
        throw new KernelException(
            name,
            "ask for "
                + input
                + " before entry(): it changes the registers that are handed out there");
      }
    }
    inputs.addAll(List.of(wanted));
    return this;
  }

  /** Which registers hold what when the kernel starts. */
  public Entry entry() {
    if (entry == null) {
      entry = new Entry(name, target, inputs);
    }
    return entry;
  }

  /** Counts registers as used that the code reaches only by an index in M0. */
  public KernelBuilder reserve(Register registers) {
    reserved.merge(registers.file(), registers.index() + registers.width(), Math::max);
    return this;
  }

  /** Sets a mode of the descriptor, such as the rounding of floats or {@code TG_SPLIT}. */
  public KernelBuilder set(DescriptorField field, int value) {
    if (!SETTINGS.contains(field)) {
      throw new KernelException(name, field + " is not a mode; the builder works it out");
    }
    KernelDescriptor.builder(target).set(field, value);
    settings.put(field, value);
    return this;
  }

  /** Leaves the code as it was written, with any waits that it lacks still missing. */
  public KernelBuilder withoutInsertedWaits() {
    insertsWaits = false;
    return this;
  }

  /** Builds the kernel from all that the emitter has, as by {@link Emitter#finish()}. */
  public BuiltKernel build(Emitter emitter) {
    return build(emitter.finish());
  }

  /** Builds the kernel, which starts at the code's first instruction. */
  public BuiltKernel build(EmittedCode written) {
    if (!written.target().equals(target)) {
      throw new KernelException(
          name, "it is for " + target + ", and the code for " + written.target());
    }
    Code steps = Code.ofKernel(target, written.text());
    EmittedCode code = insertsWaits ? SafeCode.of(name, written, steps) : written;
    // A wait names no register that the code does not.
    RegisterSet used = steps.registers();
    boolean usesVcc = used.count(RegisterFile.VCC) > 0;
    boolean usesFlatScratch = used.count(RegisterFile.FLAT_SCRATCH) > 0;
    int sgprs = count(RegisterFile.SGPR, used, entry().freeSgpr());
    int vgprs = count(RegisterFile.VGPR, used, entry().freeVgpr());
    int agprs = count(RegisterFile.AGPR, used, 0);
    int allSgprs = sgprs + abi.extraSgprs(usesVcc, usesFlatScratch, abi.mayReplay());
    int allVgprs = abi.totalVgprs(vgprs, agprs);

    KernelDescriptor.Builder descriptor = declared();
    descriptor
        .set(DescriptorField.NEXT_FREE_SGPR, sgprs)
        .set(DescriptorField.NEXT_FREE_VGPR, allVgprs);
    descriptor.set(DescriptorField.RESERVE_VCC, usesVcc ? 1 : 0);
    setIfPresent(descriptor, DescriptorField.RESERVE_FLAT_SCRATCH, usesFlatScratch ? 1 : 0);
    setIfPresent(descriptor, DescriptorField.ACCUM_OFFSET, vgprs + (-vgprs & 3));
    KernelDescriptor built = descriptor.build();

    int fits = Math.min(abi.largestWorkgroup(built, allSgprs, allVgprs), MAX_WORKGROUP_SIZE);
    if (workgroupSize > fits) {
      throw new KernelException(
          name,
          "with "
              + allVgprs
              + " vector registers, a workgroup on "
              + target
              + " can have "
              + fits
              + " work-items, not "
              + workgroupSize);
    }
    int largest = workgroupSize == 0 ? fits : workgroupSize;
    int occupancy = abi.occupancy(allSgprs, allVgprs, ldsBytes, largest);
    Resources resources =
        new Resources(allSgprs, vgprs, agprs, ldsBytes, scratchBytes, largest, occupancy);
    return new BuiltKernel(name, code, built, metadata(resources, allVgprs), resources);
  }

  private int count(RegisterFile file, RegisterSet used, int atEntry) {
    return Math.max(Math.max(used.end(file), atEntry), reserved.getOrDefault(file, 0));
  }

  private KernelDescriptor.Builder declared() {
    KernelDescriptor.Builder descriptor = KernelDescriptor.builder(target);
    entry().describe(descriptor);
    descriptor.set(DescriptorField.KERNARG_SIZE, arguments.size());
    descriptor.set(DescriptorField.GROUP_SEGMENT_FIXED_SIZE, ldsBytes);
    descriptor.set(DescriptorField.PRIVATE_SEGMENT_FIXED_SIZE, scratchBytes);
    setIfPresent(descriptor, DescriptorField.ENABLE_PRIVATE_SEGMENT, scratchBytes > 0 ? 1 : 0);
    settings.forEach(descriptor::set);
    return descriptor;
  }

  private void setIfPresent(KernelDescriptor.Builder descriptor, DescriptorField field, int value) {
    if (abi.has(field)) {
      descriptor.set(field, value);
    }
  }

  private Map<String, Object> metadata(Resources resources, int allVgprs) {
    Map<String, Object> metadata = new HashMap<>();
    arguments.describe(metadata);
    metadata.put(".sgpr_count", resources.sgprs());
    metadata.put(".vgpr_count", allVgprs);
    metadata.put(".max_flat_workgroup_size", resources.maxWorkgroupSize());
    if (target.limits().agprs() > 0) {
      metadata.put(".agpr_count", resources.agprs());
    }
    if (!workgroupShape.isEmpty()) {
      metadata.put(".reqd_workgroup_size", workgroupShape);
    }
    return metadata;
  }
}
