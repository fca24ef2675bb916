package org.gfxisa.spi;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import org.gfxisa.Target;

/**
 * A generation's text tables that are read at run time, each in the resource {@code TOPIC.facts}.
 *
 * <p>A row is a line of words; {@code #} starts a comment. A row that ends in {@code if} and a
 * {@link Condition} counts only for the targets whose features and name meet it.
 */
public final class Facts {
  private Facts() {}

  /** The target's rows on a topic, without their conditions; none if it has no such table. */
  public static List<List<String>> of(Target target, String topic) {
    Set<String> names = new HashSet<>(target.features());
    names.add(target.name());
    return rows(Providers.of(target.name()), topic, names);
  }

  /** The rows on a topic that hold for no target in particular, from every installed generation. */
  public static List<List<String>> ofAll(String topic) {
    List<List<String>> rows = new ArrayList<>();
    for (TargetProvider provider : Providers.INSTALLED) {
      rows.addAll(rows(provider, topic, Set.of()));
    }
    return rows;
  }

  private static List<List<String>> rows(TargetProvider provider, String topic, Set<String> names) {
    List<List<String>> rows = new ArrayList<>();
    for (List<String> words : read(provider, topic + ".facts")) {
      int condition = words.indexOf("if");
      if (condition < 0) {
        rows.add(words);
      } else if (condition > 0
          && Condition.holds(words.subList(condition + 1, words.size()), names)) {
        rows.add(words.subList(0, condition));
      }
    }
    return rows;
  }

  /** The words of one line of a table, without its comment. */
  public static List<String> words(String line) {
    int comment = line.indexOf('#');
    List<String> words = new ArrayList<>();
    StringTokenizer tokens = new StringTokenizer(comment < 0 ? line : line.substring(0, comment));
    while (tokens.hasMoreTokens()) {
      words.add(tokens.nextToken());
    }
    return Collections.unmodifiableList(words);
  }

  /** The rows of a table that generations share, whose stream is then closed. */
  public static List<List<String>> read(InputStream table) {
    try (table) {
      List<List<String>> rows = new ArrayList<>();
      for (String line : new String(table.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1)) {
        List<String> words = words(line);
        if (!words.isEmpty()) {
          rows.add(words);
        }
      }
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<List<String>> read(TargetProvider provider, String resource) {
    InputStream in = provider.open(resource);
    return in == null ? List.of() : read(in);
  }
}
