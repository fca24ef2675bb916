package org.gfxisa.kernel.text;

import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.syntax.Scanner;
import org.jspecify.annotations.Nullable;

/** Puts names into the text of instructions, which holds only numbers. */
public final class SymbolicText {
  /** A literal that prints as itself in any operand, and that nothing else in a line looks like. */
  private static final int MARK = 0x7a5c;

  private SymbolicText() {}

  /** A direct branch with a label in place of its distance, which is always its last operand. */
  public static String withTarget(Instruction branch, String label) {
    String text = branch.toString();
    return text.substring(0, text.lastIndexOf(' ') + 1) + label;
  }

  /**
   * An instruction with an expression in place of the literal in its last word; null if it has
   * none.
   */
  public static @Nullable String withLiteral(
      Target target, Instruction instruction, String expression) {
    byte[] code = target.encoder().encode(instruction);
    Elf.wrap(code).putInt(code.length - 4, MARK);
    Cursor marked = target.decoder().cursor(code);
    if (!marked.next() || !instruction.form().equals(marked.form())) {
      return null;
    }
    String text = marked.instruction().toString();
    String mark = "0x" + Integer.toHexString(MARK);
    return text.contains(mark) ? text.replace(mark, expression) : null;
  }

  /** A symbol's name, in quotes if it needs them. */
  public static String name(String name) {
    boolean plain = !name.isEmpty() && Scanner.isNameStart(name.charAt(0));
    for (int i = 1; plain && i < name.length(); i++) {
      plain = Scanner.isNamePart(name.charAt(i));
    }
    return plain
        ? name
        : '"'
            + name.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
            + '"';
  }
}
