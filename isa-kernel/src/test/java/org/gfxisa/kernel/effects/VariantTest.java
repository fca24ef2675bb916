package org.gfxisa.kernel.effects;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariantTest {
  /**
   * Instructions that differ in a few bits share variants and tables, so each is a test of the
   * last.
   */
  @ParameterizedTest
  @ValueSource(strings = {"gfx900", "gfx950", "gfx1010", "gfx1100", "gfx1201"})
  void theTablesGiveWhatTheVisitorDoes(String name) {
    Target target = Targets.get(name);
    Variants<Variant> variants = new Variants<>(target);
    SplittableRandom random = new SplittableRandom(1);
    byte[] code = new byte[20];
    int[] out = new int[EffectList.MOST];
    int lookedUp = 0;
    for (int attempt = 0; attempt < 400_000; attempt++) {
      if (attempt % 400 == 0) {
        random.nextBytes(code);
        code[3] = (byte) (code[3] | (random.nextInt(4) == 0 ? 0 : 0xc0));
        Arrays.fill(code, 4, code.length, (byte) 0);
      }
      byte[] changed = code.clone();
      int place = random.nextInt(12);
      changed[place] = (byte) (changed[place] ^ (1 << random.nextInt(8)));
      Cursor at = target.decoder().cursor(changed);
      if (!at.next() || !at.isKnown()) {
        continue;
      }
      code = changed;
      Instruction instruction = at.instruction();
      long bits = EffectList.bitsOf(instruction);
      int[] effects = EffectList.of(instruction);
      Variant variant = variants.find(instruction.form().index(), bits);
      if (variant == null) {
        variant = new Variant(instruction, effects, 0);
        variants.add(variant, bits);
      }
      lookedUp += variant.lookUp(bits, out, 0) >= 0 ? 1 : 0;
      int end = variant.read(instruction, bits, out, 0);
      assertArrayEquals(effects, Arrays.copyOf(out, end), instruction::toString);
    }
    assertTrue(lookedUp > 20_000, "only " + lookedUp + " were looked up");
  }

  @Test
  void vectorRegistersFillTheLowerHalfOfTheUnits() {
    assertEquals(Effects.FIRST_SCALAR, Register.s(0).unit());
  }
}
