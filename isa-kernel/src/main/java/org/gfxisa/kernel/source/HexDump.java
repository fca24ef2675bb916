package org.gfxisa.kernel.source;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.gfxisa.Cursor;
import org.gfxisa.SyntaxException;
import org.gfxisa.Target;
import org.gfxisa.kernel.text.TextOutput;
import org.gfxisa.syntax.Numbers;
import org.gfxisa.syntax.Scanner;

/**
 * Disassembles machine code that is written as numbers, as {@code llvm-mc -disassemble} does.
 *
 * <p>Bytes are separated by blanks or commas, and are written as in C: {@code 0x7e}, {@code 126}. A
 * {@code 0x} with eight digits is a little-endian word. Brackets group bytes that no instruction
 * may reach out of. {@code #}, {@code ;} and {@code //} start comments.
 */
public final class HexDump {
  private static final int CAPACITY = 1 << 14;

  /** No instruction is longer, so one that starts this far from the end is all there. */
  private static final int LONGEST = 32;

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
    Run run = new Run(frame, new TextOutput(out));
    try {
      while (frame.advance()) {
        run.line();
      }
      run.finish();
    } catch (Fatal e) {
      run.error(frame.start, e.reason);
    } finally {
      frame.chunks.close();
    }
    run.out.flush();
    if (!run.errors.isEmpty()) {
      throw new SourceException(run.errors);
    }
  }

  private static int digit(char c) {
    int lower = c | 32;
    return Scanner.isDigit(c) ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
  }

  private static boolean isSeparator(char c) {
    return c <= ' ' || c == ',' || c == '{' || c == '}' || c == '\u00a0';
  }

  private static boolean endsToken(char c) {
    return isSeparator(c) || c == '#' || c == ';' || c == '/' || c == '[' || c == ']';
  }

  private final class Run {
    final Frame frame;
    final TextOutput out;
    final List<Diagnostic> errors = new ArrayList<>();
    private final byte[] code = new byte[CAPACITY];

    // For each word of the code, where its first byte was written.
    private final String[] texts = new String[CAPACITY / 4];
    private final int[] lines = new int[CAPACITY / 4];
    private final int[] positions = new int[CAPACITY / 4];

    private int size;
    private boolean inGroup;
    private boolean started;
    private boolean bare = bareHex;

    Run(Frame frame, TextOutput out) {
      this.frame = frame;
      this.out = out;
    }

    void line() {
      String text = frame.text;
      for (int at = frame.start; at < frame.end; ) {
        char c = text.charAt(at);
        int usual = c == '0' && started ? usualByte(text, at) : -1;
        if (usual >= 0) {
          add(usual, at);
          at += 5;
        } else if (isSeparator(c)) {
          at++;
        } else if (c == '#' || c == ';' || (c == '/' && text.startsWith("//", at))) {
          return;
        } else if (c == '[' || c == ']') {
          bracket(c == '[', at++);
        } else {
          int end = at + 1;
          while (end < frame.end && !endsToken(text.charAt(end))) {
            end++;
          }
          if (!started) {
            started = true;
            bare |= looksBare(text, at);
          }
          if (!token(text, at, end)) {
            return;
          }
          at = end;
        }
      }
    }

    /**
     * Whether the first piece of input has only pairs of digits, of which one cannot be decimal.
     */
    private boolean looksBare(String text, int from) {
      boolean letter = false;
      for (int at = from; at < text.length(); at++) {
        char c = text.charAt(at);
        if (c == '#' || c == ';' || c == '/') {
          at = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
        } else if (!endsToken(c)) {
          char second = at + 1 < text.length() ? text.charAt(++at) : ' ';
          if (digit(c) < 0
              || digit(second) < 0
              || (at + 1 < text.length() && !endsToken(text.charAt(at + 1)))) {
            return false;
          }
          letter |= digit(c) > 9 || digit(second) > 9 || (c == '0' && digit(second) > 7);
        }
      }
      return letter;
    }

    /**
     * The value of the common token, such as {@code 0x7e,}, in one look; negative for any other.
     */
    private int usualByte(String text, int at) {
      boolean fits =
          at + 4 < text.length() && text.charAt(at + 1) == 'x' && isSeparator(text.charAt(at + 4));
      return fits ? digit(text.charAt(at + 2)) << 4 | digit(text.charAt(at + 3)) : -1;
    }

    private void bracket(boolean opens, int at) {
      if (opens == inGroup) {
        error(at, opens ? "brackets cannot be nested" : "this has no '[' before it");
      }
      decode(true);
      inGroup = opens;
    }

    private boolean token(String text, int start, int end) {
      boolean prefixed =
          end - start > 2 && text.charAt(start) == '0' && (text.charAt(start + 1) | 32) == 'x';
      int first = prefixed ? start + 2 : start;
      long value = 0;
      int wrong = 0;
      for (int at = first; at < end; at++) {
        int digit = digit(text.charAt(at));
        wrong |= digit;
        value = value << 4 | (digit & 15);
      }
      int digits = end - first;
      if (wrong >= 0 && prefixed && digits <= 2) {
        add(value, start);
      } else if (wrong >= 0 && prefixed && digits == 8) {
        for (int i = 0; i < 4; i++) {
          add(value >> (8 * i), start);
        }
      } else if (wrong >= 0 && bare && !prefixed && digits % 2 == 0) {
        for (int at = first; at < end; at += 2) {
          add(16L * digit(text.charAt(at)) + digit(text.charAt(at + 1)), at);
        }
      } else {
        value = bare ? -1 : number(new Scanner(text, start, end));
        if (value < 0 || value > 0xff) {
          error(
              start,
              bare
                  ? "this is not pairs of hexadecimal digits"
                  : "this is not a byte: write 0x7e or 126, or 0x7e000200 for a word; -hex reads bare digits as bytes in order");
          return false;
        }
        add(value, start);
      }
      return true;
    }

    private long number(Scanner in) {
      try {
        long value = Numbers.readInteger(in);
        return in.atEnd() ? value : -1;
      } catch (SyntaxException notANumber) {
        return -1;
      }
    }

    private void add(long value, int position) {
      if (size == CAPACITY) {
        decode(false);
      }
      if (size % 4 == 0) {
        texts[size / 4] = frame.text;
        lines[size / 4] = frame.line;
        positions[size / 4] = position;
      }
      code[size++] = (byte) value;
    }

    void finish() {
      decode(true);
      if (inGroup) {
        error(frame.end, "a '[' is never closed");
      }
    }

    /** Prints what is waiting, or all of it that no further byte can change. */
    private void decode(boolean all) {
      int done = 0;
      for (Cursor at = target.decoder().cursor(ByteBuffer.wrap(code, 0, size));
          (all || done < size - LONGEST) && at.next(); ) {
        if (at.isKnown()) {
          EncodedLine.print(out, at, code, showEncoding);
        } else {
          unknown(at.offset() / 4);
        }
        done = at.offset() + at.size();
      }
      size -= done;
      System.arraycopy(code, done, code, 0, size);
      System.arraycopy(texts, done / 4, texts, 0, size / 4);
      System.arraycopy(lines, done / 4, lines, 0, size / 4);
      System.arraycopy(positions, done / 4, positions, 0, size / 4);
    }

    private void unknown(int word) {
      String text = texts[word];
      int position = positions[word];
      // A dump may be one very long line, so only what is near is looked at.
      int start = position;
      while (start > 0 && position - start < 1000 && text.charAt(start - 1) != '\n') {
        start--;
      }
      int end = position;
      while (end < text.length() && end - position < 1000 && text.charAt(end) != '\n') {
        end++;
      }
      boolean whole = position - start < 1000;
      int column = position - (whole ? start : text.lastIndexOf('\n', position) + 1) + 1;
      Location place =
          new Location(
              frame.file, lines[word], column, whole ? text.substring(start, end) : "", null);
      if (inGroup) {
        fail(new Diagnostic(Diagnostic.Severity.ERROR, place, "invalid instruction encoding"));
      } else {
        warnings.accept(
            new Diagnostic(Diagnostic.Severity.WARNING, place, "invalid instruction encoding"));
      }
    }

    void error(int position, String message) {
      fail(new Diagnostic(Diagnostic.Severity.ERROR, frame.location(position), message));
    }

    private void fail(Diagnostic error) {
      errors.add(error);
      if (errors.size() >= Budget.MAX_ERRORS / 100) {
        out.flush();
        throw new SourceException(errors);
      }
    }
  }
}
