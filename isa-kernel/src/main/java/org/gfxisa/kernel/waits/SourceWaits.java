package org.gfxisa.kernel.waits;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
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
    check(listing.withEncodedWords(), rules, null, found::add);
    return Collections.unmodifiableList(found);
  }

  /**
   * Gives the missing waits of a file to a receiver as they are found, section by section. Unless
   * the file is a stream its text is not kept, and is read again for the lines of any findings.
   *
   * @throws SourceException if the file has errors, or control can reach a word that is not an
   *     instruction
   * @throws UncheckedIOException if a file cannot be read
   */
  public static void check(
      Assembler assembler, SourceFile file, RuleSet rules, Consumer<Located> receiver) {
    Listing listing =
        file.isRepeatable() ? assembler.skim(file) : assembler.list(file).withEncodedWords();
    try (Excerpts excerpts = new Excerpts(file)) {
      check(listing, rules, excerpts, receiver);
    } catch (SourceException e) {
      throw Excerpts.quoted(e, file);
    }
  }

  private static void check(
      Listing listing, RuleSet rules, @Nullable Excerpts excerpts, Consumer<Located> receiver) {
    for (SourceRun run : SourceRun.of(listing)) {
      for (int i = 0, steps = 0; i < run.pieces(); i++) {
        SourceCode piece = run.piece(i);
        for (Finding finding : check(piece, rules)) {
          if (!isLeftToAssembler(piece, finding)) {
            Finding.Site after = finding.after();
            receiver.accept(
                new Located(
                    moved(finding, steps, piece.base - run.base),
                    locate(piece, finding.at(), excerpts),
                    after == null ? null : locate(piece, after, excerpts)));
          }
        }
        steps += piece.code.size();
      }
    }
  }

  private static Location locate(SourceCode piece, Finding.Site site, @Nullable Excerpts excerpts) {
    Location place = piece.at(site.offset()).location();
    return excerpts == null ? place : excerpts.of(place);
  }

  /** A finding in a piece, as one in the whole run. */
  private static Finding moved(Finding finding, int steps, int bytes) {
    Finding.Site after = finding.after();
    return new Finding(
        finding.rule(),
        finding.source(),
        moved(finding.at(), steps, bytes),
        after == null ? null : moved(after, steps, bytes),
        finding.register(),
        finding.need(),
        finding.fix());
  }

  private static Finding.Site moved(Finding.Site site, int steps, int bytes) {
    return new Finding.Site(site.index() + steps, site.offset() + bytes, site.instruction());
  }

  /** The assembler pads a branch to a label by itself. */
  private static boolean isLeftToAssembler(SourceCode piece, Finding finding) {
    return finding.need() instanceof Finding.Padding
        && !piece.at(finding.at().offset()).symbol().isEmpty();
  }

  private static List<Finding> check(SourceCode piece, RuleSet rules) {
    try {
      return Waits.check(piece.code, rules);
    } catch (CodeException e) {
      throw piece.located(e);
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
    SourceFile file = SourceFile.of(name, () -> new ByteArrayInputStream(source));
    try (InputStream fixed = fix(assembler, file, rules).open()) {
      return fixed.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * As {@link #fix(Assembler, String, byte[], RuleSet)}, without keeping the text unless it comes
   * from a stream. The result holds only the edits: each reading of it reads the original, and
   * fails by its end if that has changed.
   *
   * @throws UncheckedIOException if a file cannot be read
   */
  public static SourceFile fix(Assembler assembler, SourceFile file, RuleSet rules) {
    SourceFile text;
    try {
      text = SteadyText.of(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Listing listing = assembler.skim(text);
    List<SourceRun> runs = SourceRun.of(listing);
    for (int round = 0; ; round++) {
      SourceEditor editor = new SourceEditor(text, listing);
      try {
        addWaits(runs, rules, round, editor);
      } catch (SourceException e) {
        throw Excerpts.quoted(e, text);
      }
      if (editor.isEmpty()) {
        return text;
      }
      listing = assembler.skim(editor.result());
      try {
        runs = corrected(runs, SourceRun.of(listing), editor);
      } catch (SourceException e) {
        throw Excerpts.quoted(e, text);
      }
      text = editor.result();
      if (editor.hasRewrites()) {
        listing = assembler.skim(text);
        runs = SourceRun.of(listing);
      }
    }
  }

  private static void addWaits(
      List<SourceRun> runs, RuleSet rules, int round, SourceEditor editor) {
    for (SourceRun run : runs) {
      for (int i = 0; i < run.pieces(); i++) {
        SourceCode piece = run.piece(i);
        for (Finding finding : check(piece, rules)) {
          // In code that changes anyway, the assembler's padding would spoil distances in numbers.
          if (isLeftToAssembler(piece, finding)
              && (round == 0 || !piece.hasLineAfter(finding.at()))) {
            continue;
          }
          if (round == MOST_ROUNDS) {
            throw piece.located(
                new CodeException(
                    finding.at().offset(),
                    "no line that is added here supplies this wait: " + finding.message()));
          }
          editor.insert(piece.first + piece.placeOf(finding), finding);
        }
      }
    }
  }

  /** Has the editor correct what its additions have moved, and returns the new runs. */
  private static List<SourceRun> corrected(
      List<SourceRun> before, List<SourceRun> after, SourceEditor editor) {
    if (after.size() != before.size()) {
      throw Pairing.changedShape(before.get(0).piece(0), 0);
    }
    for (int i = 0; i < after.size(); i++) {
      SourceCorrections.correct(before.get(i), after.get(i), editor);
    }
    return after;
  }
}
