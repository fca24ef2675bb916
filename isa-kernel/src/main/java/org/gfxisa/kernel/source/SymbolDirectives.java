package org.gfxisa.kernel.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Relocation;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.elf.Symbol;
import org.gfxisa.kernel.elf.Unit;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Scanner;

/** The directives that define or describe symbols, and the symbol table that comes of them. */
final class SymbolDirectives {
  private record Size(String name, Expression value, Location place) {}

  private final Assembly assembly;
  private final Scope scope;
  private final List<Size> sizes = new ArrayList<>();

  /** Where the symbols that may turn out to have no value were assigned. */
  private final IdentityHashMap<SourceSymbol, Location> assignments = new IdentityHashMap<>();

  SymbolDirectives(Assembly assembly, Scope scope) {
    this.assembly = assembly;
    this.scope = scope;
  }

  boolean directive(String name, Scanner in) {
    switch (name) {
      case ".globl", ".global" -> describe(in, Elf.STB_GLOBAL, -1);
      case ".weak" -> describe(in, Elf.STB_WEAK, -1);
      case ".local" -> describe(in, Elf.STB_LOCAL, -1);
      case ".hidden" -> describe(in, -1, Elf.STV_HIDDEN);
      case ".protected" -> describe(in, -1, Elf.STV_PROTECTED);
      case ".internal" -> describe(in, -1, Elf.STV_INTERNAL);
      case ".type" -> type(in);
      case ".size" -> size(in);
      case ".comm", ".common", ".lcomm", ".amdgpu_lds" -> common(name, in);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Takes the value that is assigned to a name. */
  void assign(String name, Scanner in, boolean isFinal) {
    Expression value = scope.expression(in);
    Tokens.end(in);
    if (name.equals(".")) {
      assembly.data.moveTo(value, 0);
      assembly.listener.assignment(name, value);
      return;
    }
    assembly.predefined.beforeUse(name);
    if (name.equals(Predefined.WAVE_SIZE) && value instanceof Expression.Constant lanes) {
      assembly.retarget(assembly.target().withWaveSize((int) lanes.value()));
    }
    if (isFinal && scope.isDefined(name)) {
      throw assembly.error("'" + name + "' is defined already");
    }
    SourceSymbol symbol = scope.assign(name, value);
    symbol.canBeAssigned = !isFinal;
    if (!(value instanceof Expression.Constant)) {
      assignments.put(symbol, assembly.here());
    }
    assembly.listener.assignment(name, value);
  }

  private void describe(Scanner in, int binding, int visibility) {
    do {
      SourceSymbol symbol = scope.get(Tokens.name(in));
      symbol.binding = binding < 0 ? symbol.binding : binding;
      symbol.hasBinding |= binding >= 0;
      symbol.visibility = visibility < 0 ? symbol.visibility : visibility;
    } while (in.accept(','));
  }

  private void type(Scanner in) {
    SourceSymbol symbol = scope.get(Tokens.name(in));
    in.accept(',');
    if (!in.accept('@') && !in.accept('%')) {
      in.accept('#');
    }
    int start = in.position();
    symbol.type =
        switch (Tokens.name(in)) {
          case "function", "STT_FUNC" -> Elf.STT_FUNC;
          case "object", "STT_OBJECT", "common", "STT_COMMON" -> Elf.STT_OBJECT;
          case "notype", "STT_NOTYPE" -> Elf.STT_NOTYPE;
          default -> throw in.error(start, "a symbol's type is @function, @object or @notype");
        };
  }

  private void size(Scanner in) {
    String name = Tokens.name(in);
    in.expect(',');
    Expression value = scope.expression(in);
    try {
      scope.get(name).size = scope.evaluator.constant(value);
    } catch (Evaluator.Failure _) {
      sizes.add(new Size(name, value, assembly.here()));
    }
  }

  private void common(String directive, Scanner in) {
    SourceSymbol symbol = scope.undefined(Tokens.name(in));
    boolean lds = directive.equals(".amdgpu_lds");
    in.expect(',');
    symbol.size =
        scope.constant(in, 0, lds ? assembly.target().limits().ldsBytes() : 1L << 40, "the size");
    symbol.type = Elf.STT_OBJECT;
    long alignment = in.accept(',') ? assembly.data.boundary(in, !lds) : lds ? 4 : 1;
    if (directive.equals(".lcomm")
        || (!lds && symbol.hasBinding && symbol.binding == Elf.STB_LOCAL)) {
      Section zeros = assembly.sections.get(".bss", Elf.SHT_NOBITS, Elf.SHF_ALLOC | Elf.SHF_WRITE);
      if (zeros.hasContent()) {
        throw assembly.error("the section .bss must have the type @nobits");
      }
      assembly.budget.grow(zeros, alignment + symbol.size);
      zeros.align(alignment);
      symbol.section = zeros;
      symbol.value = zeros.grow(symbol.size);
    } else {
      symbol.special = lds ? Elf.SHN_AMDGPU_LDS : Elf.SHN_COMMON;
      symbol.value = alignment;
      symbol.binding = symbol.hasBinding ? symbol.binding : Elf.STB_GLOBAL;
    }
  }

  /** Works out the sizes and the assigned symbols, now that everything is defined. */
  void resolve() {
    for (Size size : sizes) {
      try {
        scope.get(size.name()).size = scope.evaluator.constant(size.value());
      } catch (Evaluator.Failure e) {
        assembly.reportUnresolved(size.place(), e.reason);
      }
    }
    for (SourceSymbol symbol : scope.all()) {
      if (symbol.assigned instanceof Expression.Constant known) {
        symbol.special = Elf.SHN_ABS;
        symbol.value = known.value();
      } else if (symbol.assigned != null) {
        resolve(symbol);
      }
    }
  }

  private void resolve(SourceSymbol symbol) {
    try {
      Value value = scope.evaluator.evaluate(new Reference(symbol, symbol.name, null));
      SourceSymbol base = value.plus();
      if (value.isConstant()) {
        symbol.special = Elf.SHN_ABS;
        symbol.value = value.constant();
      } else if (base != null && value.minus() == null && base.section != null) {
        symbol.section = base.section;
        symbol.value = base.value + value.constant();
        symbol.type = symbol.type == Elf.STT_NOTYPE ? base.type : symbol.type;
        symbol.size = symbol.size == 0 ? base.size : symbol.size;
      }
    } catch (Evaluator.Failure e) {
      Location place = assignments.get(symbol);
      if (place != null && !symbol.isInternal) {
        assembly.reportUnresolved(place, e.reason);
      }
    }
  }

  /** Fills in a unit's symbols. */
  void export(Unit unit) {
    Set<Symbol> needed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Section section : unit.sections) {
      if (section.group instanceof SourceSymbol name && name.isUndefined()) {
        name.section = section;
      }
      for (Relocation relocation : section.relocations) {
        Symbol symbol = relocation.symbol();
        if (needed.add(symbol) && !(symbol instanceof SourceSymbol own && !own.isInternal)) {
          unit.symbols.add(symbol);
        }
      }
    }
    for (SourceSymbol symbol : scope.all()) {
      if (!symbol.isInternal && (symbol.assigned == null || !symbol.isUndefined())) {
        symbol.binding =
            symbol.isUndefined() && symbol.binding == Elf.STB_LOCAL
                ? Elf.STB_GLOBAL
                : symbol.binding;
        unit.symbols.add(symbol);
      }
    }
  }
}
