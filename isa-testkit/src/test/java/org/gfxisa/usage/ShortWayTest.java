package org.gfxisa.usage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.gfxisa.Cursor;
import org.gfxisa.DecodeException;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.testkit.IsaArbitraries;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A decoder takes the long way for its first 20,000 instructions, and then a short one. They must
 * agree, on legal bits, on those next to them, and where the input is cut off.
 */
class ShortWayTest {
  private static final int TRIES = 60;

  /** So many seeds leave a decoder cold, at three look-ups for each try. */
  private static final int SEEDS_WHILE_COLD = 80;

  @ParameterizedTest
  @ValueSource(strings = {"gfx900", "gfx90a", "gfx950", "gfx1030", "gfx1100", "gfx1201/64"})
  void bothWaysFindTheSameFormAndSize(String name) {
    Target target = Fixtures.target(name);
    SplittableRandom random = new SplittableRandom(name.hashCode());
    List<Instruction> legal = new ArrayList<>();
    int refused = 0;
    for (List<Instruction> seeds :
        Lists.partition(IsaArbitraries.simplest(target), SEEDS_WHILE_COLD)) {
      Target cold = Fixtures.newCopy(target);
      for (Instruction seed : seeds) {
        for (int i = 0; i < TRIES; i++) {
          byte[] code = near(seed, random);
          byte[] cut =
              Arrays.copyOf(code, random.nextBoolean() ? code.length : random.nextInt(1, 20));
          assertEquals(
              reading(cold, cut), reading(target, cut), () -> HexFormat.of().formatHex(cut));

          Cursor cursor = target.decoder().cursor(code);
          cursor.next();
          if (!cursor.isKnown()) {
            refused++;
          } else if (!cursor.instruction().operands().isEmpty()) {
            // v_nop is left out: its unused source may make the next word part of it.
            legal.add(cursor.instruction());
          }
        }
      }
    }

    assertTrue(refused > 5_000 && legal.size() > 50_000, refused + " and " + legal.size());
    List<Instruction> again = target.decode(target.encode(legal));
    assertEquals(legal, again);
    assertEquals(forms(legal), forms(again));
  }

  /** What a cursor and {@code decodeOne} make of the first bytes. */
  private static List<Object> reading(Target target, byte[] code) {
    Cursor cursor = target.decoder().cursor(code);
    cursor.next();
    int form = cursor.isKnown() ? cursor.form().index() : -1;
    try {
      Instruction one = target.decoder().decodeOne(code, 0);
      return List.of(form, cursor.size(), one.form().index(), Fixtures.hex(target, one));
    } catch (DecodeException e) {
      return List.of(form, cursor.size(), e.getMessage());
    }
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
