package org.gfxisa.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.testkit.LlvmMc.Difference;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Skipped without llvm-mc, unless the variable {@code LLVM_MC} asks for it, as in CI. */
class LlvmTest {
  private static final Target GFX942 = Targets.get("gfx942");

  private static LlvmMc llvm;
  private static List<Pattern> known;

  @BeforeAll
  static void findLlvm() throws IOException {
    Optional<LlvmMc> found = LlvmMc.find();
    assumeTrue(found.isPresent(), "llvm-mc of LLVM 22 is not installed");
    llvm = found.get();
    known =
        Files.readAllLines(Path.of("src", "test", "golden", "known-differences.txt")).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(Pattern::compile)
            .toList();
  }

  @ParameterizedTest
  @MethodSource("org.gfxisa.testkit.Installed#targets")
  void agreesOnEveryForm(Target target) {
    if (Set.of("gfx940", "gfx941").contains(target.name())) {
      // The golden file ties these to gfx942.
      assertFalse(llvm.knows(target));
      return;
    }
    Sampler sampler = new Sampler();
    Random random = new Random(Installed.seed(target));
    List<Instruction> samples = new ArrayList<>();
    for (Form form : target.forms()) {
      for (int i = 0; i < Installed.SAMPLES; i++) {
        samples.add(
            sampler.sample(
                form, random.longs(Sampler.choices(form), 0, Sampler.BOUND).boxed().toList()));
      }
    }

    List<Difference> differences = llvm.compare(target, samples);

    List<String> unexplained =
        differences.stream()
            .filter(difference -> difference.kind() != Difference.Kind.LOSSY_IN_LLVM)
            .map(each ->
                each.kind() + " " + target.name() + " " + each.instruction() + " => " + each.llvm())
            .filter(line -> known.stream().noneMatch(pattern -> pattern.matcher(line).lookingAt()))
            .toList();
    assertEquals("", String.join("\n", unexplained));
    assertTrue(differences.size() < samples.size() / 10, differences.size() + " differences");
  }

  @Test
  void tellsEachKindOfDifference() {
    Target older = Targets.get("gfx900");
    List<Instruction> instructions =
        List.of(
            older.parse("s_nop 0"),
            older.parse("exp mrt0 off, v1, off, off compr"),
            older.parse("v_add_f16 v0, lit(0x10000), v1"),
            older.parse("v_add_u16 v0, 1.0, v1"),
            older.parse("s_endpgm"));

    assertEquals(
        List.of(Difference.Kind.BYTES, Difference.Kind.REFUSED, Difference.Kind.LOSSY_IN_LLVM),
        llvm.compare(older, instructions).stream().map(Difference::kind).toList());
  }

  @Test
  void refusesWhatItCannotJudge() {
    assertEquals(Optional.empty(), LlvmMc.at("no-such-llvm-mc"));
    assertEquals(List.of(), llvm.compare(GFX942, List.of()));
    assertThrows(
        IllegalArgumentException.class, () -> llvm.compare(Targets.get("gfx940"), List.of()));
  }
}
