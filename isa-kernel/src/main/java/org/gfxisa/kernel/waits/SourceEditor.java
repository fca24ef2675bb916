package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.Listing;
import org.gfxisa.kernel.source.Location;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.source.SourceInstruction;
import org.gfxisa.kernel.waits.EditedText.Addition;
import org.gfxisa.kernel.waits.EditedText.Rewrite;

/** Chooses the lines of a source file at which instructions of its listing are added or changed. */
final class SourceEditor {
  private final String name;
  private final EditedText text;
  private final Listing listing;

  /** The indices of the instructions that have a label from a macro or an included file. */
  private final BitSet labelledWithin = new BitSet();

  SourceEditor(SourceFile source, Listing listing) {
    this.listing = listing;
    name = source.name();
    text = new EditedText(source);
    for (Listing.Label label : listing.labels()) {
      if (label.location().from() != null) {
        labelledWithin.set(label.index());
      }
    }
  }

  boolean isEmpty() {
    return text.additions.isEmpty();
  }

  boolean hasRewrites() {
    return !text.rewrites.isEmpty();
  }

  boolean isAdded(SourceInstruction instruction) {
    Location place = instruction.location();
    return text.isAdded(place.line()) && place.file().equals(name);
  }

  /** Puts a finding's fix before the instruction at an index of the listing. */
  void insert(int index, Finding finding) {
    Location place = placeFor(index, finding);
    int strength =
        finding.need() instanceof Finding.Count count
            ? Short.MAX_VALUE - count.atMost()
            : finding.need() instanceof Finding.Distance distance
                ? distance.needed() - distance.present()
                : 1;
    Addition known = text.additions.get(place.line());
    if (known != null && known.index() == index) {
      List<Instruction> both = new ArrayList<>(known.fix());
      both.addAll(finding.fix());
      text.add(new Addition(known.place(), index, known.strength(), both));
    } else if (known == null || known.strength() < strength) {
      // A line of a macro gets what its neediest use asks for; the next round adds any rest.
      text.add(new Addition(place, index, strength, finding.fix()));
    }
  }

  /** The instruction's own line or, if it comes first in a macro, the line that calls that. */
  private Location placeFor(int index, Finding finding) {
    SourceInstruction instruction = listing.instructions().get(index);
    Location own = instruction.location();
    Location place = own;
    if (own.from() != null || !instruction.isWritten()) {
      List<Location> earlier = new ArrayList<>();
      for (Location at = index == 0 ? null : listing.instructions().get(index - 1).location();
          at != null;
          at = at.from()) {
        earlier.add(at);
      }
      if (!instruction.isWritten() && earlier.contains(own)) {
        throw refusal(own, "in the middle of this data", finding);
      }
      for (Location from = own.from();
          from != null && !earlier.contains(from) && !repeats(from) && !labelledWithin.get(index);
          from = from.from()) {
        place = from;
      }
    }
    if (!place.file().equals(name)) {
      throw refusal(own, "in an included file", finding);
    }
    return place;
  }

  private static boolean repeats(Location directive) {
    String statement = directive.text().substring(directive.column() - 1).toLowerCase(Locale.ROOT);
    return statement.startsWith(".rep") || statement.startsWith(".irp");
  }

  private static SourceException refusal(Location place, String where, Finding finding) {
    String message = "a wait cannot be added " + where + ": " + finding.message();
    return new SourceException(List.of(new Diagnostic(Diagnostic.Severity.ERROR, place, message)));
  }

  /** Replaces an instruction, and tells whether it is one that can be. */
  boolean rewrite(SourceInstruction old, Instruction corrected) {
    return change(old, corrected.toString(), false);
  }

  /** Adds to the end of an instruction, and tells whether it is one that can be changed. */
  boolean append(SourceInstruction old, String more) {
    return change(old, more, true);
  }

  private boolean change(SourceInstruction old, String statement, boolean appends) {
    Location place = old.location();
    if (place.from() != null || !old.isWritten()) {
      return false;
    }
    text.add(new Rewrite(place, statement, appends));
    return true;
  }

  /** The file with the edits that have been made by the time that it is read. */
  SourceFile result() {
    return SourceFile.of(name, text);
  }
}
