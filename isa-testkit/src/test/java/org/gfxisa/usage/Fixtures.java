package org.gfxisa.usage;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HexFormat;
import java.util.ServiceLoader;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.spi.TargetProvider;

/** What the tests of the public API share. */
final class Fixtures {
  static final Target GFX942 = Targets.get("gfx942");
  static final Target GFX1100 = Targets.get("gfx1100");

  private Fixtures() {}

  /** A name, perhaps with a wave size: {@code gfx1100/64}. */
  static Target target(String name) {
    String[] parts = name.split("/", -1);
    Target target = Targets.get(parts[0]);
    return parts.length == 1 ? target : target.withWaveSize(Integer.parseInt(parts[1]));
  }

  static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  static String hex(Target target, Instruction instruction) {
    return HexFormat.of().formatHex(target.encoder().encode(instruction));
  }

  static void assertContains(String part, String whole) {
    assertTrue(whole.contains(part), () -> "'" + whole + "' lacks '" + part + "'");
  }

  /** The target from a new provider, which has decoded and parsed nothing. */
  static Target newCopy(Target target) {
    for (TargetProvider provider : ServiceLoader.load(TargetProvider.class)) {
      if (provider.names().contains(target.name())) {
        return provider.target(target.id()).withWaveSize(target.waveSize());
      }
    }
    throw new AssertionError("no provider has " + target);
  }
}
