package org.gfxisa.kernel.source;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.object.CodeObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of many chunks, which take the ways that a short one never does. */
class LongFileTest {
  private static final Target GFX1100 = Targets.get("gfx1100");
  private static final String FILLER = "\tv_add_f32_e32 v0, v1, v2 ; filler\n".repeat(3000);

  /** Each part changes what the lines after it mean. */
  private static final String SOURCE =
      String.join(
          FILLER,
          "",
          "",
          "",
          "top: s_nop 1\ns_branch top\nn = 3\nv_mov_b32 v[n], n\n",
          "/*\n",
          "*/ s_nop 2\n",
          ".if 0\n",
          ".endif\n.rept 2\n",
          ".endr\n; \u00e9\r\n",
          ".macro v_add_f32_e32 a, b, c\ns_nop 3\n.endm\n",
          ".purgem v_add_f32_e32\n.gfxisa.wavefront_size = 64\nv_cmp_eq_u32 vcc, v0, v1\n",
          "");

  private static SourceFile stream(String text) {
    return SourceFile.of("a.s", new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void helpingThreadsChangeNoResult() {
    assertArrayEquals(
        new Assembler(GFX1100).assemble(stream(SOURCE)),
        new Assembler(GFX1100).parallel(true).assemble(stream(SOURCE)));
  }

  @Test
  void helpingThreadsChangeNoError() {
    String source = SOURCE + "v_cmp_eq_u32_e32 vcc_lo, v0, v1\n" + FILLER + "v_nope\n";
    SourceException alone =
        assertThrows(SourceException.class, () -> new Assembler(GFX1100).build(stream(source)));
    SourceException helped =
        assertThrows(
            SourceException.class,
            () -> new Assembler(GFX1100).parallel(true).build(stream(source)));
    assertEquals(2, alone.diagnostics().size());
    assertEquals(alone.diagnostics(), helped.diagnostics());
  }

  @Test
  void readsAStreamAgainIfTheTargetThatItNamesNeedsThat() {
    String source =
        FILLER.replace('\t', ';').repeat(3)
            + ".amdgcn_target \"amdgcn-amd-amdhsa--gfx1010\"\n"
            + FILLER
            + "s_branch 1f\n.fill 63, 4, 1\n1:\n"
            + FILLER;
    byte[] object = new Assembler().parallel(true).build(stream(source));
    assertEquals(4 * (6000 + 65), CodeObject.of(object).section(".text").orElseThrow().remaining());
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r", " # a comment\n"})
  void placesEachBadWordOfADump(String ending) {
    // Lines of six bytes, so that instructions reach over lines and chunks.
    String three =
        "0x00,0x00,0x80,0xBF,0x00,0x00" + ending + "0x80 0xbf\t0x00 0x00 0x80 0xbf" + ending;
    String bad = "  0xff,0xff,0xff,0xff" + ending;
    List<String> places = new ArrayList<>();
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    new HexDump(
            GFX1100,
            warning -> places.add(warning.location() + warning.location().text().substring(0, 6)))
        .disassemble(stream((three.repeat(2500) + bad + bad).repeat(2)), out);

    assertEquals("\ts_nop 0\n".repeat(15_000), out.toString(StandardCharsets.UTF_8));
    assertEquals(
        List.of("a.s:5001:3  0xff", "a.s:5002:3  0xff", "a.s:10003:3  0xff", "a.s:10004:3  0xff"),
        places);
  }

  @Test
  void countsTheRegistersOfCodeThatPrintingHasLetGoOf() {
    String source =
        "v_mov_b32 v77, 0\n.rept 540000\nv_fma_f32 v0, v1, v2, 1.5\n.endr\n.if .amdgcn.next_free_vgpr == 78 && . - .text == 6480004\n.print \"right\"\n.endif\n";
    List<String> notes = new ArrayList<>();
    new Assembler(GFX1100)
        .onWarning(note -> notes.add(note.message()))
        .print(stream(source), OutputStream.nullOutputStream(), false);
    assertEquals(List.of("right"), notes);
  }
}
