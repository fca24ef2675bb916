package org.gfxisa.kernel.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The blocks, edges and loops of some code. Immutable, and safe to share between threads.
 *
 * <p>A jump through a register is followed where the address is a {@link PcAddress}. A call that
 * links through {@code s[30:31]}, or whose target is unknown, follows the calling convention and
 * has no edge to its callee. Any other call enters a local subroutine: it has an edge there, and
 * each jump through its link register has an edge back.
 */
public final class ControlFlow {
  private final Code code;
  private final List<Block> blocks;
  private final NavigableMap<Integer, Code.Entry> entries;
  private volatile @Nullable List<List<Block>> predecessors;

  private ControlFlow(Code code) {
    this.code = code;
    BlockFinder finder = new BlockFinder(code);
    blocks = Collections.unmodifiableList(finder.blocks);
    entries = Collections.unmodifiableNavigableMap(finder.entries);
  }

  /**
   * Finds the blocks and edges.
   *
   * @throws CodeException if local subroutines have millions of edges back to their calls
   */
  public static ControlFlow of(Code code) {
    return new ControlFlow(code);
  }

  public Code code() {
    return code;
  }

  /** Every block, reachable or not, in the order of the code. */
  public List<Block> blocks() {
    return blocks;
  }

  /** The code's entries, and the functions in it that it calls, by the index of the first step. */
  public NavigableMap<Integer, Code.Entry> entries() {
    return entries;
  }

  /** The block that holds a step. */
  public Block blockOf(int index) {
    Objects.checkIndex(index, code.size());
    int low = 0;
    for (int high = blocks.size() - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (blocks.get(middle).end() <= index) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return blocks.get(low);
  }

  /** The blocks that may run just before one, in the order of the code. */
  public List<Block> predecessors(Block block) {
    List<List<Block>> all = predecessors;
    if (all == null) {
      all = new ArrayList<>(blocks.size());
      for (int i = 0; i < blocks.size(); i++) {
        all.add(new ArrayList<>(2));
      }
      for (Block from : blocks) {
        for (Block to : from.successors()) {
          all.get(to.index()).add(from);
        }
      }
      predecessors = all;
    }
    return Collections.unmodifiableList(all.get(block.index()));
  }

  /** Finds the loops of the reachable blocks. A loop comes before those inside it. */
  public List<Loop> loops() {
    return new LoopFinder(this).loops();
  }
}
