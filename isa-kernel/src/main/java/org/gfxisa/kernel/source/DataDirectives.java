package org.gfxisa.kernel.source;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.object.Abi;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Numbers;
import org.gfxisa.syntax.Scanner;

/** The directives that add data or padding. */
final class DataDirectives {
  private static final int MAX_ALIGNMENT_BITS = 24;

  private final Assembly assembly;
  private final Sections out;
  private final Scope scope;

  DataDirectives(Assembly assembly, Sections out, Scope scope) {
    this.assembly = assembly;
    this.out = out;
    this.scope = scope;
  }

  boolean directive(String name, Scanner in) {
    switch (name) {
      case ".byte", ".1byte" -> integers(in, 1);
      case ".short", ".2byte", ".value", ".hword" -> integers(in, 2);
      case ".long", ".int", ".4byte" -> integers(in, 4);
      case ".quad", ".8byte" -> integers(in, 8);
      case ".float", ".single" -> floats(in, 4);
      case ".double" -> floats(in, 8);
      case ".ascii" -> strings(in, false);
      case ".asciz", ".string" -> strings(in, true);
      case ".uleb128", ".sleb128" -> variableLength(in, name.equals(".sleb128"));
      case ".zero", ".space", ".skip" ->
          fill(scope.constant(in, 0, Long.MAX_VALUE, "the size"), 1, optional(in, 0));
      case ".fill" -> {
        long count = scope.constant(in, 0, Long.MAX_VALUE, "the count");
        int size = in.accept(',') ? (int) scope.constant(in, 0, 8, "the size") : 1;
        // As in GNU as, only four bytes of the value count.
        fill(count, size, optional(in, 0) & 0xffffffffL);
      }
      case ".org" -> moveTo(in);
      case ".p2align" -> align(in, true, 1);
      case ".p2alignw" -> align(in, true, 2);
      case ".p2alignl" -> align(in, true, 4);
      case ".align", ".balign" -> align(in, false, 1);
      case ".balignw" -> align(in, false, 2);
      case ".balignl", ".align32" -> align(in, false, 4);
      case ".incbin" -> includeBytes(in);
      default -> {
        return false;
      }
    }
    return true;
  }

  private long optional(Scanner in, long otherwise) {
    return in.accept(',') && in.peek() != ',' && !in.atEnd() ? scope.constant(in) : otherwise;
  }

  private void integers(Scanner in, int size) {
    for (boolean more = !in.atEnd(); more; more = in.accept(',')) {
      in.peek();
      int start = in.position();
      Expression value = scope.expression(in);
      if (!(value instanceof Expression.Constant known)) {
        assembly.fixups.add(Fixups.Kind.DATA, out.reserve(size), size, value, start);
      } else if (Fixups.fits(known.value(), size)) {
        fill(1, size, known.value());
      } else {
        throw in.error(start, Fixups.tooLarge(known.value(), size));
      }
      assembly.listener.integer(size, value);
    }
  }

  private void floats(Scanner in, int size) {
    for (boolean more = !in.atEnd(); more; more = in.accept(',')) {
      boolean negative = in.accept('-');
      in.accept('+');
      String text = floatText(in);
      long bits =
          size == 4
              ? Float.floatToIntBits(Float.parseFloat(text))
              : Double.doubleToLongBits(Double.parseDouble(text));
      // LLVM's NaN has every bit of its payload set.
      bits = text.equals("NaN") ? -1L >>> (65 - 8 * size) : bits;
      bits |= negative ? 1L << (8 * size - 1) : 0;
      fill(1, size, bits);
      assembly.listener.integer(size, new Expression.Constant(bits));
    }
  }

  /** Takes a number as text, so that a float is rounded only once. */
  private static String floatText(Scanner in) {
    if (Numbers.atFloat(in)) {
      int start = in.position();
      Numbers.readFloat(in);
      return in.text().substring(start, in.position());
    }
    if (Scanner.isDigit(in.peek())) {
      return Long.toUnsignedString(Numbers.readInteger(in));
    }
    int start = in.position();
    return switch (in.name().toLowerCase(Locale.ROOT)) {
      case "inf", "infinity" -> "Infinity";
      case "nan" -> "NaN";
      default -> throw in.error(start, "expected a number, inf or nan");
    };
  }

  private void strings(Scanner in, boolean terminated) {
    for (boolean more = !in.atEnd(); more; more = in.accept(',') || in.peek() == '"') {
      out.append(Tokens.bytes(in));
      out.skip(terminated ? 1 : 0);
    }
  }

  private void variableLength(Scanner in, boolean signed) {
    for (boolean more = !in.atEnd(); more; more = in.accept(',')) {
      in.peek();
      int start = in.position();
      Expression value = scope.expression(in);
      try {
        out.append(Fixups.leb128(scope.evaluator.constant(value), signed, 1));
      } catch (Evaluator.Failure _) {
        // Every address is final once it is given out, so the room cannot shrink later.
        Fixups.Kind kind = signed ? Fixups.Kind.SIGNED_LEB : Fixups.Kind.UNSIGNED_LEB;
        assembly.fixups.add(kind, out.reserve(Fixups.LEB_SIZE), Fixups.LEB_SIZE, value, start);
      }
    }
  }

  private void fill(long count, int size, long value) {
    long length = count > 1L << 56 ? Long.MAX_VALUE : count * size;
    if (value == 0) {
      out.skip(length);
      return;
    }
    int start = out.reserve(length);
    for (int at = 0; at < length; at += size) {
      out.current.put((long) start + at, value, size);
    }
  }

  private void moveTo(Scanner in) {
    Expression place = scope.expression(in);
    moveTo(place, optional(in, 0));
  }

  /** Fills up to an offset or an address in the current section. */
  void moveTo(Expression place, long filler) {
    try {
      Value value = scope.evaluator.evaluate(place);
      SourceSymbol base = value.plus();
      boolean here = base != null && out.current.equals(base.section) && value.minus() == null;
      long offset =
          base != null && here ? base.value + value.constant() : scope.evaluator.constant(place);
      if (offset < out.current.size()) {
        throw assembly.error(
            "this would move backward, from offset " + out.current.size() + " to " + offset);
      }
      fill(offset - out.current.size(), 1, filler);
    } catch (Evaluator.Failure e) {
      throw assembly.error(e.reason);
    }
  }

  private void align(Scanner in, boolean isExponent, int size) {
    long boundary = boundary(in, isExponent);
    boolean hasFiller = in.accept(',') && in.peek() != ',' && !in.atEnd();
    long filler = hasFiller ? scope.constant(in) : 0;
    long most = optional(in, 0);
    Section section = out.current;
    out.raiseAlignment(section, boundary);
    long gap = Elf.align(section.size(), boundary) - section.size();
    if (gap == 0 || (most > 0 && gap > most)) {
      return;
    }
    if (!hasFiller && section.has(Elf.SHF_EXECINSTR) && section.hasContent()) {
      out.skip(gap % 4);
      fill(gap / 4, 4, Abi.of(assembly.target()).paddingWord());
    } else if (gap % size == 0) {
      fill(gap / size, size, filler);
    } else {
      throw assembly.error("the gap of " + gap + " bytes cannot be filled with values of " + size);
    }
  }

  /** Takes an alignment, and gives it in bytes. */
  long boundary(Scanner in, boolean isExponent) {
    if (isExponent) {
      return 1L << scope.constant(in, 0, MAX_ALIGNMENT_BITS, "the exponent");
    }
    long boundary = Math.max(scope.constant(in, 0, 1 << MAX_ALIGNMENT_BITS, "the alignment"), 1);
    if (Long.bitCount(boundary) != 1) {
      throw assembly.error("the alignment must be a power of 2, and " + boundary + " is not");
    }
    return boundary;
  }

  private void includeBytes(Scanner in) {
    SourceFile file = assembly.find(in);
    long skip = optional(in, 0);
    long left = optional(in, Long.MAX_VALUE);
    if (skip < 0 || left < 0) {
      throw assembly.error("the offset and the count cannot be negative");
    }
    assembly.budget.expand(Budget.FILE, 0);
    try (InputStream bytes = file.open()) {
      bytes.skipNBytes(skip);
      while (left > 0) {
        byte[] piece = bytes.readNBytes((int) Math.min(left, 1 << 16));
        out.append(piece);
        left = piece.length == 0 ? 0 : left - piece.length;
      }
    } catch (EOFException _) {
      throw assembly.error(file.name() + " has fewer than " + skip + " bytes");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
