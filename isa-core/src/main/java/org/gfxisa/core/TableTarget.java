package org.gfxisa.core;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.gfxisa.Decoder;
import org.gfxisa.Encoder;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.Limits;
import org.gfxisa.Opcode;
import org.gfxisa.RegisterFile;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.TargetId;
import org.gfxisa.core.bits.Spec;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Statement;
import org.gfxisa.syntax.Symbols;

/** A processor in one wave size. Its IDs with other settings share its table. */
final class TableTarget implements Target {
  private final TableProvider provider;
  private final TargetId id;
  private final int waveSize;
  private final List<Integer> waveSizes;
  private final Set<String> features;
  final Table table;

  TableTarget(
      TableProvider provider,
      TargetId id,
      int waveSize,
      List<Integer> waveSizes,
      String[] features,
      Table table) {
    this.provider = provider;
    this.id = id;
    this.waveSize = waveSize;
    this.waveSizes = List.copyOf(waveSizes);
    Set<String> all = new LinkedHashSet<>(Arrays.asList(features));
    all.add("wave" + waveSize);
    this.features = Collections.unmodifiableSet(all);
    this.table = table;
    require("sramecc", id.sramecc());
    require("xnack", id.xnack());
  }

  private void require(String feature, TargetId.Setting setting) {
    if (setting != TargetId.Setting.ANY && !features.contains(feature)) {
      throw new TargetException(
          id.processor() + " has no " + feature + " setting; leave it out of '" + id + "'");
    }
  }

  @Override
  public TargetId id() {
    return id;
  }

  @Override
  public int waveSize() {
    return waveSize;
  }

  @Override
  public List<Integer> waveSizes() {
    return waveSizes;
  }

  @Override
  public Target withWaveSize(int lanes) {
    if (!waveSizes.contains(lanes)) {
      throw new TargetException(name() + " has no wave size " + lanes + "; it has " + waveSizes);
    }
    return provider.target(id, lanes);
  }

  @Override
  public Set<String> features() {
    return features;
  }

  @Override
  public Limits limits() {
    Spec root = table.root;
    return new Limits(
        root.integer("sgprs", 0),
        RegisterFile.VGPR.size(),
        root.integer("agprs", 0),
        root.integer("constant-bus", 0),
        root.integer("lds-bytes", 0));
  }

  @Override
  public List<Opcode> opcodes() {
    return IntStream.range(0, table.opcodeCount()).<Opcode>mapToObj(table::opcode).toList();
  }

  @Override
  public List<Form> forms() {
    // A view, so that asking for the size or for one form does not load them all.
    return new AbstractList<>() {
      @Override
      public Form get(int index) {
        return table.form(index);
      }

      @Override
      public int size() {
        return table.formCount();
      }
    };
  }

  @Override
  public Optional<Opcode> findOpcode(String mnemonic) {
    return Optional.ofNullable(table.mnemonics().findOpcode(mnemonic.toLowerCase(Locale.ROOT)));
  }

  @Override
  public Opcode opcode(String mnemonic) {
    return table.mnemonics().opcode(mnemonic.toLowerCase(Locale.ROOT));
  }

  @Override
  public Optional<Instruction> pair(Instruction first, Instruction second) {
    if (first instanceof TableInstruction x
        && x.form.table == table
        && second instanceof TableInstruction y
        && y.form.table == table) {
      return Pairs.join(x, y);
    }
    return Optional.empty();
  }

  @Override
  public Decoder decoder() {
    return new TableDecoder(table);
  }

  @Override
  public Encoder encoder() {
    return new TableEncoder(table);
  }

  @Override
  public Instruction parse(String text) {
    return parse(new Scanner(text), Symbols.NONE).instruction();
  }

  @Override
  public Statement parse(Scanner scanner, Symbols symbols) {
    return table.mnemonics().countCold()
        ? new Parser(table, scanner, symbols, Parser.NOWHERE).statement(null)
        : Scratch.parser().statement(table, scanner, symbols);
  }

  @Override
  public String toString() {
    return id + (waveSize == waveSizes.get(0) ? "" : " (wave" + waveSize + ")");
  }
}
