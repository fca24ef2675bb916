package org.gfxisa.kernel.source;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HexFormat;
import java.util.List;
import org.gfxisa.Targets;
import org.junit.jupiter.api.Test;

class ListingTest {
  private static final Listing LISTING =
      new Assembler(Targets.get("gfx942"))
          .list(
              SourceFile.of(
                  "t.s",
                  """
                  s_branch elsewhere
                  .type f,@function
                  f: # LLVM-MCA-BEGIN loop
                  .Lloop:
                    s_add_u32 s0, s0, g@rel32@lo+4
                    s_cbranch_scc0 .Lloop ; back
                    .long 0xbf800003
                  k:
                    s_branch 0
                    s_endpgm
                  .rodata
                  // LLVM-MCA-END
                  .amdhsa_kernel k
                  .end_amdhsa_kernel
                  """));

  @Test
  void resolvesBranches() {
    List<SourceInstruction> code = LISTING.instructions();
    assertEquals(
        List.of(-1, -1, 1, 4, -1), code.stream().map(SourceInstruction::branchTarget).toList());
    assertEquals(
        List.of("elsewhere", "g", ".Lloop", "", ""),
        code.stream().map(SourceInstruction::symbol).toList());
    assertEquals("s_cbranch_scc0 65533", code.get(2).instruction().toString());
    assertEquals("t.s:6:3", code.get(2).location().toString());
  }

  @Test
  void placesCommentsAndFunctions() {
    assertEquals(
        List.of("1 LLVM-MCA-BEGIN loop", "3 back", "5 LLVM-MCA-END"),
        LISTING.comments().stream().map(each -> each.index() + " " + each.text()).toList());
    assertEquals(
        List.of(
            new Listing.Function("", 0, 1, false, null),
            new Listing.Function("f", 1, 3, false, null),
            new Listing.Function("k", 3, 5, true, null)),
        LISTING.functions());
  }

  @Test
  void decodesDataAmongCodeOnRequest() {
    List<SourceInstruction> code = LISTING.withEncodedWords().instructions();
    assertEquals("t.s:7:3: s_nop 3", code.get(3).toString());
    assertEquals(5, code.get(4).branchTarget());
    assertEquals(4, LISTING.instructions().get(3).branchTarget());
  }

  @Test
  void givesReferencesAndMachineCode() {
    assertEquals(LISTING.instructions().subList(1, 4), LISTING.references(1, 5));
    assertEquals("fdff84bfffffffff", HexFormat.of().formatHex(LISTING.code(2, 3)));
    assertEquals("030080bf", HexFormat.of().formatHex(LISTING.withEncodedWords().code(3, 4)));
  }

  @Test
  void aSkimKeepsOnlyTheLinesThatCannotBeReadAgain() {
    String source = " s_nop 0 ; a\n".repeat(100) + "/**/s_nop 1\n.irp n,2\ns_nop \\n\n.endr\n";
    Listing skim = new Assembler(Targets.get("gfx942")).skim(SourceFile.of("t.s", source));
    List<SourceInstruction> code = skim.instructions();
    assertEquals(new Location("t.s", 100, 2, "", null), code.get(99).location());
    assertEquals("    s_nop 1", code.get(100).location().text());
    assertEquals("s_nop 2", code.get(101).location().text());
    assertEquals(List.of(), skim.comments());
  }
}
