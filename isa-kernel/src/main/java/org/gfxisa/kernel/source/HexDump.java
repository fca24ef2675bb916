package org.gfxisa.kernel.source;

import java.io.OutputStream;
import java.util.function.Consumer;
import org.gfxisa.Target;
import org.gfxisa.kernel.text.TextOutput;

/**
 * Disassembles machine code that is written as numbers, as {@code llvm-mc -disassemble} does.
 *
 * <p>Bytes are separated by blanks or commas, and are written as in C: {@code 0x7e}, {@code 126}. A
 * {@code 0x} with eight digits is a little-endian word. Brackets group bytes that no instruction
 * may reach out of. {@code #}, {@code ;} and {@code //} start comments.
 */
public final class HexDump {
  private final Target target;
  private final Consumer<Diagnostic> warnings;
  private boolean showEncoding;
  private boolean bareHex;

  /** A disassembler that tells {@code warnings} of each word that is not an instruction. */
  public HexDump(Target target, Consumer<Diagnostic> warnings) {
    this.target = target;
    this.warnings = warnings;
  }

  /** Sets whether a comment gives each instruction's bytes. */
  public HexDump showEncoding(boolean on) {
    showEncoding = on;
    return this;
  }

  /**
   * Sets whether every number is pairs of hexadecimal digits, such as {@code 0002 007e}. A dump
   * that starts with a line such as {@code 00 02 00 7e}, which can mean nothing else, needs no such
   * call.
   */
  public HexDump bareHex(boolean on) {
    bareHex = on;
    return this;
  }

  /**
   * Prints the instructions while reading them.
   *
   * @throws SourceException if a token is not a byte, or bytes in brackets are not instructions
   */
  public void disassemble(SourceFile file, OutputStream out) {
    Frame frame = new Frame(file.name(), null, 0, new FileChunks(file));
    HexPrinter printer =
        new HexPrinter(target, file.name(), new TextOutput(out), showEncoding, warnings);
    try {
      new HexReader(frame, printer, bareHex).read();
    } catch (Fatal e) {
      printer.error(frame.location(frame.start), e.reason);
    } finally {
      frame.chunks.close();
    }
    printer.finish();
  }
}
