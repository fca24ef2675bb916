package org.gfxisa.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.gfxisa.SyntaxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionParserTest {
  private record Later(String name) implements Expression {}

  private static final Symbols SYMBOLS =
      new Symbols() {
        @Override
        public Expression symbol(String name, String specifier) {
          return name.equals("ten")
              ? new Expression.Constant(10)
              : new Later(name + "/" + specifier);
        }

        @Override
        public Expression call(String function, List<Expression> arguments) {
          return function.equals("count") ? new Expression.Constant(arguments.size()) : null;
        }
      };

  /** The values are those that llvm-mc 22 gives. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      quoteCharacter = '"',
      textBlock =
          """
          0x1F + 0b101 + 017 + 10ULL # 61
          0xffffffffffffffff         # -1
          18446744073709551615       # -1
          'a'                        # 97
          1 + 2 * 3                  # 7
          (1 + 2) * [3]              # 9
          10 - 3 - 2                 # 5
          1 + 1 << 2                 # 5
          2 + 3 & 1                  # 3
          1 | 2 ^ 3 & 4              # 0
          -7 / 2                     # -3
          -7 % 2                     # -1
          -1 >> 60                   # 15
          ~5                         # -6
          !5 + !0                    # 1
          1 ! 1                      # -1
          2 < 3                      # -1
          -1 >= 0                    # 0
          1 <> 2                     # -1
          1 + 1 == 2                 # -1
          2 && 3                     # 1
          1 || 0 && 0                # 1
          1 /* one */ + 2 // three   # 3
          """)
  void evaluatesAsLlvmDoes(String text, long value) {
    Scanner in = new Scanner(text);

    assertEquals(value, ExpressionParser.constant(in, Symbols.NONE));
    assertTrue(in.atEnd());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      quoteCharacter = '`',
      textBlock =
          """
          1 + 4 / (2 - 2)      # 7 # division by zero
          5 % 0                # 3 # division by zero
          18446744073709551616 # 1 # more than 64 bits
          0x10000000000000000  # 1 # more than 64 bits
          1 + 08               # 5 # not a base 8 integer
          0x                   # 1 # not a base 16 integer
          1e                   # 1 # malformed
          (1 + 2               # 7 # expected ')', but the statement ends
          (1]                  # 3 # expected ')', not ']'
          1 +                  # 4 # expected an operand or expression
          1 /* open            # 3 # never closed
          "open                # 1 # never closed
          1 + later            # 1 # must be known here
          2 * nothing(1)       # 5 # no function 'nothing'
          """)
  void refusesWithAColumn(String text, int column, String reason) {
    SyntaxException refusal =
        assertThrows(
            SyntaxException.class, () -> ExpressionParser.constant(new Scanner(text), SYMBOLS));

    assertEquals(column, refusal.column());
    assertTrue(refusal.reason().contains(reason), refusal::reason);
  }

  @Test
  void foldsWhatIsKnownAndKeepsTheRest() {
    assertEquals(new Expression.Constant(23), parse("ten * 2 + count(1, x, 3)"));
    assertEquals(
        new Expression.Binary(
            Operator.ADD, new Later("table/rel32@lo"), new Expression.Constant(20)),
        parse("table@rel32@lo + 2 * ten"));
    assertEquals(new Later("1b/"), parse("1b"));
    assertEquals(new Later("a b/"), parse("\"a b\""));
  }

  @Test
  void aPrimaryStopsAtABar() {
    Scanner in = new Scanner("-(1 | 2)| 4");

    assertEquals(new Expression.Constant(-3), ExpressionParser.primary(in, SYMBOLS));
    assertEquals('|', in.peek());
  }

  @Test
  void nestingHasALimitAndLengthHasNone() {
    int deepest = ExpressionParser.MAX_DEPTH - 1;

    assertEquals(
        new Expression.Constant(1), parse("(".repeat(deepest) + "1" + ")".repeat(deepest)));
    assertThrows(
        SyntaxException.class,
        () -> parse("(".repeat(deepest + 1) + "1" + ")".repeat(deepest + 1)));
    assertEquals(new Expression.Constant(100_001), parse("1" + "+1".repeat(100_000)));
  }

  @Test
  void aScannerKeepsToItsPartOfTheText() {
    assertEquals(3, ExpressionParser.constant(new Scanner("9 1+234", 2, 5), SYMBOLS));
    assertEquals(
        3,
        assertThrows(
                SyntaxException.class,
                () -> ExpressionParser.constant(new Scanner("9 1+234", 2, 4), SYMBOLS))
            .column());
  }

  @ParameterizedTest
  @CsvSource({"1.5, 1.5", ".25, 0.25", "1e3, 1000", "2.E-1, 0.2", "0x1.8p1, 3"})
  void readsFloats(String text, double value) {
    Scanner in = new Scanner(text);

    assertTrue(Numbers.atFloat(in));
    assertEquals(value, Numbers.readFloat(in));
  }

  private static Expression parse(String text) {
    return ExpressionParser.expression(new Scanner(text), SYMBOLS);
  }
}
