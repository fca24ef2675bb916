package org.gfxisa.kernel.waits;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.PcAddress;
import org.gfxisa.kernel.object.KernelDescriptor;
import org.gfxisa.kernel.source.Listing;
import org.gfxisa.kernel.source.SourceInstruction;

/**
 * The routines of a listing that follow each other in one section and have one wave size. They are
 * analysed in pieces, which nothing leads from one to another of, so that memory does not grow with
 * their number.
 */
final class SourceRun {
  /** More instructions than {@link PcAddress} looks at. */
  private static final int ADDRESS_LENGTH = 64;

  private static final String CODE_END = "s_code_end";
  private static final List<String> PADDING = List.of("s_nop", CODE_END);

  final Listing listing;
  final Target target;
  final List<Listing.Function> functions;

  /** The indices in the listing of the first instruction, and after the last. */
  final int first;

  final int end;

  /** The offset of the first instruction in its section. */
  final int base;

  private final List<SourceInstruction> all;

  /** For each piece the number of its first routine, and at the end the count of routines. */
  private final int[] cuts;

  private SourceRun(Listing listing, Target target, List<Listing.Function> functions, int end) {
    this.listing = listing;
    this.target = target;
    this.functions = functions;
    this.end = end;
    all = listing.instructions();
    first = functions.get(0).start();
    base = all.get(first).offset();
    cuts = functions.size() == 1 ? new int[] {0, 1} : cut();
  }

  /** Splits a listing that has its encoded words. */
  static List<SourceRun> of(Listing listing) {
    List<SourceRun> runs = new ArrayList<>();
    List<Listing.Function> functions = listing.functions();
    List<SourceInstruction> all = listing.instructions();
    for (int from = 0, to = 0; from < functions.size(); from = to) {
      Target target = targetOf(listing, functions.get(from));
      int end = functions.get(from).end();
      for (to++;
          to < functions.size()
              && targetOf(listing, functions.get(to)).waveSize() == target.waveSize()
              && continues(all, end, functions.get(to).start() + 1);
          to++) {
        end = functions.get(to).end();
      }
      int limit = to < functions.size() ? functions.get(to).start() : all.size();
      while (end < limit && continues(all, end, end + 1)) {
        end++;
      }
      runs.add(new SourceRun(listing, target, functions.subList(from, to), end));
    }
    return runs;
  }

  /** Whether the instructions from one index up to another are in the section of the one before. */
  private static boolean continues(List<SourceInstruction> all, int from, int to) {
    for (int i = from; i < to; i++) {
      if (all.get(i).offset() <= all.get(i - 1).offset()
          || !all.get(i).section().equals(all.get(i - 1).section())) {
        return false;
      }
    }
    return true;
  }

  private static Target targetOf(Listing listing, Listing.Function function) {
    KernelDescriptor descriptor = function.descriptor();
    return descriptor == null
        ? listing.target()
        : listing.target().withWaveSize(descriptor.target().waveSize());
  }

  int pieces() {
    return cuts.length - 1;
  }

  /** Decodes a piece anew. */
  SourceCode piece(int number) {
    return new SourceCode(
        this, functions.subList(cuts[number], cuts[number + 1]), startOf(cuts[number + 1]));
  }

  /** The index at which a routine starts; {@link #end} for the one after the last. */
  private int startOf(int routine) {
    return routine < functions.size() ? functions.get(routine).start() : end;
  }

  private int[] cut() {
    int count = functions.size();
    int[] starts = new int[count];
    // Where the code begins that runs into each routine's start.
    int[] approaches = new int[count];
    // For each routine, the last one that it must share a piece with.
    int[] ties = new int[count];
    for (int i = 0; i < count; i++) {
      int start = startOf(i);
      int approach = i == 0 || functions.get(i).isKernel() ? start : paddingBefore(start, i);
      starts[i] = all.get(start).offset();
      approaches[i] = all.get(approach).offset();
      if (i > 0 && !functions.get(i).isKernel() && goesOn(all.get(approach - 1))) {
        ties[i - 1] = i;
      }
    }
    for (int i = 0; i < count; i++) {
      for (SourceInstruction each : listing.references(startOf(i), startOf(i + 1))) {
        OptionalLong reached = reachedBy(each, i);
        if (reached.isPresent()) {
          int low = Math.min(i, lastAtOrBefore(starts, reached.getAsLong()));
          int high = Math.max(i, lastAtOrBefore(approaches, reached.getAsLong()));
          ties[low] = Math.max(ties[low], high);
        }
      }
    }
    int[] found = new int[count + 1];
    int pieces = 0;
    for (int i = 0, tied = 0; i < count; i++) {
      tied = Math.max(tied, ties[i]);
      if (tied <= i) {
        found[++pieces] = i + 1;
      }
    }
    return Arrays.copyOf(found, pieces + 1);
  }

  /** The index of the first of the no-ops that alignment put before a routine. */
  private int paddingBefore(int start, int routine) {
    int index = start;
    while (index - 1 > startOf(routine - 1)
        && !all.get(index - 1).isWritten()
        && PADDING.contains(all.get(index - 1).instruction().opcode().mnemonic())) {
      index--;
    }
    return index;
  }

  private static int lastAtOrBefore(int[] offsets, long offset) {
    int index = Arrays.binarySearch(offsets, Math.clamp(offset, 0, Integer.MAX_VALUE));
    return index >= 0 ? index : Math.max(0, -index - 2);
  }

  /** The offset that an instruction branches to, or whose address it begins to form. */
  private OptionalLong reachedBy(SourceInstruction each, int routine) {
    Instruction instruction = each.instruction();
    if (!PcAddress.isStart(instruction)) {
      return SourceCode.goesElsewhere(each)
          ? OptionalLong.empty()
          : instruction.branchTarget(each.offset());
    }
    int index = indexAt(each.offset(), startOf(routine), startOf(routine + 1));
    byte[] bytes = listing.code(index, Math.min(end, index + ADDRESS_LENGTH));
    Code code = Code.of(target, ByteBuffer.wrap(bytes), Map.of());
    PcAddress address = code.formIndex(0) < 0 ? null : PcAddress.at(code, 0).orElse(null);
    return address == null
        ? OptionalLong.empty()
        : OptionalLong.of(each.offset() + address.target());
  }

  /** Among some instructions, the index of the last that starts at or before a section's offset. */
  int indexAt(long offset, int from, int to) {
    int low = from;
    for (int high = to - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (all.get(middle).offset() <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** Whether written code runs on to an index: a global label may be in the middle of a kernel. */
  boolean isFallenInto(int index) {
    int before = index - 1;
    while (before >= first && !all.get(before).isWritten()) {
      before--;
    }
    return before >= first && goesOn(all.get(before));
  }

  private static boolean goesOn(SourceInstruction each) {
    Instruction instruction = each.instruction();
    boolean jumps =
        instruction.is(Trait.BRANCH)
            && !instruction.is(Trait.CONDITIONAL)
            && !instruction.is(Trait.CALL);
    return !jumps
        && !instruction.is(Trait.END)
        && !instruction.opcode().mnemonic().equals(CODE_END);
  }
}
