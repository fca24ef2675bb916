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
}
