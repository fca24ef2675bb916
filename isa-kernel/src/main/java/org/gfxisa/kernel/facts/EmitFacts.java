package org.gfxisa.kernel.facts;

import java.util.List;
import org.gfxisa.Target;
import org.gfxisa.spi.Facts;

/** The rows of a generation's {@code emit.facts}. */
public final class EmitFacts {
  private static final PerTarget<List<List<String>>> KNOWN =
      new PerTarget<>() {
        @Override
        protected List<List<String>> create(Target target) {
          return Facts.of(target, "emit");
        }
      };

  private EmitFacts() {}

  /** The branch distance in words that the target gets wrong; 0 if there is none. */
  public static int faultyBranchDistance(Target target) {
    return get(target, "faulty-branch-distance");
  }

  /** The number in the target's row with this key: 1 if the row has none, and 0 without a row. */
  public static int get(Target target, String key) {
    for (List<String> row : KNOWN.get(target)) {
      if (row.get(0).equals(key)) {
        return row.size() > 1 ? Integer.parseInt(row.get(1)) : 1;
      }
    }
    return 0;
  }
}
