package org.gfxisa.core;

import org.gfxisa.core.bits.Words;
import org.gfxisa.core.codec.SourceCodec;
import org.gfxisa.core.codec.Spelled;
import org.gfxisa.core.text.Text;
import org.gfxisa.core.text.TextBuffer;

/** Prints the instructions of one form. Its own text is what comes before their operands. */
final class Printer extends Text {
  /** Where a bit that differs from {@link #quietLo} makes a modifier print. */
  private final long settingsLo;

  private final long quietLo;
  private final boolean mayAlwaysPrintSetting;

  Printer(String mnemonic, Shape shape) {
    super(head(mnemonic, shape));
    settingsLo = shape.settingsLo;
    quietLo = shape.presetLo;
    mayAlwaysPrintSetting = shape.alwaysPrintsSetting || shape.settingsHi != 0;
  }

  private static String head(String mnemonic, Shape shape) {
    String first = shape.secondHalf > 0 ? mnemonic.substring(0, mnemonic.indexOf(' ')) : mnemonic;
    boolean isListNext = shape.operands.length > 0 && shape.operands[0].separator == null;
    return first + shape.suffix + (isListNext ? " " : ", ");
  }

  /**
   * Each part is written with a comma and a space after it, which are taken back where they are
   * wrong. The loop calls nothing, so that its state stays in registers.
   */
  void print(TableForm form, long lo, long hi, int tail, TextBuffer out) {
    byte[] text = out.array();
    int end = TextBuffer.put(text, out.end(), this);
    long steps = form.route(lo);
    int printed = 0;
    for (Spelled next; (next = form.glossary[Glossary.index(steps, lo)]) != null; ) {
      end = TextBuffer.putShort(text, end, next);
      steps >>>= Glossary.STEP;
      printed++;
    }
    if (printed < form.operandCount) {
      end = printOperands(form, printed, steps, lo, hi, tail, out, end);
    }
    out.seek(end - Spelled.COMMA);
    if (((lo ^ quietLo) & settingsLo) != 0 || mayAlwaysPrintSetting) {
      for (Setting setting : form.shape.settings) {
        setting.print(lo, hi, out);
      }
    }
  }

  private static int printOperands(
      TableForm form, int first, long route, long lo, long hi, int tail, TextBuffer out, int from) {
    byte[] text = out.array();
    int end = from;
    long steps = route;
    for (int i = first; i < form.operandCount; i++, steps >>>= Glossary.STEP) {
      OperandSlot slot = form.shape.operands[i];
      if (slot.separator != null) {
        if (slot.hidesDefault && slot.read(lo, hi, tail) == 0) {
          continue;
        }
        end = TextBuffer.put(text, end - Spelled.COMMA, slot.separator);
      }
      Spelled spelled = slot.isBareLiteral(lo) ? null : slot.known(lo);
      if (spelled != null) {
        if (i == first) {
          Glossary.learn(form.glossary, steps, lo, spelled);
        }
        end = TextBuffer.put(text, end, spelled);
      } else {
        out.seek(end);
        printAfresh(slot, lo, hi, tail, form.shape.literal(lo, hi), out);
        end = out.end();
        Words.put(text, end, ',' | (' ' << Byte.SIZE));
        end += Spelled.COMMA;
      }
    }
    return end;
  }

  private static void printAfresh(
      OperandSlot declared, long lo, long hi, int tail, int literal, TextBuffer out) {
    if (declared.isBareLiteral(lo)) {
      ((SourceCodec) declared.codec).printLiteral(literal, false, out);
      return;
    }
    OperandSlot slot = declared.isPlain ? declared : declared.picked(lo, hi);
    if (slot.elements.length == 0) {
      slot.codec.print(slot.read(lo, hi, tail), literal, out);
      return;
    }
    for (int i = 0; i < slot.elements.length; i++) {
      out.add(i == 0 ? "[" : ", ");
      printAfresh(slot.elements[i], lo, hi, tail, literal, out);
    }
    out.add(']');
  }
}
