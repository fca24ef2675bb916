package org.gfxisa.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Markdown file in which the report owns what lies between pairs of comments. */
record Page(Path file) {
  private static final String END = "<!-- end -->";

  /** Replaces one block, and leaves the rest of the file as it is. */
  void put(String name, Object content) throws IOException {
    String text = Files.readString(file);
    String marker = "<!-- isa-bench/run: " + name + " -->";
    int start = text.indexOf(marker);
    int end = start < 0 ? -1 : text.indexOf(END, start);
    if (end < 0) {
      throw new IOException(file + " lacks the lines " + marker + " and " + END);
    }
    Files.writeString(
        file, text.substring(0, start) + marker + "\n\n" + content + "\n" + text.substring(end));
  }
}
