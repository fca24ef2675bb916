package org.gfxisa.kernel.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.kernel.flow.Block.Exit;
import org.gfxisa.kernel.flow.Code.Entry;

/** Cuts code into blocks and joins them with edges. */
final class BlockFinder {
  private static final Register RETURN_ADDRESS = Register.s(30, 31);
  private static final int NOWHERE = -1;

  /** Each return has an edge to each call, so a short file could otherwise fill the memory. */
  private static final int MOST_RETURN_EDGES = 1 << 22;

  final List<Block> blocks = new ArrayList<>();
  final NavigableMap<Integer, Entry> entries;

  private final Code code;
  private final BitSet leaders = new BitSet();
  private final BitSet launched = new BitSet();

  /** For each branch in turn, the step that it goes to. */
  private int[] targets = new int[16];

  private int branches;
  private int returnEdges;

  /** By link register, the steps after the calls that do not follow the convention. */
  private final Map<Operand, List<Integer>> returnSites = new HashMap<>();

  /** The leaders by the 64, and how many come before each of those words. */
  private final long[] leaderWords;

  private final int[] leadersBefore;

  BlockFinder(Code code) {
    this.code = code;
    entries = new TreeMap<>(code.entries());
    findLeaders();
    leaderWords = leaders.toLongArray();
    leadersBefore = new int[leaderWords.length];
    for (int word = 1; word < leaderWords.length; word++) {
      leadersBefore[word] = leadersBefore[word - 1] + Long.bitCount(leaderWords[word - 1]);
    }
    for (int start = 0; start < code.size(); ) {
      int end = leaders.nextSetBit(start + 1);

      blocks.add(new Block(blocks.size(), start, end));
      start = end;
    }
    int branch = 0;
    for (Block block : blocks) {
      int control = code.control(block.end() - 1);
      connect(block, control, (control & Controls.BRANCH) == 0 ? NOWHERE : targets[branch++]);
    }
    findReachable();
  }

  private Block startingAt(int index) {
    int word = index / Long.SIZE;
    return blocks.get(leadersBefore[word] + Long.bitCount(leaderWords[word] & ~(-1L << index)));
  }

  private void findLeaders() {
    Map<Integer, Long> computed = new HashMap<>();
    leaders.set(0);
    leaders.set(code.size());
    for (int i = 0; i < code.size(); i++) {
      int control = code.control(i);
      if (control == Controls.KNOWN) {
        continue;
      }
      if ((control & Controls.GET_PC) != 0) {
        PcAddress address = PcAddress.at(code, i).orElse(null);
        if (address != null) {
          computed.put(address.jump(code), address.target());
        }
      } else if ((control & Controls.BRANCH) != 0) {
        leaders.set(i + 1);
        OptionalLong direct = code.branchTarget(i);
        int target =
            code.indexAt(direct.isPresent() ? direct.getAsLong() : computed.getOrDefault(i, -1L));
        // A relocation leaves zeros in the sum, which then seems to point into its own sequence.
        // In a direct call, it leaves the distance to the call itself.
        boolean isPlaceholder =
            direct.isEmpty()
                ? target >= 0 && target <= i && isAfterGetPc(target)
                : target == i && (control & Controls.CALL) != 0;
        target = target == code.size() || isPlaceholder ? NOWHERE : target;
        targets = branches < targets.length ? targets : Arrays.copyOf(targets, 2 * branches);
        targets[branches++] = target;
        if (target != NOWHERE) {
          leaders.set(target);
          if ((control & Controls.CALL) != 0) {
            noteCall(i, target);
          }
        }
      } else {
        leaders.set(i + 1);
      }
    }
    for (int entry : entries.keySet()) {
      leaders.set(entry);
      launched.set(entry, entries.get(entry) == Entry.KERNEL);
    }
  }

  private boolean isAfterGetPc(int index) {
    return index > 0 && (code.control(index - 1) & Controls.GET_PC) != 0;
  }

  private Operand link(int index) {
    return Objects.requireNonNull(code.instruction(index)).operands().get(0);
  }

  private void noteCall(int index, int target) {
    Operand link = link(index);
    if (link.equals(RETURN_ADDRESS)) {
      entries.putIfAbsent(target, Entry.FUNCTION);
    } else if (index + 1 < code.size()) {
      entries.remove(target, Entry.FUNCTION);
      returnSites.computeIfAbsent(link, key -> new ArrayList<>()).add(index + 1);
    }
  }

  private void connect(Block block, int control, int target) {
    int last = block.end() - 1;
    boolean isConditional = (control & Controls.CONDITIONAL) != 0;
    // A compiler may leave a dead end open; it does not run into the next kernel.
    boolean hasNext = block.end() < code.size() && !launched.get(block.end());
    List<Block> next = hasNext ? List.of(startingAt(block.end())) : List.of();
    if ((control & Controls.STOPS) != 0) {
      block.exit = Exit.END;
    } else if ((control & Controls.BRANCH) == 0) {
      block.successors = next;
    } else if ((control & Controls.CALL) != 0
        && (target == NOWHERE || link(last).equals(RETURN_ADDRESS))) {
      block.exit = Exit.CALL;
      block.successors = next;
    } else if (target != NOWHERE) {
      Block taken = startingAt(target);
      boolean forks = isConditional && hasNext && target != block.end();
      block.successors = forks ? List.of(taken, next.get(0)) : List.of(taken);
    } else if (isConditional) {
      block.exit = Exit.UNKNOWN;
      block.successors = next;
    } else {
      connectReturn(block, link(last));
    }
  }

  private void connectReturn(Block block, Operand link) {
    List<Integer> sites = returnSites.get(link);
    if (sites == null) {
      block.exit = link.equals(RETURN_ADDRESS) ? Exit.RETURN : Exit.UNKNOWN;
      return;
    }
    returnEdges += sites.size();
    if (returnEdges > MOST_RETURN_EDGES) {
      throw new CodeException(
          code.offset(block.end() - 1),
          "the returns from local subroutines have more than "
              + MOST_RETURN_EDGES
              + " edges to their calls");
    }
    List<Block> successors = new ArrayList<>();
    for (int site : sites) {
      successors.add(startingAt(site));
    }
    block.successors = List.copyOf(successors);
  }

  private void findReachable() {
    Deque<Block> open = new ArrayDeque<>();
    for (int entry : entries.keySet()) {
      startingAt(entry).isReachable = true;
      open.add(startingAt(entry));
    }
    while (!open.isEmpty()) {
      List<Block> successors = open.removeLast().successors;
      for (int i = 0; i < successors.size(); i++) {
        Block next = successors.get(i);
        if (!next.isReachable) {
          next.isReachable = true;
          open.add(next);
        }
      }
    }
  }
}
