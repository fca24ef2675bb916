package org.gfxisa.verify;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs the Java in the docs, with assertions on. The blocks of a page are one method,
 * in which the API's packages are imported; a block that starts with an import starts another. Also
 * follows the pages' links.
 */
class DocsTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```java\n(.*?)^```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Modules.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(Modules.ROOT.resolve("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  static List<Arguments> programs() throws IOException {
    List<Arguments> programs = new ArrayList<>();
    for (Path page : pages()) {
      List<String> bodies = new ArrayList<>();
      for (String block :
          BLOCK.matcher(Files.readString(page)).results().map(match -> match.group(1)).toList()) {
        boolean continues = !bodies.isEmpty() && !block.startsWith("import ");
        bodies.add((continues ? bodies.removeLast() : "") + block);
      }
      bodies.forEach(body -> programs.add(Arguments.of(page.getFileName(), body)));
    }
    return programs;
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("programs")
  void javaRuns(Path page, String blocks, @TempDir Path folder) throws Exception {
    Path source = Files.writeString(folder.resolve("Page.java"), program(blocks));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();

    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, "-proc:none", "-encoding", "UTF-8", source.toString());

    assertEquals(0, status, () -> page + "\n" + errors.toString(StandardCharsets.UTF_8));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      loader.setDefaultAssertionStatus(true);
      loader.loadClass("Page").getMethod("run").invoke(null);
    }
  }

  private static String program(String blocks) {
    StringBuilder imports =
        new StringBuilder(
            blocks.contains("import static") ? "" : "import static org.gfxisa.Register.*;\n");
    Stream.concat(
            Stream.of("java.nio.file", "java.util"),
            Modules.PUBLISHED.stream().flatMap(module -> Modules.exported(module).stream()))
        .forEach(name -> imports.append("import ").append(name).append(".*;\n"));
    StringBuilder body = new StringBuilder();
    blocks
        .lines()
        .forEach(line -> (line.startsWith("import ") ? imports : body).append(line).append('\n'));
    return imports
        + "public class Page { public static void run() throws Exception {\n"
        + body
        + "}}\n";
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFilesAndTheReadmeLeadsHere(Path page) throws IOException {
    String prose = BLOCK.matcher(Files.readString(page)).replaceAll("").replaceAll("`[^`\n]*`", "");
    List<String> broken =
        LINK.matcher(prose)
            .results()
            .map(link -> link.group(1))
            .filter(link -> !Files.exists(page.resolveSibling(link)))
            .toList();

    assertEquals(List.of(), broken);
    assertTrue(
        page.endsWith("README.md")
            || Files.readString(Modules.ROOT.resolve("README.md"))
                .contains("(docs/" + page.getFileName() + ")"),
        "the README does not list it");
  }
}
