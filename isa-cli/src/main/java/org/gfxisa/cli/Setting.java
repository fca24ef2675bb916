package org.gfxisa.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/** One option of a command and, once {@link Options#parse} has run, its value. */
abstract class Setting<T> {
  /** As they are typed, without dashes. The words that are not options have none. */
  final List<String> names;

  /** What the help calls the value; empty for a switch. */
  final String label;

  final String description;
  final List<String> choices;

  private final List<String> words = new ArrayList<>();
  private T value;

  private Setting(String names, String label, T initial, String description, String... choices) {
    this.names = split(names, " ");
    this.label = label;
    this.description = description;
    this.choices = List.of(choices);
    value = initial;
  }

  /** The value, now that the last of these words has been given after this spelling of the name. */
  abstract T convert(String option, String word, List<String> all);

  final void accept(String option, String word) {
    words.add(word);
    value = convert(option, word, words);
  }

  final T get() {
    return value;
  }

  /** Whether the command line has it. */
  final boolean isGiven() {
    return !words.isEmpty();
  }

  /** Its values as text, with comma-separated lists taken apart. */
  final List<String> items() {
    return split(String.join(",", words), ",");
  }

  private static List<String> split(String text, String separator) {
    List<String> items = new ArrayList<>();
    for (StringTokenizer each = new StringTokenizer(text, separator); each.hasMoreTokens(); ) {
      items.add(each.nextToken());
    }
    return items;
  }

  static Setting<Boolean> flag(String names, boolean initial, String description) {
    return new Setting<>(names, "", initial, description) {
      @Override
      Boolean convert(String option, String word, List<String> all) {
        return switch (word.toLowerCase(Locale.ROOT)) {
          case "", "true", "1" -> true;
          case "false", "0" -> false;
          default -> throw UsageException.takes(option, "true or false", word);
        };
      }
    };
  }

  /** Any text or, if there are choices, one of them in either letter case. */
  static Setting<String> text(
      String names, String label, String initial, String description, String... choices) {
    return new Setting<>(names, label, initial, description, choices) {
      @Override
      String convert(String option, String word, List<String> all) {
        if (choices.isEmpty()) {
          return word;
        }
        // A switch may have choices too, and by itself means the first.
        String lower = word.isEmpty() && label.isEmpty() ? choices.get(0) : word;
        lower = lower.toLowerCase(Locale.ROOT);
        if (!choices.contains(lower)) {
          throw UsageException.takes(option, "one of " + String.join(", ", choices), word);
        }
        return lower;
      }
    };
  }

  static Setting<Long> number(String names, long initial, long min, long max, String description) {
    return new Setting<>(names, "N", initial, description) {
      @Override
      Long convert(String option, String word, List<String> all) {
        try {
          long number = Long.decode(word);
          if (number >= min && number <= max) {
            return number;
          }
        } catch (NumberFormatException _) {
          // The message below serves both faults.
        }
        String range = "from " + min + (max == Long.MAX_VALUE ? " up" : " to " + max);
        throw UsageException.takes(option, "a number " + range, word);
      }
    };
  }

  static Setting<List<String>> list(String names, String label, String description) {
    return new Setting<>(names, label, List.of(), description) {
      @Override
      List<String> convert(String option, String word, List<String> all) {
        return all;
      }
    };
  }
}
