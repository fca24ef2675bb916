package org.gfxisa.core;

import java.util.Objects;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Modified;
import org.gfxisa.Modifier;
import org.gfxisa.Operand;
import org.gfxisa.core.codec.OperandCodec;
import org.gfxisa.emit.EmitException;
import org.gfxisa.spi.CodeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the calls of a generated emitter into bits, and has one {@link Draft} for those that have
 * no short way. For generated code only.
 */
public final class TableBuffer extends CodeBuffer {
  /** How many low bits of a call's number are its count of operands. The rest is its mnemonic's. */
  public static final int COUNT_BITS = 3;

  /** The most operands that {@link #emit} takes. */
  public static final int MOST_OPERANDS = Placer.MOST_OPERANDS;

  private final Placer placer = new Appender();
  private final Draft draft = new Draft();

  private final EmitIndex.Forms forms;
  private final @Nullable Recipe[] recipes;

  /** The mnemonic of a dual instruction's first half, while it waits for the second; else -1. */
  private int firstHalf = -1;

  TableBuffer(EmitIndex.Forms forms) {
    this.forms = forms;
    recipes = forms.recipes;
  }

  /** Gives the next instruction a modifier. */
  public TableBuffer with(Modifier modifier) {
    placer.add(modifier);
    return this;
  }

  /** Gives the next instruction modifiers. It is short, so that a JIT can do without the array. */
  public TableBuffer with(Modifier[] more) {
    for (int i = 0; i < more.length; i++) {
      placer.add(more[i]);
    }
    return this;
  }

  /** Adds an instruction. The operands past its count are null. */
  public void emit(
      int call,
      @Nullable Operand a,
      @Nullable Operand b,
      @Nullable Operand c,
      @Nullable Operand d,
      @Nullable Operand e) {
    placer.closeModifiers();
    int count = call & ((1 << COUNT_BITS) - 1);
    if (placer.place(recipes[call >> COUNT_BITS], count, a, b, c, d, e) == null) {
      emitByDraft(call, a, b, c, d, e);
    }
  }

  private final class Appender extends Placer {
    @Override
    boolean take(Recipe form, long lo, long hi, int size) {
      if (firstHalf >= 0 || (size != form.size && hasPatchables())) {
        return false;
      }
      append(lo, hi, 0, size);
      return true;
    }
  }

  private void emitByDraft(
      int call,
      @Nullable Operand a,
      @Nullable Operand b,
      @Nullable Operand c,
      @Nullable Operand d,
      @Nullable Operand e) {
    start();
    for (int i = 0; i < (call & ((1 << COUNT_BITS) - 1)); i++) {
      and(Objects.requireNonNull(Placer.pick(i, a, b, c, d, e)));
    }
    finishDraft(call >> COUNT_BITS);
  }

  /** Begins an instruction whose operands come one by one. */
  public TableBuffer start() {
    requireComplete();
    draft.operandCount = 0;
    draft.modifierCount = 0;
    return this;
  }

  /** Begins the second half of a dual instruction. */
  public TableBuffer resume() {
    if (firstHalf < 0) {
      throw new EmitException("the second half of a dual instruction must follow its first");
    }
    return this;
  }

  public TableBuffer and(Operand operand) {
    draft.addOperand(operand);
    return this;
  }

  /** Ends the instruction that was begun. */
  public void emitDraft(int id) {
    placer.closeModifiers();
    finishDraft(id);
  }

  private void finishDraft(int id) {
    int suffix = -1;
    for (int i = 0; i < placer.modifierCount; i++) {
      Modifier modifier = placer.modifier(i);
      if (suffix >= 0 || (suffix = forms.suffixes.indexOf(modifier.name())) < 0) {
        draft.addModifier(modifier.name(), modifier.value());
      }
    }
    TableForm[] all = forms.of(id);
    writeDraft(suffix < 0 ? all : forms.suffixed(id, suffix));
  }

  /** Ends what was begun as the first half of a dual instruction. */
  public void emitFirstHalf(int id) {
    firstHalf = id;
  }

  /** Ends the dual instruction. */
  public void emitSecondHalf(int id) {
    int first = firstHalf;
    firstHalf = -1;
    writeDraft(forms.dual(first, id));
  }

  private void writeDraft(TableForm[] choices) {
    TableForm form = draft.bindAny(choices);
    if (form == null) {
      throw new InstructionException(Refusal.of(draft, choices).message());
    }
    String patch = draft.size != form.shape.size && hasPatchables() ? patchIn(form) : null;
    append(draft.lo, draft.hi, draft.tail, draft.size);
    if (patch != null) {
      notePatch(patch);
    }
  }

  /** The name of the patchable literal among the operands; null if there is none. */
  private @Nullable String patchIn(TableForm form) {
    String patch = null;
    int others = 0;
    for (OperandSlot slot : form.shape.operands) {
      others += slot.status(draft.lo, draft.hi, draft.tail) == OperandCodec.LITERAL ? 1 : 0;
    }
    for (int i = 0; i < draft.operandCount; i++) {
      Operand operand = draft.operand(i);
      String name = patchName(operand instanceof Modified modified ? modified.base() : operand);
      if (name != null && operand instanceof Modified) {
        throw new InstructionException(
            "the patchable literal '" + name + "' takes no input modifiers");
      }
      if (name != null && (patch == null || patch.equals(name))) {
        patch = name;
        others--;
      }
    }
    if (patch != null && others > 0) {
      throw new InstructionException(
          form.mnemonic()
              + " has room for one literal, and the patchable '"
              + patch
              + "' takes it");
    }
    return patch;
  }

  @Override
  public void add(Instruction instruction) {
    requireComplete();
    TableInstruction own = new TableEncoder(forms.table).adopt(instruction);
    if (!draft.obeysRules(own)) {
      throw new InstructionException(own.violation().orElseThrow());
    }
    append(own.lo, own.hi(), own.tail(), own.size);
  }

  @Override
  public void requireComplete() {
    if (firstHalf >= 0) {
      String first = forms.mnemonics[firstHalf];
      firstHalf = -1;
      throw new EmitException(
          first + " has no second half; call one of the methods of what it returns");
    }
  }

  @Override
  public void clear() {
    super.clear();
    firstHalf = -1;
  }
}
