package org.gfxisa.kernel.object;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.TargetId;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.facts.PerTarget;
import org.gfxisa.spi.Facts;

/**
 * How a target's kernels are counted, described and laid out. The figures come from the {@code
 * abi.facts} of its generation. Immutable.
 */
public final class Abi {
  private static final PerTarget<Abi> KNOWN =
      new PerTarget<>() {
        @Override
        protected Abi create(Target target) {
          return new Abi(target);
        }
      };

  private final Target target;
  private final List<List<String>> rows;
  private final EnumMap<DescriptorField, Integer> widths = new EnumMap<>(DescriptorField.class);

  private Abi(Target target) {
    this.target = target;
    rows = Facts.of(target, "abi");
    if (rows.isEmpty()) {
      throw new TargetException(target.name() + " has no description of its code objects");
    }
    for (DescriptorField field : DescriptorField.ALL) {
      if (field.kind == DescriptorField.Kind.COMMON) {
        widths.put(field, field.width);
      }
    }
    for (List<String> row : rows) {
      if (row.get(0).equals("fields")) {
        for (String word : row.subList(1, row.size())) {
          String[] parts = word.toUpperCase(Locale.ROOT).split(":", -1);
          DescriptorField field = DescriptorField.valueOf(parts[0]);
          widths.put(field, parts.length > 1 ? Integer.parseInt(parts[1]) : field.width);
        }
      }
    }
  }

  /** The ABI of a target, in that target's wave size. */
  public static Abi of(Target target) {
    return KNOWN.get(target);
  }

  public Target target() {
    return target;
  }

  /** A number in the first row with this key; 0 if there is no such row. */
  private int number(String key, int column) {
    for (List<String> row : rows) {
      if (row.get(0).equals(key)) {
        return Long.decode(row.get(column + 1)).intValue();
      }
    }
    return 0;
  }

  /** Whether the target's descriptors have a field. */
  public boolean has(DescriptorField field) {
    return widths.containsKey(field);
  }

  int width(DescriptorField field) {
    return widths.getOrDefault(field, 0);
  }

  /** Whether code must be ready for a memory access to be replayed after a page fault. */
  public boolean mayReplay() {
    return target.features().contains("xnack") && target.id().xnack() != TargetId.Setting.OFF;
  }

  /** The vector registers that a wave takes, given the VGPRs and AGPRs that its code uses. */
  public int totalVgprs(int vgprs, int agprs) {
    boolean unified = has(DescriptorField.ACCUM_OFFSET) && agprs > 0;
    return unified ? (int) Elf.align(vgprs, 4) + agprs : Math.max(vgprs, agprs);
  }

  /** The SGPRs that a wave takes beyond its numbered ones, given what its code uses. */
  public int extraSgprs(boolean vcc, boolean flatScratch, boolean xnackMask) {
    // Where a descriptor has no say over flat scratch, the hardware always sets it up.
    boolean scratch = flatScratch || !has(DescriptorField.RESERVE_FLAT_SCRATCH);
    return Math.max(
        vcc ? number("extra-sgprs", 0) : 0,
        Math.max(xnackMask ? number("extra-sgprs", 1) : 0, scratch ? number("extra-sgprs", 2) : 0));
  }

  /** The unit in which a descriptor counts VGPRs. */
  int vgprGranule() {
    return number("vgprs", 2);
  }

  /** The unit in which a descriptor counts SGPRs; 0 if every wave gets all of them. */
  int sgprGranule() {
    return number("sgpr-granule", 0);
  }

  /** The most waves that a SIMD can hold. */
  public int maxWaves() {
    return number("waves", 0);
  }

  /**
   * The waves that a SIMD can hold, as far as registers limit them.
   *
   * @param sgprs with the {@linkplain #extraSgprs extra ones}
   * @param vgprs as {@link #totalVgprs} gives them
   */
  public int occupancy(int sgprs, int vgprs) {
    long allocated = Elf.align(Math.max(vgprs, 1), number("vgprs", 1));
    int waves = (int) Math.min(Math.max(number("vgprs", 0) / allocated, 1), maxWaves());
    for (List<String> row : rows) {
      if (row.get(0).equals("sgprs-above") && sgprs > Integer.parseInt(row.get(1))) {
        waves = Math.min(waves, Integer.parseInt(row.get(2)));
      }
    }
    return waves;
  }

  /**
   * The waves that a SIMD can hold, as far as registers, LDS and barriers limit them, in the
   * descriptor's default mode of placing workgroups.
   */
  public int occupancy(int sgprs, int vgprs, int ldsBytes, int workgroupSize) {
    int simds = number("unit", 0);
    long groupWaves = Elf.align(Math.max(workgroupSize, 1), target.waveSize()) / target.waveSize();
    long groups = maxWaves() * (long) simds / groupWaves;
    if (groupWaves > 1) {
      groups = Math.min(groups, number("unit", 1));
    }
    if (ldsBytes > 0) {
      groups = Math.min(groups, number("unit", 2) / ldsBytes);
    }
    long waves = Elf.align(groups * groupWaves, simds) / simds;
    return (int) Math.min(Math.max(waves, 1), occupancy(sgprs, vgprs));
  }

  /**
   * The most work-items whose waves find registers side by side, as a workgroup's must. The counts
   * are as for {@link #occupancy(int, int)}.
   */
  public int largestWorkgroup(KernelDescriptor descriptor, int sgprs, int vgprs) {
    DescriptorField mode = DescriptorField.WORKGROUP_PROCESSOR_MODE;
    // Outside that mode a workgroup has one of the processor's two compute units.
    int simds = number("unit", 0) / (has(mode) && descriptor.get(mode) == 0 ? 2 : 1);
    return occupancy(sgprs, vgprs) * simds * target.waveSize();
  }

  /** The instruction that fills the gaps in code. */
  public int paddingWord() {
    return number("padding", 0);
  }

  /** Ends a section of code as compilers do, so that prefetching stays inside it. */
  void appendCodeEnd(Section code) {
    int line = Math.max(number("code-end", 1), 4);
    code.alignment = Math.max(code.alignment, line);
    pad(code, Elf.align(code.size(), line) + number("code-end", 2), number("code-end", 0));
  }

  /** Fills a section with a word up to a size. */
  static void pad(Section code, long size, int word) {
    code.grow((size - code.size()) % 4);
    for (long at = code.grow(size - code.size()); at < size; at += 4) {
      code.put(at, word, 4);
    }
  }
}
