package org.gfxisa.kernel.facts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.Argument;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Opcode;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.ScalarRegister;
import org.gfxisa.Symbolic;
import org.gfxisa.Target;

/**
 * A target's counters of operations in flight, and the instructions that wait on them. What a wait
 * allows is packed into a long, its <em>limits</em>, with a byte for each counter.
 */
public final class Counters {
  public static final long NO_LIMITS = -1;
  public static final int NO_LIMIT = 0xff;

  /** The last byte of limits is never in use, so they are negative. */
  public static final int MOST = Long.BYTES - 1;

  private final List<String> names = new ArrayList<>();
  private final int[] largest = new int[Long.BYTES];
  private final List<Wait> waits = new ArrayList<>();
  private final Map<String, Integer> modifiers = new LinkedHashMap<>();

  /** A wait whose operand names its counters, is ignored, or else holds each at a shift. */
  private record Wait(Opcode opcode, boolean isSymbolic, boolean isForZero, List<Field> fields) {}

  private record Field(int counter, int shift) {}

  public static int limit(long limits, int counter) {
    return (int) (limits >>> (Byte.SIZE * counter)) & NO_LIMIT;
  }

  /** The limits with one counter no looser than {@code limit}. */
  public static long tighten(long limits, int counter, int limit) {
    int old = limit(limits, counter);
    return limit < old ? limits - ((long) (old - limit) << (Byte.SIZE * counter)) : limits;
  }

  void addCounter(Row row) {
    if (names.size() == MOST) {
      throw new IllegalArgumentException("there may be " + MOST + " counters");
    }
    names.add(row.take());
    largest[names.size() - 1] = Integer.parseInt(row.take());
  }

  void addWait(Row row, Target target) {
    boolean isSymbolic = row.flag("-named");
    boolean isForZero = row.flag("-zero");
    Opcode opcode = target.opcode(row.take());
    List<Field> fields = new ArrayList<>();
    for (String field : row.rest()) {
      String[] parts = field.split("/", -1);
      fields.add(new Field(require(parts[0]), parts.length > 1 ? Integer.parseInt(parts[1]) : 0));
    }
    waits.add(new Wait(opcode, isSymbolic, isForZero, fields));
  }

  void addModifier(Row row) {
    modifiers.put(row.take(), require(row.take()));
  }

  boolean isWait(Opcode opcode) {
    for (Wait wait : waits) {
      if (wait.opcode.equals(opcode)) {
        return true;
      }
    }
    return false;
  }

  int find(String name) {
    return names.indexOf(name);
  }

  public int require(String name) {
    if (find(name) < 0) {
      throw new IllegalArgumentException("there is no counter '" + name + "'");
    }
    return find(name);
  }

  public int count() {
    return names.size();
  }

  public String name(int counter) {
    return names.get(counter);
  }

  /** The loosest value that still waits: a field of all ones does not. */
  public int loosest(int counter) {
    return largest[counter] - 1;
  }

  long limitsOf(Instruction instruction, Classes.Answers answers) {
    long limits = NO_LIMITS;
    for (Map.Entry<String, Integer> modifier : modifiers.entrySet()) {
      if (instruction.modifier(modifier.getKey()).isPresent()) {
        // Asked bit by bit, so that each value gets a role of its own.
        int value = 0;
        for (int bit = 0; largest[modifier.getValue()] >>> bit != 0; bit++) {
          value |= answers.holds(modifier.getKey() + "@" + bit) ? 1 << bit : 0;
        }
        limits = tighten(limits, modifier.getValue(), value);
      }
    }
    for (Wait wait : waits) {
      if (wait.opcode.equals(instruction.opcode())) {
        for (Field field : wait.fields) {
          limits =
              tighten(
                  limits, field.counter, wait.isForZero ? 0 : value(field, instruction.operands()));
        }
      }
    }
    return limits;
  }

  private int value(Field field, List<Operand> operands) {

    // A register adds a number that is not known until the code runs.
    if (operands.get(0) instanceof Register added && added.file() != RegisterFile.NULL) {
      return NO_LIMIT;
    }
    int counter = field.counter;
    Operand last = operands.getLast();
    return last instanceof Symbolic symbolic
        ? symbolic.field(name(counter)).orElse(NO_LIMIT)
        : (int) (((Immediate) last).longValue() >>> field.shift) & largest[counter];
  }

  /** Instructions that wait for exactly these limits: the first rows of the table that serve. */
  public List<Instruction> waitsFor(long limits) {
    List<Instruction> instructions = new ArrayList<>();
    long left = limits;
    for (Wait wait : waits) {
      Map<String, Integer> fields = new LinkedHashMap<>();
      long packed = 0;
      long served = 0;
      for (Field field : wait.fields) {
        int limit = limit(left, field.counter);
        if (limit != NO_LIMIT) {
          fields.put(name(field.counter), limit);
          packed |= (long) limit << field.shift;
          served |= (long) NO_LIMIT << (Byte.SIZE * field.counter);
        }
      }
      if (wait.isSymbolic ? !fields.isEmpty() : fields.size() == wait.fields.size()) {
        Argument count = wait.isSymbolic ? new Symbolic(fields) : Immediate.ofInt(packed);
        boolean takesRegister = wait.opcode.forms().get(0).slots().size() > 1;
        instructions.add(
            takesRegister
                ? wait.opcode.create(ScalarRegister.named(RegisterFile.NULL), count)
                : wait.opcode.create(count));
        left |= served;
      }
    }
    return instructions;
  }
}
