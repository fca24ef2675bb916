package org.gfxisa.cli;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Objects;
import org.gfxisa.IsaException;
import org.gfxisa.Targets;
import org.gfxisa.kernel.source.SourceException;
import org.jspecify.annotations.Nullable;

/** The {@code gfxisa} command. It builds only the subcommand that is asked for. */
public final class Main {
  static final List<String> COMMANDS =
      List.of("mc", "mca", "build", "objdump", "check", "matrix", "completion");

  private Main() {}

  static @Nullable Command create(String name) {
    return switch (name) {
      case "mc" -> new McCommand();
      case "mca" -> new McaCommand();
      case "build" -> new BuildCommand();
      case "objdump" -> new ObjdumpCommand();
      case "check" -> new CheckCommand();
      case "matrix" -> new MatrixCommand();
      case "completion" -> new CompletionCommand();
      default -> null;
    };
  }

  public static void main(String[] arguments) {
    // picocli would otherwise look for Groovy, and load java.sql and java.time for converters.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    Console console =
        new Console(
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err));
    int status = run(console, arguments);
    // An exit looks for a logger to tell, which takes some milliseconds. Returning does not.
    if (status != 0) {
      Runtime.getRuntime().exit(status);
    }
  }

  /** Runs a command line and returns its exit status. */
  static int run(Console console, String... arguments) {
    List<String> words = List.of(arguments);
    if (!words.isEmpty() && words.get(0).equals("help")) {
      words = words.size() > 1 ? List.of(words.get(1), "--help") : List.of("--help");
    }
    Command command = words.isEmpty() ? null : create(words.get(0));
    String name = command == null ? "gfxisa" : "gfxisa " + words.get(0);
    // Java cannot ask whether standard error is a terminal, so the launcher says it.
    console.begin(name, Boolean.getBoolean("gfxisa.progress"));
    try {
      if (command != null) {
        return run(name, command, words.subList(1, words.size()), console);
      } else if (words.isEmpty() || words.get(0).startsWith("-")) {
        return run(name, new Overview(), words, console);
      }
      throw new UsageException(
          "there is no command '" + words.get(0) + "'. Commands: " + String.join(", ", COMMANDS));
    } catch (Sink.ClosedException _) {
      return Command.DONE;
    } catch (UsageException | InvalidPathException e) {
      console.fail(e.getMessage() + "\nSee '" + name + " --help'.");
      return Command.BAD_USAGE;
    } catch (SourceException e) {
      console.report(String.valueOf(e.getMessage()));
      return Command.BAD_INPUT;
    } catch (IsaException e) {
      return console.fail(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      return console.fail(Console.describe(e));
    } catch (UncheckedIOException e) {
      return console.fail(Console.describe(Objects.requireNonNull(e.getCause())));
    } catch (OutOfMemoryError _) {
      return console.fail("out of memory; allow more, as with GFXISA_OPTS=-Xmx8g");
    } finally {
      console.end();
    }
  }

  private static int run(String name, Command command, List<String> words, Console console)
      throws IOException {
    command.options.parse(words);
    if (command.help.get()) {
      console.write("-", Help.usage(name, command));
    } else if (command.version.get()) {
      String version = Main.class.getPackage().getImplementationVersion();
      console.write("-", "gfxisa " + Objects.requireNonNullElse(version, "(unpackaged)") + "\n");
    } else if (command.options.asksAbout("mcpu")) {
      console.write("-", String.join("\n", Targets.names()) + "\n");
    } else {
      if (!command.mayReplaceInput()) {
        command.options.protectInputs();
      }
      return command.run(console);
    }
    return Command.DONE;
  }
}
