package org.gfxisa.usage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.gfxisa.Instruction;
import org.gfxisa.SyntaxException;
import org.gfxisa.Target;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Symbols;
import org.gfxisa.testkit.IsaArbitraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A target parses its first 20,000 statements the long way, and then remembers what tokens mean.
 * What it has read before must not change what it makes of any text.
 */
class ShortParseTest {
  private static final int COLD_STATEMENTS = 20_000;
  private static final int TRIES = 20;

  private static final List<String> OPERANDS =
      List.of(
          ("v1 v127 v255 v1.h a3 s0 s1 s105 m0 vcc vcc_lo exec null scc off -v2 |v2| -|s2| v[2:3]"
                  + " v[3:4] s[2:3] s[4:7] v[100:103] 0 1 -1 64 65 -17 010 0x40 0x1234 0x3f800000"
                  + " 0xffffffff 0x100000000 0.5 -4.0 1.5 lit(1) 1+2 x v[x] 1b")
              .split(" "));

  private static final List<String> ENDINGS =
      List.of(
          " ",
          "\r",
          ",",
          " ; a",
          ";a",
          " // a",
          " /* a */",
          " /* a",
          " + 1",
          " v1",
          "$",
          "\0",
          " clamp",
          " clamp clamp",
          " noclamp",
          " clamp:1",
          " glc",
          " a16",
          " offset:8",
          " offset:0x7ff glc",
          " offset:99999999",
          " offset:-8",
          " offset:4+4",
          " offset",
          " offset1:3 offset0:1",
          " mul:2",
          " div:2",
          " row_shl:1 bound_ctrl:0",
          " ; \u20ac");

  @ParameterizedTest
  @ValueSource(strings = {"gfx900", "gfx950", "gfx1030", "gfx1100", "gfx1201/64"})
  void bothWaysGiveTheSameInstructionOrError(String name) {
    Target warm = warm(name);
    SplittableRandom random = new SplittableRandom(name.hashCode());
    int taken = 0;
    for (List<Instruction> seeds :
        Lists.partition(IsaArbitraries.simplest(warm), COLD_STATEMENTS / TRIES)) {
      Target cold = Fixtures.newCopy(warm);
      for (Instruction seed : seeds) {
        for (int i = 0; i < TRIES; i++) {
          String text = near(seed.toString(), random);
          List<Object> expected = reading(cold, text);
          // The first reading may teach the second.
          assertEquals(expected, reading(warm, text), text);
          assertEquals(expected, reading(warm, text), text);
          taken += expected.size() > 1 ? 1 : 0;
        }
      }
    }

    assertTrue(taken > 10_000, taken + " taken");
  }

  @Test
  void aSymbolHasTheValueThatItHasNow() {
    Target target = warm("gfx1100");
    for (int value = 1; value < 5; value++) {
      for (String text :
          List.of("v_mov_b32 v[n], n", "v_mov_b32 v0, -n", "s_waitcnt vmcnt(n)", "s_nop f(0)")) {
        String plain = text.replaceAll("\\bn\\b|f\\(0\\)", Integer.toString(value));

        assertEquals(
            target.parse(plain), target.parse(new Scanner(text), all(value)).instruction(), plain);
      }
    }
  }

  @Test
  void aRefusedStatementLeavesNoModifierToTheNext() {
    Target target = warm("gfx1100");
    String text = "ds_load_b32 v0, v1";
    for (int i = 0; i < 5; i++) {
      assertThrows(SyntaxException.class, () -> target.parse(text + " offset:8 /* open"));

      assertEquals(text, target.parse(text).toString());
    }
  }

  @Test
  void aLetterIsNotTakenForItsLowerByte() {
    Target target = warm("gfx1100");
    target.parse("v_mov_b32 v0, v1");
    target.parse("v_mov_b32 v0, v1");
    target.parse("v_mov_b32 v0, v1");

    assertThrows(SyntaxException.class, () -> target.parse("v_mov_b32 v0, \u01761"));
  }

  @Test
  void aStatementMayBeLongOrPartOfALongerText() {
    Target target = warm("gfx1100");
    Instruction expected = target.parse("v_mov_b32 v0, v12");
    for (int blanks = 1; blanks < 200; blanks++) {
      String start = "v_mov_b32 v0, v1\n\tv_mov_b32 v0, ";
      String text = start + "v12" + " ".repeat(blanks) + "3";
      Scanner in = new Scanner(text, text.indexOf('\t'), text.length() - 1);

      assertEquals(expected, target.parse(in, Symbols.NONE).instruction());
      assertEquals(text.length() - 1, in.position());
      assertThrows(SyntaxException.class, () -> target.parse(text.substring(text.indexOf('\t'))));
    }
  }

  private static Target warm(String name) {
    Target target = Fixtures.target(name);
    for (int i = 0; i < COLD_STATEMENTS; i++) {
      target.parse("s_nop 0");
    }
    return target;
  }

  private static Symbols all(long value) {
    return new Symbols() {
      @Override
      public Expression symbol(String name, String specifier) {
        return new Expression.Constant(value);
      }

      @Override
      public Expression call(String function, List<Expression> arguments) {
        return new Expression.Constant(value);
      }
    };
  }

  private static List<Object> reading(Target target, String text) {
    try {
      Instruction instruction = target.parse(text);
      return List.of(instruction.form().index(), Fixtures.hex(target, instruction));
    } catch (SyntaxException e) {
      return List.of(e.getMessage());
    }
  }

  /** The text with other operands, another ending, or a slip of the hand. */
  private static String near(String text, SplittableRandom random) {
    String[] words = text.split(" ", -1);
    for (int i = 1; i < words.length; i++) {
      if (random.nextInt(4) == 0) {
        String comma = words[i].endsWith(",") ? "," : "";
        words[i] = OPERANDS.get(random.nextInt(OPERANDS.size())) + comma;
      }
    }
    words[0] = random.nextBoolean() ? words[0].replaceAll("_e32$|_e64$", "") : words[0];
    String changed = String.join(" ", words);
    int at = random.nextInt(changed.length());
    return switch (random.nextInt(12)) {
      case 0, 1, 2, 3 -> changed + ENDINGS.get(random.nextInt(ENDINGS.size()));
      case 4 -> changed.replace(", ", List.of(",", " ", " , ", ",\t", ",,").get(at % 5));
      case 5 -> changed.substring(0, at) + changed.substring(at + 1);
      case 6 -> changed.substring(0, at) + (char) random.nextInt(256) + changed.substring(at);
      case 7 -> "\t" + words[0].toUpperCase(Locale.ROOT) + changed.substring(words[0].length());
      default -> changed;
    };
  }
}
