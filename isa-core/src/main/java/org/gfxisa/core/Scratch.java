package org.gfxisa.core;

import org.gfxisa.Cursor;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A thread's buffers, in which an instruction's text is put together or taken apart. A {@link
 * ThreadLocal} would cost a tenth of the printing, and buffers for each virtual thread.
 */
final class Scratch {
  // Only its owner uses a buffer. A thread that finds another's in its place puts a new one there.
  private static final @Nullable Scratch[] BY_THREAD = new Scratch[256];

  // Most programs use one thread. Compiled code reaches its buffer without a chain of reads.
  private static final long FIRST_OWNER = Thread.currentThread().threadId();
  private static final Scratch FIRST = new Scratch(FIRST_OWNER);
  private static final TextBuffer FIRST_BUFFER = FIRST.buffer;

  private final long owner;
  private final TextBuffer buffer = new TextBuffer(new byte[Cursor.MAX_TEXT]);
  private @Nullable ShortParser parser;

  private Scratch(long owner) {
    this.owner = owner;
  }

  static TextBuffer empty() {
    long thread = Thread.currentThread().threadId();
    TextBuffer buffer = thread == FIRST_OWNER ? FIRST_BUFFER : of(thread).buffer;
    buffer.seek(0);
    return buffer;
  }

  static ShortParser parser() {
    long thread = Thread.currentThread().threadId();
    Scratch scratch = thread == FIRST_OWNER ? FIRST : of(thread);
    ShortParser parser = scratch.parser;
    if (parser == null) {
      parser = new ShortParser();
      scratch.parser = parser;
    }
    return parser;
  }

  private static Scratch of(long thread) {
    int place = (int) thread & (BY_THREAD.length - 1);
    Scratch scratch = BY_THREAD[place];
    if (scratch == null || scratch.owner != thread) {
      scratch = new Scratch(thread);
      BY_THREAD[place] = scratch;
    }
    return scratch;
  }
}
