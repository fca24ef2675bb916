package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.kernel.facts.Row;

/** A sequence of instructions that must not come too close together. See docs/wait-rules.md. */
final class Rule {
  /** The value of {@link #counts} when every instruction counts, and a no-op by its length. */
  static final int WAIT_STATES = -1;

  /** The distance of a rule that only an instruction named by {@link #until} satisfies. */
  static final int FOREVER = 127;

  /** What the first and last instruction may have in common. */
  static final int SAME_REGISTERS = 1;

  static final int SAME_OPCODE = 2;
  static final int SAME_PASSES = 4;

  final String name;
  final int index;

  /** Its place in a set of rules. The sets only spare work, so all past the 63rd share a bit. */
  final long bit;

  /** The number of the stage that waits for the second instruction; the others follow it. */
  final int firstStage;

  final Pattern[] patterns;
  final List<Pattern> until = new ArrayList<>();
  final int counts;
  final String unit;
  final String source;

  /** The text of the instruction that cures it; empty for a no-op. */
  final String fix;

  /** A modifier with which the last instruction says how many may still be in flight; or empty. */
  final String allowance;

  /** Whether the cure is one instruction of {@link #until}, however much distance is lacking. */
  final boolean needsSeparator;

  private final int[] distances;
  private final int only;
  private final int unless;

  Rule(Row row, Tables tables) {
    index = tables.rules.size();
    bit = 1L << Math.min(index, Long.SIZE - 1);
    firstStage = tables.stages.size();
    for (String pattern : row.options("-until")) {
      until.add(new Pattern(pattern, tables.classes));
    }
    String counted = row.option("-counts", "");
    counts = counted.isEmpty() ? WAIT_STATES : tables.classes.parse(counted);
    unit = counted.isEmpty() ? "wait state" : counted + " instruction";
    fix = tables.memory.text(row.option("-fix", ""));
    allowance = row.option("-allowance", "");
    only = relations(row.option("-only", ""));
    unless = relations(row.option("-unless", ""));
    boolean isApart = row.flag("-apart");
    name = row.take();
    source = tables.memory.sources(row.take());
    String[] columns = row.take().split("/", -1);
    distances = new int[columns.length];
    for (int i = 0; i < columns.length; i++) {
      distances[i] = columns[i].equals("ever") ? FOREVER : Integer.parseInt(columns[i]);
    }
    needsSeparator = isApart || isTimeless();
    List<String> rest = row.rest();
    patterns = new Pattern[rest.size()];
    for (int i = 0; i < patterns.length; i++) {
      patterns[i] = new Pattern(rest.get(i), tables.classes);
    }
  }

  private static int relations(String list) {
    int relations = 0;
    for (String word : list.split(",", -1)) {
      relations |=
          switch (word) {
            case "" -> 0;
            case "same-registers" -> SAME_REGISTERS;
            case "same-opcode" -> SAME_OPCODE;
            case "same-passes" -> SAME_PASSES;
            default -> throw new IllegalArgumentException("there is no relation '" + word + "'");
          };
    }
    return relations;
  }

  int distance(int column) {
    return distances[distances.length == 1 ? 0 : column];
  }

  /** The distance that the last instruction must keep, if the first was of this column. */
  int lastDistance(int column) {
    int distance = distance(column);
    for (Pattern pattern : patterns) {
      distance = pattern.window > 0 ? pattern.window : distance;
    }
    return distance;
  }

  /** How many instructions after the first the last can be. */
  int reach() {
    int reach = 0;
    for (int distance : distances) {
      reach = Math.max(reach, distance);
    }
    return counts == WAIT_STATES && lastDistance(0) == distance(0) ? reach : FOREVER;
  }

  /** Whether its last instruction must touch a register of its first. */
  boolean isLinked() {
    Pattern last = patterns[patterns.length - 1];
    return patterns[0].access != 0 && last.access != 0 && !last.isUnlinked;
  }

  boolean isTimeless() {
    return distances[0] == FOREVER;
  }

  boolean comparesInstructions() {
    return (only | unless) != 0;
  }

  boolean appliesGiven(int relations) {
    return (relations & only) == only && (unless == 0 || (relations & unless) != unless);
  }
}
