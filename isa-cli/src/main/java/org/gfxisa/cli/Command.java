package org.gfxisa.cli;

import java.io.IOException;
import java.util.List;
import org.gfxisa.IsaException;

/** One subcommand. A subclass declares its options as fields, and has a line in {@link Main}. */
abstract class Command {
  static final int DONE = 0;
  static final int BAD_INPUT = 1;
  static final int BAD_USAGE = 2;

  final String summary;
  final List<String> examples;
  final Options options = new Options();
  final Setting<Boolean> help = options.flag("help", "Show this help.");
  final Setting<Boolean> version = options.flag("version", "Show the version.");

  Command(String summary, String... examples) {
    this.summary = summary;
    this.examples = List.of(examples);
  }

  /**
   * Does the work and returns the exit status. {@link Main} reports an {@link IsaException} or
   * {@link IOException} as bad input, and a {@link UsageException} as bad usage.
   */
  abstract int run(Console console) throws IOException;

  /** Whether {@code -o} may name an input, because nothing of that would be lost. */
  boolean mayReplaceInput() {
    return false;
  }
}
