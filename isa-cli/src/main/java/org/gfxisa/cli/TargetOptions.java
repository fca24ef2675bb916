package org.gfxisa.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.TargetId;
import org.gfxisa.Targets;
import org.jspecify.annotations.Nullable;

/** {@code -mcpu}, {@code -mattr} and {@code -triple}, as LLVM's tools spell them. */
final class TargetOptions {
  private final Setting<String> cpu;
  private final Setting<List<String>> attributes;
  private final Setting<String> triple;

  TargetOptions(Options options) {
    cpu =
        options.text(
            "mcpu", "CPU", "", "The processor: gfx942, gfx90a:xnack-, ...; help lists them.");
    attributes =
        options.repeated(
            "mattr",
            "FEATURES",
            "+wavefrontsize32 or +wavefrontsize64; + or - xnack, sramecc and cumode.");
    triple =
        options.text(
            "triple mtriple arch march arch-name",
            "TRIPLE",
            "amdgcn",
            "amdgcn or amdgcn-amd-amdhsa.");
  }

  /** The target, which the command line must name. */
  Target target() {
    Target target = find();
    if (target == null) {
      throw new UsageException("-mcpu is missing. Targets: " + String.join(", ", Targets.names()));
    }
    return target;
  }

  /** The target that the command line names; null if it names none. */
  @Nullable Target find() {
    if (!triple.get().startsWith("amdgcn")) {
      throw new UsageException(
          "the triple must start with amdgcn, and '" + triple.get() + "' does not");
    }
    try {
      return cpu.get().isEmpty() ? null : withAttributes(Targets.get(cpu.get()));
    } catch (TargetException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  String triple(String otherwise) {
    return triple.isGiven() ? triple.get() : otherwise;
  }

  boolean hasCuMode() {
    List<String> items = features();
    return items.lastIndexOf("+cumode") > items.lastIndexOf("-cumode");
  }

  private List<String> features() {
    List<String> features = new ArrayList<>();
    for (String item : attributes.items()) {
      features.add(item.strip().toLowerCase(Locale.ROOT));
    }
    return features;
  }

  /** A target, such as one that the input names, changed as {@code -mattr} says. */
  Target withAttributes(Target base) {
    TargetId.Setting sramecc = base.id().sramecc();
    TargetId.Setting xnack = base.id().xnack();
    int lanes = base.waveSize();
    for (String item : features()) {
      boolean on = !item.startsWith("-");
      TargetId.Setting setting = on ? TargetId.Setting.ON : TargetId.Setting.OFF;
      switch (on && !item.startsWith("+") ? item : item.substring(1)) {
        case "wavefrontsize32" -> lanes = on ? 32 : 64;
        case "wavefrontsize64" -> lanes = on ? 64 : base.waveSizes().get(0);
        case "xnack" -> xnack = setting;
        case "sramecc" -> sramecc = setting;
        // Both spellings of 16-bit registers are always read, and cumode is not part of a target.
        case "real-true16", "cumode" -> {}
        default ->
            throw UsageException.takes(
                "-mattr",
                "wavefrontsize32, wavefrontsize64, xnack, sramecc and cumode, each after + or -",
                item);
      }
    }
    return Targets.get(new TargetId(base.name(), sramecc, xnack)).withWaveSize(lanes);
  }
}
