package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Opcode;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.TargetId;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.facts.Access;
import org.gfxisa.kernel.facts.Classes;
import org.gfxisa.kernel.facts.CounterTable;
import org.gfxisa.kernel.facts.Counters;
import org.gfxisa.kernel.facts.EmitFacts;
import org.gfxisa.kernel.facts.Row;
import org.gfxisa.kernel.facts.Subject;
import org.jspecify.annotations.Nullable;

/** A target's {@code waits.facts}, read. The format is in docs/wait-rules.md. */
final class Tables implements CounterTable.RowReader {
  private static final int MOST_STAGES = 1 << 10;

  /**
   * How scalar registers come to be marked, which some rules ask of their first instruction.
   *
   * @param inPairs a mark covers the aligned pair
   * @param isEarly an instruction's own reads mark before its writes are judged
   * @param isUnknownAcrossCalls other code may have marked any register
   */
  record Mark(
      Pattern set,
      @Nullable Pattern clear,
      boolean inPairs,
      boolean isEarly,
      boolean isUnknownAcrossCalls) {}

  /**
   * Instructions that need some kinds of access to be over, whatever registers they name.
   *
   * @param range a register whose readers need that too; 0 if there is none
   */
  record Drain(String name, String source, int instructions, int kinds, int range) {}

  final Target target;
  final CounterTable memory;
  final Classes classes;
  final Counters counters;
  final List<Access> accesses;
  final List<Drain> drains = new ArrayList<>();
  final List<Rule> rules = new ArrayList<>();

  /** The rule of each stage: a place between two of a rule's instructions. */
  final List<Rule> stages = new ArrayList<>();

  /** The names that a {@link RuleSet} may choose. */
  final SortedSet<String> names = new TreeSet<>();

  /** The branch distance in words that the hardware gets wrong; 0 if there is none. */
  final int faultyDistance;

  final Fixes fixes = new Fixes(this);
  final Opcode nop;
  final Instruction shortestNop;
  int longestNop = 1;
  @Nullable Mark mark;

  private final Set<String> optional = new HashSet<>();
  private final List<Integer> columns = new ArrayList<>();

  Tables(Target target) {
    this.target = target;
    memory = new CounterTable(target);
    classes = memory.classes;
    counters = memory.counters;
    accesses = memory.accesses;
    nop = target.opcode("s_nop");
    shortestNop = nop.create(Immediate.ofInt(0));
    memory.read("waits", this);
    faultyDistance = EmitFacts.faultyBranchDistance(target);
    if (faultyDistance != 0) {
      names.add(BranchPadding.RULE);
    }

    if (stages.size() > MOST_STAGES) {
      throw new TargetException("the waits of " + target.name() + " have too many rows");
    }
  }

  @Override
  public boolean read(String kind, Row row) {
    if (row.flag("-replay") && target.id().xnack() == TargetId.Setting.OFF) {
      return true;
    }
    switch (kind) {
      case "longest-nop" -> longestNop = Integer.parseInt(row.take());
      case "column" -> columns.add(classes.parse(row.take()));
      case "drain" -> add(drain(row));
      case "optional" -> optional.addAll(row.rest());
      case "mark" -> mark = mark(row);
      case "rule" -> add(new Rule(row, this));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Whether a choice of rules has the one of this name. */
  boolean applies(String name, RuleSet chosen) {
    return chosen.choices.getOrDefault(name, !optional.contains(name));
  }

  private Drain drain(Row row) {
    int range = 0;
    String reads = row.option("-reads", "");
    for (RegisterFile file : RegisterFile.values()) {
      if (file.spelling().equals(reads)) {
        range = Effects.range(Register.of(file, 0, 1).unit(), file.size());
      }
    }
    if (range == 0 && !reads.isEmpty()) {
      throw new IllegalArgumentException("there is no register '" + reads + "'");
    }
    return new Drain(
        row.take(),
        memory.sources(row.take()),
        classes.parse(row.take()),
        kinds(row.rest()),
        range);
  }

  private void add(Drain drain) {
    drains.add(drain);
    names.add(drain.name());
  }

  private void add(Rule rule) {
    names.add(rule.name);
    rules.add(rule);
    for (int i = 1; i < rule.patterns.length; i++) {
      stages.add(rule);
    }
  }

  private Mark mark(Row row) {
    String clear = row.option("-until", "");
    boolean inPairs = row.flag("-pairs");
    boolean isEarly = row.flag("-early");
    boolean isUnknown = row.flag("-unknown-across-calls");
    return new Mark(
        new Pattern(row.rest().get(0), classes),
        clear.isEmpty() ? null : new Pattern(clear, classes),
        inPairs,
        isEarly,
        isUnknown);
  }

  private int kinds(List<String> names) {
    int kinds = 0;
    for (Access access : accesses) {
      kinds |= names.contains(access.name) ? access.bit : 0;
    }
    return kinds;
  }

  int column(Subject subject) {
    for (int i = 0; i < columns.size(); i++) {
      if (subject.is(columns.get(i))) {
        return i;
      }
    }
    return 0;
  }
}
