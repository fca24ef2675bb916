package org.gfxisa.cli;

/** {@code gfxisa} without a subcommand. */
final class Overview extends Command {
  Overview() {
    super(
        "Assemble, disassemble and analyse AMD GPU machine code.",
        "echo 'v_add_f32 v0, v1, v2' | gfxisa mc -mcpu=gfx942 -show-encoding",
        "gfxisa mc --help");
  }

  @Override
  int run(Console console) {
    console.report(Help.usage("gfxisa", this).stripTrailing());
    return BAD_USAGE;
  }
}
