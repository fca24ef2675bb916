package org.gfxisa.kernel.source;

import java.util.Collections;
import java.util.List;
import org.gfxisa.Target;
import org.gfxisa.kernel.object.KernelDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The code of a source file, for analysis: its instructions in order, section by section, and the
 * labels, comments and functions among them. Those are placed by the index of the instruction that
 * follows them. Immutable.
 */
public final class Listing {
  /** In place of an index. */
  public static final int NOWHERE = -1;

  /** A label in code, before the instruction at {@code index}. */
  public record Label(String name, int index, Location location) {}

  /**
   * A comment that ends a line, before the instruction at {@code index}. One on an instruction's
   * own line comes after that instruction.
   *
   * @param text without its {@code ;}, {@code //} or {@code #}, and the blanks round it
   */
  public record Comment(String text, int index, Location location) {}

  /**
   * The instructions from {@code start} up to {@code end}. One begins at each label that is a
   * kernel, a {@code @function} or global. Each written instruction is in exactly one.
   *
   * @param name empty for code that comes before any such label in its section
   * @param isKernel whether an {@code .amdhsa_kernel} block names it
   * @param descriptor that block's values; null if there is none, or it does not suit the target
   */
  public record Function(
      String name, int start, int end, boolean isKernel, @Nullable KernelDescriptor descriptor) {}

  /** Null if this has the encoded words. */
  private final @Nullable ListingBuilder builder;

  private final Target target;
  private final Stretches instructions;
  private final List<Label> labels;
  private final List<Comment> comments;
  private final List<Function> functions;

  Listing(
      @Nullable ListingBuilder builder,
      Target target,
      Stretches instructions,
      List<Label> labels,
      List<Comment> comments,
      List<Function> functions) {
    this.builder = builder;
    this.target = target;
    this.instructions = instructions;
    this.labels = Collections.unmodifiableList(labels);
    this.comments = Collections.unmodifiableList(comments);
    this.functions = Collections.unmodifiableList(functions);
  }

  /** The target, with any settings that the file's {@code .amdgcn_target} adds. */
  public Target target() {
    return target;
  }

  /** In the order of their bytes, section by section. */
  public List<SourceInstruction> instructions() {
    return instructions;
  }

  /** Goes through the instructions from one index up to another, quicker than their list does. */
  public ListingCursor cursor(int from, int to) {
    return new ListingCursor(instructions, target, from, to);
  }

  /**
   * Among the instructions from one index up to another, those that branch, read the program
   * counter, begin a clause, or have an operand that depends on a label or on a later symbol.
   */
  public List<SourceInstruction> references(int from, int to) {
    return instructions.references(from, to);
  }

  /**
   * The machine code from the instruction at one index up to that at another, or else to the end of
   * the section's last, in a new array. Bytes of no listed instruction are all ones, which no
   * target decodes.
   *
   * @throws IllegalArgumentException if the instructions are in more than one section
   */
  public byte[] code(int from, int to) {
    return instructions.code(from, to);
  }

  /** The labels in sections of code. */
  public List<Label> labels() {
    return labels;
  }

  /** The comments after instructions and labels, and on lines of their own. */
  public List<Comment> comments() {
    return comments;
  }

  /** The kernels and functions, in the order of their instructions. */
  public List<Function> functions() {
    return functions;
  }

  /**
   * This listing with all that the hardware would run: also the instructions that data, such as
   * {@code .long 0xbf800000}, and alignment put among the code.
   */
  public Listing withEncodedWords() {
    return builder == null ? this : builder.build(true);
  }
}
