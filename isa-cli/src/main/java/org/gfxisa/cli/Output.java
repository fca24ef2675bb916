package org.gfxisa.cli;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;

/** A buffered output. A file keeps its old content unless {@link #commit()} is reached. */
final class Output extends BufferedOutputStream {
  private static final int BUFFER = 1 << 16;

  private final @Nullable Path partial;
  private final @Nullable Path destination;
  private @Nullable Writer text;

  private Output(Sink sink, @Nullable Path partial, @Nullable Path destination) {
    super(sink, BUFFER);
    this.partial = partial;
    this.destination = destination;
  }

  static Output to(OutputStream stream, Progress progress) {
    return new Output(new Sink(stream, false, "standard output", progress), null, null);
  }

  static Output replacing(Path file, Progress progress) throws IOException {
    boolean exists = Files.exists(file);
    boolean descriptor =
        file.startsWith("/dev/stdout")
            || file.startsWith("/dev/stderr")
            || file.startsWith("/dev/fd")
            || file.startsWith("/proc/self/fd");
    if (exists && (descriptor || !Files.isRegularFile(file))) {
      // A device, a pipe or a file that the shell has opened must stay what it is.
      OutputStream stream = new FileOutputStream(file.toFile(), true);
      return new Output(new Sink(stream, true, file.toString(), progress), null, file);
    }
    Path destination = exists ? file.toRealPath() : file;
    Path partial = destination.resolveSibling(".gfxisa-" + Long.toHexString(System.nanoTime()));
    try {
      Files.createFile(partial);
    } catch (NoSuchFileException e) {
      throw new IOException("cannot write " + file + ": its folder does not exist", e);
    } catch (AccessDeniedException e) {
      throw new IOException("cannot write " + file + ": its folder is not writable", e);
    }
    partial.toFile().deleteOnExit();
    Sink sink = new Sink(new FileOutputStream(partial.toFile()), false, file.toString(), progress);
    PosixFileAttributeView old =
        Files.getFileAttributeView(destination, PosixFileAttributeView.class);
    if (exists && old != null) {
      Files.setPosixFilePermissions(partial, old.readAttributes().permissions());
    }
    return new Output(sink, partial, destination);
  }

  /** The output as UTF-8 text, in the place of its bytes. */
  Writer text() {
    if (text == null) {
      text = new BufferedWriter(new OutputStreamWriter(this, StandardCharsets.UTF_8));
    }
    return text;
  }

  /** Declares the content complete. */
  void commit() throws IOException {
    if (text != null) {
      text.flush();
    }
    flush();
    if (partial != null && destination != null) {
      out.close();
      Files.move(partial, destination, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    if (partial == null) {
      flush();
    }
    if (destination != null) {
      out.close();
    }
    if (partial != null) {
      Files.deleteIfExists(partial);
    }
  }
}
