package org.gfxisa.cli;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.gfxisa.kernel.object.Bundle;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.SourceFile;

/** The standard streams, and the files that stand in for them. The name {@code -} is a stream. */
final class Console implements Consumer<Diagnostic> {
  /** Drops warnings. A first lambda would cost a new JVM a tenth of a small job's time. */
  static final Consumer<Diagnostic> SILENCE =
      new Consumer<>() {
        @Override
        public void accept(Diagnostic warning) {}
      };

  private final InputStream in;
  private final OutputStream out;
  private final Progress progress;
  private String command = "gfxisa";

  Console(InputStream in, OutputStream out, OutputStream err) {
    this.in = in;
    this.out = out;
    progress = new Progress(new PrintStream(err, false, StandardCharsets.UTF_8));
  }

  /** What messages call an input. */
  static String nameOf(String file) {
    return file.equals("-") ? "<stdin>" : file;
  }

  /** The one input of a command that reads standard input if none is named. */
  static String inputOf(Setting<List<String>> files) {
    return files.get().isEmpty() ? "-" : files.get().get(0);
  }

  /** Whether an input can be read twice, or mapped. */
  static boolean isFile(String file) {
    return !file.equals("-") && new File(file).isFile();
  }

  /** A failure in the form {@code FILE: cause}, where it has a file. */
  static String describe(IOException e) {
    String message = String.valueOf(e.getMessage());
    int cause = message.lastIndexOf(" (");
    if (e instanceof FileNotFoundException && cause >= 0) {
      return message.substring(0, cause)
          + ": "
          + message.substring(cause + 2, message.length() - 1);
    }
    return message
        + (e instanceof NoSuchFileException ? ": No such file or directory" : "")
        + (e instanceof AccessDeniedException ? ": Permission denied" : "");
  }

  /** Names the command for messages, until {@link #end()}. */
  void begin(String name, boolean showsProgress) {
    command = name;
    if (showsProgress) {
      progress.show(name);
    }
  }

  void end() {
    progress.end();
  }

  InputStream open(String file) throws IOException {
    return file.equals("-")
        ? progress.follow(in, 0)
        : progress.follow(new FileInputStream(file), new File(file).length());
  }

  byte[] read(String file) throws IOException {
    try (InputStream bytes = open(file)) {
      return bytes.readAllBytes();
    }
  }

  SourceFile source(String file) throws IOException {
    if (!isFile(file)) {
      return SourceFile.of(nameOf(file), open(file));
    }
    // No lambda, for the same reason as in SILENCE.
    return SourceFile.of(
        file,
        new SourceFile.Opener() {
          @Override
          public InputStream open() throws IOException {
            return Console.this.open(file);
          }
        });
  }

  /** As {@link #source}, for more than one use. A stream is kept in memory. */
  SourceFile lastingSource(String file) throws IOException {
    if (isFile(file)) {
      return source(file);
    }
    byte[] bytes = read(file);
    return SourceFile.of(nameOf(file), () -> new ByteArrayInputStream(bytes));
  }

  /** The bundles of a binary input. A file is mapped, and a stream is read whole. */
  List<Bundle> bundles(String file) throws IOException {
    return isFile(file) ? Bundle.read(Path.of(file)) : Bundle.of(ByteBuffer.wrap(read(file)));
  }

  /** Starts an output. A file is replaced only by {@link Output#commit()}. */
  Output create(String file) throws IOException {
    return file.equals("-") ? Output.to(out, progress) : Output.replacing(Path.of(file), progress);
  }

  /** Writes a whole output. */
  void write(String file, byte[] content) throws IOException {
    try (Output output = create(file)) {
      output.write(content);
      output.commit();
    }
  }

  /** Writes a whole output in UTF-8. */
  void write(String file, String text) throws IOException {
    write(file, text.getBytes(StandardCharsets.UTF_8));
  }

  /** Writes a line to standard error. */
  void report(String message) {
    progress.interject(message + "\n");
  }

  @Override
  public void accept(Diagnostic diagnostic) {
    report(diagnostic.toString());
  }

  void warn(String message) {
    report(command + ": warning: " + message);
  }

  /** Reports an error, and returns the exit status for bad input. */
  int fail(String message) {
    report(command + ": error: " + message);
    return Command.BAD_INPUT;
  }
}
