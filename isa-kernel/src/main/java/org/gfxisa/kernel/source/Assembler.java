package org.gfxisa.kernel.source;

import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfWriter;
import org.gfxisa.kernel.elf.Linker;
import org.gfxisa.kernel.object.CodeObjectWriter;
import org.gfxisa.kernel.text.TextOutput;
import org.jspecify.annotations.Nullable;

/**
 * Assembles whole source files in LLVM's syntax. Set it up, then use it for any number of files,
 * from any number of threads.
 *
 * <pre>{@code
 * byte[] hsaco = new Assembler(Targets.get("gfx942")).define("TILE", 32).build(SourceFile.of(path));
 * }</pre>
 *
 * <p>Each way of reading a file throws a {@link SourceException} with all its errors, and an {@link
 * java.io.UncheckedIOException} if a file cannot be read.
 */
public final class Assembler {
  final @Nullable Target target;
  final Map<String, Long> symbols = new LinkedHashMap<>();
  @Nullable UnaryOperator<Target> adjustment;
  Includes includes = Includes.NONE;
  @Nullable Consumer<Diagnostic> warnings;
  int version = CodeObjectWriter.LATEST_VERSION;
  int osAbi = Elf.OSABI_HSA;
  boolean cuMode;
  boolean isParallel;
  int maxOutput = Budget.MAX_OUTPUT;
  int maxExpansion = Budget.MAX_EXPANSION;
  private boolean printsTarget;

  /**
   * An assembler for one target. If it leaves {@code xnack} or {@code sramecc} open, a file's
   * {@code .amdgcn_target} may settle them.
   */
  public Assembler(Target target) {
    this.target = target;
  }

  /** An assembler for the target that each file's {@code .amdgcn_target} names. */
  public Assembler() {
    target = null;
  }

  /**
   * Changes the target before it is used, such as to choose the wave size of one that a file names.
   */
  public Assembler adjustTarget(UnaryOperator<Target> change) {
    adjustment = change;
    return this;
  }

  /** Gives a symbol a value before the first line, as {@code --defsym} does. */
  public Assembler define(String symbol, long value) {
    symbols.put(symbol, value);
    return this;
  }

  /** Sets what {@code .include} and {@code .incbin} may read; at first, nothing. */
  public Assembler includes(Includes allowed) {
    includes = allowed;
    return this;
  }

  /** Sets what receives warnings, and the notes of {@code .print}. */
  public Assembler onWarning(Consumer<Diagnostic> receiver) {
    warnings = receiver;
    return this;
  }

  /** Sets the code object version for files that name none: 4, 5 or, at first, 6. */
  public Assembler codeObjectVersion(int number) {
    version = number;
    return this;
  }

  /** Makes descriptors keep a workgroup on one compute unit by default, as {@code +cumode} does. */
  public Assembler cuMode(boolean on) {
    cuMode = on;
    return this;
  }

  /**
   * Sets the system that objects are for, which at first is HSA. After a triple with {@code
   * amdhsa}, printed text starts with {@code .amdgcn_target}.
   */
  public Assembler triple(String triple) {
    printsTarget = triple.contains("amdhsa");
    osAbi =
        triple.contains("amdhsa")
            ? Elf.OSABI_HSA
            : triple.contains("amdpal") ? 65 : triple.contains("mesa3d") ? 66 : 0;
    return this;
  }

  /**
   * Sets whether threads of the {@linkplain java.util.concurrent.ForkJoinPool#commonPool() common
   * pool} help to parse a long file. The result is the same, and every callback still comes on the
   * caller's thread.
   */
  public Assembler parallel(boolean on) {
    isParallel = on;
    return this;
  }

  /** Lowers the limit on the bytes in all sections together, which at first is 512 MiB. */
  public Assembler maxOutput(int bytes) {
    maxOutput = Math.min(bytes, Budget.MAX_OUTPUT);
    return this;
  }

  /**
   * Lowers the limit on the lines that macros, repeats and included files add, which at first is
   * 2<sup>25</sup>. With {@link #maxOutput}, this bounds the time and memory that a short file from
   * a stranger can take.
   */
  public Assembler maxExpansion(int lines) {
    maxExpansion = Math.min(lines, Budget.MAX_EXPANSION);
    return this;
  }

  /** The file as a relocatable object, as {@code llvm-mc -filetype=obj} makes it. */
  public byte[] assemble(SourceFile file) {
    return ElfWriter.relocatable(settle(file, Assembly.Mode.RELOCATABLE).unit());
  }

  /**
   * The file as a loadable code object, as llvm-mc and then {@code ld.lld -shared} make it.
   *
   * @throws org.gfxisa.kernel.object.ObjectException if it does not link
   */
  public byte[] build(SourceFile file) {
    return Linker.link(settle(file, Assembly.Mode.LOADABLE).unit());
  }

  /** Runs until no branch has a distance that the hardware gets wrong: on most targets, once. */
  private Assembly settle(SourceFile file, Assembly.Mode mode) {

    Recording recording = file.isRepeatable() ? null : new Recording(new FileChunks(file));
    FaultyBranches branches = new FaultyBranches();
    Assembly assembly;
    do {
      Chunks text = recording == null ? new FileChunks(file) : recording.rewind();
      assembly = new Assembly(this, file.name(), text, mode);
      assembly.faultyBranches = branches;
      assembly.run();
    } while (branches.needAnotherRun());
    return assembly;
  }

  /**
   * The file's instructions, for analysis. This takes a loose fragment too: labels need not be
   * defined, and descriptors, metadata and {@code .amdgcn_target} need not suit the target.
   */
  public Listing list(SourceFile file) {
    return record(file, true, "").build(false);
  }

  /**
   * As {@link #list}, in a fraction of the memory that the file takes. It has only the comments
   * that start with some text, and no lines: see {@link #skim}.
   */
  public Listing listWithoutLines(SourceFile file, String commentStart) {
    return record(file, false, commentStart).build(false);
  }

  /**
   * A listing {@linkplain Listing#withEncodedWords() with its encoded words}, in a fraction of the
   * memory that the file takes. It has no comments, its instructions are spelt as they decode, and
   * the {@link Location#text()} of a line that stands as it is in the main file is empty.
   */
  public Listing skim(SourceFile file) {
    return record(file, false, null).build(true);
  }

  private ListingBuilder record(SourceFile file, boolean keepsText, @Nullable String commentStart) {
    Assembly assembly =
        new Assembly(this, file.name(), new FileChunks(file), Assembly.Mode.LISTING);
    ListingRecorder recorder = new ListingRecorder(assembly, keepsText, commentStart);
    assembly.listener = recorder;
    assembly.run();
    return new ListingBuilder(assembly, recorder);
  }

  /**
   * Writes the file in LLVM's spelling while reading it, with macros and conditions worked out.
   *
   * @param showEncoding whether a comment gives each instruction's bytes
   */
  public void print(SourceFile file, OutputStream out, boolean showEncoding) {
    Assembly assembly = new Assembly(this, file.name(), new FileChunks(file), Assembly.Mode.TEXT);
    TextOutput text = new TextOutput(out);
    assembly.listener = new TextPrinter(assembly, text, showEncoding, printsTarget);
    try {
      assembly.run();
    } catch (SourceException e) {
      text.flush();
      throw e;
    }
    text.flush();
  }
}
