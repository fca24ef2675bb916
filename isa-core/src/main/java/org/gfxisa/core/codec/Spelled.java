package org.gfxisa.core.codec;

import org.gfxisa.Off;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.core.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * An operand, and its text with a comma and a space after it. Those of registers are shared by all
 * codecs of all targets.
 */
public final class Spelled extends Text {
  /** The length of what follows the operand in the text. */
  public static final int COMMA = 2;

  // Rows by width, then one for each half. Threads may race to fill them: the values are equal.
  private static final @Nullable Spelled[] @Nullable [] REGISTERS =
      new Spelled[Register.MAX_WIDTH + 2][];

  /** Stands where the literal word is the operand. Its own operand and text mean nothing. */
  public static final Spelled LITERAL = new Spelled(Off.OFF, "");

  public final Operand operand;

  Spelled(Operand operand, String text) {
    super(text + ", ");
    this.operand = operand;
  }

  static Spelled of(Register register) {
    Register.Half half = register.half();
    int rowIndex =
        half == Register.Half.WHOLE ? register.width() + 1 : half == Register.Half.LOW ? 0 : 1;
    @Nullable Spelled[] row = REGISTERS[rowIndex];
    if (row == null) {
      row = new Spelled[Register.UNITS];
      REGISTERS[rowIndex] = row;
    }
    Spelled spelled = row[register.unit()];
    if (spelled == null) {
      spelled = new Spelled(register, register.toString());
      row[register.unit()] = spelled;
    }
    return spelled;
  }
}
