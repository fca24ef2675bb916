package org.gfxisa.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private static final String KERNEL =
      """
      .globl k
      .p2align 8
      .type k,@function
      k:
        v_rcp_f32 v1, v0
        v_mul_f32 v2, v1, v3
        s_endpgm
      .rodata
      .p2align 6
      .amdhsa_kernel k
        .amdhsa_next_free_vgpr 4
        .amdhsa_next_free_sgpr 4
        .amdhsa_accum_offset 4
      .end_amdhsa_kernel
      """;

  @TempDir Path folder;
  private String out;
  private String err;

  private int run(String input, String... arguments) {
    Run result = Run.run(input, arguments);
    out = result.out();
    err = result.err();
    return result.status();
  }

  @Test
  void findingsAreErrorsWithTheirPlaces() {
    assertEquals(1, run(KERNEL, "check", "-mcpu=gfx942"));
    assertTrue(err.startsWith("<stdin>:6:3: error: 'v_mul_f32_e32 v2, v1, v3' needs 1 wait"), err);
    assertTrue(err.contains("\n<stdin>:5:3: note: "), err);
    assertEquals(0, run(KERNEL, "check", "-mcpu=gfx90a"));
    assertEquals("", out + err);
    assertEquals(0, run(KERNEL, "check", "-mcpu=gfx942", "--ignore=trans-use"));
  }

  @Test
  void jsonHoldsTheParts() {
    assertEquals(1, run(KERNEL, "check", "-mcpu=gfx942", "--json"));
    JsonObject finding = firstFinding();
    assertEquals(6, finding.get("line").getAsInt());
    assertEquals(5, finding.getAsJsonObject("after").get("line").getAsInt());
    assertEquals("v1", finding.get("register").getAsString());
    assertEquals("[\"s_nop 0\"]", finding.get("fix").toString());
  }

  @Test
  void namesComeThroughJsonUnchanged() throws IOException {
    String name = "a<b>::c 'd' é";
    String source = KERNEL.replaceAll("\\bk\\b", '"' + name + '"');
    String file = Files.writeString(folder.resolve("x \"y\": <z>.s"), source).toString();
    assertEquals(1, run("", "check", "-mcpu=gfx942", "--json", file));
    assertEquals(file, firstFinding().get("file").getAsString());
    assertEquals(0, run("", "build", "-mcpu=gfx942", file, "-o", file + ".co"));
    assertEquals(1, run("", "check", "--json", file + ".co"));
    assertEquals(name, firstFinding().get("function").getAsString());
  }

  private JsonObject firstFinding() {
    return JsonParser.parseString(out).getAsJsonArray().get(0).getAsJsonObject();
  }

  @Test
  void aBadFileDoesNotHideTheFindingsOfOthers() {
    assertEquals(1, run(KERNEL, "check", "-mcpu=gfx942", "absent.s", "-"));
    assertTrue(
        err.startsWith("gfxisa check: error: absent.s: ") && err.contains("<stdin>:6:3"), err);
  }

  @Test
  void aFileCanBeFixedInPlace() throws IOException {
    String file = Files.writeString(folder.resolve("a kernel.s"), KERNEL).toString();
    assertEquals(0, run("", "check", "-mcpu=gfx942", "--fix", file, "-o", file));
    assertEquals(KERNEL.replace("  v_mul", "  s_nop 0\n  v_mul"), Files.readString(Path.of(file)));
  }

  @Test
  void buildWarnsAndWritesWhatWasWritten() {
    String object = folder.resolve("k.hsaco").toString();
    assertEquals(0, run(KERNEL, "build", "-mcpu=gfx942", "-o", object));
    assertTrue(err.startsWith("<stdin>:6:3: warning: "), err);
    assertEquals(1, run("", "check", object));
    assertTrue(err.startsWith(object + ":k+0x4: error: "), err);
    assertEquals(2, run("", "check", "--fix", object));
  }
}
