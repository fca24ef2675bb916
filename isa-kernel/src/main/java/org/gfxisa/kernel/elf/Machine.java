package org.gfxisa.kernel.elf;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.TargetId;
import org.gfxisa.Targets;
import org.gfxisa.kernel.object.ObjectException;
import org.gfxisa.spi.Facts;

/**
 * How an ELF header names a target. The numbers are in each generation's {@code machines.facts}.
 */
public final class Machine {
  private static final String TOPIC = "machines";
  private static final Map<String, List<String>> BY_NAME = new ConcurrentHashMap<>();

  /** A class of its own, since only a reader needs the rows of every generation. */
  private static final class Installed {
    static final List<List<String>> ROWS = Facts.ofAll(TOPIC);
  }

  // Since version 4, each mode has two bits: 0 for none, then any, off and on.
  private static final List<TargetId.Setting> SETTINGS =
      List.of(
          TargetId.Setting.ANY, TargetId.Setting.ANY, TargetId.Setting.OFF, TargetId.Setting.ON);

  private final Target target;
  private final List<String> row;

  private Machine(Target target, List<String> row) {
    this.target = target;
    this.row = row;
  }

  public static Machine of(Target target) {
    if (!BY_NAME.containsKey(target.name())) {
      for (List<String> row : Facts.of(target, TOPIC)) {
        BY_NAME.put(row.get(0), row);
      }
    }
    List<String> row = BY_NAME.get(target.name());
    if (row == null) {
      throw new TargetException(target.name() + " has no number for code objects");
    }
    return new Machine(target, row);
  }

  /** The target that a file's header names. */
  public static Target target(ElfFile file) {
    int flags = file.flags();
    for (List<String> row : Installed.ROWS) {
      if (Integer.decode(row.get(1)) == (flags & 0xff)) {
        boolean modes = file.osAbi() == Elf.OSABI_HSA && file.abiVersion() >= 2;
        int bits = modes ? flags : 0;
        return Targets.get(
            new TargetId(
                row.get(0), SETTINGS.get((bits >> 10) & 3), SETTINGS.get((bits >> 8) & 3)));
      }
    }
    throw new TargetException(
        "the code object is for processor number 0x"
            + Integer.toHexString(flags & 0xff)
            + ", which is not installed. Installed targets: "
            + String.join(", ", Targets.names()));
  }

  /** The major version, the minor version or the stepping, for a {@code part} of 0, 1 or 2. */
  public int isaVersion(int part) {
    return Integer.parseInt(row.get(2 + part));
  }

  private int genericVersion() {
    return row.size() > 5 ? Integer.parseInt(row.get(5)) : 0;
  }

  /** Refuses a version of the code object format that cannot be written for the target. */
  public void checkVersion(long version) {
    if (version < 4 || version > 6) {
      throw new ObjectException("the code object version must be 4, 5 or 6, not " + version);
    }
    if (version < 6 && genericVersion() > 0) {
      throw new ObjectException(target.name() + " needs code object version 6");
    }
  }

  /** An empty unit with this target in its header. */
  public Unit unit(int osAbi, int version) {
    int xnack = mode("xnack", target.id().xnack());
    int sramecc = mode("sramecc", target.id().sramecc());
    int number = Integer.decode(row.get(1));
    if (osAbi != Elf.OSABI_HSA) {
      // Other systems keep the older flags: one bit for "on or any".
      return new Unit(osAbi, 0, number | (xnack & 1) << 8 | (sramecc & 1) << 9);
    }
    checkVersion(version);
    return new Unit(
        osAbi, version - 2, number | xnack << 8 | sramecc << 10 | genericVersion() << 24);
  }

  private int mode(String feature, TargetId.Setting setting) {
    return target.features().contains(feature) ? SETTINGS.lastIndexOf(setting) : 0;
  }
}
