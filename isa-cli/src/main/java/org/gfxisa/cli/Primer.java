package org.gfxisa.cli;

import java.lang.invoke.MethodHandles;
import java.nio.ByteOrder;
import java.util.List;
import org.gfxisa.IsaException;
import org.gfxisa.Target;
import org.gfxisa.kernel.object.Metadata;
import org.gfxisa.kernel.waits.Waits;
import org.jspecify.annotations.Nullable;

/**
 * Loads on a second core what a command needs only after it has read its source, while the first
 * loads the target. That saves a twentieth of a small job's time. Nothing waits for it.
 */
final class Primer extends Thread {
  private static final String SAMPLE =
      "amdhsa.version: [1, 2]\namdhsa.kernels: []\na:\n - b: {c: d}";

  private final boolean readsMetadata;
  private final @Nullable TargetOptions checked;

  private Primer(boolean readsMetadata, @Nullable TargetOptions checked) {
    super("primer");
    this.readsMetadata = readsMetadata;
    this.checked = checked;
    setDaemon(true);
  }

  /**
   * Starts one, if there is a core for it.
   *
   * @param checked names the target whose waits will be checked; null if none will be
   */
  static void start(boolean readsMetadata, @Nullable TargetOptions checked) {
    if (Runtime.getRuntime().availableProcessors() > 1) {
      new Primer(readsMetadata, checked).start();
    }
  }

  @Override
  public void run() {
    // The decoder and the printer take such handles once they have had some use.
    for (Class<?> view : List.of(long[].class, int[].class)) {
      var _ = MethodHandles.byteArrayViewVarHandle(view, ByteOrder.LITTLE_ENDIAN);
    }
    if (readsMetadata) {
      Metadata.fromYaml(SAMPLE).toMessagePack();
    }
    try {
      Target target = checked == null ? null : checked.find();
      if (target != null) {
        Waits.rules(target);
      }
    } catch (UsageException | IsaException _) {
      // The command meets the same fault, and reports it.
    }
  }
}
