package org.gfxisa.tablegen;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.gfxisa.spi.Facts;
import org.jspecify.annotations.Nullable;

/** A generation's table files, read but not yet applied to any processor. */
final class Tables {
  final List<Line> processors = new ArrayList<>();
  final Map<String, List<Line>> definitions = new HashMap<>();
  final Map<String, List<Line>> blocks = new HashMap<>();
  final List<Row> rows = new ArrayList<>();

  /** For a family of dual instructions, the variants that are its two halves. */
  final Map<String, List<String>> pairs = new HashMap<>();

  /** Every name that a condition tests. */
  final Set<String> tested = new HashSet<>();

  private final Path directory;
  private String family = "";
  private @Nullable List<Line> block;

  /** Reads {@code processors.isa} in the directory, and all that it includes. */
  Tables(Path directory) throws IOException {
    this.directory = directory;
    read("processors.isa");
  }

  private void read(String name) throws IOException {
    String text =
        name.startsWith("common/") ? common(name) : Files.readString(directory.resolve(name));
    List<String> words = new ArrayList<>();
    int number = 0;
    for (String line : CharMatcher.is('\ufeff').trimLeadingFrom(text).lines().toList()) {
      number++;
      words.addAll(Facts.words(line));
      if (!words.isEmpty() && words.getLast().equals("\\")) {
        words.removeLast();
      } else if (!words.isEmpty()) {
        accept(Line.of(name + ":" + number, List.copyOf(words)));
        words.clear();
      }
    }
    if (block != null) {
      throw new TableException(name + ": a block has no end");
    }
  }

  private void include(Line line) throws IOException {
    String name = line.word(1);
    if (Tables.class.getResource(name) == null && !Files.exists(directory.resolve(name))) {
      throw line.error("there is no file " + name);
    }
    read(name);
  }

  private static String common(String name) throws IOException {
    return Resources.toString(
        Objects.requireNonNull(Tables.class.getResource(name), name), StandardCharsets.UTF_8);
  }

  private void accept(Line line) throws IOException {
    Stream.concat(
            line.condition().stream(), line.words().stream().filter(word -> word.contains("?")))
        .forEach(word -> Splitter.on(CharMatcher.anyOf("|&!?")).split(word).forEach(tested::add));
    if (block != null) {
      if (line.word(0).equals("end")) {
        block = null;
      } else {
        block.add(line);
      }
      return;
    }
    switch (line.word(0)) {
      case "include" -> include(line);
      case "processor" -> processors.add(line);
      case "define", "list" ->
          definitions.computeIfAbsent(line.word(1), name -> new ArrayList<>()).add(line);
      case "block" -> {
        block = new ArrayList<>();
        if (blocks.put(line.word(1), block) != null) {
          throw line.error("there is a block " + line.word(1) + " already");
        }
      }
      case "table" -> {
        family = line.word(1);
        if (line.words().size() > 2) {
          pairs.put(family, List.of(line.word(3), line.word(4)));
        }
      }
      default -> rows.add(Row.of(line, family));
    }
  }
}
