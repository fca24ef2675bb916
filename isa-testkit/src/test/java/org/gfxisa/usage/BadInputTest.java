package org.gfxisa.usage;

import static org.gfxisa.usage.Fixtures.GFX1100;
import static org.gfxisa.usage.Fixtures.GFX942;
import static org.gfxisa.usage.Fixtures.assertContains;
import static org.gfxisa.usage.Fixtures.bytes;
import static org.gfxisa.usage.Fixtures.hex;
import static org.gfxisa.usage.Fixtures.target;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.gfxisa.Argument;
import org.gfxisa.DecodeException;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.SyntaxException;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.Trait;
import org.gfxisa.testkit.IsaArbitraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bytes that trip LLVM, each with the rest of its kind; and bytes that are no instruction. */
class BadInputTest {
  private static final Target GFX950 = Targets.get("gfx950");
  private static final int[] LITERALS = {
    0, 1, 64, 65, -1, -16, -17, 0x3c00, 0xffff, 0x10000, 0x3f800000, 0x3ff00000, 0x4b804a00
  };

  @Test
  void textKeepsAllOfAMixedLiteral() {
    Instruction mix = GFX1100.decode(bytes("04 70 20 cc 01 ff fd 03 00 4a 80 4b")).get(0);

    assertEquals("v_fma_mix_f32", mix.opcode().mnemonic());
    assertContains("0x4b804a00", mix.toString());
    assertEquals(mix, GFX1100.parse(mix.toString()));
  }

  @Test
  void aLiteralThatCouldBeInlineStaysALiteral() {
    Instruction move = GFX942.decode(bytes("ff 02 00 7e 01 00 00 00")).get(0);

    assertEquals("v_mov_b32_e32 v0, lit(0x1)", move.toString());
    assertEquals("ff02007e01000000", hex(GFX942, GFX942.parse(move.toString())));
  }

  @Test
  void anInlineFloatThatFillsBothHalvesPrintsAsItsBits() {
    Instruction packed = GFX1100.decode(bytes("f6 f6 ce 78")).get(0);

    // LLVM prints 4.0, which it assembles to a literal with zero in the upper half.
    assertEquals("v_pk_fmac_f16 v103, 0x44004400, v123", packed.toString());
    assertEquals(packed, GFX1100.parse(packed.toString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx900", "gfx950", "gfx1151"})
  void everyLiteralOfEveryFormComesBackFromItsText(String name) {
    Target target = target(name);
    int checked = 0;
    for (Instruction simplest : IsaArbitraries.simplest(target)) {
      for (int i = 0; i < simplest.operands().size(); i++) {
        List<Argument> arguments = new ArrayList<>(simplest.operands());
        arguments.set(i, Immediate.ofInt(0).asLiteral());
        arguments.addAll(simplest.modifiers());
        if (simplest.form().refusal(arguments).isPresent()) {
          continue;
        }
        byte[] code = target.encoder().encode(simplest.form().create(arguments));
        for (int literal : LITERALS) {
          ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).putInt(code.length - 4, literal);
          Instruction decoded = target.decoder().decodeOne(code, 0);
          Instruction parsed = target.parse(decoded.toString());
          assertEquals(decoded.size(), parsed.size(), decoded::toString);
          // LLVM prints a negative 16-bit integer without the sign bits above it, which nothing
          // reads.
          int kept =
              decoded.toString().matches(".*(_[biuf]16|v_align).* 0xffef\\b.*") ? 0xffff : -1;
          assertEquals(literal & kept, parsed.word(code.length / 4 - 1) & kept, decoded::toString);
          checked++;
        }
      }
    }
    assertTrue(checked > 5000, "only " + checked);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx942, f9 00 59 00 00 00 00 d7, src1_sel",
    "gfx950, 00 00 c1 d3 00 00 15 00, src0",
    "gfx942, 01 00 01 d1 ff 04 02 00, src0",
    "gfx942, fa 02 00 7e 01 00 01 ff, dpp_ctrl",
    "gfx942, 01 00 80 d2 00 01 02 00, vdst",
    "gfx1100, ff 00 27 d7 00 01 02 00, vdst",
  })
  void namesTheReservedField(String target, String code, String field) {
    DecodeException refusal = refusal(target(target), bytes("000080bf" + code));

    assertEquals(DecodeException.Kind.UNKNOWN, refusal.kind());
    assertEquals(4, refusal.offset());
    assertContains("offset 0x4: ", refusal.getMessage());
    assertContains("its " + field + " is reserved", refusal.getMessage());
  }

  @Test
  void everyReservedSdwaSelectorIsRefused() {
    int checked = 0;
    for (Instruction simplest : IsaArbitraries.simplest(GFX942)) {
      for (Map.Entry<String, Integer> selector :
          Map.of("dst_sel", 5, "src0_sel", 6, "src1_sel", 7).entrySet()) {
        if (simplest.modifier(selector.getKey()).isPresent()) {
          byte[] code = GFX942.encoder().encode(simplest);
          code[selector.getValue()] |= 7;
          assertEquals(DecodeException.Kind.UNKNOWN, refusal(GFX942, code).kind());
          checked++;
        }
      }
    }
    assertTrue(checked > 500, "only " + checked);
  }

  @Test
  void noMatrixInstructionTakesAScalarFactor() {
    List<Instruction> products =
        IsaArbitraries.simplest(GFX950).stream()
            .filter(each -> each.is(Trait.MATRIX) && each.size() == 8)
            .toList();
    for (Instruction product : products) {
      for (int vectorBit : new int[] {40, 49}) {
        byte[] code = GFX950.encoder().encode(product);
        code[vectorBit / 8] &= (byte) ~(1 << vectorBit % 8);
        assertEquals(DecodeException.Kind.UNKNOWN, refusal(GFX950, code).kind());
      }
    }
    assertTrue(products.size() > 50, products::toString);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          gfx942  # v_mov_b32 v0, 0x12345
          gfx942  # global_load_dword v0, v[2:3], off
          gfx942  # v_mov_b32 v0, v1 row_shl:1
          gfx942  # v_mov_b32_sdwa v0, v1
          gfx1100 # v_fma_f32 v0, v1, v2, 0x12345
          gfx1100 # v_fma_f32 v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
          gfx1100 # image_load v0, [v4, v9], s[0:7] dmask:1 dim:2D
          """)
  void tellsCutOffFromUnknown(String name, String text) {
    Target target = target(name);
    byte[] code = target.encode(List.of(target.parse("s_nop 0"), target.parse(text)));

    for (int length = 5; length < code.length; length++) {
      DecodeException refusal = refusal(target, Arrays.copyOf(code, length));
      assertEquals(DecodeException.Kind.CUT_OFF, refusal.kind(), refusal::getMessage);
      assertEquals(4, refusal.offset());
    }
    assertEquals(DecodeException.Kind.UNKNOWN, refusal(target, bytes("ffffffff")).kind());
  }

  @Test
  void aCutOffScaledProductIsNotItsFirstHalf() {
    Instruction product =
        GFX950.parse(
            "v_mfma_scale_f32_16x16x128_f8f6f4 v[0:3], v[4:11], v[12:19], v[0:3], v20, v21");

    DecodeException refusal = refusal(GFX950, Arrays.copyOf(GFX950.encoder().encode(product), 12));

    assertEquals(DecodeException.Kind.CUT_OFF, refusal.kind());
    assertEquals(0, refusal.offset());
  }

  @ParameterizedTest
  @CsvSource({
    "gfx942, 00e002c010000000",
    "gfx942, 008050dc02557f01",
    "gfx1100, 080089bf",
  })
  void bitsThatNothingReadsEncodeUnchanged(String name, String code) {
    Target target = target(name);
    Instruction decoded = target.decode(bytes(code)).get(0);

    assertEquals(code, hex(target, decoded));
    assertNotEquals(code, hex(target, target.parse(decoded.toString())));
  }

  @Test
  void hugeTextIsRefusedInFewWords() {
    for (String text :
        List.of(
            "v".repeat(1 << 20),
            "v_mov_b32 v0, " + "(".repeat(1 << 20),
            "v_mov_b32 v0, " + "~".repeat(1 << 20),
            "v_mov_b32 v0, " + "9".repeat(1 << 20),
            "v_mov_b32 v0, " + "x".repeat(1 << 20),
            "v_mov_b32 v0, " + "x".repeat(1 << 20) + "(1)",
            "v_mov_b32 v0, v1 " + "x".repeat(1 << 20) + ":1",
            "v_mov_b32 v0" + ", v1".repeat(1 << 18),
            "v_mov_b32 v0, [v0" + ", v1".repeat(1 << 18),
            "s_waitcnt " + "x".repeat(1 << 20) + "(0)",
            "s_sendmsg sendmsg(" + "x".repeat(1 << 20) + ")")) {
      String message = assertThrows(SyntaxException.class, () -> GFX942.parse(text)).getMessage();
      assertTrue(message.length() < 500, () -> message.substring(0, 100));
    }
  }

  @Test
  void damagedTextIsReadOrRefusedAtAPlaceInIt() {
    String alphabet = " ,:[]()|-+.0x19vsa_\"'/*@\0\n\uffff\ud83d";
    Random random = new Random(1);
    int refused = 0;
    for (Target target : List.of(GFX950, GFX1100)) {
      for (Instruction simplest : IsaArbitraries.simplest(target)) {
        for (int round = 0; round < 2; round++) {
          StringBuilder text = new StringBuilder(simplest.toString());
          int at = random.nextInt(text.length() + 1);
          char stray = alphabet.charAt(random.nextInt(alphabet.length()));
          text.replace(at, at + random.nextInt(3), round == 0 ? "" : String.valueOf(stray));
          try {
            assertEquals(Optional.empty(), target.parse(text.toString()).violation());
          } catch (SyntaxException e) {
            assertTrue(e.column() >= 1 && e.column() <= text.length() + 1, text + ": " + e);
            refused++;
          }
        }
      }
    }
    assertTrue(refused > 5000, "only " + refused);
  }

  private static DecodeException refusal(Target target, byte[] code) {
    return assertThrows(
        DecodeException.class, () -> target.decode(code), () -> HexFormat.of().formatHex(code));
  }
}
