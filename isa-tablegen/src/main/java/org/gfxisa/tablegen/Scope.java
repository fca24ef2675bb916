package org.gfxisa.tablegen;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gfxisa.spi.Condition;

/** The names that conditions test and the values that {@code $name} stands for, at one place. */
final class Scope {
  private static final Pattern VARIABLE =
      Pattern.compile("\\$(?:\\{([^}]+)}|(\\d|[a-z][a-z0-9_.-]*))");
  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

  final Tables tables;
  final Set<String> names;
  private final Map<String, String> variables;

  Scope(Tables tables, Collection<String> features) {
    this(tables, new HashSet<>(features), new HashMap<>());
  }

  private Scope(Tables tables, Set<String> names, Map<String, String> variables) {
    this.tables = tables;
    this.names = names;
    this.variables = variables;
  }

  /** A scope whose changes do not reach this one. */
  Scope copy() {
    return new Scope(tables, new HashSet<>(names), new HashMap<>(variables));
  }

  /** The scope inside a block: it has its own {@code $1}, {@code $2}..., and shares the names. */
  Scope withArguments(List<String> arguments) {
    Scope inner = new Scope(tables, names, new HashMap<>(variables));
    for (int i = 0; i < arguments.size(); i++) {
      inner.set(Integer.toString(i + 1), arguments.get(i));
    }
    return inner;
  }

  void set(String variable, String value) {
    variables.put(variable, value);
    names.add(variable);
  }

  boolean holds(Line line) {
    return line.condition().isEmpty() || Condition.holds(expand(line.condition(), line), names);
  }

  /** The words with variables replaced, and without each {@code word?condition} that fails. */
  List<String> expand(List<String> words, Line line) {
    List<String> expanded = new ArrayList<>();
    for (String word : words) {
      int mark = word.indexOf('?');
      if (mark >= 0
          && !Condition.holds(List.of(substitute(word.substring(mark + 1), line)), names)) {
        continue;
      }
      String kept = mark < 0 ? word : word.substring(0, mark);
      if (kept.contains("$")) {
        WORDS.split(substitute(kept, line)).forEach(expanded::add);
      } else {
        expanded.add(kept);
      }
    }
    return expanded;
  }

  private String substitute(String word, Line line) {
    if (!word.contains("$")) {
      return word;
    }
    return VARIABLE
        .matcher(word)
        .replaceAll(match -> {
          String name = match.group(1) != null ? match.group(1) : match.group(2);
          return Matcher.quoteReplacement(
              value(name).orElseThrow(() -> line.error("$" + name + " has no value here")));
        });
  }

  /** A variable; or the first {@code define} that holds; or all the {@code list} lines that do. */
  Optional<String> value(String name) {
    if (variables.containsKey(name)) {
      return Optional.of(variables.get(name));
    }
    List<String> items = null;
    for (Line line : tables.definitions.getOrDefault(name, List.of())) {
      if (line.word(0).equals("define") && holds(line)) {
        return Optional.of(String.join(" ", expand(line.from(2), line)));
      }
      if (line.word(0).equals("list")) {
        items = items == null ? new ArrayList<>() : items;
        items.addAll(holds(line) ? expand(line.from(2), line) : List.of());
      }
    }
    return Optional.ofNullable(items).map(list -> String.join(",", list));
  }

  String require(String name) {
    return value(name).orElseThrow(() -> new TableException("the tables must define " + name));
  }
}
