package org.gfxisa.bench;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.SyntaxException;
import org.gfxisa.Target;
import org.gfxisa.spi.Condition;
import org.gfxisa.spi.Facts;

/** The code that benchmarks run on: made from {@code blocks.txt}, or read from a file. */
public final class Workload {
  private static final Pattern PLACEHOLDER = Pattern.compile("%[a-z]");
  private static final int MOST_ATTEMPTS = 200;

  private final Target target;
  private final Random random = new Random(1);

  private Workload(Target target) {
    this.target = target;
  }

  /**
   * Exactly {@code count} instructions.
   *
   * @param file raw machine code, which is cut short or repeated; empty for generated code
   */
  public static List<Instruction> of(Target target, String file, int count) throws IOException {
    return file.isEmpty() ? new Workload(target).generate(count) : read(target, file, count);
  }

  private static List<Instruction> read(Target target, String file, int count) throws IOException {
    List<Instruction> code = new ArrayList<>();
    Cursor at = target.decoder().cursor(Files.readAllBytes(Path.of(file)));
    while (code.size() < count && at.next()) {
      // Data between functions is left out, and so is what could not be assembled again.
      if (at.isKnown() && at.instruction().violation().isEmpty()) {
        code.add(at.instruction());
      }
    }
    if (code.isEmpty()) {
      throw new IOException(file + " has no instruction of " + target);
    }
    for (int i = 0; code.size() < count; i++) {
      code.add(code.get(i));
    }
    return code;
  }

  private List<Instruction> generate(int count) throws IOException {
    List<List<String>> blocks = blocks();
    List<Instruction> code = new ArrayList<>();
    while (code.size() < count) {
      blocks.get(random.nextInt(blocks.size())).forEach(line -> code.add(fill(line)));
    }
    return code.subList(0, count);
  }

  /** Each block as many times as its weight. */
  private List<List<String>> blocks() throws IOException {
    List<List<String>> blocks = new ArrayList<>();
    for (String line :
        Resources.readLines(
            Resources.getResource(Workload.class, "blocks.txt"), StandardCharsets.UTF_8)) {
      List<String> words = Facts.words(line);
      int end = words.contains("if") ? words.indexOf("if") : words.size();
      List<String> condition = words.subList(Math.min(end + 1, words.size()), words.size());
      if (line.startsWith("@")) {
        blocks.addAll(Collections.nCopies(Integer.parseInt(words.get(1)), new ArrayList<>()));
      } else if (end > 0 && Condition.holds(condition, target.features())) {
        blocks.getLast().add(String.join(" ", words.subList(0, end)));
      }
    }
    return blocks;
  }

  /** Draws again if the registers break a rule, as those of a dual instruction often do. */
  private Instruction fill(String line) {
    for (int attempt = 1; ; attempt++) {
      try {
        return target.parse(PLACEHOLDER.matcher(line).replaceAll(match -> value(match.group())));
      } catch (SyntaxException e) {
        if (attempt == MOST_ATTEMPTS) {
          throw new IllegalStateException(target + " never takes " + line, e);
        }
      }
    }
  }

  private String value(String placeholder) {
    boolean isNarrow = target.waveSize() == 32;
    return switch (placeholder) {
      case "%v" -> registers("v", 1);
      case "%w" -> registers("v", 2);
      case "%q" -> registers("v", 4);
      case "%s" -> registers("s", 1);
      case "%p" -> registers("s", 2);
      case "%m" -> registers("s", isNarrow ? 1 : 2);
      case "%c" -> isNarrow ? "vcc_lo" : "vcc";
      case "%e" -> isNarrow ? "exec_lo" : "exec";
      case "%k" -> "0x" + Integer.toHexString(random.nextInt());
      case "%n" -> Integer.toString(random.nextInt(8));
      default -> throw new IllegalStateException("there is no placeholder " + placeholder);
    };
  }

  /** Low registers are the commonest. */
  private String registers(String file, int width) {
    int first = random.nextInt(1 + random.nextInt(64)) / width * width;
    return width == 1 ? file + first : file + "[" + first + ":" + (first + width - 1) + "]";
  }
}
