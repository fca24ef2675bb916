package org.gfxisa.bench.stress;

import java.nio.ByteBuffer;
import org.gfxisa.TargetId;
import org.gfxisa.kernel.object.Bundle;

/** Jazzer's entry point for offload bundles, compressed or not, and for host libraries. */
public final class BundleFuzzer {
  private BundleFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    FuzzTargets.mayRefuse(() -> Bundle.of(ByteBuffer.wrap(input)).forEach(BundleFuzzer::use));
  }

  private static void use(Bundle bundle) {
    for (Bundle.Entry entry : bundle.entries()) {
      FuzzTargets.mayRefuse(() -> TargetId.parse(entry.targetId()));
      // ObjectFuzzer does the rest, which would leave little time for the bundle itself.
      FuzzTargets.mayRefuse(() -> entry.codeObject().functions());
    }
  }
}
