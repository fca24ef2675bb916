package org.gfxisa.kernel.waits;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.Listing;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceInstruction;
import org.jspecify.annotations.Nullable;

/** The code that a piece of a {@link SourceRun} becomes. */
final class SourceCode {
  final Code code;

  /** The index in the listing of the first instruction. */
  final int first;

  /** The offset of the first instruction in its section. */
  final int base;

  final List<SourceInstruction> instructions;
  final List<SourceInstruction> references;
  private final SourceRun run;

  /** Takes routines of a run, and the index in the listing at which they end. */
  SourceCode(SourceRun run, List<Listing.Function> functions, int end) {
    this.run = run;
    first = functions.get(0).start();
    instructions = run.listing.instructions().subList(first, end);
    base = instructions.get(0).offset();
    ByteBuffer words = ByteBuffer.wrap(run.listing.code(first, end)).order(ByteOrder.LITTLE_ENDIAN);
    if (end == run.end) {
      SourceInstruction last = instructions.getLast();
      words.limit(offsetOf(last) + last.instruction().size());
    }
    references = run.listing.references(first, end);
    for (SourceInstruction each : references) {
      if (goesElsewhere(each)) {
        // It becomes a branch to itself, which leads to no other code.
        Instruction branch = each.instruction();
        branch = branch.withOperand(branch.operands().size() - 1, Immediate.ofInt(-1));
        words.putInt(offsetOf(each), branch.word(0));
      }
    }
    Map<Integer, Code.Entry> starts = new HashMap<>();
    for (Listing.Function function : functions) {
      starts.put(offsetOf(instructions.get(function.start() - first)), Code.Entry.KERNEL);
    }
    Code steps = Code.of(run.target, words, starts);
    code = steps.withEntries(entries(steps, functions));
  }

  /** Whether an instruction branches to a label that is not in the listing's code. */
  static boolean goesElsewhere(SourceInstruction each) {
    return !each.symbol().isEmpty()
        && each.branchTarget() == Listing.NOWHERE
        && each.instruction().branchTarget(0).isPresent();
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
          || !run.isFallenInto(function.start())) {
        entries.put(start, entry);
      }
    }
    return entries;
  }

  int offsetOf(SourceInstruction instruction) {
    return instruction.offset() - base;
  }

  /** The index in {@link #instructions} of the last one that starts at or before an offset. */
  int indexAt(long offset) {
    return run.indexAt(base + offset, first, first + instructions.size()) - first;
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
