package org.gfxisa.kernel.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.gfxisa.Instruction;
import org.gfxisa.SyntaxException;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.Trait;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Machine;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.elf.Unit;
import org.gfxisa.kernel.object.ObjectException;
import org.gfxisa.kernel.text.SymbolicText;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Statement;
import org.jspecify.annotations.Nullable;

/** One run over a source file. It reads the statements and hands each to the part that knows it. */
final class Assembly {
  /** What the run is for. Only an object needs every value to be known in the end. */
  enum Mode {
    RELOCATABLE,
    LOADABLE,
    TEXT,
    LISTING
  }

  final Mode mode;
  final Budget budget;
  final Input input;
  final Scope scope;
  final Sections sections;
  final Fixups fixups;
  final Predefined predefined;
  final Conditionals conditionals;
  final DataDirectives data;
  final KernelDirectives kernels;
  Listener listener = Listener.NONE;
  FaultyBranches faultyBranches = new FaultyBranches();

  /** Where the current statement starts in the text of its frame. */
  int statement;

  private final Assembler options;
  private final Chunks main;
  private final Macros macros;
  private final Remarks remarks;
  private final SymbolDirectives symbols;
  private final List<Diagnostic> errors = new ArrayList<>();
  private @Nullable Target target;
  private @Nullable Location blamed;
  private int errorsInExpansions;
  private boolean ended;

  @SuppressWarnings("NullAway") // The parts only keep the reference until this is complete.
  Assembly(Assembler options, String file, Chunks text, Mode mode) {
    this.options = options;
    this.mode = mode;
    budget = new Budget(options.maxExpansion, options.maxOutput);
    input =
        new Input(new Frame(file, null, 0, options.isParallel ? new ReadAhead(text, this) : text));
    main = text;
    scope = new Scope(this);
    sections = new Sections(this);
    fixups = new Fixups(this);
    predefined = new Predefined(this);
    conditionals = new Conditionals(this);
    data = new DataDirectives(this, sections, scope);
    kernels = new KernelDirectives(this, options.version);
    macros = new Macros(this, input);
    remarks = new Remarks(this);
    symbols = new SymbolDirectives(this, scope);
  }

  /**
   * Reads the whole file.
   *
   * @throws SourceException with all its errors
   */
  void run() {
    try {
      if (options.target != null) {
        retarget(options.target);
      }
      for (Map.Entry<String, Long> symbol : options.symbols.entrySet()) {
        Expression value = new Expression.Constant(symbol.getValue());
        scope.assign(symbol.getKey(), value);
        listener.assignment(symbol.getKey(), value);
      }
      readLines();
      conditionals.finish();
      symbols.resolve();
      kernels.resolve(options.cuMode);
      fixups.resolve();
      target();
    } catch (Fatal e) {
      throw abort(here(), e.reason);
    } finally {
      input.close();
    }
    if (!errors.isEmpty()) {
      throw new SourceException(errors);
    }
  }

  /** The result, once the run is over. */
  Unit unit() {
    Unit unit = Machine.of(target()).unit(options.osAbi, kernels.version);
    unit.sections.addAll(sections.all());
    symbols.export(unit);
    return unit;
  }

  private void readLines() {
    while (!ended) {
      if (input.frame.advance()) {
        line(input.frame);
      } else if (!input.pop()) {
        return;
      }
    }
    conditionals.closeDownTo(0);
  }

  private void line(Frame frame) {
    blamed = null;
    statement = frame.start;
    Scanner in = frame.scanner();
    try {
      if (conditionals.isSkipping()) {
        if (in.peek() == '.') {
          statement = in.position();
          conditionals.directive(in.name().toLowerCase(Locale.ROOT), in);
        }
        return;
      }
      Statement ahead = frame.parsed(target);
      if (ahead != null && !macros.isNext(in)) {
        statement = in.position();
        emit(ahead);
        return;
      }
      for (boolean more = true; more; ) {
        more = statement(in);
      }
    } catch (SyntaxException e) {
      Location line = here();
      report(
          new Location(line.file(), line.line(), e.column(), line.text(), line.from()), e.reason());
    } catch (ObjectException | TargetException e) {
      report(here(), String.valueOf(e.getMessage()));
    }
  }

  /** Takes a label, after which more may come, or else the rest of the line. */
  private boolean statement(Scanner in) {
    int before = in.position();
    char first = in.peek();
    if ((first == Scanner.END && in.atEnd()) || first == '#') {
      listener.lineEnd(before);
      return false;
    }
    int start = in.position();
    statement = start;
    String quoted = first == '"' ? Tokens.string(in) : null;
    int end = quoted == null ? in.nameEnd() : in.position();
    if (end == start) {
      throw in.expected("an instruction, a directive or a label");
    }
    in.seek(end);
    char next = in.peek();
    if (next == ':' || (next == '=' && in.charAt(in.position() + 1) != '=')) {
      in.seek(in.position() + 1);
      define(
          quoted == null ? in.text().substring(start, end) : quoted,
          next == ':',
          quoted == null && Scanner.isDigit(first),
          in);
      return next == ':';
    }
    if (macros.call(in, start, end)) {
      return false;
    }
    if (first == '.') {
      directive(in.text().substring(start, end).toLowerCase(Locale.ROOT), in);
    } else {
      in.seek(start);
      emit(target().parse(in, scope));
    }
    return false;
  }

  private void define(String name, boolean isLabel, boolean isNumeric, Scanner in) {
    if (isNumeric && !(isLabel && isNumber(name))) {
      throw error("a name cannot start with a digit");
    }
    if (isLabel) {
      listener.label(isNumeric ? name : SymbolicText.name(name), scope.label(name, isNumeric));
    } else {
      symbols.assign(name, in, false);
    }
  }

  private static boolean isNumber(String name) {
    int at = 0;
    while (at < name.length() && Scanner.isDigit(name.charAt(at))) {
      at++;
    }
    return at == name.length();
  }

  private void emit(Statement parsed) {
    Target chosen = target();
    Instruction instruction = parsed.instruction();
    int at = sections.reserve(instruction.size());
    Section section = sections.current;
    if (section.keepsBytes) {
      predefined.instruction(
          chosen, section, at, chosen.encoder().encode(instruction, section.bytes(), at));
    } else {
      predefined.hold(chosen, instruction);
    }
    Statement.Fixup fixup = parsed.fixup();
    boolean isJump =
        fixup != null && fixup.kind() == Statement.Kind.BRANCH && !instruction.is(Trait.CALL);
    int branch = isJump ? faultyBranches.next() : -1;
    if (fixup != null) {
      fixups.add(fixup, at, branch);
    }
    listener.instruction(parsed, at);
    if (isJump && faultyBranches.isPadded(branch)) {
      emit(new Statement(chosen.parse("s_nop 0"), null));
    }
  }

  private void directive(String name, Scanner in) {
    if (name.equals(".set") || name.equals(".equ") || name.equals(".equiv")) {
      String symbol = Tokens.name(in);
      in.expect(',');
      symbols.assign(symbol, in, name.equals(".equiv"));
      return;
    }
    if (conditionals.directive(name, in)
        || macros.directive(name, in)
        || remarks.message(name, in)) {
      return;
    }
    int arguments = in.position();
    Section section = sections.current;
    long before = section.size();
    if (!data.directive(name, in)
        && !sections.directive(name, in)
        && !symbols.directive(name, in)
        && !kernels.directive(name, in)
        && !remarks.directive(name, in)) {
      throw error(
          "there is no directive or macro "
              + in.text().substring(statement, statement + name.length()));
    }
    Tokens.end(in);
    in.seek(arguments);
    listener.directive(name, in, section, before);
  }

  /** Makes this statement the last. */
  void end() {
    ended = true;
  }

  /** Takes the name of a file to include, and finds the file. */
  SourceFile find(Scanner in) {
    in.peek();
    int start = in.position();
    String name = Tokens.string(in);
    try {
      Optional<SourceFile> file = options.includes.find(name, input.frame.file);
      if (file.isEmpty()) {
        // What the file would have defined is missing, so every later error would be noise.
        throw abort(placeOf(start), "'" + name + "' is not among the files that may be included");
      }
      return file.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void tell(Diagnostic warning) {
    if (options.warnings != null && !faultyBranches.isRerun()) {
      options.warnings.accept(warning);
    }
  }

  Target target() {
    if (target == null) {
      throw new Fatal(
          "the target is not known: choose one, as with -mcpu, or start the file with .amdgcn_target");
    }
    return target;
  }

  @Nullable Target targetIfKnown() {
    return target;
  }

  void retarget(Target next) {
    boolean first = target == null;
    target = first && options.adjustment != null ? options.adjustment.apply(next) : next;
    if (first) {
      predefined.define(target, options.osAbi == Elf.OSABI_HSA);
      if (main instanceof Recording recording && FaultyBranches.distance(target) == 0) {
        recording.stop();
      }
    }
  }

  /** Whether a later link may put another definition in the place of a global symbol. */
  boolean keepsRelocations() {
    return mode == Mode.RELOCATABLE;
  }

  /** Counts something that is held until the end of the run, unless the main file spells it out. */
  void keep() {
    if (input.isNested()) {
      budget.expand(Budget.KEPT, 0);
    }
  }

  /** The place of the current statement. */
  Location here() {
    return blamed != null ? blamed : placeOf(statement);
  }

  /** The place of an index in the text of the current line. */
  Location placeOf(int position) {
    Frame frame = input.frame;
    return frame.location(Math.max(frame.start, Math.min(position, frame.end)));
  }

  /** Makes the rest of this statement's errors point to its first line, after it has read more. */
  void blame(Location place) {
    blamed = place;
  }

  /** An error at the start of the current statement. */
  SyntaxException error(String reason) {
    return new SyntaxException(here().column(), reason);
  }

  void warn(Location place, String message) {
    tell(new Diagnostic(Diagnostic.Severity.WARNING, place, message));
  }

  void report(Location place, String message) {
    errors.add(new Diagnostic(Diagnostic.Severity.ERROR, place, message));
    errorsInExpansions += place.from() == null ? 0 : 1;
    if (errors.size() >= Budget.MAX_ERRORS || errorsInExpansions >= Budget.MAX_ERRORS / 100) {
      throw abort(place, "there are too many errors to go on");
    }
  }

  /** Reports a value that cannot be worked out, if the result needs it. */
  void reportUnresolved(Location place, String message) {
    if (mode == Mode.RELOCATABLE || mode == Mode.LOADABLE) {
      report(place, message);
    }
  }

  /** The exception that ends the run with one last error. */
  SourceException abort(Location place, String message) {
    errors.add(new Diagnostic(Diagnostic.Severity.ERROR, place, message));
    return new SourceException(errors);
  }
}
