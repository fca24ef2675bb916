package org.gfxisa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** What a command line did. */
record Run(int status, String out, String err) {
  static Run run(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(input.getBytes(UTF_8));
    int status = Main.run(new Console(in, out, err), arguments);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static String sample() throws IOException {
    try (InputStream in = Main.class.getResourceAsStream("sample.s")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
