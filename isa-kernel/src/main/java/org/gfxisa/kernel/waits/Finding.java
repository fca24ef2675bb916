package org.gfxisa.kernel.waits;

import java.util.List;
import java.util.StringJoiner;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.jspecify.annotations.Nullable;

/**
 * A missing wait. Each finding takes the fixes of those before it as made, so one missing wait is
 * one finding.
 *
 * @param rule the rule's name, such as {@code trans-use}
 * @param source the manual or compiler that gives the rule
 * @param at the instruction that runs too early
 * @param after the instruction that it must wait for; null for what a function's caller began, and
 *     for {@link Padding}
 * @param register what the two have in common; null if the rule is about no register
 * @param fix what to put just before {@code at}, after any label; but for {@link Padding}, just
 *     after it
 */
public record Finding(
    String rule,
    String source,
    Site at,
    @Nullable Site after,
    @Nullable Register register,
    Need need,
    List<Instruction> fix) {
  public Finding {
    fix = List.copyOf(fix);
  }

  /** An instruction, with its index and its offset in the code. */
  public record Site(int index, int offset, Instruction instruction) {}

  /** What is missing. */
  public sealed interface Need {}

  /**
   * Too little lies between the two instructions, on the shortest path.
   *
   * @param unit what is counted, in the singular: mostly {@code wait state}
   */
  public record Distance(int present, int needed, String unit) implements Need {}

  /** A counter of memory operations must first fall to a value. */
  public record Count(String counter, int atMost) implements Need {}

  /** No distance is enough: an instruction such as the fix must lie between the two. */
  public record Separator() implements Need {}

  /** A branch goes a number of words that the hardware gets wrong, and must go further. */
  public record Padding(int words) implements Need {}

  /** The finding in a sentence, with both instructions, the rule and the fix, but not the place. */
  public String message() {
    StringBuilder text = new StringBuilder("'").append(at.instruction()).append("' ");
    String earlier =
        after == null ? "an operation that the caller began" : "'" + after.instruction() + "'";
    if (need instanceof Distance distance) {
      text.append("needs ").append(distance.needed()).append(' ').append(distance.unit());
      text.append(distance.needed() == 1 ? "" : "s").append(" after ").append(earlier);
      text.append(register == null ? "" : " because of " + register);
      text.append(", and has ").append(distance.present());
    } else if (need instanceof Count count) {
      text.append(register == null ? "runs" : "uses " + register).append(" while ").append(earlier);
      text.append(" may be unfinished: ")
          .append(count.counter())
          .append(" must fall to ")
          .append(count.atMost());
    } else if (need instanceof Padding padding) {
      text.append("goes ").append(padding.words()).append(" words, which the hardware gets wrong");
    } else {
      text.append("must be kept apart from ").append(earlier);
      text.append(register == null ? "" : " because of " + register);
    }
    String where = need instanceof Padding ? "' after it [" : "' before it [";
    StringJoiner added = new StringJoiner("' and '", "; insert '", where + rule + "]");
    for (Instruction instruction : fix) {
      added.add(instruction.toString());
    }
    return text.append(added).toString();
  }

  /** What a report says at the place of the earlier instruction. */
  public String note() {
    return "the earlier instruction; the rule is from " + source;
  }

  @Override
  public String toString() {
    return "0x" + Integer.toHexString(at.offset()) + ": " + message();
  }
}
