package org.gfxisa.kernel.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Text to assemble, with the name that messages give it. It is read in pieces, as UTF-8. */
public final class SourceFile {
  private final String name;
  private final @Nullable Path path;
  private final byte @Nullable [] bytes;
  private final @Nullable InputStream stream;

  private SourceFile(
      String name, @Nullable Path path, byte @Nullable [] bytes, @Nullable InputStream stream) {
    this.name = name;
    this.path = path;
    this.bytes = bytes;
    this.stream = stream;
  }

  /** Text in memory. */
  public static SourceFile of(String name, String text) {
    return new SourceFile(name, null, text.getBytes(StandardCharsets.UTF_8), null);
  }

  /** A file, which each use opens anew. */
  public static SourceFile of(Path file) {
    return new SourceFile(file.toString(), file, null, null);
  }

  /** A stream, which serves one use and is closed by it. */
  public static SourceFile of(String name, InputStream bytes) {
    return new SourceFile(name, null, null, bytes);
  }

  public String name() {
    return name;
  }

  InputStream open() throws IOException {
    if (path == null) {
      return bytes != null ? new ByteArrayInputStream(bytes) : Objects.requireNonNull(stream);
    }
    return Files.newInputStream(path);
  }

  /** Whether it can be read again, which a stream, a pipe or a device cannot. */
  boolean isRepeatable() {
    return bytes != null || (path != null && Files.isRegularFile(path));
  }
}
