package org.gfxisa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.gfxisa.cli.Run.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: pipes, failing writes, a JVM's locale and a shell. */
@EnabledOnOs(OS.LINUX)
class ProcessTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    String source = Run.sample().replace("\ts_endpgm", "\ts_nop 0\n".repeat(2000) + "\ts_endpgm");
    assertEquals(
        0, run("", "build", Files.writeString(folder.resolve("k.s"), source) + "").status());
  }

  /** Runs a script in the folder, with {@code gfxisa} defined. */
  private Run bash(String script) throws IOException, InterruptedException {
    String define =
        "gfxisa() { \"$0\" -XX:TieredStopAtLevel=1 -XX:-UsePerfData $OPTS org.gfxisa.cli.Main \"$@\"; }\n";
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-c", define + script, java).directory(folder.toFile());
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"));
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mc k.s",
        "mca --json k.s",
        "build k.s -o /dev/stdout",
        "objdump -d k.hsaco",
        "check --fix k.s",
        "matrix -mcpu=gfx942",
        "completion"
      })
  void aClosedPipeEndsACommandQuietly(String line) throws Exception {
    assertEquals(new Run(0, "", ""), bash("exec > >(:); wait $!; gfxisa " + line));
  }

  @Test
  void aClosedPipeDoesNotHideFindings() throws Exception {
    assertEquals(
        new Run(1, "", ""),
        bash("exec > >(:); wait $!; gfxisa check --json --defsym=UNSAFE=1 k.s"));
  }

  /** A limit on the size of files fails a write part of the way, as a full disk does. */
  @ParameterizedTest
  @ValueSource(strings = {"mc", "build", "check --fix"})
  void aFailedWriteLeavesTheOldOutputWhole(String line) throws Exception {
    String old = Files.readString(folder.resolve("k.s"));
    Run result = bash("cp k.s old; ulimit -f 4; gfxisa " + line + " k.s -o old");
    assertEquals(1, result.status());
    assertTrue(result.err().matches("gfxisa \\w+: error: cannot write old: .*\n"), result.err());
    assertEquals(old, Files.readString(folder.resolve("old")));
    assertEquals(3, folder.toFile().list().length);
  }

  @Test
  void aFullStandardOutputIsAnError() throws Exception {
    Run result = bash("gfxisa mc k.s >/dev/full");
    assertEquals(1, result.status());
    assertTrue(result.err().contains("cannot write standard output"), result.err());
  }

  /** Turkish has its own letter cases and a decimal comma, and this variant has Arabic digits. */
  @Test
  void resultsDoNotDependOnTheLocale() throws Exception {
    String script =
        """
        { echo 'V_MIN_I32 v0, v1, v2'; echo '.print "é"'; cat k.s; } | gfxisa mc -mcpu=GFX942 2>&1
        gfxisa mca --all-views --model=DEFAULT k.s
        gfxisa check --defsym=UNSAFE=1 k.s 2>&1
        gfxisa objdump -D k.hsaco
        gfxisa matrix -mcpu=gfx942 --inputs=I8 --fastest
        """;
    Run plain = bash(script);
    assertTrue(plain.out().contains("v_min_i32_e32") && plain.out().contains("_i8"), plain.err());
    assertEquals(
        plain,
        bash(
            "OPTS='-Duser.language=tr -Duser.extensions=u-nu-arab -Dfile.encoding=ISO-8859-9'\n"
                + script));
  }

  @Test
  void bashCompletesCommandsOptionsAndValues() throws Exception {
    String script =
        """
        source <(gfxisa completion)
        tab() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$*; _complete_gfxisa_after_equals 2>/dev/null; echo "${COMPREPLY[*]}"; }
        tab gfxisa ob
        tab gfxisa mc -show
        tab gfxisa mc -mcpu gfx95
        tab gfxisa mc --mcpu = gfx95
        tab gfxisa mca --model =
        """;
    assertEquals("objdump\n-show-encoding\ngfx950\ngfx950\ndefault llvm\n", bash(script).out());
  }
}
