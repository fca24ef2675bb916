package org.gfxisa.kernel.source;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Whole lines of text. Those of a file stay bytes until they are asked for as text. */
final class Chunk {
  private byte @Nullable [] bytes;
  private String text = "";

  /** Where the line breaks are; null if they must be searched for. */
  private int @Nullable [] breaks;

  private boolean mayHaveComment = true;

  Chunk(String text) {
    this.text = text;
  }

  /** Takes UTF-8, with any line endings. */
  Chunk(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The bytes of a file; null once {@link #text()} has been called. */
  synchronized byte @Nullable [] bytes() {
    return bytes;
  }

  /** The text, whose lines end in {@code \n} alone. The methods below need this call first. */
  synchronized String text() {
    byte[] raw = bytes;
    if (raw != null) {
      bytes = null;
      boolean isPlain = index(raw);
      text =
          isPlain
              ? new String(raw, StandardCharsets.ISO_8859_1)
              : new String(raw, StandardCharsets.UTF_8).replace("\r\n", "\n").replace('\r', '\n');
    }
    return text;
  }

  /**
   * Finds line breaks and comments in one pass, where String would make four that only the second
   * compiler speeds up. It gives up if characters will not have the indexes of their bytes.
   */
  private boolean index(byte[] raw) {
    int[] found = new int[raw.length / 16 + 2];
    int count = 0;
    boolean comment = false;
    for (int at = nextMark(raw, 0); at < raw.length; at = nextMark(raw, at + 1)) {
      byte mark = raw[at];
      if (mark == '\n') {
        found = count + 1 < found.length ? found : Arrays.copyOf(found, 2 * found.length);
        found[count++] = at;
      } else if (mark < 0 || mark == '\r') {
        return false;
      } else {
        comment |= mark == '*' && at > 0 && raw[at - 1] == '/';
      }
    }
    found[count] = raw.length;
    breaks = found;
    mayHaveComment = comment;
    return true;
  }

  private static int nextMark(byte[] raw, int from) {
    int at = from;
    while (at < raw.length && raw[at] > '\r' && raw[at] != '*') {
      at++;
    }
    return at;
  }

  /** The end of the line that has this number, from 0, and starts at this index. */
  int lineEnd(int line, int start) {
    if (breaks != null) {
      return breaks[line];
    }
    int end = text.indexOf('\n', start);
    return end < 0 ? text.length() : end;
  }

  /** Where a block comment may next open; past any index if none does. */
  int nextComment(int from) {
    int at = mayHaveComment ? text.indexOf("/*", from) : -1;
    return at < 0 ? Integer.MAX_VALUE : at;
  }
}
