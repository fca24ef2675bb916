package org.gfxisa.cli;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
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
final class FindingReport {
  /** A finding in source text, or else in a function of an object. */
  record Item(
      Finding finding, SourceWaits.@Nullable Located source, String file, String function) {}

  private final List<Item> items = new ArrayList<>();

  /**
   * Reports what a file that has just been built lacks. The object is quicker to check than the
   * source, which is read again only to place findings.
   */
  static void warn(byte[] built, Assembler assembler, SourceFile source, Console console) {
    try {
      if (ObjectWaits.check(CodeObject.of(ByteBuffer.wrap(built)), RuleSet.STANDARD).isEmpty()) {
        return;
      }
      FindingReport report = new FindingReport();
      report.add(
          SourceWaits.check(assembler.onWarning(warning -> {}).list(source), RuleSet.STANDARD));
      report.print(Diagnostic.Severity.WARNING, console);
    } catch (IsaException e) {
      console.report(source.name() + ": warning: not checked for missing waits: " + e.getMessage());
    }
  }

  void add(List<SourceWaits.Located> findings) {
    for (SourceWaits.Located each : findings) {
      items.add(new Item(each.finding(), each, "", ""));
    }
  }

  void add(String file, List<ObjectWaits.Located> findings) {
    for (ObjectWaits.Located each : findings) {
      items.add(new Item(each.finding(), null, file, each.function()));
    }
  }

  boolean isEmpty() {
    return items.isEmpty();
  }

  void print(Diagnostic.Severity severity, Console console) {
    for (Item item : items) {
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
      console.report(lines.toString());
    }
  }

  private static String place(Item item, Finding.Site site) {
    return item.file() + ":" + item.function() + "+0x" + Integer.toHexString(site.offset()) + ": ";
  }

  List<Item> items() {
    return items;
  }
}
