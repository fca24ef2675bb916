package org.gfxisa.kernel.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.jspecify.annotations.Nullable;

/** An immutable set of 32-bit registers. */
public final class RegisterSet {
  private final BitSet units;

  RegisterSet(BitSet units) {
    this.units = units;
  }

  /** The registers that the given ones cover. */
  public static RegisterSet of(Register... registers) {
    BitSet units = new BitSet();
    for (Register register : registers) {
      units.set(register.unit(), register.unit() + register.width());
    }
    return new RegisterSet(units);
  }

  BitSet toBits() {
    return (BitSet) units.clone();
  }

  /** Whether it has any part of the register. */
  public boolean overlaps(Register register) {
    int next = units.nextSetBit(register.unit());
    return next >= 0 && next < register.unit() + register.width();
  }

  /** How many of its registers are in a file. */
  public int count(RegisterFile file) {
    int first = Register.of(file, 0, 1).unit();
    return units.get(first, first + file.size()).cardinality();
  }

  /** One more than the highest index of its registers in a file; 0 if it has none there. */
  public int end(RegisterFile file) {
    int first = Register.of(file, 0, 1).unit();
    return units.get(first, first + file.size()).length();
  }

  /** Its registers one by one, file by file. */
  public List<Register> registers() {
    List<Register> registers = new ArrayList<>();
    for (RegisterFile file : RegisterFile.values()) {
      int first = Register.of(file, 0, 1).unit();
      for (int unit = units.nextSetBit(first);
          unit >= 0 && unit < first + file.size();
          unit = units.nextSetBit(unit + 1)) {
        registers.add(Register.of(file, unit - first, 1));
      }
    }
    return Collections.unmodifiableList(registers);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RegisterSet that && units.equals(that.units);
  }

  @Override
  public int hashCode() {
    return units.hashCode();
  }

  @Override
  public String toString() {
    return registers().toString();
  }
}
