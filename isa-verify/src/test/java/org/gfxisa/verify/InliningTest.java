package org.gfxisa.verify;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Some methods are quick only on one side of the size up to which HotSpot inlines hot code. */
class InliningTest {
  private static final int MOST_INLINED = 325;

  @ParameterizedTest
  @CsvSource({
    "Recognizer,   recognize, true",
    "OperandSlot,  decode,    false",
    "Printer,      print,     false",
    "Printer,      printRest, false",
    "Parser,       read,      false",
    "Draft,        place,     false",
    "Placer,       placeIn,   false",
    "Placer,       ask,       false"
  })
  void aMethodStaysOnItsSideOfTheLimit(String type, String method, boolean isInlined) {
    int last = lastOffset("org.gfxisa.core." + type, method);

    assertEquals(isInlined, last < MOST_INLINED, method + " ends at byte " + last);
  }

  private static int lastOffset(String type, String method) {
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing);
    String path = System.getProperty("java.class.path");
    ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-p", "-c", "-cp", path, type);
    List<String> code =
        listing
            .toString()
            .lines()
            .dropWhile(line -> !line.matches("  \\S.* " + method + "\\(.*"))
            .takeWhile(line -> !line.isEmpty())
            .filter(line -> line.matches(" +\\d+: [a-z].*"))
            .toList();
    assertTrue(!code.isEmpty(), type + " has no " + method);
    String last = code.get(code.size() - 1);
    return Integer.parseInt(last.substring(0, last.indexOf(':')).strip());
  }
}
