package org.gfxisa.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Modified;
import org.gfxisa.Off;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.SyntaxException;
import org.gfxisa.Trait;
import org.gfxisa.core.codec.Choice;
import org.gfxisa.core.codec.OperandCodec;
import org.gfxisa.core.text.Notation;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Statement;
import org.gfxisa.syntax.Symbols;
import org.jspecify.annotations.Nullable;

/**
 * Reads one instruction: its mnemonic and arguments, and then the first form that takes them. It
 * stands between its expressions and the symbols, to know whether the text alone gave a meaning.
 */
final class Parser implements Symbols {
  /** No position in the text. */
  static final int NOWHERE = -1;

  private final Table table;
  private final Scanner in;
  private final Symbols symbols;
  private final Draft draft = new Draft();
  private final OperandSyntax operands;
  private final int start;

  // Where the arguments start. They are noted only on a second reading, after a refusal.
  private @Nullable List<Integer> operandStarts;
  private @Nullable List<Integer> modifierStarts;

  private Statement.@Nullable Fixup fixup;

  /** Where the token or statement starts whose meaning the {@link ShortParser} lacked. */
  private final int unknownAt;

  private boolean hasReadName;

  Parser(Table table, Scanner in, Symbols symbols, int unknownAt) {
    this.table = table;
    this.in = in;
    this.symbols = symbols;
    this.unknownAt = unknownAt;
    operands = new OperandSyntax(in, this);
    in.peek();
    start = in.position();
  }

  @Override
  public @Nullable Expression symbol(String name, String specifier) {
    hasReadName = true;
    return symbols.symbol(name, specifier);
  }

  @Override
  public @Nullable Expression call(String function, List<Expression> arguments) {
    hasReadName = true;
    return symbols.call(function, arguments);
  }

  /** Takes the statement's mnemonic, if that has been looked up. */
  Statement statement(@Nullable Mnemonic known) {
    TableForm[] forms = read(known);
    Instruction instruction =
        operands.pending != null
            ? bindPending(forms, operands.pending)
            : draft.instruction(bind(forms));
    if (known != null && unknownAt == start && !hasReadName) {
      table.mnemonics().waits.add(in.text().substring(start, in.end()), instruction);
    }
    return new Statement(instruction, fixup);
  }

  private TableForm bind(TableForm[] forms) {
    TableForm form = draft.bindAny(forms);
    if (form == null) {
      throw locate(Refusal.of(draft, forms));
    }
    return form;
  }

  /** Binds with a literal in the place of the unknown value, or with zero if it is a distance. */
  private Instruction bindPending(TableForm[] forms, Expression value) {
    int branch = forms[0].shape.branchOperand;
    boolean isBranch =
        branch >= 0 && draft.replace(branch, OperandSyntax.PLACEHOLDER, Immediate.ofInt(0));
    for (int i = 0; i < Math.min(draft.operandCount, Draft.MOST_OPERANDS); i++) {
      if (draft.operand(i) instanceof Modified modified
          && OperandSyntax.PLACEHOLDER.equals(modified.base())) {
        throw in.error(
            start, "a value that depends on a label or a later symbol takes no input modifiers");
      }
    }
    TableForm form = bind(forms);
    int literals = 0;
    for (OperandSlot slot : form.shape.operands) {
      literals += slot.status(draft.lo, draft.hi, draft.tail) == OperandCodec.LITERAL ? 1 : 0;
    }
    if (literals > 1) {
      throw in.error(
          start, "there is room for one literal, and the value that is not yet known takes it");
    }
    fixup =
        isBranch
            ? new Statement.Fixup(Statement.Kind.BRANCH, 0, value)
            : new Statement.Fixup(Statement.Kind.LITERAL, form.shape.size, value);
    return draft.instruction(form);
  }

  /**
   * Reads the whole statement into the draft, and returns the forms that its mnemonic allows. In
   * one piece it is too long for HotSpot to inline, which would hold up the short way's
   * compilation.
   */
  private TableForm[] read(@Nullable Mnemonic known) {
    Mnemonic first = known != null ? known : mnemonic();
    in.seek(start + first.spelling.length());
    arguments(first);
    if (first.forms.length > 0) {
      if (!in.atEnd()) {
        throw in.expected("an operand or modifier");
      }
      return first.forms;
    }

    if (in.peek() != ':' || in.charAt(in.position() + 1) != ':') {
      throw in.expected("'::' and the second half of this dual instruction");
    }
    in.seek(in.position() + 2);
    int middle = draft.operandCount;
    in.peek();
    int from = in.position();
    String second = in.name();
    Mnemonic both = table.mnemonics().find(first.spelling + Mnemonics.JOINT + second);
    if (both == null) {
      throw in.error(
          from,
          "'" + second + "' cannot be the second half of a dual instruction on " + table.name());
    }
    if (middle != both.forms[0].shape.secondHalf) {
      throw in.error(
          start,
          first.spelling + " takes " + both.forms[0].shape.secondHalf + " operands, not " + middle);
    }
    arguments(both);
    if (!in.atEnd()) {
      throw in.expected("an operand");
    }
    return both.forms;
  }

  private Mnemonic mnemonic() {
    if (!Scanner.isNamePart(in.charAt(start))) {
      throw in.expected("a mnemonic");
    }
    String name = in.text().substring(start, in.nameEnd());
    Mnemonic mnemonic = table.mnemonics().find(name);
    if (mnemonic == null) {
      throw in.error(table.mnemonics().unknown(name));
    }
    if (unknownAt == start) {
      table.mnemonics().spelled.add(name, mnemonic);
    }
    return mnemonic;
  }

  /** As in LLVM, the commas between arguments may be left out. */
  private void arguments(Mnemonic mnemonic) {
    boolean expectsOperand = true;
    for (char first = in.peek(); first != Scanner.END && first != ':'; first = in.peek()) {
      int at = in.position();
      Operand operand = mnemonic.hasNotations ? null : RegisterSyntax.acceptSimple(in, first);
      if (operand == null) {
        operand = argument(mnemonic, first, expectsOperand);
      }
      if (operand != null) {
        draft.addOperand(operand);
        if (at == unknownAt && !hasReadName) {
          ShortParser.teach(in.text().substring(at, in.position()), operand);
        }
      }
      if (operandStarts != null
          || draft.operandCount + draft.modifierCount > 2 * Draft.MOST_ARGUMENTS) {
        note(operand == null ? modifierStarts : operandStarts, at);
      }
      expectsOperand = in.accept(',');
    }
  }

  private void note(@Nullable List<Integer> starts, int at) {
    if (starts == null) {
      throw in.error(at, "no instruction has this many operands and modifiers");
    }
    starts.add(at);
  }

  /** Reads an operand; or else a modifier, which it adds to the draft, and then returns null. */
  private @Nullable Operand argument(Mnemonic mnemonic, char first, boolean expectsOperand) {
    // Without a comma before them, a16 and scc are modifiers and not registers.
    if (!expectsOperand && Scanner.isNameStart(first) && modifier(mnemonic)) {
      return null;
    }
    Notation notation = mnemonic.notation(draft.operandCount);
    if (notation != null) {
      return Immediate.ofInt(notation.parse(in, this));
    }
    if (Scanner.isDigit(first)) {
      return operands.constant(false);
    }
    Register register = RegisterSyntax.accept(in, first, this);
    if (register != null) {
      return register;
    }
    if (in.accept('[')) {
      return RegisterSyntax.list(in, this, draft.operandCount == 1 && takesList(mnemonic));
    }
    if (first == 'o' && in.acceptName("off")) {
      return Off.OFF;
    }
    return Scanner.isNameStart(first) && modifier(mnemonic) ? null : operands.source();
  }

  private static boolean takesList(Mnemonic mnemonic) {
    return mnemonic.forms.length > 0 && mnemonic.forms[0].is(Trait.IMAGE);
  }

  private boolean modifier(Mnemonic mnemonic) {
    int from = in.position();
    int end = in.nameEnd();
    Choice choice = mnemonic.choice(in.text(), from, end);
    if (choice != null && choice.notation != null) {
      in.seek(end);
      if (!in.accept(':')) {
        // Without a colon, the word may be a symbol that happens to have a modifier's name.
        in.seek(from);
        return false;
      }
      draft.addModifier(choice.name, choice.notation.parse(in, this));
      return true;
    }
    boolean isCleared = choice == null && in.text().startsWith("no", from);
    Choice flag = isCleared ? mnemonic.choice(in.text(), from + 2, end) : choice;
    if (flag != null && flag.notation == null) {
      in.seek(end);
      draft.addModifier(flag.name, isCleared ? 0 : 1);
      return true;
    }
    if ((in.charAt(end) == ':' && in.charAt(end + 1) != ':') || hasAllOperands(mnemonic)) {
      List<String> known =
          Arrays.stream(mnemonic.modifiers).map(other -> other.name).distinct().toList();
      throw in.error(
          from,
          mnemonic.spelling
              + " has no modifier '"
              + in.name()
              + "' on "
              + table.name()
              + (known.isEmpty() ? "" : "; it has " + known));
    }
    return false;
  }

  private boolean hasAllOperands(Mnemonic mnemonic) {
    for (TableForm form : mnemonic.forms) {
      if (draft.operandCount < form.shape.operands.length) {
        return false;
      }
    }
    return mnemonic.forms.length > 0;
  }

  private SyntaxException locate(Refusal refusal) {
    int end = in.position();
    in.seek(start);
    Parser again = new Parser(table, in, symbols, NOWHERE);
    List<Integer> operandsAt = new ArrayList<>();
    List<Integer> modifiersAt = new ArrayList<>();
    again.operandStarts = operandsAt;
    again.modifierStarts = modifiersAt;
    again.read(null);
    operandsAt.add(end);
    int at =
        refusal.operand() >= 0
            ? operandsAt.get(refusal.operand())
            : refusal.modifier() >= 0 ? modifiersAt.get(refusal.modifier()) : start;
    return in.error(at, refusal.message());
  }
}
