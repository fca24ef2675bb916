package org.gfxisa.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.cli.FindingReport.Item;
import org.gfxisa.kernel.source.Location;
import org.gfxisa.kernel.waits.Finding;
import org.gfxisa.kernel.waits.SourceWaits;
import org.jspecify.annotations.Nullable;

/** Missing waits, as JSON for tools. */
final class FindingJson {
  private FindingJson() {}

  static void write(List<Item> items, Writer text) throws IOException {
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
