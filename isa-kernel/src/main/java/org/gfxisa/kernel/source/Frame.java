package org.gfxisa.kernel.source;

import org.gfxisa.syntax.Scanner;
import org.jspecify.annotations.Nullable;

/** The lines of one file or one expansion, with block comments blanked out. */
final class Frame {
  final String file;
  final @Nullable Location from;
  final Chunks chunks;

  /** For an expansion, the line at which each of its pieces starts; 0 for a file. */
  final int firstLine;

  /** How many conditionals were open when this frame began. */
  int conditionals;

  /** The current line is the part of this from {@link #start} up to {@link #end}. */
  String text = "";

  int start;
  int end;
  int line;

  private String chunk = "";
  private int next;
  private int nextComment;
  private int lastLine;

  /** The current line on its own, which all the places in it share. */
  private @Nullable String excerpt;

  Frame(String file, @Nullable Location from, int firstLine, Chunks chunks) {
    this.file = file;
    this.from = from;
    this.firstLine = firstLine;
    this.chunks = chunks;
  }

  /** Moves to the next line; false at the end. */
  boolean advance() {
    if (!readLine()) {
      return false;
    }
    line = lastLine;
    if (nextComment < end) {
      blankComments();
    }
    return true;
  }

  private boolean readLine() {
    while (next >= chunk.length()) {
      String more = chunks.next();
      if (more == null) {
        return false;
      }
      chunk = more;
      next = 0;
      findComment();
      lastLine = firstLine > 0 ? firstLine - 1 : lastLine;
    }
    int newline = chunk.indexOf('\n', next);
    excerpt = null;
    text = chunk;
    start = next;
    end = newline < 0 ? chunk.length() : newline;
    next = end + 1;
    lastLine++;
    return true;
  }

  private void findComment() {
    int at = chunk.indexOf("/*", next);
    nextComment = at < 0 ? Integer.MAX_VALUE : at;
  }

  /** A comment over several lines joins what is before it to what is after it, as in C. */
  private void blankComments() {
    StringBuilder result = new StringBuilder();
    boolean blank = true;
    for (int at = start; at < end; ) {
      char c = text.charAt(at);
      int after = Tokens.afterQuoted(scanner(), at);
      if (c == ';' || (c == '#' && blank) || text.startsWith("//", at)) {
        after = end;
      } else if (text.startsWith("/*", at)) {
        int opened = line;
        for (after = at + 2; after >= end || !text.startsWith("*/", after); after++) {
          if (after >= end) {
            if (!readLine()) {
              line = opened;
              text = "";
              start = end = 0;
              throw new Fatal("this line opens a comment that is never closed");
            }
            at = start;
            after = start - 1;
            if (blank) {
              result.setLength(0);
              line = lastLine;
            }
          }
        }
        result.append(" ".repeat(after + 2 - at));
        at = after + 2;
        continue;
      }
      blank &= c <= ' ';
      result.append(text, at, after);
      at = after;
    }
    findComment();
    text = result.toString();
    start = 0;
    end = text.length();
  }

  Scanner scanner() {
    return new Scanner(text, start, end);
  }

  /** The place of an index in {@link #text}. */
  Location location(int position) {
    if (excerpt == null) {
      excerpt = text.substring(start, end);
    }
    return new Location(file, Math.max(line, 1), position - start + 1, excerpt, from);
  }
}
