package org.gfxisa.testkit;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.gfxisa.Argument;
import org.gfxisa.Form;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Modified;
import org.gfxisa.Modifier;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.RegisterEffect;
import org.gfxisa.RegisterFile;
import org.gfxisa.RegisterList;
import org.gfxisa.ScalarRegister;
import org.gfxisa.Slot;
import org.gfxisa.Symbolic;
import org.gfxisa.Target;
import org.gfxisa.Trait;

/** What holds for any one instruction. */
final class InstructionLaws {
  private static final int SMALLEST_INLINE = -16;

  private InstructionLaws() {}

  /** For an instruction that {@code form} has built. */
  static void checkBuilt(Target target, Form form, Instruction built) {
    Expect.equal(form, built.form(), "its form");
    Expect.equal(Optional.empty(), built.violation(), "its violation");
    Expect.equal(built, form.create(arguments(built)), "what its own arguments build");

    byte[] code = target.encoder().encode(built);
    Expect.equal(List.of(built), target.decode(code), "what its bytes decode as");
    Instruction decoded = target.decoder().decodeOne(code, 0);
    Expect.equal(built.hashCode(), decoded.hashCode(), "its hash code once decoded");
    Expect.equal(built, decoded.form().create(arguments(decoded)), "what decoded arguments build");
    Expect.equal(built.effects(), decoded.effects(), "its effects once decoded");

    List<Operand> operands = built.operands();
    for (int i = 0; i < operands.size(); i++) {
      Expect.equal(built, built.withOperand(i, operands.get(i)), "a copy by withOperand " + i);
    }
    for (Modifier modifier : built.modifiers()) {
      Expect.equal(built, built.withModifier(modifier), "a copy by withModifier " + modifier);
    }
    if (!decoded.form().equals(form)) {
      check(target, built);
    }
    CodeLaws.check(target, code);
    CodeLaws.checkCutOff(target, Arrays.copyOf(code, code.length - Integer.BYTES));
  }

  /** For any instruction, even a decoded one that sets ignored bits or breaks a rule. */
  static void check(Target target, Instruction instruction) {
    Form form = instruction.form();
    int literal = literalSize(instruction);
    Expect.that(literal == 0 || literal == Integer.BYTES, "it is its form's size, or a word more");
    Expect.equal(0, instruction.word(instruction.size() / Integer.BYTES), "the word after it");
    Expect.equal(form.slots().size(), instruction.operands().size(), "its number of operands");
    for (Modifier modifier : instruction.modifiers()) {
      Expect.equal(
          OptionalLong.of(modifier.value()), instruction.modifier(modifier.name()), "a modifier");
    }
    Expect.that(
        instruction.branchTarget(0).isEmpty() || instruction.is(Trait.BRANCH),
        "only a branch has a target");
    checkComponents(target, instruction);
    checkEffects(instruction);

    String text = instruction.toString();
    Expect.that(text.startsWith(form.mnemonic().split(" ", 2)[0]), "its text has its mnemonic");
    if (instruction.violation().isEmpty()) {
      checkSlots(instruction);
      checkSame(instruction, form.create(arguments(instruction)), "rebuilt from its operands");
      checkText(target, instruction);
    }
  }

  private static void checkText(Target target, Instruction instruction) {
    String text = instruction.toString();
    Instruction parsed = target.parse(text);
    if (text.contains("swizzle(BITMASK_PERM")) {
      // The pattern shows what three masks do together, and several sets of masks do the same.
      Expect.equal(instruction.operands(), parsed.operands(), "its operands once parsed");
    } else if (!parsed.equals(instruction)) {
      checkSame(instruction, parsed, "parsed from its text");
    }
  }

  /** The two may differ in bits that nothing reads. */
  private static void checkSame(Instruction expected, Instruction actual, String how) {
    Expect.equal(expected.opcode(), actual.opcode(), "its opcode when " + how);
    Expect.equal(literalSize(expected), literalSize(actual), "its literal's size when " + how);
    Expect.equal(meaning(expected), meaning(actual), "its arguments when " + how);
  }

  private static int literalSize(Instruction instruction) {
    return instruction.size() - instruction.form().size();
  }

  private static List<Object> meaning(Instruction instruction) {
    return arguments(instruction).stream().map(InstructionLaws::meaning).toList();
  }

  private static Object meaning(Argument argument) {
    if (argument instanceof Symbolic symbolic) {
      return Maps.filterKeys(symbolic.fields(), field -> !field.equals("reserved"));
    }
    // Only a 16-bit operand's literal decodes as negative, and it prints without the upper half.
    if (argument instanceof Immediate constant
        && !constant.isFloat()
        && constant.longValue() == (short) constant.longValue()
        && constant.longValue() < SMALLEST_INLINE) {
      return Immediate.ofInt(constant.longValue() & 0xffff);
    }
    return argument;
  }

  private static void checkComponents(Target target, Instruction instruction) {
    List<Instruction> halves = instruction.components();
    if (!instruction.is(Trait.DUAL) || readsLdsDirect(instruction)) {
      Expect.equal(List.of(instruction), halves, "its components");
      return;
    }
    Expect.equal(2, halves.size(), "the number of its components");
    Expect.equal(uses(List.of(instruction)), uses(halves), "what its components read and write");
    Register result = (Register) halves.get(0).operands().get(0);
    boolean isIndependent =
        halves.get(1).effects().stream().noneMatch(effect -> effect.register().overlaps(result));
    if (isIndependent && instruction.violation().isEmpty()) {
      Expect.equal(
          Optional.of(halves),
          target.pair(halves.get(0), halves.get(1)).map(Instruction::components),
          "the components of its components' pair");
    }
  }

  private static boolean readsLdsDirect(Instruction instruction) {
    return instruction.operands().contains(ScalarRegister.named(RegisterFile.LDS_DIRECT));
  }

  private static Set<String> uses(List<Instruction> instructions) {
    Set<String> uses = new TreeSet<>();
    for (Instruction instruction : instructions) {
      for (RegisterEffect effect : instruction.effects()) {
        if (effect.usage().reads()) {
          uses.add("reads " + effect.register());
        }
        if (effect.usage().writes()) {
          uses.add("writes " + effect.register());
        }
      }
    }
    return uses;
  }

  private static void checkSlots(Instruction instruction) {
    List<Slot> slots = instruction.form().slots();
    List<Modifier> modifiers = instruction.modifiers();
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i).given(modifiers);
      Operand operand = instruction.operands().get(i);
      Expect.that(slot.accepts(operand), "each slot accepts its operand");
      if (operand instanceof Register register && register.file().isNumbered()) {
        Expect.that(slot.files().contains(register.file()), "each slot has its register's file");
        Expect.equal(slot.width(), register.width(), "a register's width");
        Expect.equal(0, register.index() % slot.alignment(register.file()), "a misalignment");
      }
    }
  }

  private static void checkEffects(Instruction instruction) {
    List<RegisterEffect> effects = instruction.effects();
    List<Operand> operands = instruction.operands();
    for (int i = 0; i < operands.size(); i++) {
      int index = i;
      Expect.equal(
          registers(operands.get(i)),
          effects.stream()
              .filter(effect -> effect.operand() == index)
              .map(RegisterEffect::register)
              .toList(),
          "the registers in an operand's effects");
    }
    for (RegisterEffect effect : effects) {
      Expect.that(effect.usage().reads() || effect.usage().writes(), "an effect does something");
      Expect.that(effect.usage().writes() || !effect.usage().partial(), "only writes are partial");
    }
  }

  private static List<? extends Register> registers(Operand operand) {
    if (operand instanceof Modified modified) {
      return registers(modified.base());
    }
    if (operand instanceof Register register && register.file() != RegisterFile.NULL) {
      return List.of(register);
    }
    return operand instanceof RegisterList list ? list.registers() : List.of();
  }

  private static List<Argument> arguments(Instruction instruction) {
    List<Argument> arguments = new ArrayList<>(instruction.operands());
    arguments.addAll(instruction.modifiers());
    return arguments;
  }
}
