package org.gfxisa.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options of one command, read by the rules of LLVM's tools. picocli only describes them, in
 * {@link Help}: its parser has other rules, and would take a new JVM a quarter of a small job's
 * time.
 */
final class Options {
  private final List<Setting<?>> named = new ArrayList<>();
  private Setting<List<String>> words = Setting.list("", "", "");
  private int mostWords;
  private boolean clusters;

  /**
   * A switch that is off unless given, and that also takes {@code =true} or {@code =false}.
   *
   * @param names separated by spaces, without dashes; each works with one dash or two
   */
  Setting<Boolean> flag(String names, String description) {
    return flag(names, false, description);
  }

  Setting<Boolean> flag(String names, boolean initial, String description) {
    return add(Setting.flag(names, initial, description));
  }

  /** An option with one value. */
  Setting<String> text(
      String names, String label, String initial, String description, String... choices) {
    return add(Setting.text(names, label, initial, description, choices));
  }

  Setting<Long> number(String names, long initial, long min, long max, String description) {
    return add(Setting.number(names, initial, min, max, description));
  }

  /** An option that may be given many times. */
  Setting<List<String>> repeated(String names, String label, String description) {
    return add(Setting.list(names, label, description));
  }

  /** {@code -o}, for a command that otherwise writes to standard output. */
  Setting<String> output() {
    return text("o", "FILE", "-", "The output. Default: standard output.");
  }

  /** The words that are not options. */
  Setting<List<String>> arguments(String label, int most, String description) {
    words = Setting.list("", label, description);
    mostWords = most;
    return words;
  }

  /** Lets {@code -dr} stand for {@code -d -r}, and {@code -j.text} for {@code -j .text}. */
  void allowClusters() {
    clusters = true;
  }

  List<Setting<?>> named() {
    return named;
  }

  Setting<List<String>> words() {
    return words;
  }

  int mostWords() {
    return mostWords;
  }

  private <T> Setting<T> add(Setting<T> setting) {
    named.add(setting);
    return setting;
  }

  void parse(List<String> arguments) throws IOException {
    boolean ended = false;
    for (Iterator<String> rest = expand(arguments).iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (ended || word.length() < 2 || word.charAt(0) != '-') {
        if (words.get().size() == mostWords) {
          throw new UsageException("'" + word + "' is one argument too many");
        }
        words.accept("", word);
      } else if (word.equals("--")) {
        ended = true;
      } else {
        option(word, rest);
      }
    }
  }

  /** Refuses an output that would take the place of an input. */
  void protectInputs() throws IOException {
    Setting<?> output = find("o");
    String file = output == null ? "-" : output.get().toString();
    for (String input : words.get()) {
      if (Console.isFile(file)
          && Console.isFile(input)
          && Files.isSameFile(Path.of(file), Path.of(input))) {
        throw new UsageException("-o names the input " + input + ", which would be lost");
      }
    }
  }

  /** Whether an option has the value {@code help}, by which LLVM's tools list its values. */
  boolean asksAbout(String name) {
    Setting<?> setting = find(name);
    return setting != null && setting.items().contains("help");
  }

  private void option(String word, Iterator<String> rest) {
    int equals = word.indexOf('=');
    String option = equals < 0 ? word : word.substring(0, equals);
    String name = option.substring(word.startsWith("--") ? 2 : 1);
    // In llvm-objdump, which alone has clusters, -h shows the sections' headers.
    Setting<?> setting = find(name.equals("h") && !clusters ? "help" : name);
    if (setting != null) {
      setting.accept(option, equals < 0 ? next(setting, option, rest) : word.substring(equals + 1));
    } else if (!(clusters || word.startsWith("-I")) || !cluster(word, rest)) {
      throw new UsageException("there is no option '" + option + "'" + suggestion(name));
    }
  }

  private boolean cluster(String word, Iterator<String> rest) {
    for (int at = 1; at < word.length(); at++) {
      String letter = word.substring(at, at + 1);
      Setting<?> setting = find(letter);
      if (setting == null) {
        return false;
      } else if (!setting.label.isEmpty() && at + 1 < word.length()) {
        setting.accept("-" + letter, word.substring(at + 1));
        break;
      }
      setting.accept("-" + letter, next(setting, "-" + letter, rest));
    }
    return true;
  }

  private static String next(Setting<?> setting, String option, Iterator<String> rest) {
    if (setting.label.isEmpty()) {
      return "";
    } else if (!rest.hasNext()) {
      throw new UsageException(option + " needs a value: " + option + "=" + setting.label);
    }
    return rest.next();
  }

  private @Nullable Setting<?> find(String name) {
    for (Setting<?> setting : named) {
      if (setting.names.contains(name)) {
        return setting;
      }
    }
    return null;
  }

  /** Names the options that start as this one does, or that hold it. */
  private String suggestion(String typed) {
    List<String> near = new ArrayList<>();
    for (Setting<?> setting : named) {
      String name = setting.names.get(0);
      if (typed.length() > 2
          && (name.regionMatches(true, 0, typed, 0, 4) || name.contains(typed))) {
        near.add("--" + name);
      }
    }
    return near.isEmpty() ? "" : "; did you mean " + String.join(" or ", near) + "?";
  }

  /** Puts the words of a file, parts of which may be quoted, in the place of {@code @FILE}. */
  private static List<String> expand(List<String> arguments) throws IOException {
    List<String> all = new ArrayList<>();
    for (String argument : arguments) {
      if (argument.startsWith("@") && Files.exists(Path.of(argument.substring(1)))) {
        String text = Files.readString(Path.of(argument.substring(1))).replace("\uFEFF", "");
        Matcher word = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++").matcher(text);
        while (word.find()) {
          all.add(word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"));
        }
      } else {
        all.add(argument);
      }
    }
    return all;
  }
}
