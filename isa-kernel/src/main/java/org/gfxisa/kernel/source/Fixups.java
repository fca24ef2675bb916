package org.gfxisa.kernel.source;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Relocation;
import org.gfxisa.kernel.elf.RelocationType;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Operator;
import org.gfxisa.syntax.Statement;

/** The fields whose values wait for the end of the file, when they are filled in or relocated. */
final class Fixups {
  /** The room for a variable-length number that is not known yet. */
  static final int LEB_SIZE = 5;

  enum Kind {
    DATA,
    LITERAL,
    BRANCH,
    UNSIGNED_LEB,
    SIGNED_LEB
  }

  /** The last field numbers a branch for {@link FaultyBranches}; it is negative for the rest. */
  private record Fixup(
      Kind kind,
      Section section,
      int offset,
      int size,
      Expression value,
      Location place,
      int branch) {}

  private final Assembly assembly;
  private final List<Fixup> fixups = new ArrayList<>();

  Fixups(Assembly assembly) {
    this.assembly = assembly;
  }

  /**
   * Notes a field of the current section, whose expression is at a position in the current line.
   */
  void add(Kind kind, int offset, int size, Expression value, int position) {
    add(
        new Fixup(
            kind, assembly.sections.current, offset, size, value, assembly.placeOf(position), -1));
  }

  /** Notes the field of the current statement's instruction, which starts at an offset. */
  void add(Statement.Fixup field, int start, int branch) {
    boolean isBranch = field.kind() == Statement.Kind.BRANCH;
    add(
        new Fixup(
            isBranch ? Kind.BRANCH : Kind.LITERAL,
            assembly.sections.current,
            start + field.offset(),
            isBranch ? 2 : 4,
            field.value(),
            assembly.here(),
            branch));
  }

  private void add(Fixup fixup) {
    if (fixup.section().keepsBytes) {
      fixups.add(fixup);
    }
  }

  static boolean fits(long value, int size) {
    return size == 8 || value >> (8 * size) == 0 || value >> (8 * size - 1) == -1;
  }

  static String tooLarge(long value, int size) {
    return value + " does not fit in " + 8 * size + " bits";
  }

  static byte[] leb128(long value, boolean signed, int leastSize) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    long rest = value;
    for (boolean more = true; more; ) {
      int low = (int) rest & 0x7f;
      rest = signed ? rest >> 7 : rest >>> 7;
      more = rest != (signed && low >= 0x40 ? -1 : 0) || bytes.size() + 1 < leastSize;
      bytes.write(more ? low | 0x80 : low);
    }
    return bytes.toByteArray();
  }

  /**
   * LLVM's rule for a literal: an address counts from the literal itself, unless it is in a
   * difference.
   */
  static boolean isRelative(Expression expression) {
    Expression rest = expression;
    for (; rest instanceof Expression.Binary binary; rest = binary.left()) {
      if (binary.operator() == Operator.SUBTRACT) {
        return false;
      }
      if (isRelative(binary.right())) {
        return true;
      }
    }
    return rest instanceof Reference use
        && (use.specifier() == null || !use.specifier().isAbsolute());
  }

  void resolve() {
    for (Fixup fixup : fixups) {
      try {
        resolve(fixup);
      } catch (Evaluator.Failure e) {
        assembly.reportUnresolved(fixup.place(), e.reason);
      }
    }
  }

  private void resolve(Fixup fixup) throws Evaluator.Failure {
    Evaluator evaluator = assembly.scope.evaluator;
    if (fixup.kind() == Kind.UNSIGNED_LEB || fixup.kind() == Kind.SIGNED_LEB) {
      long number = evaluator.constant(fixup.value());
      byte[] bytes = leb128(number, fixup.kind() == Kind.SIGNED_LEB, LEB_SIZE);
      if (bytes.length > LEB_SIZE) {
        throw new Evaluator.Failure(
            number + " is too large for a number that is defined after its use");
      }
      fixup.section().put(fixup.offset(), bytes);
      return;
    }
    Value value = evaluator.evaluate(fixup.value());
    SourceSymbol symbol = value.plus();
    if (value.isConstant()) {
      put(fixup, value.constant());
      return;
    }
    SourceSymbol base = value.minus();
    if (symbol == null || (base != null && !fixup.section().equals(base.section))) {
      SourceSymbol fault = Objects.requireNonNull(base);
      throw new Evaluator.Failure(
          "'"
              + fault.name
              + "' cannot be subtracted here: it is "
              + (fault.isDefined() ? "in another section" : "not defined"));
    }
    if (!symbol.isDefined() && (symbol.isInternal || fixup.kind() == Kind.BRANCH)) {
      throw new Evaluator.Failure("the label '" + symbol.name + "' is not defined");
    }
    boolean relative =
        base != null
            || fixup.kind() == Kind.BRANCH
            || (fixup.kind() == Kind.LITERAL && isRelative(fixup.value()));
    long addend = value.constant() + (base == null ? 0 : fixup.offset() - base.value);
    boolean near = fixup.section().equals(symbol.section);
    if (relative && near && value.specifier() == null) {
      long distance = symbol.value + addend - fixup.offset();
      if (symbol.binding == Elf.STB_LOCAL || !assembly.keepsRelocations()) {
        long field = fixup.kind() == Kind.BRANCH ? words(distance, symbol) : distance;
        put(fixup, field);
        if (fixup.branch() >= 0) {
          assembly.faultyBranches.resolved(assembly.target(), fixup.branch(), field);
        }
        return;
      }
    }
    relocate(
        fixup,
        value.specifier() != null ? value.specifier() : type(fixup, relative),
        symbol,
        addend);
  }

  private static long words(long distance, SourceSymbol label) throws Evaluator.Failure {
    long words = RelocationType.REL16.field(distance);
    if (distance % 4 != 0) {
      throw new Evaluator.Failure(
          "the branch to '" + label.name + "' does not go a whole number of words");
    }
    if (words != (short) words) {
      throw new Evaluator.Failure(
          "'"
              + label.name
              + "' is "
              + words
              + " words away, and a branch reaches from -32768 to 32767");
    }
    return words;
  }

  private static void put(Fixup fixup, long value) throws Evaluator.Failure {
    if (!fits(value, fixup.size())) {
      throw new Evaluator.Failure(tooLarge(value, fixup.size()));
    }
    fixup.section().put(fixup.offset(), value, fixup.size());
  }

  private static RelocationType type(Fixup fixup, boolean relative) {
    if (fixup.kind() == Kind.BRANCH) {
      return RelocationType.REL16;
    }
    if (fixup.size() == 8) {
      return relative ? RelocationType.REL64 : RelocationType.ABS64;
    }
    return relative ? RelocationType.REL32 : RelocationType.ABS32;
  }

  private static void relocate(Fixup fixup, RelocationType type, SourceSymbol symbol, long addend)
      throws Evaluator.Failure {
    if (type.size > fixup.size()) {
      throw new Evaluator.Failure(
          "the address of '" + symbol.name + "' does not fit in " + 8 * fixup.size() + " bits");
    }
    Section home = symbol.section;
    // A linker may take a mergeable section apart, and gives each symbol its own slot in the GOT.
    boolean bySection =
        home != null
            && symbol.binding == Elf.STB_LOCAL
            && !type.usesGot()
            && (addend == 0 || !home.has(Elf.SHF_MERGE));
    fixup
        .section()
        .relocations
        .add(
            home != null && bySection
                ? new Relocation(fixup.offset(), type, home.symbol, symbol.value + addend)
                : new Relocation(fixup.offset(), type, symbol, addend));
    fixup.section().put(fixup.offset(), type.field(0), type.size);
  }
}
