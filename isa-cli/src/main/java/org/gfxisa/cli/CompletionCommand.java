package org.gfxisa.cli;

import java.io.IOException;

/** {@code gfxisa completion}. */
final class CompletionCommand extends Command {
  CompletionCommand() {
    super("Print a completion script for bash and zsh.", "source <(gfxisa completion)");
  }

  @Override
  int run(Console console) throws IOException {
    console.write("-", Help.completion());
    return DONE;
  }
}
