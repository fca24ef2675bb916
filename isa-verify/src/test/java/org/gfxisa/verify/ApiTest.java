package org.gfxisa.verify;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares the public API with the files in {@code api/}. {@code -Dapi.update} writes them again.
 */
class ApiTest {
  /** Their methods follow the opcode rows, which the golden files pin. */
  private static final Pattern GENERATED = Pattern.compile("org\\.gfxisa\\.gfx\\d+");

  static List<String> written() {
    return Modules.PUBLISHED.stream().filter(name -> !GENERATED.matcher(name).matches()).toList();
  }

  static List<String> published() {
    return Modules.PUBLISHED;
  }

  @ParameterizedTest
  @MethodSource("written")
  void isAsRecorded(String module) throws Exception {
    Path file = Path.of("api", module + ".txt");
    List<String> actual =
        signatures(module).stream()
            .map(line -> line.replaceAll("\\b(java\\.(lang|util)|org\\.gfxisa)\\.", ""))
            .toList();
    if (System.getProperty("api.update") != null) {
      Files.write(file, actual);
    }

    assertIterableEquals(
        Files.readAllLines(file),
        actual,
        "The API changed. If that is meant, say so in CHANGELOG.md and run with -Dapi.update");
  }

  @ParameterizedTest
  @MethodSource("published")
  void namesOnlyTypesThatUsersCanSee(String module) throws Exception {
    Set<String> visible = new HashSet<>(Set.of("net.jqwik.api"));
    Modules.PUBLISHED.forEach(name -> visible.addAll(Modules.exported(name)));
    Pattern qualified = Pattern.compile("((?:[a-z]\\w*\\.)+)[A-Z]");

    List<String> leaks =
        signatures(module).stream()
            .filter(line ->
                qualified
                    .matcher(line)
                    .results()
                    .map(match -> match.group(1).substring(0, match.group(1).length() - 1))
                    .anyMatch(name -> !name.startsWith("java.") && !visible.contains(name)))
            .toList();

    assertEquals(List.of(), leaks);
  }

  private static List<String> signatures(String module) throws Exception {
    List<String> lines = new ArrayList<>();
    for (Class<?> type : Modules.publicTypes(module)) {
      List<String> supertypes =
          Stream.concat(
                  Stream.ofNullable(type.getGenericSuperclass()),
                  Arrays.stream(type.getGenericInterfaces()))
              .filter(parent -> parent != Object.class)
              .map(Type::getTypeName)
              .toList();
      lines.add(
          type.toGenericString()
              + (supertypes.isEmpty() ? "" : " : " + String.join(", ", supertypes)));
      Stream.<Member[]>of(
              type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
          .flatMap(Arrays::stream)
          .filter(member -> Modules.isVisible(member.getModifiers()) && !member.isSynthetic())
          .map(member ->
              member instanceof Field field
                  ? field.toGenericString()
                  : ((Executable) member).toGenericString())
          .map(text -> "  " + text.replace(type.getName() + ".", "").replace("synchronized ", ""))
          .sorted()
          .forEach(lines::add);
    }
    return lines;
  }
}
