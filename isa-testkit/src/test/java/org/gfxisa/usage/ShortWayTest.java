package org.gfxisa.usage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.testkit.IsaArbitraries;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A warm decoder takes a short way where 20 bytes or more are left, and the long way where fewer
 * are. They must agree, on legal bits and on those next to them.
 */
class ShortWayTest {
  private static final int TRIES = 60;

  @ParameterizedTest
  @ValueSource(strings = {"gfx900", "gfx90a", "gfx950", "gfx1030", "gfx1100", "gfx1201/64"})
  void bothWaysFindTheSameFormAndSize(String name) {
    Target target = Fixtures.target(name);
    SplittableRandom random = new SplittableRandom(name.hashCode());
    List<Instruction> legal = new ArrayList<>();
    int refused = 0;
    for (Instruction seed : IsaArbitraries.simplest(target)) {
      for (int i = 0; i < TRIES; i++) {
        byte[] code = near(seed, random);
        Cursor shortWay = target.decoder().cursor(code);
        Cursor longWay = target.decoder().cursor(ByteBuffer.wrap(code, 0, 16));
        shortWay.next();
        longWay.next();
        if (shortWay.size() <= 16) {
          assertEquals(longWay.form(), shortWay.form(), () -> HexFormat.of().formatHex(code));
          assertEquals(longWay.size(), shortWay.size(), () -> HexFormat.of().formatHex(code));
        }
        if (!shortWay.isKnown()) {
          refused++;
        } else if (!shortWay.instruction().operands().isEmpty()) {
          // v_nop is left out: its unused source may make the next word part of it.
          legal.add(shortWay.instruction());
        }
      }
    }

    assertTrue(refused > 5_000 && legal.size() > 50_000, refused + " and " + legal.size());
    List<Instruction> again = target.decode(target.encode(legal));
    assertEquals(legal, again);
    assertEquals(forms(legal), forms(again));
  }

  /** Printing keeps the text of operands that it has met, for other instructions to use. */
  @ParameterizedTest
  @ValueSource(strings = {"gfx90a", "gfx1030", "gfx1100", "gfx1201/64"})
  void textNamesTheSameOperandsWhateverWasPrintedBefore(String name) {
    Target target = Fixtures.target(name);
    SplittableRandom random = new SplittableRandom(name.hashCode());
    int compared = 0;
    for (Instruction seed : IsaArbitraries.simplest(target)) {
      for (int i = 0; i < TRIES / 4; i++) {
        byte[] code = near(seed, random);
        // Literals next to the inline constants, in either half.
        int literal = random.nextInt(-20, 70) << random.nextInt(32) >>> (16 * random.nextInt(2));
        ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).putInt(seed.size(), literal);
        Cursor cursor = target.decoder().cursor(code);
        if (cursor.next() && cursor.isKnown() && isSpelledInFull(cursor.instruction())) {
          Instruction instruction = cursor.instruction();
          String text = instruction.toString();
          assertEquals(text, instruction.toString());
          assertEquals(instruction.operands(), target.parse(text).operands(), text);
          compared++;
        }
      }
    }

    assertTrue(compared > 10_000, compared + " compared");
  }

  /** As in LLVM, text leaves out the reserved bits of a wait or delay. */
  private static boolean isSpelledInFull(Instruction instruction) {
    return instruction.violation().isEmpty()
        && !instruction.operands().toString().contains("reserved");
  }

  private static List<?> forms(List<Instruction> code) {
    return code.stream().map(Instruction::form).toList();
  }

  /** The instruction with up to nine adjacent bits changed, often to the literal's code. */
  private static byte[] near(Instruction seed, SplittableRandom random) {
    ByteBuffer code = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
    for (int word = 0; word < 5; word++) {
      code.putInt(seed.word(word));
    }
    int place = random.nextInt(64);
    long bits = code.getLong(0);
    long changed =
        random.nextInt(3) == 0 ? bits | 0xffL << place : bits ^ random.nextLong(512) << place;
    return code.putLong(0, changed).array();
  }
}
