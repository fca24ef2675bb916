package org.gfxisa.kernel.flow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.kernel.effects.Effects;

/**
 * Which registers hold a value that may still be read, at each place in some code. Immutable.
 *
 * <p>Only a write that {@linkplain org.gfxisa.Usage#overwrites() overwrites} a register ends its
 * value's life. An operand that M0 indexes may read any register from its own up to the last that
 * the code names.
 */
public final class Liveness {
  /** Where the calling convention passes arguments, results and the stack. */
  private static final RegisterSet PASSED =
      RegisterSet.of(Register.v(0, 31), Register.s(0, 29), Register.s(32, 33));

  private static final int WORDS = Units.WORDS;

  private final ControlFlow flow;
  private final CodeEffects code;
  private final BitSet named;
  private final long[] passed;

  /** A set of {@link Units} for each block. */
  private final long[] liveIn;

  /**
   * The most registers of a file that are in use at once.
   *
   * @param index the first step at which so many are: live before it, or live after it or written
   *     by it
   */
  public record Pressure(int registers, int index) {}

  private Liveness(ControlFlow flow, RegisterSet passed, boolean onlyIfWritten) {
    this.flow = flow;
    code = new CodeEffects(flow.code());
    named = code.units(0);
    BitSet read = passed.toBits();
    if (onlyIfWritten) {
      read.and(code.units(Effects.WRITES));
    }
    this.passed = Arrays.copyOf(read.toLongArray(), WORDS);
    liveIn = new long[flow.blocks().size() * WORDS];
    solve();
  }

  /**
   * Liveness in which a call, a return or an unknown jump reads those of the calling convention's
   * argument and result registers that the code writes anywhere.
   */
  public static Liveness of(ControlFlow flow) {
    return new Liveness(flow, PASSED, true);
  }

  /** Liveness in which a call, a return or an unknown jump reads exactly {@code passed}. */
  public static Liveness of(ControlFlow flow, RegisterSet passed) {
    return new Liveness(flow, passed, false);
  }

  public RegisterSet liveIn(Block block) {
    int at = block.index() * WORDS;
    return new RegisterSet(BitSet.valueOf(Arrays.copyOfRange(liveIn, at, at + WORDS)));
  }

  public RegisterSet liveOut(Block block) {
    return liveAt(block, block.end());
  }

  /** What is live just before a step. It takes time in proportion to the step's block. */
  public RegisterSet liveBefore(int index) {
    return liveAt(flow.blockOf(index), index);
  }

  /** What is live just after a step. It takes time in proportion to the step's block. */
  public RegisterSet liveAfter(int index) {
    return liveAt(flow.blockOf(index), index + 1);
  }

  /** Finds the peak pressure on a file. */
  public Pressure peak(RegisterFile file) {
    int first = Register.of(file, 0, 1).unit();
    BitSet units = new BitSet();
    units.set(first, first + file.size());
    long[] whole = units.toLongArray();
    long[] live = new long[WORDS];
    long[] used = new long[WORDS];
    Pressure peak = new Pressure(0, 0);
    for (Block block : flow.blocks()) {
      out(block, live);
      for (int i = block.end() - 1; i >= block.start(); i--) {
        System.arraycopy(live, 0, used, 0, WORDS);
        for (int at = code.starts[i]; at < code.starts[i + 1]; at++) {
          Units.add(used, code.effects[at], (code.effects[at] & Effects.WRITES) != 0);
        }
        back(i, live);
        int count = Math.max(count(used, whole, first), count(live, whole, first));
        if (count > peak.registers() || (count == peak.registers() && i < peak.index())) {
          peak = new Pressure(count, i);
        }
      }
    }
    return peak;
  }

  private static int count(long[] set, long[] among, int firstUnit) {
    int count = 0;
    for (int word = firstUnit / Long.SIZE; word < among.length; word++) {
      count += Long.bitCount(set[word] & among[word]);
    }
    return count;
  }

  private RegisterSet liveAt(Block block, int index) {
    long[] live = new long[WORDS];
    out(block, live);
    for (int i = block.end() - 1; i >= index; i--) {
      back(i, live);
    }
    return new RegisterSet(BitSet.valueOf(live));
  }

  private void solve() {
    List<Block> blocks = flow.blocks();
    long[] kept = new long[liveIn.length];
    long[] live = new long[WORDS];
    long[] through = new long[WORDS];
    for (Block block : blocks) {
      Arrays.fill(live, 0);
      Arrays.fill(through, -1);
      for (int i = block.end() - 1; i >= block.start(); i--) {
        back(i, live);
        end(i, through);
      }
      System.arraycopy(live, 0, liveIn, block.index() * WORDS, WORDS);
      System.arraycopy(through, 0, kept, block.index() * WORDS, WORDS);
    }
    BitSet stale = new BitSet();
    stale.set(0, blocks.size());
    for (int at = blocks.size() - 1; at >= 0; ) {
      stale.clear(at);
      out(blocks.get(at), live);
      long grown = 0;
      for (int word = 0, place = at * WORDS; word < WORDS; word++, place++) {
        grown |= live[word] & kept[place] & ~liveIn[place];
        liveIn[place] |= live[word] & kept[place];
      }
      if (grown != 0) {
        for (Block before : flow.predecessors(blocks.get(at))) {
          stale.set(before.index());
        }
      }
      // Latest first, so that a loop is settled before the code that leads to it is looked at.
      at = stale.length() - 1;
    }
  }

  private void out(Block block, long[] live) {
    if (block.exit() != Block.Exit.LOCAL && block.exit() != Block.Exit.END) {
      System.arraycopy(passed, 0, live, 0, WORDS);
    } else {
      Arrays.fill(live, 0);
    }
    for (Block next : block.successors()) {
      for (int word = 0; word < WORDS; word++) {
        live[word] |= liveIn[next.index() * WORDS + word];
      }
    }
  }

  /** Carries a set of live registers backward over a step. */
  private void back(int index, long[] live) {
    end(index, live);
    for (int at = code.starts[index]; at < code.starts[index + 1]; at++) {
      int effect = code.effects[at];
      Units.add(live, effect, (effect & Effects.READS) != 0);
      if ((effect & (Effects.READS | Effects.INDEXED)) == (Effects.READS | Effects.INDEXED)) {
        Register register = Effects.register(effect);
        int last =
            named.previousSetBit(register.unit() - register.index() + register.file().size() - 1);
        for (int unit = register.unit(); unit <= last; unit++) {
          live[unit / Long.SIZE] |= 1L << unit;
        }
      }
    }
  }

  /** Takes out of a set the registers that a step overwrites. */
  private void end(int index, long[] set) {
    for (int at = code.starts[index]; at < code.starts[index + 1]; at++) {
      int effect = code.effects[at];
      int use = effect & (Effects.WRITES | Effects.PARTIAL | Effects.INDEXED);
      Units.remove(set, effect, use == Effects.WRITES);
    }
  }
}
