package org.gfxisa.tablegen;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One small table that compiles, and changes to it that must not. */
class TableFaultsTest {
  private static final String TABLE =
      """
      processor one wave32
      processor two wave32 untested
      processor big wave32 wave64 subtract
      define sgprs 16
      define agprs 0
      define constant-bus 1
      define lds-bytes 0
      define tuple-alignment 1
      list suffixes _e32
      list registers 0/SGPR/16
      block short
        encoding SHORT
        size 4
        fixed 31:25=$op
        operand dst $d0 24:17 takes=v writes
        operand src $s0 8:0 takes=vsil
        zero 16:9
      end
      block escape
        encoding ESCAPE
        size 8
        fixed 31:25=$op 8:0=0xfa
        operand dst $d0 24:17 takes=v writes
        operand src $s0 39:32 takes=v
        ignore 63:0
      end
      table alu
      neg 1 | f32 = f32 | short escape | fast
      sub 2 | f32 = f32 | short        | fast  if subtract
      """;

  @TempDir Path folder;

  @Test
  void processorsThatNoConditionTellsApartShareATable() throws IOException {
    Map<String, byte[]> resources = compile(TABLE);

    assertEquals(
        List.of("big-wave32.table", "big-wave64.table", "one-wave32.table"),
        resources.keySet().stream().filter(name -> name.endsWith(".table")).sorted().toList());
    String index = new String(resources.get("targets.index"), StandardCharsets.US_ASCII);
    assertTrue(index.contains("two untested 32=one-wave32\n"), index);
  }

  @Test
  void aFileAsEditorsSaveItGivesTheSameTable() throws IOException {
    byte[] clean = compile(TABLE).get("big-wave32.table");
    String saved = "\ufeff" + TABLE.replace("\n", " # \u6ce8\r\n\r\n").replace("  ", "\t");

    assertArrayEquals(clean, compile(saved).get("big-wave32.table"));
    assertTrue(compile(saved).containsKey("one-wave32.table"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      quoteCharacter = '"',
      textBlock =
          """
          sub 2            # sub 1              # processors.isa:29: sub (short): its bit pattern overlaps that of neg (short)
          8:0=0xfa         # 8:0=0x80           # processors.isa:28: neg (escape): its bit pattern overlaps that of neg (short)
          zero 16:9        # zero 16:11         # processors.isa:28: neg (short): nothing explains the bits {9, 10}
          ignore 63:0      # ignore 62:0        # processors.isa:28: neg (escape): nothing explains the bits {63}
          8:0 takes=vsil   # 33:25 takes=vsil   # are fixed, and also belong to an operand
          39:32 takes=v    # 71:64 takes=v      # it has bits past its 8 bytes
          sub 2            # sub 128            # 128 does not fit in 31:25=128
          8:0=0xfa         # 8:0=0xfa 0=1       # bit 0 of neg (escape) is fixed twice
          short escape     # short escapes      # processors.isa:28: there is no block escapes
          zero 16:9        # zeros 16:9         # processors.isa:17: there is no statement 'zeros'
          src $s0 8:0      # src $s1 8:0        # processors.isa:16: $s1 has no value here
          escape | fast    # escape             # processors.isa:28: a row is: mnemonic code | signature
          block escape     # block short        # processors.isa:19: there is a block short already
          encoding SHORT   # is salu            # must give an encoding and a size
          define agprs 0   # define other 0     # must define agprs
          zero 16:9        # zero 16-9          # processors.isa:17: a number or a list of bits is malformed
          fixed 31:25=$op  # fixed 31:25        # processors.isa:14: fixed bits are written as bits=value
          sub 2            # sub two            # processors.isa:14: two has no value
          size 4           # size four          # processors.isa:28: neg (short): a number
          24:17 takes=v    # 24;17 takes=v      # processors.isa:28: neg (short): a number
          table alu        # include absent.isa # processors.isa:27: there is no file absent.isa
          """)
  void rejects(String right, String wrong, String message) {
    assertTrue(TABLE.contains(right), right);

    String actual =
        assertThrows(TableException.class, () -> compile(TABLE.replace(right, wrong))).getMessage();

    assertTrue(actual.contains(message), actual);
  }

  private Map<String, byte[]> compile(String text) throws IOException {
    Files.writeString(folder.resolve("processors.isa"), text);
    return TableCompiler.compile(folder);
  }
}
