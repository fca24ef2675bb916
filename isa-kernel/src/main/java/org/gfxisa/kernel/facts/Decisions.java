package org.gfxisa.kernel.facts;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.jspecify.annotations.Nullable;

/**
 * What has been worked out from the tables about instructions. Each form has a tree of the probes
 * that the tables ask of it, which grows as instructions are met. The trees are immutable, so a
 * thread that loses a race to replace one only works a result out again.
 */
public final class Decisions<R> {
  private static final int MOST_UNIQUE = 1 << 13;

  private final @Nullable Node[] trees;
  private final Map<Instruction, R> unique = new ConcurrentHashMap<>();

  private record Node(
      @Nullable Object result, @Nullable Probe probe, @Nullable Node yes, @Nullable Node no) {}

  public Decisions(Target target) {
    trees = new Node[target.forms().size()];
  }

  /** The result for an instruction of the target; null if none like it has been added. */
  @SuppressWarnings("unchecked") // Only add() makes the leaves.
  public @Nullable R find(Instruction instruction, int[] effects) {
    Node node = trees[instruction.form().index()];
    if (node == null) {
      return unique.get(instruction);
    }
    while (node != null && node.probe != null) {
      node = node.probe.holds(instruction, effects) ? node.yes : node.no;
    }
    return node == null ? null : (R) node.result;
  }

  /** Keeps what was worked out from a subject's answers. */
  public void add(Subject subject, R result) {
    int form = subject.instruction.form().index();
    if (!subject.isUnique) {
      trees[form] = graft(trees[form], subject, 0, result);
    } else if (unique.size() < MOST_UNIQUE) {
      unique.put(subject.instruction, result);
    }
  }

  /** The tables ask in a fixed order, so the same answers so far lead to the same next probe. */
  private Node graft(@Nullable Node node, Subject subject, int depth, R result) {
    if (depth == subject.consulted.size()) {
      return new Node(result, null, null, null);
    }
    Probe probe = subject.consulted.get(depth);
    Node yes = node == null ? null : node.yes;
    Node no = node == null ? null : node.no;
    return probe.holds(subject.instruction, subject.effects)
        ? new Node(null, probe, graft(yes, subject, depth + 1, result), no)
        : new Node(null, probe, yes, graft(no, subject, depth + 1, result));
  }
}
