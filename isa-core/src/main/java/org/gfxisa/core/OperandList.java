package org.gfxisa.core;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import org.gfxisa.Operand;
import org.gfxisa.core.codec.Spelled;

/** An instruction's operands, each read from its bits when asked for. */
final class OperandList extends AbstractList<Operand> implements RandomAccess {
  private final TableInstruction instruction;

  OperandList(TableInstruction instruction) {
    this.instruction = instruction;
  }

  @Override
  public int size() {
    return instruction.form.operandCount;
  }

  @Override
  public Operand get(int index) {
    return instruction.form.shape.operands[index].decode(instruction, 0);
  }

  /**
   * Unlike the inherited one, this has a type profile of its own and so compiles to a plain loop.
   */
  @Override
  public Iterator<Operand> iterator() {
    return new Walk(instruction);
  }

  // It does not refer to the list: HotSpot may not remove an object that another one refers to.
  private static final class Walk implements Iterator<Operand> {
    private final TableInstruction instruction;
    private final TableForm form;
    private long route;
    private int next;

    Walk(TableInstruction instruction) {
      this.instruction = instruction;
      form = instruction.form;
      route = form.route(instruction.lo);
    }

    @Override
    public boolean hasNext() {
      return next < form.operandCount;
    }

    @Override
    public Operand next() {
      if (next >= form.operandCount) {
        throw new NoSuchElementException();
      }
      long step = route;
      route = step >>> Glossary.STEP;
      int index = next++;
      Spelled spelled = form.glossary[Glossary.index(step, instruction.lo)];
      return spelled != null && spelled != Spelled.LITERAL
          ? spelled.operand
          : form.shape.operands[index].decode(instruction, step);
    }
  }
}
