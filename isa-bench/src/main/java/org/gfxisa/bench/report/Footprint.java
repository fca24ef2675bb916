package org.gfxisa.bench.report;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Targets;

/**
 * Prints how the live heap grows, in a JVM of its own: once a target has printed one instruction,
 * once it has printed and parsed a file of code, and for each decoded instruction.
 */
final class Footprint {
  private static final MemoryMXBean MEMORY = ManagementFactory.getMemoryMXBean();

  /** What must stay live to the end, though the code is done with it. */
  @SuppressWarnings("ModifiedButNotUsed")
  private static final List<Object> KEPT = new ArrayList<>();

  private Footprint() {}

  /** Takes a target and a file of its machine code. */
  public static void main(String[] args) throws IOException {
    byte[] code = Files.readAllBytes(Path.of(args[1]));
    KEPT.add(code);
    long empty = live();
    Target target = Targets.get(args[0]);
    KEPT.add(target.decoder().decodeOne(code, 0).toString());
    long loaded = live() - empty;

    int count = 0;
    for (Cursor at = target.decoder().cursor(code); at.next(); count++) {
      target.parse(at.instruction().toString());
    }
    long used = live() - empty;

    Instruction[] kept = new Instruction[count];
    KEPT.add(kept);
    long before = live();
    target.decode(code).toArray(kept);
    double each = (double) (live() - before) / count;
    System.out.println(loaded + " " + used + " " + each);
  }

  private static long live() {
    MEMORY.gc();
    return MEMORY.getHeapMemoryUsage().getUsed();
  }
}
