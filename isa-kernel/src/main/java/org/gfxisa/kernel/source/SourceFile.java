package org.gfxisa.kernel.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Text to assemble, with the name that messages give it. It is read in pieces, as UTF-8. */
public final class SourceFile {
  /** Gives the same bytes from their start, each time that it is asked. */
  @FunctionalInterface
  public interface Opener {
    InputStream open() throws IOException;
  }

  private final String name;
  private final Opener opener;
  private final boolean isRepeatable;

  private SourceFile(String name, Opener opener, boolean isRepeatable) {
    this.name = name;
    this.opener = opener;
    this.isRepeatable = isRepeatable;
  }

  /** Text in memory. */
  public static SourceFile of(String name, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    // A first lambda would cost a new JVM more time than a small file does.
    return of(
        name,
        new Opener() {
          @Override
          public InputStream open() {
            return new ByteArrayInputStream(bytes);
          }
        });
  }

  /** A file, which each use opens anew. */
  public static SourceFile of(Path file) {
    Opener opener =
        new Opener() {
          @Override
          public InputStream open() throws IOException {
            return Files.newInputStream(file);
          }
        };
    return new SourceFile(file.toString(), opener, Files.isRegularFile(file));
  }

  /** Bytes from any place, which each use opens anew and closes. */
  public static SourceFile of(String name, Opener opener) {
    return new SourceFile(name, opener, true);
  }

  /** A stream, which serves one use and is closed by it. */
  public static SourceFile of(String name, InputStream bytes) {
    Opener opener =
        new Opener() {
          @Override
          public InputStream open() {
            return bytes;
          }
        };
    return new SourceFile(name, opener, false);
  }

  public String name() {
    return name;
  }

  /** Its bytes from their start. The caller closes the stream. */
  public InputStream open() throws IOException {
    return opener.open();
  }

  /** Whether it can be read again, which a stream, a pipe or a device cannot. */
  public boolean isRepeatable() {
    return isRepeatable;
  }
}
