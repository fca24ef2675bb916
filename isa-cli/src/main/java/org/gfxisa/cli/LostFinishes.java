package org.gfxisa.cli;

import java.util.BitSet;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.pipeline.Simulation;
import org.gfxisa.timing.TimingTable;

/**
 * The rows of a timeline whose end llvm-mca does not notice, because another instruction is then
 * half-way through issuing its micro-ops. Its timeline draws them without a length, and its summary
 * leaves out their micro-ops and resources. The cycles are not affected.
 */
final class LostFinishes {
  private final BitSet rows = new BitSet();

  /** None. */
  LostFinishes() {}

  LostFinishes(Simulation simulation) {
    int size = simulation.blockSize();
    int count = size * simulation.timelineIterations();
    // For each row, the cycles from its start to the issue of its last micro-op.
    char[] issuing = new char[count];
    long free = 0;
    for (int row = 0; row < count; row++) {
      long start = start(simulation, row);
      free = Math.max(free, start) + simulation.timing(row % size).issueCycles();
      issuing[row] = (char) (free - 1 - start);
    }
    for (int row = 0; row < count; row++) {
      long finish = simulation.finishCycle(row / size, row % size);
      // The last row to start before the finish. No more can than this one runs for cycles.
      int last = row;
      int length = (int) (finish - start(simulation, row));
      for (int step = Integer.highestOneBit(length); step > 0; step >>= 1) {
        last += last + step < count && start(simulation, last + step) < finish ? step : 0;
      }
      if (last != row && finish <= start(simulation, last) + issuing[last]) {
        rows.set(row);
      }
    }
  }

  private static long start(Simulation simulation, int row) {
    return simulation.issueCycle(row / simulation.blockSize(), row % simulation.blockSize());
  }

  /** The iterations that can start while an earlier one's instructions are still running. */
  static int lookAhead(TimingTable table, List<Instruction> block) {
    int longest = 0;
    for (Instruction instruction : block) {
      longest = Math.max(longest, table.timing(instruction).duration());
    }
    return longest / block.size() + 1;
  }

  boolean contains(int row) {
    return rows.get(row);
  }
}
