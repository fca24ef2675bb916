package org.gfxisa.kernel.object;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import org.gfxisa.Limits;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Region;
import org.jspecify.annotations.Nullable;

/**
 * The 64 bytes that tell the hardware how to start a kernel, without the offset of its code.
 * Immutable.
 *
 * <pre>{@code
 * KernelDescriptor descriptor = KernelDescriptor.builder(target)
 *     .set(NEXT_FREE_VGPR, 8).set(NEXT_FREE_SGPR, 16).set(USER_SGPR_KERNARG_SEGMENT_PTR, 1).build();
 * }</pre>
 */
public final class KernelDescriptor {
  /** The length in bytes, and the alignment. */
  public static final int SIZE = 64;

  private final Abi abi;
  private final byte[] bytes;

  private KernelDescriptor(Target target, byte[] bytes) {
    this.bytes = bytes;
    abi = inWaveSize(Abi.of(target), bytes);
  }

  /** Reads a descriptor from the 64 bytes at a buffer's position, which stays. */
  public static KernelDescriptor of(Target target, ByteBuffer bytes) {
    byte[] copy = Elf.copy(Region.of(bytes).part(0, SIZE, "a kernel descriptor"));
    Elf.wrap(copy).putLong(Elf.KERNEL_ENTRY_OFFSET, 0);
    return new KernelDescriptor(target, copy);
  }

  /** A builder with the defaults that LLVM's assembler has. */
  public static Builder builder(Target target) {
    Builder builder = new Builder(Abi.of(target), new byte[SIZE], true);
    for (DescriptorField field : DescriptorField.ALL) {
      if (field.initial != 0) {
        builder.write(field, field.initial);
      }
    }
    builder.write(DescriptorField.WAVEFRONT_SIZE32, target.waveSize() == 32 ? 1 : 0);
    return builder;
  }

  /** A builder that keeps every bit which is not set anew. */
  public Builder toBuilder() {
    return new Builder(abi, bytes.clone(), false);
  }

  /** The target, in the wave size that this descriptor asks for. */
  public Target target() {
    return abi.target();
  }

  /** A field's value as its directive would give it; 0 if the target lacks the field. */
  public long get(DescriptorField field) {
    long bits = read(abi, bytes, field);
    return switch (field) {
      case ACCUM_OFFSET -> abi.has(field) ? (bits + 1) * 4 : 0;
      case NEXT_FREE_VGPR -> (bits + 1) * abi.vgprGranule();
      case NEXT_FREE_SGPR -> (bits + 1) * 8;
      default -> bits;
    };
  }

  /** The 64 bytes, with zero for the offset of the code. */
  public byte[] toBytes() {
    return bytes.clone();
  }

  private static long read(Abi abi, byte[] bytes, DescriptorField field) {
    return (Elf.wrap(bytes).getInt(field.offset) >>> field.shift) & ((1L << abi.width(field)) - 1);
  }

  private static Abi inWaveSize(Abi abi, byte[] bytes) {
    int lanes = read(abi, bytes, DescriptorField.WAVEFRONT_SIZE32) != 0 ? 32 : 64;
    return abi.target().waveSize() == lanes ? abi : Abi.of(abi.target().withWaveSize(lanes));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KernelDescriptor that
        && target().id().equals(that.target().id())
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  /** The directives, one a line, as llvm-objdump prints them. */
  @Override
  public String toString() {
    return DescriptorText.listing(this, CodeObjectWriter.LATEST_VERSION);
  }

  /** Collects fields. It must be given both register counts, and any {@code ACCUM_OFFSET}. */
  public static final class Builder {
    private final Abi abi;
    private final byte[] bytes;
    private final boolean isNew;
    private final EnumMap<DescriptorField, Long> given = new EnumMap<>(DescriptorField.class);

    private Builder(Abi abi, byte[] bytes, boolean isNew) {
      this.abi = abi;
      this.bytes = bytes;
      this.isNew = isNew;
    }

    /**
     * Sets a field.
     *
     * @throws ObjectException if the target lacks it, or the value does not fit
     */
    public Builder set(DescriptorField field, long value) {
      require(abi.has(field), field, "does not exist on " + abi.target().name());
      Limits limits = abi.target().limits();
      long most =
          switch (field) {
            case ACCUM_OFFSET -> limits.vgprs();
            case NEXT_FREE_VGPR ->
                Math.max(abi.totalVgprs(limits.vgprs(), limits.agprs()), 64 * abi.vgprGranule());
            case NEXT_FREE_SGPR -> abi.sgprGranule() == 0 ? Integer.MAX_VALUE : limits.sgprs();
            default -> (1L << Math.max(abi.width(field), 1)) - 1;
          };
      if (value < 0 || value > most) {
        throw refusal(field, "must be from 0 to " + most + ", and " + value + " is not");
      }
      if (field == DescriptorField.ACCUM_OFFSET) {
        require(value > 0 && value % 4 == 0, field, "must be a multiple of 4, from 4 on");
      } else if (field == DescriptorField.RESERVE_XNACK_MASK && (value != 0) != abi.mayReplay()) {
        throw refusal(field, "must be " + (1 - value) + " for " + abi.target().id());
      }
      given.put(field, value);
      write(field, field == DescriptorField.ACCUM_OFFSET ? value / 4 - 1 : value);
      return this;
    }

    /**
     * Makes the descriptor.
     *
     * @throws ObjectException if a field is missing, or two contradict each other
     */
    public KernelDescriptor build() {
      countRegisters();
      countUserSgprs();
      KernelDescriptor result = new KernelDescriptor(abi.target(), bytes.clone());
      DescriptorField vgprs = DescriptorField.NEXT_FREE_VGPR;
      long used = Elf.align(Math.max(given.getOrDefault(vgprs, result.get(vgprs)), 1), 4);
      require(
          result.get(DescriptorField.ACCUM_OFFSET) <= used,
          DescriptorField.ACCUM_OFFSET,
          "is above the number of vector registers");
      long shared = result.get(DescriptorField.SHARED_VGPR_COUNT);
      require(
          shared == 0 || result.target().waveSize() == 64,
          DescriptorField.SHARED_VGPR_COUNT,
          "needs waves of 64 lanes");
      require(
          2 * shared + read(abi, bytes, vgprs) <= 63,
          DescriptorField.SHARED_VGPR_COUNT,
          "and the wave's own VGPRs are too many together");
      long preloaded = result.get(DescriptorField.USER_SGPR_KERNARG_PRELOAD_LENGTH);
      long end = 4 * (preloaded + result.get(DescriptorField.USER_SGPR_KERNARG_PRELOAD_OFFSET));
      long arguments = result.get(DescriptorField.KERNARG_SIZE);
      require(
          preloaded == 0 || arguments == 0 || end <= arguments,
          DescriptorField.USER_SGPR_KERNARG_PRELOAD_LENGTH,
          "reaches past the kernel's arguments");
      return result;
    }

    private void countRegisters() {
      for (DescriptorField field :
          List.of(
              DescriptorField.NEXT_FREE_VGPR,
              DescriptorField.NEXT_FREE_SGPR,
              DescriptorField.ACCUM_OFFSET)) {
        require(!isNew || !abi.has(field) || given.containsKey(field), field, "must be given");
      }
      Long vgprs = given.get(DescriptorField.NEXT_FREE_VGPR);
      if (vgprs != null) {
        long blocks = (Math.max(vgprs, 1) - 1) / inWaveSize(abi, bytes).vgprGranule();
        require(blocks < 64, DescriptorField.NEXT_FREE_VGPR, "is too large for this wave size");
        write(DescriptorField.NEXT_FREE_VGPR, blocks);
      }
      Long sgprs = given.get(DescriptorField.NEXT_FREE_SGPR);
      if (sgprs != null) {
        boolean vcc = given.getOrDefault(DescriptorField.RESERVE_VCC, 1L) != 0;
        boolean scratch = given.getOrDefault(DescriptorField.RESERVE_FLAT_SCRATCH, 1L) != 0;
        long total = Math.max(sgprs + abi.extraSgprs(vcc, scratch, abi.mayReplay()), 1);
        write(
            DescriptorField.NEXT_FREE_SGPR,
            abi.sgprGranule() == 0 ? 0 : (total - 1) / abi.sgprGranule());
      }
    }

    private void countUserSgprs() {
      long needed = 0;
      for (DescriptorField field : DescriptorField.ALL) {
        needed += field.userSgprs() == 0 ? 0 : field.userSgprs() * read(abi, bytes, field);
      }
      DescriptorField count = DescriptorField.USER_SGPR_COUNT;
      if (needed > given.getOrDefault(count, (1L << count.width) - 1)) {
        throw refusal(count, "has no room for the " + needed + " SGPRs that are asked for");
      }
      write(count, Math.max(needed, read(abi, bytes, count)));
    }

    private void write(DescriptorField field, long bits) {
      ByteBuffer words = Elf.wrap(bytes);
      int mask = (int) ((1L << abi.width(field)) - 1) << field.shift;
      words.putInt(
          field.offset,
          (words.getInt(field.offset) & ~mask) | (((int) bits << field.shift) & mask));
    }

    private static void require(boolean holds, DescriptorField field, String complaint) {
      if (!holds) {
        throw refusal(field, complaint);
      }
    }

    private static ObjectException refusal(DescriptorField field, String complaint) {
      return new ObjectException(field.directive() + " " + complaint);
    }
  }
}
