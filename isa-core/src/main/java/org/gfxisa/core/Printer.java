package org.gfxisa.core;

import org.gfxisa.core.bits.Words;
import org.gfxisa.core.codec.SourceCodec;
import org.gfxisa.core.codec.Spelled;
import org.gfxisa.core.text.Text;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The part of a form that prints its instructions, in the form's own object to save a read. Its own
 * text is what comes before their operands.
 *
 * <p>Each part is written with a comma and a space after it, which are taken back where they are
 * wrong.
 */
abstract class Printer extends Text {
  final Shape shape;

  // The short way to the operands. It reads nothing from the shape, which is a step further off.
  final @Nullable Spelled[] glossary;
  private final long route;
  private final long qualifiers;

  /** What all its sources make of a literal; null if they differ, or take none. */
  private final @Nullable SourceCodec literalCodec;

  /** Where a bit that differs from {@link #quietLo} makes a modifier print. */
  private final long settingsLo;

  private final long quietLo;

  /** 1 if there may be more to print than the route and the bits of {@link #settingsLo} show. */
  private final int hasMore;

  private final Phrases phrases;

  Printer(String mnemonic, Shape shape, Glossary rows, Phrases phrases) {
    super(head(mnemonic, shape));
    this.shape = shape;
    this.phrases = phrases;
    glossary = rows.entries;
    route = rows.route(shape.operands);
    qualifiers = Glossary.qualifiers(shape.operands);
    literalCodec = literalCodec(shape.operands);

    settingsLo = shape.settingsLo;
    quietLo = shape.presetLo;
    boolean isLong = shape.operands.length > Glossary.STEPS;
    hasMore = isLong || shape.alwaysPrintsSetting || shape.settingsHi != 0 ? 1 : 0;
  }

  private static String head(String mnemonic, Shape shape) {
    String first = shape.secondHalf > 0 ? mnemonic.substring(0, mnemonic.indexOf(' ')) : mnemonic;
    boolean isListNext = shape.operands.length > 0 && shape.operands[0].separator == null;
    return first + shape.suffix + (isListNext ? " " : ", ");
  }

  private static @Nullable SourceCodec literalCodec(OperandSlot[] slots) {
    SourceCodec found = null;
    for (OperandSlot slot : slots) {
      if (slot.codec instanceof SourceCodec source && source.literalCode() >= 0) {
        if (found != null && !found.hasConstantsOf(source)) {
          return null;
        }
        found = source;
      }
    }
    return found;
  }

  /** The {@link Glossary} route for an instruction; zero if it has none. */
  final long route(long lo) {
    return hasRoute(lo) ? route : 0;
  }

  /**
   * The loop calls nothing, so that its state stays in registers. With its assertions, this is too
   * long for HotSpot to inline; inlined, it would make {@code toString} too big to inline in its
   * turn.
   */
  final void print(long lo, long hi, int tail, TextBuffer out) {
    byte[] text = out.array();
    int end = TextBuffer.put(text, out.end(), this);
    long steps = route;
    if (hasRoute(lo)) {
      // No step is zero, and HotSpot makes better code of a test of an int.
      for (; (int) steps != 0; steps >>>= Glossary.STEP) {
        Spelled next = glossary[Glossary.index(steps, lo)];
        if (next == null) {
          break;
        }
        if (next != Spelled.LITERAL) {
          assert next.operand.equals(slot(steps).codec.decode(slot(steps).read(lo, hi, tail), 0))
              : "the glossary reads " + slot(steps).name + " of " + this + " as " + next.operand;
          end = TextBuffer.putShort(text, end, next);
          continue;
        }
        assert slot(steps).isBareLiteral(lo)
            : "the glossary takes " + slot(steps).name + " of " + this + " for a literal";
        int literal = shape.literal(lo, hi);
        if (literalCodec == null || !literalCodec.isOrdinaryLiteral(literal)) {
          break;
        }
        end = putComma(text, TextBuffer.putHex(text, end, literal));
      }
    }
    out.seek(end - Spelled.COMMA);
    if ((steps | beyondRoute(lo)) != 0) {
      printRest(steps, lo, hi, tail, out);
    }
  }

  private boolean hasRoute(long lo) {
    return (lo & qualifiers) == 0;
  }

  /** Zero if the route leads to all that there is to print. */
  private long beyondRoute(long lo) {
    return hasMore | ((lo ^ quietLo) & settingsLo);
  }

  private OperandSlot slot(long steps) {
    return shape.operands[Glossary.taken(route, steps)];
  }

  private static int putComma(byte[] text, int at) {
    Words.put(text, at, ',' | (' ' << Byte.SIZE));
    return at + Spelled.COMMA;
  }

  /**
   * Prints the operands from those of the steps that are left, and then the modifiers. In one
   * piece, with its assertion, it is too long to inline, which would crowd the registers of {@link
   * #print}.
   */
  private void printRest(long steps, long lo, long hi, int tail, TextBuffer out) {
    byte[] text = out.array();
    int end = out.end() + Spelled.COMMA;
    int first = Glossary.taken(route, steps);
    assert first <= shape.operands.length : "the route of " + this + " has " + first + " steps";
    for (int i = first; i < shape.operands.length; i++) {
      OperandSlot slot = shape.operands[i];
      if (slot.separator != null) {
        if (slot.hidesDefault && slot.read(lo, hi, tail) == 0) {
          continue;
        }
        end = TextBuffer.put(text, end - Spelled.COMMA, slot.separator);
      }
      Spelled spelled = slot.known(lo);
      if (i == first && hasRoute(lo)) {
        Glossary.learn(glossary, steps, lo, slot.isBareLiteral(lo) ? Spelled.LITERAL : spelled);
      }
      Text known = spelled != null ? spelled : phrases.find(slot, lo);
      if (known != null) {
        end = TextBuffer.put(text, end, known);
      } else {
        int start = end;
        out.seek(start);
        printAfresh(slot, lo, hi, tail, shape.literal(lo, hi), out);
        end = putComma(text, out.end());
        out.seek(end);
        phrases.offer(slot, lo, out, start);
      }
    }
    out.seek(end - Spelled.COMMA);
    if (beyondRoute(lo) != 0) {
      for (Setting setting : shape.settings) {
        setting.print(lo, hi, out);
      }
    }
  }

  private static void printAfresh(
      OperandSlot declared, long lo, long hi, int tail, int literal, TextBuffer out) {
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
