package org.gfxisa.kernel.waits;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.Listing;
import org.gfxisa.kernel.source.Location;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceFile;
import org.jspecify.annotations.Nullable;

/** Finds the missing waits in a source file, and writes them into it. */
public final class SourceWaits {
  /** Padding shrinks and macros repeat, so a fix can uncover another; never for this long. */
  private static final int MOST_ROUNDS = 64;

  /** A finding, with the places of its two instructions. */
  public record Located(Finding finding, Location at, @Nullable Location after) {
    /** The finding as a compiler would report it, then a note at the earlier instruction. */
    public List<Diagnostic> diagnostics(Diagnostic.Severity severity) {
      Diagnostic main = new Diagnostic(severity, at, finding.message());

      return after == null
          ? List.of(main)
          : List.of(main, new Diagnostic(Diagnostic.Severity.NOTE, after, finding.note()));
    }
  }

  private SourceWaits() {}

  /**
   * The missing waits, section by section.
   *
   * @throws SourceException if control can reach a word that is not an instruction
   */
  public static List<Located> check(Listing listing, RuleSet rules) {
    List<Located> found = new ArrayList<>();
    for (SourceCode run : SourceCode.of(listing.withEncodedWords())) {
      for (Finding finding : check(run, rules)) {
        if (isLeftToAssembler(run, finding)) {
          continue;
        }
        Finding.Site after = finding.after();
        found.add(
            new Located(
                finding,
                run.at(finding.at().offset()).location(),
                after == null ? null : run.at(after.offset()).location()));
      }
    }
    return Collections.unmodifiableList(found);
  }

  /** The assembler pads a branch to a label by itself. */
  private static boolean isLeftToAssembler(SourceCode run, Finding finding) {
    return finding.need() instanceof Finding.Padding
        && !run.at(finding.at().offset()).symbol().isEmpty();
  }

  private static List<Finding> check(SourceCode run, RuleSet rules) {
    try {
      return Waits.check(run.code, rules);
    } catch (CodeException e) {
      throw run.located(e);
    }
  }

  /**
   * A source file with a line added for each missing wait. Other lines keep their bytes, except
   * that a line is split between its label and its instruction, and a distance that is written as a
   * number is corrected.
   *
   * @param name what messages call the file
   * @throws SourceException if the file has errors, or a wait cannot be added safely
   */
  public static byte[] fix(Assembler assembler, String name, byte[] source, RuleSet rules) {
    byte[] text = source;
    Listing listing = list(assembler, name, text);
    List<SourceCode> runs = SourceCode.of(listing);
    for (int round = 0; ; round++) {
      SourceEditor editor = new SourceEditor(name, text, listing);
      for (SourceCode run : runs) {
        for (Finding finding : check(run, rules)) {
          // In code that changes anyway, the assembler's padding would spoil distances in numbers.
          if (isLeftToAssembler(run, finding) && (round == 0 || !run.hasLineAfter(finding.at()))) {
            continue;
          }
          if (round == MOST_ROUNDS) {
            throw run.located(
                new CodeException(
                    finding.at().offset(),
                    "no line that is added here supplies this wait: " + finding.message()));
          }
          editor.insert(run.first + run.placeOf(finding), finding);
        }
      }
      if (editor.isEmpty()) {
        return text.clone();
      }
      text = editor.toBytes();
      listing = list(assembler, name, text);
      List<SourceCode> before = runs;
      runs = SourceCode.of(listing);
      if (runs.size() != before.size()) {
        throw before.get(0).located(SourceCorrections.changedShape(0));
      }
      for (int i = 0; i < runs.size(); i++) {
        new SourceCorrections(before.get(i), runs.get(i), editor).correctAll();
      }
      if (editor.hasRewrites()) {
        text = editor.toBytes();
        listing = list(assembler, name, text);
        runs = SourceCode.of(listing);
      }
    }
  }

  private static Listing list(Assembler assembler, String name, byte[] text) {
    return assembler.list(SourceFile.of(name, new ByteArrayInputStream(text))).withEncodedWords();
  }
}
