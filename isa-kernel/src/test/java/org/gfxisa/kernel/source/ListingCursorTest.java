package org.gfxisa.kernel.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.NoSuchElementException;
import org.gfxisa.Targets;
import org.junit.jupiter.api.Test;

class ListingCursorTest {
  private static final Listing LISTING =
      new Assembler(Targets.get("gfx1030"))
          .listWithoutLines(
              SourceFile.of(
                  "k.s",
                  """
                  ; other, and no MARK
                  top: s_nop 0
                    s_nop 1 ; MARK one
                    s_load_dword s5, s[2:3], 0x0
                    s_nop 2 // other
                    s_nop 3
                    s_cbranch_scc1 top
                    .byte 1
                  .rept 1
                    s_sleep -1 ; MARK two
                  .endr
                  .section .text.b,"ax"
                    s_mov_b32 s0, "é"@rel32@lo
                  """),
              "MARK");

  private static final List<String> TEXTS =
      List.of(
          "s_nop 0",
          "s_nop 1",
          "s_load_dword s5, s[2:3], 0x0",
          "s_nop 2",
          "s_nop 3",
          "s_cbranch_scc1 top",
          "s_sleep -1",
          "s_mov_b32 s0, \"é\"@rel32@lo");

  @Test
  void givesEveryRangeAsItWasWritten() throws IOException {
    for (int from = 0; from <= TEXTS.size(); from++) {
      for (int to = from; to <= TEXTS.size(); to++) {
        ListingCursor cursor = LISTING.cursor(from, to);
        for (int i = from; i < to; i++) {
          assertTrue(cursor.next());
          ByteArrayOutputStream text = new ByteArrayOutputStream();
          cursor.writeText(text);
          assertEquals(TEXTS.get(i), text.toString(UTF_8));
          assertEquals(
              LISTING.instructions().get(i).instruction().form(), cursor.instruction().form());
        }
        assertFalse(cursor.next());
        assertThrows(NoSuchElementException.class, cursor::instruction);
      }
    }
  }

  @Test
  void keepsOnlyTheCommentsThatWereAskedFor() {
    assertEquals(
        List.of("2 MARK one", "7 MARK two"),
        LISTING.comments().stream().map(each -> each.index() + " " + each.text()).toList());
  }
}
