package org.gfxisa.tablegen;

import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.gfxisa.IsaException;
import org.gfxisa.Trait;

/** One form in the making: what the statements of its blocks have said so far. */
final class Expansion {
  /** Bits that are zero, or ignored with a value to write, unless something else claims them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  record Leftover(int[] places, boolean ignored, long preset) {}

  final String variant;
  final List<Row> rows = new ArrayList<>();
  final List<String> aliases = new ArrayList<>();
  final List<String> halves = new ArrayList<>();
  final Map<String, String> settings = new LinkedHashMap<>();
  final BitSet mask = new BitSet();
  final BitSet match = new BitSet();
  final List<Leftover> leftovers = new ArrayList<>();

  /** By name; an operand has several lines if all but the last have a {@code when} option. */
  final Map<String, List<SlotLine>> operands = new LinkedHashMap<>();

  final Map<String, SlotLine> modifiers = new LinkedHashMap<>();
  final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  /** For each implicit register, the letters of what is done to it. */
  final Map<String, String> implicit = new LinkedHashMap<>();

  final List<Line> rules = new ArrayList<>();
  int secondHalf;
  boolean skipped;

  Expansion(String variant) {
    this.variant = variant;
  }

  /**
   * Runs the block {@code family.block}, or else {@code block}, for a row. A dual form takes two
   * rows, in turn.
   */
  void apply(Row row, String block, Scope profile) {
    rows.add(row);
    secondHalf = operands.size();
    Scope scope = profile.copy();
    // The second half of a dual form sees the first one's tags as x-TAG.
    rows.get(0).tags().forEach(tag -> scope.names.add("x-" + tag));
    Collections.addAll(scope.names, block, row.family());
    scope.set("op", row.code());
    scope.set("mnemonic", row.mnemonic());
    settings.merge("timing", row.timing(), (first, second) -> first + "+" + second);
    Signature.bind(row.signature(), scope);
    for (String tag : scope.expand(row.tags(), row.line())) {
      tag(tag, scope);
    }
    String own = row.family() + "." + block;
    run(scope.tables.blocks.containsKey(own) ? own : block, scope, row.line());
  }

  private void tag(String tag, Scope scope) {
    int equals = tag.indexOf('=');
    String key = equals < 0 ? tag : tag.substring(0, equals);
    String value = tag.substring(equals + 1);
    List<String> values = Splitter.on(',').splitToList(value);
    switch (equals < 0 ? "" : key) {
      case "" -> {
        scope.names.add(tag);
        Enums.getIfPresent(Trait.class, tag.toUpperCase(Locale.ROOT).replace('-', '_'))
            .toJavaUtil()
            .ifPresent(traits::add);
      }
      case "reads", "writes" -> values.forEach(register -> touch(register, key));
      case "alias" -> aliases.addAll(values);
      case "as" -> halves.add(value);
      default -> scope.set(key, value);
    }
  }

  private void touch(String register, String how) {
    implicit.merge(register, how.substring(0, 1), String::concat);
  }

  private void run(String name, Scope scope, Line caller) {
    List<Line> block = scope.tables.blocks.get(name);
    if (block == null) {
      throw caller.error("there is no block " + name);
    }
    for (Line line : block) {
      if (!skipped && scope.holds(line)) {
        try {
          execute(new Line(line.place(), scope.expand(line.words(), line), List.of()), scope);
        } catch (NumberFormatException e) {
          throw line.error(TableException.badNumber(e));
        }
      }
    }
  }

  private void execute(Line line, Scope scope) {
    String statement = line.word(0);
    switch (statement) {
      case "use" -> run(line.word(1), scope.withArguments(line.from(2)), line);
      case "skip" -> skipped = true;
      case "encoding", "size", "suffix", "spellings", "bus", "yields" ->
          settings.putIfAbsent(statement, String.join(",", line.from(1)).replace('~', ' '));
      case "timing" -> settings.put(statement, line.word(1));
      case "is" -> line.from(1).forEach(tag -> tag(tag, scope));
      case "reads", "writes" -> line.from(1).forEach(register -> touch(register, statement));
      case "fixed" -> line.from(1).forEach(word -> fix(word, line));
      case "zero", "ignore" ->
          line.from(1).forEach(word -> leave(word, statement.equals("ignore")));
      case "operand" -> {
        List<SlotLine> lines = operands.computeIfAbsent(line.word(1), name -> new ArrayList<>());
        if (lines.isEmpty() || lines.getLast().has("when")) {
          lines.add(SlotLine.of(line));
        }
      }
      case "modifier" -> modifiers.putIfAbsent(line.word(1), SlotLine.of(line));
      case "also" -> {
        operands.getOrDefault(line.word(1), List.of()).forEach(slot -> slot.add(line.from(2)));
        Optional.ofNullable(modifiers.get(line.word(1))).ifPresent(slot -> slot.add(line.from(2)));
      }
      case "require", "apart", "banks" -> rules.add(line);
      default -> throw line.error("there is no statement '" + statement + "'");
    }
  }

  private void fix(String word, Line line) {
    int equals = word.indexOf('=');
    if (equals < 0) {
      throw line.error("fixed bits are written as bits=value, not as " + word);
    }
    int[] places = Places.parse(word.substring(0, equals));
    long value;
    try {
      value = Formula.constant(word.substring(equals + 1));
    } catch (IsaException e) {
      throw line.error(e.getMessage() + ", in " + word + " for " + this);
    }
    if (value >>> places.length != 0) {
      throw line.error(value + " does not fit in " + word + " for " + this);
    }
    for (int bit = 0; bit < places.length; bit++) {
      boolean set = (value >> bit & 1) != 0;
      if (mask.get(places[bit]) && match.get(places[bit]) != set) {
        throw line.error(
            "bit " + places[bit] + " of " + this + " is fixed twice, to different values");
      }
      mask.set(places[bit]);
      match.set(places[bit], set);
    }
  }

  private void leave(String word, boolean ignored) {
    int equals = word.indexOf('=');
    long preset = equals < 0 ? 0 : Formula.constant(word.substring(equals + 1));
    leftovers.add(
        new Leftover(Places.parse(equals < 0 ? word : word.substring(0, equals)), ignored, preset));
  }

  String mnemonic() {
    return rows.stream().map(Row::mnemonic).collect(Collectors.joining(" :: "));
  }

  TableException error(String reason) {
    return rows.get(0).line().error(this + ": " + reason);
  }

  @Override
  public String toString() {
    return mnemonic() + " (" + variant + ")";
  }
}
