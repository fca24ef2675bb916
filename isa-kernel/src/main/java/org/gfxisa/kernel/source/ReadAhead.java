package org.gfxisa.kernel.source;

import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import org.gfxisa.Target;
import org.jspecify.annotations.Nullable;

/** A file's chunks, of which the next few are parsed by the common pool while one is in use. */
final class ReadAhead implements Chunks {
  /** A short file is done before a thread has started. */
  private static final int READ_ALONE = 2;

  private static final int DEPTH = 12;

  private final Chunks source;
  private final Assembly assembly;
  private final ArrayDeque<Task> tasks = new ArrayDeque<>();
  private @Nullable ParsedLines current;
  private @Nullable RuntimeException failure;
  private boolean ended;
  private int count;

  ReadAhead(Chunks source, Assembly assembly) {
    this.source = source;
    this.assembly = assembly;
  }

  @Override
  public @Nullable Chunk next() {
    Target target = assembly.targetIfKnown();
    if (++count <= READ_ALONE || target == null) {
      return source.next();
    }
    fill(target);
    Task first = tasks.poll();
    if (first == null) {
      if (failure != null) {
        throw failure;
      }
      return null;
    }
    // Running a task that has begun does nothing, so this thread takes what nobody else has.
    first.run();
    for (Iterator<Task> later = tasks.descendingIterator(); later.hasNext() && !first.isDone(); ) {
      later.next().run();
    }
    current = first.result();
    return current.chunk;
  }

  private void fill(Target target) {
    try {
      while (!ended && tasks.size() < DEPTH) {
        Chunk chunk = source.next();
        ended = chunk == null;
        if (chunk != null) {
          Task task = new Task(chunk, target);
          tasks.add(task);
          ForkJoinPool.commonPool().execute(task);
        }
      }
    } catch (Fatal | UncheckedIOException e) {
      // It belongs after the lines that were read before it.
      ended = true;
      failure = e;
    }
  }

  @Override
  public @Nullable ParsedLines parsed() {
    return current;
  }

  @Override
  public void close() {
    source.close();
  }

  private static final class Task implements Runnable {
    private final AtomicBoolean begun = new AtomicBoolean();
    private final Chunk chunk;
    private final Target target;
    private volatile @Nullable ParsedLines result;

    Task(Chunk chunk, Target target) {
      this.chunk = chunk;
      this.target = target;
    }

    @Override
    public void run() {
      if (!begun.getAndSet(true)) {
        result();
      }
    }

    boolean isDone() {
      return result != null;
    }

    /** Waits for the thread that is at work on it; if that has failed, so does this. */
    synchronized ParsedLines result() {
      ParsedLines done = result;
      if (done == null) {
        result = done = new ParsedLines(chunk, target);
      }
      return done;
    }
  }
}
