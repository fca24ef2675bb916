package org.gfxisa.kernel.source;

import org.gfxisa.Target;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Statement;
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

  /** Whether the lines are metadata, where single quotes make a string too. */
  boolean isYaml;

  /** The current line is the part of this from {@link #start} up to {@link #end}. */
  String text = "";

  int start;
  int end;
  int line;

  /** Whether the current line differs from the file's, since it had a block comment. */
  boolean isBlanked;

  /** The number of the first line of {@link #text}. */
  int textLine;

  private Chunk chunk = new Chunk("");
  private String chunkText = "";
  private @Nullable ParsedLines parsed;

  /** The index of the next line in the chunk's text, and its number among the chunk's lines. */
  private int next;

  private int index;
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
    isBlanked = nextComment < end;
    if (isBlanked) {
      blankComments();
    }
    return true;
  }

  private boolean readLine() {
    while (isBetweenChunks()) {
      Chunk more = chunks.next();
      if (more == null) {
        return false;
      }
      enter(more);
    }
    excerpt = null;
    text = chunkText;
    start = next;
    end = chunk.lineEnd(index, next);
    next = end + 1;
    textLine = ++lastLine - index++;
    return true;
  }

  boolean isBetweenChunks() {
    return next >= chunkText.length();
  }

  /** Goes on with a chunk that the caller took from {@link #chunks}. */
  void enter(Chunk more) {
    chunk = more;
    chunkText = more.text();
    parsed = chunks.parsed();
    next = index = 0;
    nextComment = more.nextComment(0);
    lastLine = firstLine > 0 ? firstLine - 1 : lastLine;
  }

  /**
   * Counts the lines of a chunk that the caller took and read, and gives the first one's number.
   */
  int skip(int lines) {
    lastLine += lines;
    return lastLine - lines + 1;
  }

  /** The instruction that is all of the current line, if it was parsed ahead for this target. */
  @Nullable Statement parsed(@Nullable Target target) {
    return parsed != null && parsed.target.equals(target) ? parsed.at(index - 1) : null;
  }

  /** A comment over several lines joins what is before it to what is after it, as in C. */
  private void blankComments() {
    StringBuilder result = new StringBuilder();
    boolean blank = true;
    for (int at = start; at < end; ) {
      char c = text.charAt(at);
      int after = isYaml && c == '\'' ? afterSingleQuotes(at) : Tokens.afterQuoted(scanner(), at);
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
    nextComment = chunk.nextComment(next);
    // The comment may have begun in an earlier chunk, unseen by the thread that parsed this one.
    parsed = null;
    textLine = line;
    text = result.toString();
    start = 0;
    end = text.length();
  }

  private int afterSingleQuotes(int open) {
    for (int at = open + 1; at < end; at++) {
      if (text.charAt(at) == '\'') {
        return at + 1;
      }
    }
    return open + 1;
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
