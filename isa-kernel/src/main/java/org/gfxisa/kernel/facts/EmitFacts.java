package org.gfxisa.kernel.facts;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gfxisa.Target;
import org.gfxisa.spi.Facts;

/** The rows of a generation's {@code emit.facts}. */
public final class EmitFacts {
  private static final Map<Target, List<List<String>>> KNOWN = new ConcurrentHashMap<>();

  private EmitFacts() {}

  /** The branch distance in words that the target gets wrong; 0 if there is none. */
  public static int faultyBranchDistance(Target target) {
    return get(target, "faulty-branch-distance");
  }

  /** The number in the target's row with this key: 1 if the row has none, and 0 without a row. */
  public static int get(Target target, String key) {
    List<List<String>> rows = KNOWN.get(target);
    if (rows == null) {
      // Linking a lambda for computeIfAbsent would slow the start.
      rows = Facts.of(target, "emit");
      KNOWN.put(target, rows);
    }
    for (List<String> row : rows) {
      if (row.get(0).equals(key)) {
        return row.size() > 1 ? Integer.parseInt(row.get(1)) : 1;
      }
    }
    return 0;
  }
}
