package org.gfxisa.cli;

import static org.gfxisa.cli.Run.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  private final Options options = new Options();
  private final Setting<Boolean> all = options.flag("all a", "");
  private final Setting<Boolean> info = options.flag("info", true, "");
  private final Setting<List<String>> names = options.repeated("name n", "NAME", "");
  private final Setting<List<String>> files = options.arguments("FILE", 9, "");

  @Test
  void aSwitchNeverTakesTheNextWord() throws IOException {
    options.parse(List.of("-all", "false", "--info=0", "-", "--", "-a"));
    assertTrue(all.get());
    assertFalse(info.get());
    assertEquals(List.of("false", "-", "-a"), files.get());
  }

  @Test
  void aValueMayStartWithADash() throws IOException {
    options.allowClusters();
    options.parse(List.of("--name", "-x", "-name=a=1,b", "-an.text", "-an", "c"));
    assertEquals(List.of("-x", "a=1", "b", ".text", "c"), names.items());
  }

  @Test
  void readsWordsFromAFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "\uFEFF-n='a b'\r\n\t\"c d.s\" C:\\e\r\n");
    options.parse(List.of("@" + file, "@absent"));
    assertEquals(List.of("a b"), names.get());
    assertEquals(List.of("c d.s", "C:\\e", "@absent"), files.get());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          nothing                                 | there is no command 'nothing'
          mc -mcpu=gfx1                           | gfx1
          mc -disassemble                         | -mcpu is missing
          mc -show-encodings                      | did you mean --show-encoding?
          mc -mcpu                                | -mcpu needs a value
          mc a.s b.s                              | 'b.s' is one argument too many
          mc -hex=perhaps                         | takes true or false
          mc -filetype=exe                        | one of asm, obj, null
          mc -mcpu=gfx942 -mattr=+wavefrontsize32 | 32
          mc --defsym=a                           | NAME=INTEGER
          mca -iterations=-1                      | a number from 0 to
          mca -iterations=many                    | and not 'many'
          build                                   | -o is missing
          objdump x                               | give one of -d
          objdump -d                              | name a file
          objdump -dx a                           | there is no option '-dx'
          """)
  void badUsageExitsWith2(String line, String message) {
    Run result = run("", line.split(" ", -1));
    assertEquals(2, result.status());
    assertTrue(result.err().contains(message), result.err());
  }

  @Test
  void everyCommandHasHelpWithAnExample() {
    assertEquals(2, run("").status());
    for (String name : Main.COMMANDS) {
      Run help = run("", name, "--help");
      assertTrue(help.out().matches("(?s).*Examples:\\R.*gfxisa " + name + ".*"), name);
      assertEquals(help, run("", "help", name));
      assertTrue(run("", name, "--version").out().startsWith("gfxisa "));
      assertTrue(run("", "--help").out().contains("\n  " + name + " "));
    }
  }

  @Test
  void theRehearsalTakesThePathsThatItMeansTo() throws IOException {
    assertEquals(List.of(), Rehearsal.surprises());
  }
}
