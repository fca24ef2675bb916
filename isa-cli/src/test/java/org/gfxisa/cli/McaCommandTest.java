package org.gfxisa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class McaCommandTest {
  private static final String CARRIES =
      """
      v_mov_b32 v9, 0
      v_add_co_u32 v0, vcc_lo, v1, v2
      s_mov_b32 s0, 0
      v_add_co_u32 v3, s1, v1, v2
      """;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private int status(String flags, String input) {
    Console console = new Console(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return Main.run(console, ("mca -mcpu=" + flags).split(" ", -1));
  }

  private String run(String flags, String input) {
    out.reset();
    assertEquals(0, status(flags, input), () -> err.toString(UTF_8));
    return out.toString(UTF_8);
  }

  private static void assertHas(String report, String part) {
    assertTrue(report.contains(part), report);
  }

  @Test
  void fullTablesNameTheResourcesAndShowTheBytes() {
    String mfma = "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3]";
    String report = run("gfx942 --instruction-tables=full --show-encoding", mfma);
    assertHas(report, "\n[6]   - HWXDL:1\n");
    assertHas(
        report.replaceAll(" +", " "),
        "\n 1 8 4.00 U 12 HWXDL[4] VOP3P 8 00 80 cd d3 00 05 02 04 " + mfma);
  }

  @Test
  void namesComeThroughJsonUnchanged() {
    String name = "a \"b\": <c> \\ é";
    JsonObject region =
        JsonParser.parseString(
                run("gfx942 --json", "; LLVM-MCA-BEGIN " + name + "\ns_branch \"f<a::b>\"\n"))
            .getAsJsonObject()
            .getAsJsonArray("CodeRegions")
            .get(0)
            .getAsJsonObject();
    assertEquals(name, region.get("Name").getAsString());
    assertEquals("s_branch \"f<a::b>\"", region.get("Instructions").getAsString());
  }

  @Test
  void printsWhatLlvmMcaDoes() {
    String report = run("gfx1100 --model=llvm --iterations=2 --timeline", CARRIES);
    assertHas(
        report,
        """
        Iterations:        2
        Instructions:      8
        Total Cycles:      16
        Total uOps:        8

        Dispatch Width:    1
        uOps Per Cycle:    0.50
        IPC:               0.50
        Block RThroughput: 4.0
        """);
    assertHas(report, " 2      5     2.00                  U     v_add_co_u32 v3, s1, v1, v2\n");
    assertHas(report, " -      -      -     6.00   3.00    -     3.00    -     \n");
    assertHas(
        report,
        """
        [0,0]     D    .    .    .   v_mov_b32_e32 v9, 0
        [0,1]     .DeeeeE   .    .   v_add_co_u32 v0, vcc_lo, v1, v2
        [0,2]     .  DE    .    .    .   s_mov_b32 s0, 0
        """);
  }

  @Test
  void theDefaultModelLosesNoInstruction() {
    String report = run("gfx1100 --iterations=2 --timeline --timeline-max-cycles=7", CARRIES);
    assertHas(report, "Total uOps:        12\n");
    assertHas(report, "[0,0]     DeeeeE.   v_mov_b32_e32 v9, 0\n");
    assertHas(report, "s_mov_b32 s0, 0\nTruncated display due to cycle limit\n");
  }

  @Test
  void readsACompilersFileAndExplainsStalls() {
    String file =
        "\uFEFF\t.text\r\n.LBB0_1: ; loop\r\n\tds_read_b32 v0, v1\r\n\tv_mov_b32 v2, v0\r\n"
            + "\ts_cbranch_scc1 .LBB0_1\r\n\t.p2align 6";
    String report = run("gfx942 --stalls --instruction-info=0 --resource-pressure=false", file);
    assertHas(report, "Instructions:      300\n");
    assertHas(report, "line 4: v_mov_b32_e32 v2, v0\n");
    assertHas(report, "waits for v0 from\n");
    assertFalse(report.contains("Resources"), report);
    assertHas(run("gfx942 --instruction-tables", file), "s_cbranch_scc1 .LBB0_1\n");
  }

  @Test
  void keepsTheSignOfASmallOperand() {
    String report =
        run("gfx1201", "\ts_barrier_wait -1 ; all\r\ns_sleep 0xffff\ns_wait_loadcnt -1");
    assertHas(report, "s_barrier_wait -1\n");
    assertHas(report, "s_sleep 0xffff\n");
    assertHas(report, "s_wait_loadcnt 0xffff\n");
  }

  @Test
  void analysesOverlappingRegionsApart() {
    String file =
        """
        s_nop 0
        ; LLVM-MCA-BEGIN "outer"
        s_nop 1
        # LLVM-MCA-BEGIN inner
        s_nop 2
        // LLVM-MCA-END "outer"
        s_nop 3
        s_nop 4
        # LLVM-MCA-END
        s_nop 5
        """;
    List<JsonObject> regions =
        JsonParser.parseString(run("gfx942 --json --stalls --iterations=1", file))
            .getAsJsonObject()
            .getAsJsonArray("CodeRegions")
            .asList()
            .stream()
            .map(region -> region.getAsJsonObject())
            .toList();
    assertEquals(2, regions.size());
    assertEquals("\"outer\"", regions.get(0).get("Name").getAsString());
    assertEquals("[\"s_nop 1\",\"s_nop 2\"]", regions.get(0).get("Instructions").toString());
    assertEquals(13, regions.get(1).getAsJsonObject("SummaryView").get("TotalCycles").getAsInt());
    assertHas(run("gfx942", file), "\n[1] Code Region - inner\n\nIterations:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gfx942                           | .text                | 1 | no assembly instructions
          gfx942                           | v_nonsense v0        | 1 | <stdin>:1:1: error
          gfx942                           | ; LLVM-MCA-END other | 1 | no region named 'other'
          """)
  void refusesBadInput(String flags, String input, int status, String message) {
    assertEquals(status, status(flags, input));
    assertHas(err.toString(UTF_8), message);
    assertEquals(0, out.size());
  }
}
