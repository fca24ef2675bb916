package org.gfxisa.cli;

import static org.gfxisa.cli.Run.run;
import static org.gfxisa.cli.Run.sample;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileCommandsTest {
  @TempDir Path folder;

  @Test
  void takesOneDashOrTwo() {
    Run expected = new Run(0, "\tv_cmp_eq_u32_e32 vcc, v0, v1\n", "");
    assertEquals(
        expected,
        run(
            "0x00,0x03,0x94,0x7c",
            "mc",
            "-mcpu=gfx1100",
            "-mattr=+wavefrontsize64",
            "-disassemble"));
    assertEquals(
        expected,
        run(
            "0003947c",
            "mc",
            "--mcpu",
            "gfx1100",
            "--mattr=-wavefrontsize32",
            "--disassemble",
            "--hex"));
  }

  @Test
  void aSmallNegativeOperandKeepsItsSign() {
    assertEquals(
        "\ts_barrier_wait -1\n\ts_barrier_wait 0xffff\n\ts_wait_loadcnt 0xffff\n",
        run("s_barrier_wait -1\ns_barrier_wait 65535\ns_wait_loadcnt -1", "mc", "-mcpu=gfx1201")
            .out());
  }

  @Test
  void anOutputCannotReplaceItsSource() throws IOException {
    Path source = Files.writeString(folder.resolve("k.s"), sample());
    assertEquals(2, run("", "build", source.toString(), "-o", folder + "/./k.s").status());
    assertEquals(sample(), Files.readString(source));
  }

  @Test
  void listsTheProcessors() {
    assertTrue(run("", "mc", "-mcpu=help").out().contains("\ngfx942\n"));
  }

  @Test
  void keepsTheOldOutputAfterAnError() throws IOException {
    Path output = Files.writeString(folder.resolve("old output"), "old");
    Run result = run("s_nop 0\n  s_nopp 0", "mc", "-mcpu=gfx942", "-o", output.toString());
    assertEquals(1, result.status());
    assertTrue(result.err().matches("<stdin>:2:3: error: .*\n  s_nopp 0\n  \\^\n"), result.err());
    assertEquals("old", Files.readString(output));
    assertEquals(1, folder.toFile().list().length);
  }

  @Test
  void buildsAndTakesApart() throws IOException {
    Files.writeString(folder.resolve("body.inc"), sample());
    Path source =
        Files.writeString(
            Files.createDirectory(folder.resolve("in")).resolve("a b.s"),
            ".if ON\n.include \"body.inc\"\n.endif");
    assertEquals(
        0, run("", "build", "-I" + folder, "--defsym", "ON=1", source.toString()).status());
    String object = source.resolveSibling("a b.hsaco").toString();
    String again = folder.resolve("again").toString();
    assertEquals(
        0, run(run("", "objdump", "--source-form", object).out(), "build", "-o", again).status());
    String listing = run("", "objdump", "-Dj", ".text", "-j", ".rodata", object).out();
    assertTrue(listing.contains(".amdhsa_kernel twice") && listing.contains("<twice+0x"), listing);
    assertEquals(
        listing.replace(object, again),
        run("", "objdump", "-D", "-j.text", "--section=.rodata", again).out());

    Run partly = run("", "objdump", "-d", source.toString(), object);
    assertEquals(1, partly.status());
    assertTrue(
        partly.err().contains("a b.s: this is not a code object")
            && partly.out().contains("s_endpgm"));
  }

  @Test
  void printsTablesOfSectionsAndSymbols() {
    String source =
        """
        .globl f
        .protected f
        .type f,@function
        f: s_mov_b32 s0, other@abs32@lo
        .size f, 8
        .weak w
        w: s_endpgm
        .set five, 5
        .section .bss.with_a_long_name,"aw",@nobits
        .zero 16
        """;
    String object = folder.resolve("t.o").toString();
    assertEquals(0, run(source, "mc", "-mcpu=gfx942", "-filetype=obj", "-o", object).status());
    Run tables = run("", "objdump", "-ht", "-j.text", "-j.bss.with_a_long_name", object);
    assertEquals(
        "\n"
            + object
            + """
            :\tfile format elf64-amdgpu

            Sections:
            Idx Name                  Size     VMA              Type
              2 .text                 0000000c 0000000000000000 TEXT
              4 .bss.with_a_long_name 00000010 0000000000000000 BSS

            SYMBOL TABLE:
            0000000000000005 l       *ABS*\t0000000000000000 five
            0000000000000000 g     F .text\t0000000000000008 .protected f
            0000000000000000         *UND*\t0000000000000000 other
            0000000000000008  w      .text\t0000000000000000 w
            """,
        tables.out());
    assertEquals(
        run("", "objdump", "-h", "-t", "-T", object),
        run("", "objdump", "--dynamic-syms", "--syms", "--section-headers", object));
    assertEquals(2, run("", "objdump", "-tr", object).status());
  }
}
