package org.gfxisa.cli;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.gfxisa.IsaException;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.waits.Finding;
import org.gfxisa.kernel.waits.ObjectWaits;
import org.gfxisa.kernel.waits.RuleSet;
import org.gfxisa.kernel.waits.SourceWaits;
import org.jspecify.annotations.Nullable;

/** The missing waits of some files, and their text for people. */
final class FindingReport implements Consumer<SourceWaits.Located> {
  /** A finding in source text, or else in a function of an object. */
  record Item(
      Finding finding, SourceWaits.@Nullable Located source, String file, String function) {}

  private final List<Item> items = new ArrayList<>();
  private final Diagnostic.Severity severity;
  private final @Nullable Console console;
  private boolean isEmpty = true;

  /** Prints each finding as it comes or, with no console, keeps it among the {@link #items()}. */
  FindingReport(Diagnostic.Severity severity, @Nullable Console console) {
    this.severity = severity;
    this.console = console;
  }

  /**
   * Reports what a file that has just been built lacks. The object is quicker to check than the
   * source, which is read again only to place findings.
   */
  static void warn(byte[] built, Assembler assembler, SourceFile source, Console console) {
    try {
      if (ObjectWaits.check(CodeObject.of(ByteBuffer.wrap(built)), RuleSet.STANDARD).isEmpty()) {
        return;
      }
      FindingReport report = new FindingReport(Diagnostic.Severity.WARNING, console);
      SourceWaits.check(assembler.onWarning(Console.SILENCE), source, RuleSet.STANDARD, report);
    } catch (IsaException e) {
      console.report(source.name() + ": warning: not checked for missing waits: " + e.getMessage());
    }
  }

  @Override
  public void accept(SourceWaits.Located located) {
    add(new Item(located.finding(), located, "", ""));
  }

  void add(String file, List<ObjectWaits.Located> findings) {
    for (ObjectWaits.Located each : findings) {
      add(new Item(each.finding(), null, file, each.function()));
    }
  }

  private void add(Item item) {
    isEmpty = false;
    if (console == null) {
      items.add(item);
    } else {
      console.report(text(item));
    }
  }

  boolean isEmpty() {
    return isEmpty;
  }

  private String text(Item item) {
    StringJoiner lines = new StringJoiner("\n");
    Finding finding = item.finding();
    Finding.Site after = finding.after();
    if (item.source() != null) {
      for (Diagnostic diagnostic : item.source().diagnostics(severity)) {
        lines.add(diagnostic.toString());
      }
    } else {
      lines.add(
          place(item, finding.at())
              + severity.name().toLowerCase(Locale.ROOT)
              + ": "
              + finding.message());
      if (after != null) {
        lines.add(place(item, after) + "note: " + finding.note());
      }
    }
    return lines.toString();
  }

  private static String place(Item item, Finding.Site site) {
    return item.file() + ":" + item.function() + "+0x" + Integer.toHexString(site.offset()) + ": ";
  }

  List<Item> items() {
    return items;
  }
}
