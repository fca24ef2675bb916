package org.gfxisa.kernel.waits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.Listing;
import org.gfxisa.kernel.source.SourceFile;
import org.junit.jupiter.api.Test;

/** RDNA1 may take a branch of 63 words wrongly. */
class BranchPaddingTest {
  private static final Target RDNA1 = Targets.get("gfx1010");
  private static final String BARE = "ds_read_b32 v0, v1; v_mov_b32 v2, v0; ";
  private static final String SAFE = "ds_read_b32 v0, v1; s_waitcnt lgkmcnt(0); v_mov_b32 v2, v0; ";

  private static Code kernel(String text) {
    return Code.ofKernel(RDNA1, Snippets.parse(RDNA1, text));
  }

  private static void assertFixed(String expected, String code) {
    FixedCode fixed = Waits.fix(kernel(code));
    assertEquals(Snippets.parse(RDNA1, expected), fixed.instructions());
    assertEquals(fixed.instructions(), RDNA1.decode(fixed.toBytes()));
  }

  private static String source(String text) {
    return text.replace("; ", "\n").replaceAll("(\\d+)\\*(.*)", ".rept $1\n$2\n.endr") + "\n";
  }

  private static String fixSource(String text) {
    byte[] source = source(text).getBytes(UTF_8);
    return new String(
        SourceWaits.fix(new Assembler(RDNA1), "k.s", source, RuleSet.STANDARD), UTF_8);
  }

  @Test
  void anAddedWaitDoesNotBringTheDistanceAbout() {
    String bare = "s_cbranch_scc0 62; " + BARE + "59*s_sleep 1; s_endpgm";
    String safe = "s_cbranch_scc0 64; s_nop 0; " + SAFE + "59*s_sleep 1; s_endpgm";
    assertFixed(safe, bare);
    assertEquals(1, Waits.check(kernel(bare)).size());
    assertEquals(source(safe), fixSource(bare));
  }

  @Test
  void paddingOneBranchMayCallForPaddingAnother() {
    assertFixed(
        "s_cbranch_scc0 64; s_nop 0; s_cbranch_scc1 64; s_nop 0; 63*s_sleep 1; s_endpgm",
        "s_cbranch_scc0 62; s_cbranch_scc1 63; 63*s_sleep 1; s_endpgm");
  }

  @Test
  void aBranchThatAWaitMovesOnNeedsNoPadding() {
    assertFixed(
        "s_cbranch_scc0 64; " + SAFE + "60*s_sleep 1; s_endpgm",
        "s_cbranch_scc0 63; " + BARE + "60*s_sleep 1; s_endpgm");
  }

  @Test
  void theDistanceIsAFindingOnRdna1Only() {
    String text = "s_cbranch_scc0 63; 63*s_sleep 1; s_endpgm";
    assertEquals(
        "[0x0: 's_cbranch_scc0 63' goes 63 words, which the hardware gets wrong; insert 's_nop 0' after it [branch-offset]]",
        Waits.check(kernel(text)).toString());
    assertEquals(List.of(), Waits.check(kernel(text), RuleSet.STANDARD.without("branch-offset")));
    assertFalse(
        Waits.fix(Code.ofKernel(Targets.get("gfx1030"), kernel(text).toBytes())).isChanged());
  }

  @Test
  void aBranchOutOfTheCodeCannotBePadded() {
    assertThrows(CodeException.class, () -> Waits.fix(kernel(BARE + "s_branch 64")));
  }

  @Test
  void aBranchToALabelIsLeftToTheAssemblerUnlessTheFileChanges() {
    String safe = "s_cbranch_scc0 end; 63*s_sleep 1; end: s_endpgm";
    Listing listing = new Assembler(RDNA1).list(SourceFile.of("k.s", source(safe)));
    assertEquals(List.of(), SourceWaits.check(listing, RuleSet.STANDARD));
    assertEquals(source(safe), fixSource(safe));
    assertEquals(
        source(
            "s_cbranch_scc1 65; s_cbranch_scc0 end; s_nop 0; "
                + SAFE
                + "59*s_sleep 1; end: s_endpgm"),
        fixSource(
            "s_cbranch_scc1 63; s_cbranch_scc0 end; " + BARE + "59*s_sleep 1; end: s_endpgm"));
  }
}
