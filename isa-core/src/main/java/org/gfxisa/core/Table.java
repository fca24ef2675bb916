package org.gfxisa.core;

import org.gfxisa.core.bits.Spec;
import org.gfxisa.core.codec.NumberCodec;
import org.gfxisa.core.codec.OperandCodec;
import org.gfxisa.core.codec.ScalarCodes;
import org.gfxisa.core.codec.SourceCodec;
import org.jspecify.annotations.Nullable;

/**
 * The instruction set of one processor in one wave size. Its objects are made when first needed,
 * once each, under its lock; all their fields are final, so readers take no lock.
 */
final class Table {
  /** In the record of forms, each has its opcode, its shape, and the halves of its first word. */
  private static final int FORM_STRIDE = 4;

  /** In the record of opcodes, each has its name, its aliases, its halves and its first form. */
  private static final int OPCODE_STRIDE = 4;

  final Spec root;
  final ScalarCodes codes;
  final Dispatch dispatch;
  final Phrases phrases = new Phrases();

  private final String name;
  private final TableData data;
  private final int formsRecord;
  private final int opcodesRecord;
  private final @Nullable TableForm[] forms;
  private final @Nullable TableOpcode[] opcodes;
  private final @Nullable Object[] byRecord;

  private @Nullable Mnemonics mnemonics;
  private @Nullable Glossary glossary;

  Table(String name, TableData data) {
    this.name = name;
    this.data = data;
    root = data.spec(data.recordCount() - 1);
    codes = new ScalarCodes(root.list("registers"));
    formsRecord = root.integer("forms", 0);
    opcodesRecord = root.integer("opcodes", 0);
    forms = new TableForm[data.length(formsRecord) / FORM_STRIDE];
    opcodes = new TableOpcode[data.length(opcodesRecord) / OPCODE_STRIDE];
    byRecord = new Object[data.recordCount()];
    dispatch = new Dispatch(this, data, root);
  }

  /** The processor's name. */
  String name() {
    return name;
  }

  int formCount() {
    return forms.length;
  }

  int opcodeCount() {
    return opcodes.length;
  }

  TableForm form(int index) {
    TableForm form = forms[index];
    return form != null ? form : loadForm(index);
  }

  private synchronized TableForm loadForm(int index) {
    TableForm form = forms[index];
    if (form == null) {
      int at = index * FORM_STRIDE;
      int firstWord = data.integer(formsRecord, at / 2 + 1);
      form =
          new TableForm(
              this,
              index,
              opcode(data.number(formsRecord, at)),
              shape(data.number(formsRecord, at + 1)),
              firstWord);
      forms[index] = form;
    }
    return form;
  }

  synchronized TableOpcode opcode(int index) {
    TableOpcode opcode = opcodes[index];
    if (opcode == null) {
      int at = index * OPCODE_STRIDE;
      int end =
          index + 1 < opcodes.length
              ? data.number(opcodesRecord, at + OPCODE_STRIDE + 3)
              : forms.length;
      opcode = new TableOpcode(this, index, data.number(opcodesRecord, at + 3), end);
      opcodes[index] = opcode;
    }
    return opcode;
  }

  /** Opcodes are sorted by this. */
  String mnemonic(int opcode) {
    return data.string(data.number(opcodesRecord, opcode * OPCODE_STRIDE));
  }

  String[] aliases(int opcode) {
    return Spec.split(data.string(data.number(opcodesRecord, opcode * OPCODE_STRIDE + 1)), ",");
  }

  /** The ordinary opcodes of a dual one's halves, as {@code x,y}; empty for any other. */
  String halves(int opcode) {
    return data.string(data.number(opcodesRecord, opcode * OPCODE_STRIDE + 2));
  }

  Mnemonics mnemonics() {
    Mnemonics known = mnemonics;
    if (known == null) {
      // A race only makes a second index, which gives the same answers.
      known = new Mnemonics(this);
      mnemonics = known;
    }
    return known;
  }

  // The rest runs only under loadForm's lock.

  Glossary glossary() {
    if (glossary == null || !glossary.hasRoom()) {
      glossary = new Glossary();
    }
    return glossary;
  }

  Spec spec(String record) {
    return data.spec(Integer.parseInt(record));
  }

  private Shape shape(int record) {
    if (byRecord[record] instanceof Shape known) {
      return known;
    }
    return keep(record, new Shape(this, data.spec(record)));
  }

  OperandSlot operandSlot(String name) {
    int record = Integer.parseInt(name);
    if (byRecord[record] instanceof OperandSlot known) {
      return known;
    }
    return keep(record, new OperandSlot(this, record, data.spec(record)));
  }

  Setting setting(String name) {
    int record = Integer.parseInt(name);
    if (byRecord[record] instanceof Setting known) {
      return known;
    }
    return keep(record, new Setting(data.spec(record)));
  }

  OperandCodec codec(int record) {
    if (byRecord[record] instanceof OperandCodec known) {
      return known;
    }
    Spec spec = data.spec(record);
    return keep(record, spec.has("takes") ? new SourceCodec(spec, codes) : new NumberCodec(spec));
  }

  private <T> T keep(int record, T value) {
    byRecord[record] = value;
    return value;
  }
}
