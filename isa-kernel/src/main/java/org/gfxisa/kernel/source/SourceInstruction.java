package org.gfxisa.kernel.source;

import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.jspecify.annotations.Nullable;

/** An instruction of a {@link Listing}, with what the source file says about it. */
public final class SourceInstruction {
  private final Stretches all;
  private final Stretch stretch;
  private final int position;

  SourceInstruction(Stretches all, Stretch stretch, int position) {
    this.all = all;
    this.stretch = stretch;
    this.position = position;
  }

  /** The instruction, with the values of labels in it. A value that a linker supplies is zero. */
  public Instruction instruction() {
    return stretch.instruction(position);
  }

  /** The place of its mnemonic, or of the directive that holds its bytes. */
  public Location location() {
    return stretch.location(position);
  }

  /** The name of its section. */
  public String section() {
    return stretch.origin.section().name;
  }

  /** Its offset in its section. */
  public int offset() {
    return stretch.offset(position);
  }

  /** False if it was decoded from data or padding: see {@link Listing#withEncodedWords()}. */
  public boolean isWritten() {
    return stretch.isWritten;
  }

  /**
   * For a direct branch, the index in {@link Listing#instructions()} of the instruction that it
   * goes to. It is {@link Listing#NOWHERE} for any other instruction, for an undefined label, and
   * for a place with no instruction after it.
   */
  public int branchTarget() {
    Stretch.Link link = stretch.link(position);
    if (link == null || link.home == null) {
      return Listing.NOWHERE;
    }
    int index = all.indexAt(link.home, link.destination);
    return index < all.end(link.home) ? index : Listing.NOWHERE;
  }

  /** The label or symbol whose address an operand takes, such as a callee's name; else empty. */
  public String symbol() {
    Stretch.Link link = stretch.link(position);
    return link == null ? "" : link.symbol;
  }

  /** The instruction in LLVM's spelling, with labels and symbols by name. */
  public String text(Target spelling) {
    Stretch.Spelling written = stretch.spelling(position);
    if (written != null && written.text() != null) {
      return written.text();
    }
    Stretch.Link link = stretch.link(position);
    return TextPrinter.text(spelling, instruction(), link == null ? null : link.fixup);
  }

  /** Whether the other is the same entry of the same listing. */
  @Override
  @SuppressWarnings("ReferenceEquality") // Lists are equal by their elements.
  public boolean equals(@Nullable Object other) {
    return other instanceof SourceInstruction that
        && all == that.all
        && stretch.equals(that.stretch)
        && position == that.position;
  }

  @Override
  public int hashCode() {
    return offset();
  }

  @Override
  public String toString() {
    return location() + ": " + instruction();
  }
}
