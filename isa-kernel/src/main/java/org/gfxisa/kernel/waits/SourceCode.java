package org.gfxisa.kernel.waits;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.object.KernelDescriptor;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.Listing;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceInstruction;
import org.jspecify.annotations.Nullable;

/** The code that a run of a listing's routines become: those of one section and one wave size. */
final class SourceCode {
  /** Stands for the bytes between instructions: no target decodes a word of all ones. */
  private static final byte DATA = -1;

  final Code code;

  /** The index in the listing of the first instruction. */
  final int first;

  final List<SourceInstruction> instructions;
  private final int base;

  private SourceCode(Listing listing, Target target, List<Listing.Function> functions, int end) {
    first = functions.get(0).start();
    instructions = listing.instructions().subList(first, end);
    base = instructions.get(0).offset();
    SourceInstruction last = instructions.get(instructions.size() - 1);
    byte[] bytes = new byte[offsetOf(last) + last.instruction().size()];
    Arrays.fill(bytes, DATA);
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (SourceInstruction each : instructions) {
      place(each, words);
    }
    Map<Integer, Code.Entry> starts = new HashMap<>();
    for (Listing.Function function : functions) {
      starts.put(offsetOf(listing.instructions().get(function.start())), Code.Entry.KERNEL);
    }
    Code steps = Code.of(target, words, starts);
    code = steps.withEntries(entries(steps, functions));
  }

  /** How each function is entered, if it is; the steps have an entry at each. */
  private Map<Integer, Code.Entry> entries(Code steps, List<Listing.Function> functions) {
    Map<Integer, Code.Entry> entries = new HashMap<>();
    for (Listing.Function function : functions) {
      int start = steps.indexAt(offsetOf(instructions.get(function.start() - first)));
      int end = Objects.requireNonNullElse(steps.entries().higherKey(start), steps.size());
      boolean isNamed = !function.isKernel() && !function.name().isEmpty();
      Code.Entry entry = isNamed ? steps.guessEntry(start, end) : Code.Entry.KERNEL;
      if (function.isKernel()
          || entry == Code.Entry.FUNCTION
          || !isFallenInto(function.start() - first)) {
        entries.put(start, entry);
      }
    }
    return entries;
  }

  /** Splits a listing that has its encoded words. */
  static List<SourceCode> of(Listing listing) {
    List<SourceCode> runs = new ArrayList<>();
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
      runs.add(new SourceCode(listing, target, functions.subList(from, to), end));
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

  /** A global label may stand in the middle of a kernel. */
  private boolean isFallenInto(int index) {
    int before = index - 1;
    while (before >= 0 && !instructions.get(before).isWritten()) {
      before--;
    }
    if (before < 0) {
      return false;
    }
    Instruction previous = instructions.get(before).instruction();
    boolean jumps =
        previous.is(Trait.BRANCH) && !previous.is(Trait.CONDITIONAL) && !previous.is(Trait.CALL);
    return !jumps && !previous.is(Trait.END) && !previous.opcode().mnemonic().equals("s_code_end");
  }

  private void place(SourceInstruction each, ByteBuffer bytes) {
    Instruction instruction = each.instruction();
    int at = offsetOf(each);
    if (!each.symbol().isEmpty()
        && instruction.branchTarget(0).isPresent()
        && each.branchTarget() == Listing.NOWHERE) {
      // A branch to a label that is not here becomes one to itself, which leads to no other code.
      instruction = instruction.withOperand(instruction.operands().size() - 1, Immediate.ofInt(-1));
    }
    for (int i = 0; i < instruction.size() / Integer.BYTES; i++) {
      bytes.putInt(at + i * Integer.BYTES, instruction.word(i));
    }
  }

  int offsetOf(SourceInstruction instruction) {
    return instruction.offset() - base;
  }

  /** The index in {@link #instructions} of the last one that starts at or before an offset. */
  int indexAt(long offset) {
    int low = 0;
    for (int high = instructions.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (offsetOf(instructions.get(middle)) <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** The index in {@link #instructions} of the one that a finding's fix goes before. */
  int placeOf(Finding finding) {
    Finding.Site at = finding.at();
    if (!(finding.need() instanceof Finding.Padding)) {
      return indexAt(at.offset());
    }
    if (!hasLineAfter(at)) {
      throw located(
          new CodeException(
              at.offset(), "a line cannot be added before data: " + finding.message()));
    }
    return indexAt(at.offset()) + 1;
  }

  /** Whether an instruction that is written out comes right after one. */
  boolean hasLineAfter(Finding.Site site) {
    return writtenAt(site.offset() + (long) site.instruction().size()) != null;
  }

  SourceInstruction at(long offset) {
    return instructions.get(indexAt(offset));
  }

  /** The instruction that is written out at an offset; null if there is none. */
  @Nullable SourceInstruction writtenAt(long offset) {
    SourceInstruction found = at(offset);
    return found.isWritten() && offsetOf(found) == offset ? found : null;
  }

  /** A refusal of the code, at its place in the source. */
  SourceException located(CodeException refusal) {
    SourceInstruction place = at(refusal.offset());
    String reason =
        offsetOf(place) == refusal.offset()
            ? refusal.reason()
            : "after this instruction: " + refusal.reason();
    return new SourceException(
        List.of(new Diagnostic(Diagnostic.Severity.ERROR, place.location(), reason)));
  }
}
