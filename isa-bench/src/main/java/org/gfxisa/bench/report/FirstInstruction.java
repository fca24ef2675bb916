package org.gfxisa.bench.report;

import org.gfxisa.Targets;

/** Prints one instruction of the target in its argument; with none, it is an empty program. */
final class FirstInstruction {
  private FirstInstruction() {}

  public static void main(String[] args) {
    if (args.length > 0) {
      System.out.println(Targets.get(args[0]).decode(new byte[] {1, 3, 0, 0x7e}).get(0));
    }
  }
}
