package org.gfxisa.core;

import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Modified;
import org.gfxisa.Modifier;
import org.gfxisa.Operand;
import org.gfxisa.core.codec.Choice;
import org.gfxisa.syntax.Numbers;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Statement;
import org.gfxisa.syntax.Symbols;
import org.jspecify.annotations.Nullable;

/**
 * The short way from text to bits, for one thread: look-ups of what the {@link Parser} has made of
 * each token before, and then placing. It refuses nothing. Whatever it does not know goes to the
 * parser, which it asks to teach it the first unknown token.
 */
final class ShortParser extends Placer {
  /** Registers, with or without signs and bars, and small constants. No target reads them apart. */
  private static final Lexicon<Operand> OPERANDS = new Lexicon<>(12);

  private final byte[] line = Line.allocate();

  // Where the line starts in the scanner's text, and where in that a lesson is wanted.
  private int start;
  private int unknownAt;

  // The bits that were placed last.
  private long lo;
  private int third;
  private int size;

  Statement statement(Table table, Scanner in, Symbols symbols) {
    in.peek();
    start = in.position();
    unknownAt = Parser.NOWHERE;
    int length = Line.load(in.text(), start, in.end(), line);
    int end = length < 0 ? 0 : Line.tokenEnd(line, 0);
    Mnemonic mnemonic = null;
    Instruction known = null;
    if (end > 0 && (line[end] == ' ' || line[end] == '\t' || start + end == in.end())) {
      mnemonic = table.mnemonics().spelled.find(line, 0, end);
      if (mnemonic == null) {
        unknownAt = start;
      } else if (!mnemonic.hasNotations && mnemonic.forms.length > 0) {
        known = arguments(mnemonic, in, end, length);
      } else if (mnemonic.isWait() && start + length == in.end()) {
        known = table.mnemonics().waits.find(line, 0, length);
        unknownAt = start;
      }
    }
    if (known == null) {
      in.seek(start);
      return new Parser(table, in, symbols, unknownAt).statement(mnemonic);
    }
    in.seek(in.end());
    return new Statement(known, null);
  }

  /** Keeps the meaning of a token that names no symbol, if it is one of few. */
  static void teach(String token, Operand operand) {
    if (isCommon(operand)) {
      OPERANDS.add(token, operand);
    }
  }

  private static boolean isCommon(Operand operand) {
    return OperandKeys.of(operand instanceof Modified modified ? modified.base() : operand)
        != OperandKeys.NONE;
  }

  /** The operands are in variables, since the collector makes a store into an array dear. */
  private @Nullable Instruction arguments(Mnemonic mnemonic, Scanner in, int after, int length) {
    byte[] text = line;
    Operand a = null;
    Operand b = null;
    Operand c = null;
    Operand d = null;
    Operand e = null;
    int count = 0;
    int end = after;
    for (boolean hasMore = end < length; hasMore; hasMore = text[end] == ',') {
      int from = end + (text[end + 1] == ' ' ? 2 : 1);
      if (from >= length || count == MOST_OPERANDS) {
        return null;
      }
      end = Line.nearTokenEnd(text, from);
      Operand operand = OPERANDS.findShort(text, from, end);
      if (operand == null) {
        long number = integer(in, from, end);
        operand = number < 0 ? null : Immediate.ofInt(number);
        if (operand == null || isCommon(operand)) {
          unknownAt = start + from;
          return null;
        }
      }
      switch (count++) {
        case 0 -> a = operand;
        case 1 -> b = operand;
        case 2 -> c = operand;
        case 3 -> d = operand;
        default -> e = operand;
      }
    }
    end = end < length ? modifiers(mnemonic, in, end) : end;
    closeModifiers();
    if (end < 0) {
      return null;
    }
    in.seek(start + end);
    Recipe form =
        start + end == in.end() || in.atEnd()
            ? place(mnemonic.recipe(), count, a, b, c, d, e)
            : null;
    return form == null ? null : new TableInstruction(form.form(), lo, third, size);
  }

  @Override
  boolean take(Recipe form, long lo, long hi, int size) {
    this.lo = lo;
    this.third = (int) hi;
    this.size = size;
    return true;
  }

  /** Takes flags and numbered modifiers, and returns where they end; -1 at any other modifier. */
  private int modifiers(Mnemonic mnemonic, Scanner in, int after) {
    int end = after;
    while (line[end] == ' ' && line[end + 1] >= 'a') {
      int from = end + 1;
      int colon = from;
      while (Scanner.isNamePart((char) line[colon])) {
        colon++;
      }
      Choice choice = mnemonic.choice(in.text(), start + from, start + colon);
      if (choice == null) {
        return -1;
      }
      long value = 1;
      end = colon;
      if (choice.notation != null) {
        if (line[colon] != ':' || !choice.notation.isNumber()) {
          return -1;
        }
        end = Line.nearTokenEnd(line, colon + 1);
        value = integer(in, colon + 1, end);
      }
      if (value < 0) {
        return -1;
      }
      add(new Modifier(choice.name, value));
    }
    return end;
  }

  /** The integer that is all of a token; otherwise -1. */
  private long integer(Scanner in, int from, int end) {
    Scanner token = new Scanner(in.text(), start + from, start + end);
    long number = Numbers.acceptLoneInteger(token);
    return token.position() == token.end() ? number : -1;
  }
}
