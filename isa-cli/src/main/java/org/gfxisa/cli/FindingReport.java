package org.gfxisa.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.gfxisa.Instruction;
import org.gfxisa.IsaException;
import org.gfxisa.Register;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.Location;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.waits.Finding;
import org.gfxisa.kernel.waits.ObjectWaits;
import org.gfxisa.kernel.waits.RuleSet;
import org.gfxisa.kernel.waits.SourceWaits;
import org.jspecify.annotations.Nullable;

/** Missing waits, as text for people or as JSON. */
final class FindingReport {
  /** A finding in source text, or else in a function of an object. */
  private record Item(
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

  void writeJson(Writer text) throws IOException {
    JsonWriter json = new JsonWriter(text);
    json.setIndent("  ");
    json.setSerializeNulls(false);
    json.beginArray();
    for (Item item : items) {
      write(item, json);
    }
    json.endArray();
    text.write('\n');
  }

  private static void write(Item item, JsonWriter json) throws IOException {
    Finding finding = item.finding();
    SourceWaits.Located source = item.source();
    json.beginObject();
    writeSite(item, finding.at(), source == null ? null : source.at(), json);
    json.name("rule").value(finding.rule());
    json.name("source").value(finding.source());
    Register register = finding.register();
    json.name("register").value(register == null ? null : register.toString());
    if (finding.need() instanceof Finding.Distance distance) {
      json.name("present").value(distance.present());
      json.name("needed").value(distance.needed());
      json.name("unit").value(distance.unit());
    } else if (finding.need() instanceof Finding.Count count) {
      json.name("counter").value(count.counter());
      json.name("atMost").value(count.atMost());
    }
    Finding.Site after = finding.after();
    if (after != null) {
      json.name("after").beginObject();
      writeSite(item, after, source == null ? null : source.after(), json);
      json.endObject();
    }
    json.name("fix").beginArray();
    for (Instruction instruction : finding.fix()) {
      json.value(instruction.toString());
    }
    json.endArray();
    json.name("message").value(finding.message());
    json.endObject();
  }

  private static void writeSite(
      Item item, Finding.Site site, @Nullable Location place, JsonWriter json) throws IOException {
    if (place != null) {
      json.name("file").value(place.file());
      json.name("line").value(place.line());
      json.name("column").value(place.column());
    } else {
      json.name("file").value(item.file());
      json.name("function").value(item.function());
      json.name("offset").value(site.offset());
    }
    json.name("instruction").value(site.instruction().toString());
  }
}
