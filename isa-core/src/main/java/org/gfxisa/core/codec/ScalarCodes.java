package org.gfxisa.core.codec;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.core.bits.Spec;
import org.jspecify.annotations.Nullable;

/** Which register each source code below 256 names on a target. */
public final class ScalarCodes {
  private final @Nullable Register[] registers = new Register[256];
  private final short[] codes = new short[Register.UNITS];

  private final Map<String, Spellings> spellings = new HashMap<>();

  /** Takes entries of the form {@code firstCode/FILE/count}. */
  public ScalarCodes(String[] entries) {
    Arrays.fill(codes, (short) -1);
    for (String entry : entries) {
      String[] words = Spec.split(entry, "/");
      int first = Integer.parseInt(words[0]);
      RegisterFile file = file(words[1]);
      for (int index = Integer.parseInt(words[2]) - 1; index >= 0; index--) {
        Register register = Register.of(file, index, 1);
        registers[first + index] = register;
        codes[register.unit()] = (short) (first + index);
      }
    }
  }

  /** As {@code RegisterFile.valueOf}, which would start reflection in a cold JVM. */
  public static RegisterFile file(String name) {
    for (RegisterFile file : RegisterFile.values()) {
      if (file.name().equals(name)) {
        return file;
      }
    }
    throw new IllegalArgumentException("no register file is called " + name);
  }

  /** What the values of a codec with this spec mean on the target. */
  synchronized Spellings spellings(Spec spec, Constants constants) {
    String key = Spellings.key(spec, constants);
    Spellings shared = spellings.get(key);
    if (shared == null) {
      shared = new Spellings(spec, constants, this);
      spellings.put(key, shared);
    }
    return shared;
  }

  /** The single register with this code; null if the code is a constant or reserved. */
  @Nullable Register register(int code) {
    return registers[code];
  }

  /** The code of a tuple's first register; -1 unless the target has all of the tuple. */
  public int code(Register register) {
    return codes[register.unit() + register.width() - 1] < 0 ? -1 : codes[register.unit()];
  }
}
