package org.gfxisa.kernel.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.object.Disassembler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save and paste them. */
class SavedFilesTest {
  private static final Target GFX942 = Targets.get("gfx942");

  private static final String SOURCE =
      """
      .macro twice first, second
        .IF \\first
          V_MIN_I32 v0, 0x7fab, v\\second
        .ENDIF
      .endm
      k: twice 1 2
      .rodata
      .amdhsa_kernel k
        .amdhsa_next_free_vgpr 4
        .amdhsa_next_free_sgpr 2
        .amdhsa_accum_offset 4
      .end_amdhsa_kernel
      .amdgpu_metadata
      amdhsa.version: [1, 2]
      amdhsa.kernels: []
      .end_amdgpu_metadata
      """;

  private static final String DUMP =
      "0xff,0x04,0x00,0x18 0xab,0x7f,0x00,0x00\n0x00 0x00 0x81 0xbf\n";

  private static final List<UnaryOperator<String>> CHANGES =
      List.of(
          text -> text,
          text -> text.replace("\n", "\r\n"),
          text -> text.replace('\n', '\r'),
          text -> "\ufeff" + text,
          text -> text.replace(' ', '\t'),
          String::stripTrailing,
          text -> text.replace("\n", " ; \u044f\u0434\u0440\u043e \u5185\u6838 \ud83d\ude80\n\n"),
          text -> text.replace("0x", "0X").replace("ab", "AB").replace("bf", "BF"));

  private static String results(UnaryOperator<String> change) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    byte[] object = new Assembler(GFX942).build(SourceFile.of("k.s", change.apply(SOURCE)));
    Disassembler.printSource(CodeObject.of(object), out);
    new HexDump(
            GFX942,
            warning -> {
              throw new AssertionError(warning);
            })
        .showEncoding(true)
        .disassemble(SourceFile.of("k.txt", change.apply(DUMP)), out);
    return out.toString(StandardCharsets.UTF_8) + HexFormat.of().formatHex(object);
  }

  @ParameterizedTest
  @ValueSource(strings = {"en-US", "tr-TR", "ar-EG"})
  void giveTheCleanFilesResult(String language) {
    String clean = results(text -> text);
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(language));
    try {
      CHANGES.forEach(change -> assertEquals(clean, results(change)));
    } finally {
      Locale.setDefault(usual);
    }
  }

  @Test
  void anErrorNamesACharacterThatCannotBeSeen() {
    String message =
        assertThrows(
                SourceException.class,
                () ->
                    new Assembler(GFX942)
                        .build(SourceFile.of("k.s", "s_nop\u00a00\n\u001b[1ms_nop 0")))
            .getMessage();
    assertTrue(
        message.contains("U+00A0, NO-BREAK SPACE") && message.contains("U+001B, ESCAPE"), message);
    assertFalse(message.contains("\u001b"));
  }
}
