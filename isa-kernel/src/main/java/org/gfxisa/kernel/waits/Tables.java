package org.gfxisa.kernel.waits;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Opcode;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.TargetId;
import org.gfxisa.kernel.facts.EmitFacts;
import org.gfxisa.spi.Facts;
import org.jspecify.annotations.Nullable;

/** A target's {@code waits.facts}, read. The format is in docs/wait-rules.md. */
final class Tables {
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

  /** Instructions that need some kinds of access to be over, whatever registers they name. */
  record Drain(String name, String source, int instructions, int kinds) {}

  final Target target;
  final Classes classes = new Classes();
  final Counters counters = new Counters();
  final List<Access> accesses = new ArrayList<>();
  final List<Drain> drains = new ArrayList<>();
  final List<Rule> rules = new ArrayList<>();

  /** The rule of each stage: a place between two of a rule's instructions. */
  final List<Rule> stages = new ArrayList<>();

  /** The names that a {@link RuleSet} may choose. */
  final SortedSet<String> names = new TreeSet<>();

  /** The branch distance in words that the hardware gets wrong; 0 if there is none. */
  final int faultyDistance;

  final Opcode nop;
  final Instruction shortestNop;
  int longestNop = 1;
  @Nullable Mark mark;

  private final Set<String> optional = new HashSet<>();
  private final Map<String, String> texts = new HashMap<>();
  private final List<Integer> columns = new ArrayList<>();

  Tables(Target target) {
    this.target = target;
    List<List<String>> rows = Facts.of(target, "waits");
    if (rows.isEmpty()) {
      throw new TargetException(target.name() + " has no table of the waits that it needs");
    }
    nop = target.opcode("s_nop");
    shortestNop = nop.create(Immediate.ofInt(0));
    for (List<String> row : rows) {
      read(row);
    }
    faultyDistance = EmitFacts.faultyBranchDistance(target);
    if (faultyDistance != 0) {
      names.add(BranchPadding.RULE);
    }
    for (Access access : accesses) {
      access.findPeers(accesses);
    }
    if (stages.size() > MOST_STAGES || accesses.size() > Integer.SIZE) {
      throw new TargetException("the waits of " + target.name() + " have too many rows");
    }
  }

  private void read(List<String> words) {
    Row row = new Row(words.subList(1, words.size()));
    if (row.flag("-replay") && target.id().xnack() == TargetId.Setting.OFF) {
      return;
    }
    try {
      switch (words.get(0)) {
        case "include" -> include(row.take());
        case "text" -> texts.put(row.take(), String.join(" ", row.rest()));
        case "class" -> classes.define(row.take(), row.rest());
        case "longest-nop" -> longestNop = Integer.parseInt(row.take());
        case "column" -> columns.add(classes.parse(row.take()));
        case "counter" -> counters.addCounter(row);
        case "wait" -> counters.addWait(row, target);
        case "wait-modifier" -> counters.addModifier(row);
        case "access" -> accesses.add(new Access(row, this));
        case "drain" ->
            add(
                new Drain(
                    row.take(), sources(row.take()), classes.parse(row.take()), kinds(row.rest())));
        case "optional" -> optional.addAll(row.rest());
        case "mark" -> mark = mark(row);
        case "rule" -> add(new Rule(row, this));
        default -> throw new IllegalArgumentException("there is no such kind of row");
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new TargetException(
          "in the waits of "
              + target.name()
              + ", '"
              + String.join(" ", words)
              + "': "
              + e.getMessage());
    }
  }

  /** Reads rows that several generations share. */
  private void include(String name) {
    try (InputStream in = Tables.class.getResourceAsStream(name + ".facts")) {
      if (in == null) {
        throw new IllegalArgumentException("there is no such shared table");
      }
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1)) {
        List<String> words = Facts.words(line);
        if (!words.isEmpty()) {
          read(words);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a choice of rules has the one of this name. */
  boolean applies(String name, RuleSet chosen) {
    return chosen.choices.getOrDefault(name, !optional.contains(name));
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

  /** The words that a {@code text} row gave this name; nothing for the empty name. */
  String text(String name) {
    if (!name.isEmpty() && !texts.containsKey(name)) {
      throw new IllegalArgumentException("there is no text '" + name + "'");
    }
    return Objects.requireNonNullElse(texts.get(name), "");
  }

  String sources(String names) {
    StringJoiner joined = new StringJoiner("; ");
    for (String name : names.split(",", -1)) {
      joined.add(text(name));
    }
    return joined.toString();
  }

  int column(Outline outline) {
    for (int i = 0; i < columns.size(); i++) {
      if (outline.is(columns.get(i))) {
        return i;
      }
    }
    return 0;
  }
}
