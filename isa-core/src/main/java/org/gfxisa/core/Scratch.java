package org.gfxisa.core;

import java.lang.ref.WeakReference;
import org.gfxisa.Cursor;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A thread's buffers, in which an instruction's text is put together or taken apart. A {@link
 * ThreadLocal} would cost a tenth of the printing, and buffers for each virtual thread.
 */
final class Scratch extends WeakReference<Thread> {
  // Only its owner uses a buffer. A thread that finds another's in its place puts a new one there.
  private static final @Nullable Scratch[] BY_THREAD = new Scratch[256];

  // Most programs print on one thread. Compiled code reaches its buffer without a chain of reads.
  private static final Scratch FIRST = new Scratch(Thread.currentThread());
  private static final TextBuffer FIRST_BUFFER = FIRST.buffer;

  private final TextBuffer buffer = new TextBuffer(new byte[Cursor.MAX_TEXT]);
  private @Nullable ShortParser parser;

  private Scratch(Thread owner) {
    super(owner);
  }

  static TextBuffer empty() {
    Thread thread = Thread.currentThread();
    TextBuffer buffer = FIRST.refersTo(thread) ? FIRST_BUFFER : of(thread).buffer;
    buffer.seek(0);
    return buffer;
  }

  static ShortParser parser() {
    Thread thread = Thread.currentThread();
    Scratch scratch = FIRST.refersTo(thread) ? FIRST : of(thread);
    ShortParser parser = scratch.parser;
    if (parser == null) {
      parser = new ShortParser();
      scratch.parser = parser;
    }
    return parser;
  }

  private static Scratch of(Thread thread) {
    int place = (int) thread.threadId() & (BY_THREAD.length - 1);
    Scratch scratch = BY_THREAD[place];
    if (scratch == null || !scratch.refersTo(thread)) {
      scratch = new Scratch(thread);
      BY_THREAD[place] = scratch;
    }
    return scratch;
  }
}
