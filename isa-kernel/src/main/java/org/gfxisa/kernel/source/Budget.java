package org.gfxisa.kernel.source;

import org.gfxisa.kernel.elf.Section;

/** The limits on a source file, and what one run has used of those that add up. */
final class Budget {
  /** The longest line in bytes. */
  static final int MAX_LINE = 1 << 26;

  /** How deep macros, repeats and included files may nest. */
  static final int MAX_NESTING = 256;

  static final int MAX_OPEN_CONDITIONS = 1 << 16;
  static final int MAX_PARAMETERS = 1000;

  /** The characters that one call's arguments may add to a macro's body. */
  static final int MAX_ARGUMENTS = 1 << 22;

  /** The longest chain of operators and symbols in a value that is not known at once. */
  static final int MAX_EXPRESSION_DEPTH = 1000;

  /** The errors after which a run stops; a hundredth of it for those in macros and includes. */
  static final int MAX_ERRORS = 100_000;

  /** The passes over a file in which the padding of one branch makes another faulty. */
  static final int MAX_RUNS = 100;

  static final int MAX_OUTPUT = 1 << 29;
  static final int MAX_EXPANSION = 1 << 25;

  /** What opening a file or a YAML document counts as, in lines, for the time that it takes. */
  static final int FILE = 256;

  /** What a symbol, a section or a reference counts as, in lines, for the memory that it holds. */
  static final int KEPT = 8;

  private static final long MAX_ZEROS = 1L << 48;
  private static final long CHARACTERS_A_LINE = 32;
  private static final long STEPS_A_LINE = 8;
  private static final long STEPS_AN_EXPRESSION = 64;

  final int maxLines;
  final int maxOutput;

  private long lines;
  private long characters;
  private long output;
  private long zeros;
  private long steps;

  Budget(int maxLines, int maxOutput) {
    this.maxLines = maxLines;
    this.maxOutput = maxOutput;
  }

  long spentLines() {
    return lines;
  }

  /** Counts text that a macro, a repeat or an included file is about to add. */
  void expand(long moreLines, long moreCharacters) {
    lines += moreLines;
    characters += moreCharacters;
    if (lines > maxLines || characters > CHARACTERS_A_LINE * maxLines) {
      throw new Fatal(
          "macros, repeats and included files add more than "
              + maxLines
              + " lines or "
              + CHARACTERS_A_LINE * maxLines
              + " characters");
    }
  }

  /** Counts bytes that are about to be added to a section. */
  void grow(Section section, long count) {
    boolean inFile = section.hasContent();
    if (count < 0 || count > (inFile ? maxOutput - output : MAX_ZEROS - zeros)) {
      throw new Fatal(
          "this makes the output larger than " + (inFile ? maxOutput : MAX_ZEROS) + " bytes");
    }
    output += inFile ? count : 0;
    zeros += inFile ? 0 : count;
  }

  /** Makes room for an expression of the main file, so that only needless work meets the limit. */
  void allowExpression() {
    steps -= STEPS_AN_EXPRESSION;
  }

  /** Counts one operator or symbol of an expression that was not known at once. */
  void evaluate() {
    if (++steps > STEPS_A_LINE * maxLines) {
      throw new Fatal("expressions with undefined symbols take too long to work out");
    }
  }
}
