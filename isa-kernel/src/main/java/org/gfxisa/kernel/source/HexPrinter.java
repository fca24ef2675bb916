package org.gfxisa.kernel.source;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.gfxisa.Cursor;
import org.gfxisa.Target;
import org.gfxisa.kernel.text.TextOutput;

/**
 * Decodes and prints the bytes of a {@link HexDump} as they come, and tells where bad ones were.
 */
final class HexPrinter {
  private static final int WORDS = 1 << 12;

  /** No instruction is longer, so one that starts this far from the end is all there. */
  private static final int LONGEST = 32;

  /** A dump may be one very long line, of which a message needs only the start. */
  private static final int LONGEST_EXCERPT = 2000;

  /**
   * Text that bytes came from. A position in it is an index or, if it is counted, the number of a
   * byte.
   */
  private static final class Origin {
    final Chunk chunk;
    final boolean isCounted;
    // Places are asked for in order, so the search for each goes on from the last.
    int line;
    int lineStart;
    int at;
    int tokens;

    Origin(Chunk chunk, int line, boolean isCounted) {
      this.chunk = chunk;
      this.line = line;
      this.isCounted = isCounted;
    }

    Location locate(String file, int position) {
      String text = chunk.text();
      for (; isCounted ? !text.startsWith("0x", at) || tokens < position : at < position; at++) {
        tokens += text.charAt(at) == 'x' ? 1 : 0;
        if (text.charAt(at) == '\n') {
          line++;
          lineStart = at + 1;
        }
      }
      int end = at;
      while (end < text.length() && end - lineStart < LONGEST_EXCERPT && text.charAt(end) != '\n') {
        end++;
      }
      return new Location(
          file, line, at - lineStart + 1, end > at ? text.substring(lineStart, end) : "", null);
    }
  }

  /** Whether the bytes are between brackets, where one that does not decode is an error. */
  boolean inGroup;

  private final Target target;
  private final String file;
  private final TextOutput out;
  private final boolean showEncoding;
  private final Consumer<Diagnostic> warnings;
  private final List<Diagnostic> errors = new ArrayList<>();
  private final byte[] code = new byte[4 * WORDS];
  // For each word of the code, where its first byte was written.
  private final Origin[] origins = new Origin[WORDS];
  private final int[] positions = new int[WORDS];
  private Origin origin = new Origin(new Chunk(""), 0, false);
  private String originText = "";
  private int size;

  HexPrinter(
      Target target,
      String file,
      TextOutput out,
      boolean showEncoding,
      Consumer<Diagnostic> warnings) {
    this.target = target;
    this.file = file;
    this.out = out;
    this.showEncoding = showEncoding;
    this.warnings = warnings;
  }

  /** Adds a byte that is written at an index in a text, which starts with a line of this number. */
  @SuppressWarnings("ReferenceEquality") // Equal text further on in the file is another place.
  void add(byte value, String text, int line, int position) {
    if (size == code.length) {
      decode(false);
    }
    if (size % 4 == 0) {
      if (text != originText) {
        origin = new Origin(new Chunk(text), line, false);
        originText = text;
      }
      origins[size / 4] = origin;
      positions[size / 4] = position;
    }
    code[size++] = value;
  }

  /** Adds bytes that are written in a chunk, one for each {@code 0x}. */
  void addAll(byte[] values, int count, Chunk chunk, int line) {
    Origin all = new Origin(chunk, line, true);
    for (int done = 0; done < count; ) {
      if (size == code.length) {
        decode(false);
      }
      int length = Math.min(count - done, code.length - size);
      System.arraycopy(values, done, code, size, length);
      for (int word = (size + 3) / 4; 4 * word < size + length; word++) {
        origins[word] = all;
        positions[word] = done + 4 * word - size;
      }
      size += length;
      done += length;
    }
  }

  /** Prints what is waiting, or all of it that no further byte can change. */
  void decode(boolean all) {
    int done = 0;
    for (Cursor at = target.decoder().cursor(ByteBuffer.wrap(code, 0, size));
        (all || done < size - LONGEST) && at.next();
        done += at.size()) {
      if (at.isKnown()) {
        EncodedLine.print(out, at, code, showEncoding);
      } else {
        unknown(origins[done / 4].locate(file, positions[done / 4]));
      }
    }
    size -= done;
    System.arraycopy(code, done, code, 0, size);
    System.arraycopy(origins, done / 4, origins, 0, (size + 3) / 4);
    System.arraycopy(positions, done / 4, positions, 0, (size + 3) / 4);
  }

  private void unknown(Location place) {
    String message = "invalid instruction encoding";
    if (inGroup) {
      error(place, message);
    } else {
      warnings.accept(new Diagnostic(Diagnostic.Severity.WARNING, place, message));
    }
  }

  void error(Location place, String message) {
    errors.add(new Diagnostic(Diagnostic.Severity.ERROR, place, message));
    if (errors.size() >= Budget.MAX_ERRORS / 100) {
      finish();
    }
  }

  /** Writes the rest of the text, and throws if there were errors. */
  void finish() {
    out.flush();
    if (!errors.isEmpty()) {
      throw new SourceException(errors);
    }
  }
}
