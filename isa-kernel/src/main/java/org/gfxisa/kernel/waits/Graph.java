package org.gfxisa.kernel.waits;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.gfxisa.kernel.flow.Block;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.flow.ControlFlow;

/**
 * The blocks of some code in flat arrays, as a {@link Solver} takes them.
 *
 * <p>A <em>region</em> is a run of blocks that backward edges tie together.
 */
@SuppressWarnings("EnumOrdinal") // The numbers never leave memory.
final class Graph {
  private static final Block.Exit[] EXITS = Block.Exit.values();

  final int size;

  /** For each block its first step, and at the end the size of the code. */
  final int[] starts;

  /** For each block, where its successors are in {@link #edges}. Data has none. */
  final int[] firstEdge;

  int[] edges;

  /** For the first block of a region, the block after it; for any other, 0. */
  final int[] regionEnds;

  // Sets of blocks.
  final BitSet functions = new BitSet();
  final BitSet data = new BitSet();

  /** For each block, the ordinal of its exit. */
  private final byte[] exits;

  Graph(ControlFlow flow) {
    List<Block> blocks = flow.blocks();
    size = blocks.size();
    starts = new int[size + 1];
    firstEdge = new int[size + 1];
    edges = new int[2 * size];
    regionEnds = new int[size];
    exits = new byte[size];
    for (Map.Entry<Integer, Code.Entry> entry : flow.entries().entrySet()) {
      if (entry.getValue() == Code.Entry.FUNCTION) {
        functions.set(flow.blockOf(entry.getKey()).index());
      }
    }
    findData(flow.code(), blocks);
    for (int i = 0; i < size; i++) {
      starts[i + 1] = blocks.get(i).end();
      exits[i] = (byte) blocks.get(i).exit().ordinal();
      addEdges(i, data.get(i) ? List.of() : blocks.get(i).successors());
    }
    for (int first = 0; first < size; first = Math.max(first + 1, regionEnds[first])) {
      for (int i = first + 1; i < regionEnds[first]; i++) {
        regionEnds[first] = Math.max(regionEnds[first], regionEnds[i]);
        regionEnds[i] = 0;
      }
    }
  }

  /**
   * Unreachable blocks are checked too, as a jump through a register may lead there; but a run of
   * them with a word that does not decode is data.
   */
  private void findData(Code code, List<Block> blocks) {
    int runStart = 0;
    boolean isData = false;
    for (int i = 0; i < size; i++) {
      Block block = blocks.get(i);
      boolean decodes = code.formIndex(block.end() - 1) >= 0;
      if (block.isReachable()) {
        if (!decodes) {
          throw new CodeException(
              code.offset(block.end() - 1),
              "this word can be reached but is not an instruction of " + code.target().name());
        }
        runStart = i + 1;
        isData = false;
      } else if (isData || !decodes) {
        data.set(runStart, i + 1);
        runStart = i + 1;
        isData = true;
      }
    }
  }

  private void addEdges(int block, List<Block> successors) {
    int at = firstEdge[block];
    firstEdge[block + 1] = at + successors.size();
    if (firstEdge[block + 1] > edges.length) {
      edges = Arrays.copyOf(edges, 2 * firstEdge[block + 1]);
    }
    for (int i = 0; at < firstEdge[block + 1]; i++, at++) {
      edges[at] = successors.get(i).index();
      if (edges[at] <= block) {
        regionEnds[edges[at]] = block + 1;
      }
    }
  }

  Block.Exit exit(int block) {
    return EXITS[exits[block]];
  }

  /** The steps that are data, though they may decode. */
  BitSet dataSteps() {
    BitSet steps = new BitSet();
    for (int i = data.nextSetBit(0); i >= 0; i = data.nextSetBit(i + 1)) {
      steps.set(starts[i], starts[i + 1]);
    }
    return steps;
  }
}
