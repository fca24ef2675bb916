package org.gfxisa.core;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Register;
import org.gfxisa.ScalarRegister;
import org.gfxisa.Usage;
import org.gfxisa.core.bits.Spec;
import org.gfxisa.core.codec.ScalarCodes;
import org.jspecify.annotations.Nullable;

/** Everything about a form but its name and first word. Opcodes that look alike share one. */
final class Shape {
  final String encoding;
  final String variant;
  final String timing;

  /** What the printed mnemonic has after the opcode's name. */
  final String suffix;

  /** The suffixes that ask for it in text. */
  final List<String> spellings;

  /** The length in bytes before any literal. */
  final int size;

  final long maskLo;
  final long maskHi;

  /** The fixed bits past the first word. */
  final long matchLo;

  final long matchHi;

  /** What the bits that are not fixed hold before any argument sets them. */
  final long presetLo;

  final long presetHi;

  final OperandSlot[] operands;
  final int optionalOperands;
  final Setting[] settings;
  final int requiredSettings;

  /** The bits that make some modifier print, where they differ from the presets. */
  final long settingsLo;

  final long settingsHi;
  final boolean alwaysPrintsSetting;

  final Register[] implicitRegisters;
  final Usage[] implicitUsages;

  /** The implicit register that goes over the constant bus, if one does. */
  final @Nullable Register implicitOnBus;

  final int constantBusLimit;
  final Rule[] rules;
  final long traits;

  /** The slots and settings that some bits make illegal, or make take a literal. */
  final Check[] checks;

  /** Whether an earlier form may take some of its bit patterns. */
  final boolean yields;

  /** For a dual form, the index of the second half's first operand. */
  final int secondHalf;

  /** The operand that holds a branch's distance; -1 if none does. */
  final int branchOperand;

  Shape(Table table, Spec spec) {
    encoding = spec.text("encoding");
    variant = spec.text("variant");
    timing = spec.text("timing");
    suffix = spec.text("suffix");
    spellings = List.of(spec.list("spellings"));
    size = spec.integer("size", 0);
    String[] bits = spec.list("bits");
    maskLo = Long.parseUnsignedLong(bits[0], 16);
    maskHi = Long.parseUnsignedLong(bits[1], 16);
    matchLo = Long.parseUnsignedLong(bits[2], 16);
    matchHi = Long.parseUnsignedLong(bits[3], 16);
    presetLo = Long.parseUnsignedLong(bits[4], 16);
    presetHi = Long.parseUnsignedLong(bits[5], 16);
    traits = Long.parseUnsignedLong(spec.text("traits"), 16);
    constantBusLimit = spec.integer("bus", Integer.MAX_VALUE);
    secondHalf = spec.integer("second-half", 0);
    yields = spec.has("yields");

    List<Check> choosy = new ArrayList<>();
    String[] records = spec.list("operands");
    operands = new OperandSlot[records.length];
    int optional = 0;
    for (int i = 0; i < records.length; i++) {
      operands[i] = table.operandSlot(records[i]);
      optional += operands[i].isOptional ? 1 : 0;
      addIfChoosy(operands[i], choosy);
    }
    optionalOperands = optional;
    branchOperand = spec.integer("branch", -1);

    records = spec.list("modifiers");
    settings = new Setting[records.length];
    int required = 0;
    long lo = 0;
    long hi = 0;
    boolean always = false;
    for (int i = 0; i < records.length; i++) {
      Setting setting = table.setting(records[i]);
      settings[i] = setting;
      required |= setting.isRequired() ? 1 << i : 0;
      lo |= setting.field.maskLo;
      hi |= setting.field.maskHi;
      always |= setting.alwaysPrints;
      addIfChoosy(setting, choosy);
    }
    requiredSettings = required;
    settingsLo = lo;
    settingsHi = hi;
    alwaysPrintsSetting = always;
    checks = choosy.toArray(new Check[0]);

    // Each is FILE/width/letters: r is read, w written, p partly, b over the constant bus.
    String[] implicit = spec.list("implicit");
    implicitRegisters = new Register[implicit.length];
    implicitUsages = new Usage[implicit.length];
    Register onBus = null;
    for (int i = 0; i < implicit.length; i++) {
      String[] words = Spec.split(implicit[i], "/");
      String use = words[2];
      implicitRegisters[i] = Register.of(ScalarCodes.file(words[0]), 0, Integer.parseInt(words[1]));
      implicitUsages[i] =
          new Usage(use.contains("r"), use.contains("w"), use.contains("p"), false, false);
      // LLVM counts all of VCC here, even in wave32.
      onBus = use.contains("b") ? ScalarRegister.named(implicitRegisters[i].file()) : onBus;
    }
    implicitOnBus = onBus;

    records = spec.list("rules");
    rules = new Rule[records.length];
    for (int i = 0; i < records.length; i++) {
      rules[i] = new Rule(table.spec(records[i]));
    }
  }

  private static void addIfChoosy(Check check, List<Check> checks) {
    if (check.statusMask() != 0 || check.status(0, 0, 0) != 0) {
      checks.add(check);
    }
  }

  /** The index of the setting that a modifier belongs to; -1 if none. */
  int setting(String modifier) {
    for (int i = 0; i < settings.length; i++) {
      if (settings[i].codec.hasName(modifier)) {
        return i;
      }
    }
    return -1;
  }

  /** The word after the fixed part, which is the literal if there is one. */
  int literal(long lo, long hi) {
    return (int) (size == Integer.BYTES ? lo >>> Integer.SIZE : hi);
  }
}
