package org.gfxisa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private static final String ERASE = "\r\033[K";

  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final Progress progress = new Progress(new PrintStream(screen, false, UTF_8));

  @Test
  void givesWayToMessagesAndLeavesNoTrace() throws IOException {
    assertEquals(
        50, progress.follow(new ByteArrayInputStream(new byte[200]), 200).read(new byte[50]));
    progress.wrote(3 << 20);
    progress.draw();
    progress.interject("warning\n");
    progress.draw();
    progress.end();
    assertFalse(progress.draw());
    String line = ERASE + ": 25% read, 3 MB written, N s";
    assertEquals(
        line + ERASE + "warning\n" + line + ERASE,
        screen.toString(UTF_8).replaceAll("\\d+ s", "N s"));
  }

  @Test
  void waitsWhileAPersonMayBeTyping() throws IOException {
    InputStream typed = progress.follow(new ByteArrayInputStream(new byte[9]), 0);
    assertEquals(9, typed.read(new byte[20]));
    assertTrue(progress.draw());
    assertEquals(0, screen.size());
    assertEquals(-1, typed.read(new byte[20]));
    progress.draw();
    assertTrue(screen.size() > 0);
  }
}
