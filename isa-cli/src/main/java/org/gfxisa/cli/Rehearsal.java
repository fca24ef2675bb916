package org.gfxisa.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Loads what commands need. The launcher runs this once, so that the JVM can archive those classes.
 */
final class Rehearsal {
  /** Each starts with its exit status. A {@code %} stands for a folder that has the inputs. */
  private static final String[] COMMAND_LINES = {
    "0 mc -mcpu=gfx942 -show-encoding %k.s",
    "0 mc -mcpu=gfx942 -filetype=obj -I. %k.s -o %k.o",
    "1 mc -mcpu=gfx1100 %k.s",
    "0 mc -mcpu=gfx1100 -disassemble %k.txt",
    "0 build %k.s",
    "0 build --defsym=UNSAFE=1 %k.s",
    "1 check %k.hsaco",
    "1 check --defsym=UNSAFE=1 --json %k.s",
    "0 check --defsym=UNSAFE=1 --fix %k.s",
    "0 objdump -D -r -h -t %k.hsaco %k.o",
    "0 objdump --source-form %k.hsaco",
    "0 objdump --list %k.hsaco",
    "0 matrix -mcpu=gfx942 mfma_f32_32x32x8f16",
    "0 matrix -mcpu=gfx942 --shape=4x4x1 --layout --format=json",
    "0 mca -mcpu=gfx942 --all-views --show-encoding %k.s",
    "0 mca -mcpu=gfx942 --model=llvm --json %k.s",
    "0 --help",
    "0 mc --help",
    "0 --version",
  };

  private Rehearsal() {}

  /** Takes the path of the jar. */
  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    // No sample could reach every class. The emitters are large, and no command uses them.
    try (ZipFile jar = new ZipFile(arguments[0])) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName().replace('/', '.');
        if (name.matches("org\\.gfxisa\\.(?!gfx\\d+\\.emit)[\\w.$]*\\.class")) {
          Class.forName(name.replaceFirst("\\.class$", ""), false, Main.class.getClassLoader());
        }
      }
    }
    surprises();
    // Exiting loads classes too.
    Runtime.getRuntime().exit(0);
  }

  /** Runs the commands, for their lambdas and libraries. Returns those with another status. */
  static List<String> surprises() throws IOException {
    Path folder = Files.createTempDirectory("gfxisa");
    try (InputStream sample = Rehearsal.class.getResourceAsStream("sample.s")) {
      Files.copy(Objects.requireNonNull(sample), folder.resolve("k.s"));
    }
    Files.writeString(folder.resolve("k.txt"), "0x01,0x05,0x00,0x06\n");
    List<String> surprises = new ArrayList<>();
    for (String line : COMMAND_LINES) {
      String[] words = line.substring(2).split(" ", -1);
      for (int i = 0; i < words.length; i++) {
        words[i] = words[i].replace("%", folder + "/");
      }
      OutputStream discard = OutputStream.nullOutputStream();
      Console console = new Console(InputStream.nullInputStream(), discard, discard);
      if (Main.run(console, words) != line.charAt(0) - '0') {
        surprises.add(line);
      }
    }
    for (String name : Objects.requireNonNull(folder.toFile().list())) {
      Files.delete(folder.resolve(name));
    }
    Files.delete(folder);
    return surprises;
  }
}
