package org.gfxisa.cli;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;

/** A line on a terminal that says how far long work has come. It leaves no trace. */
final class Progress implements Runnable {
  private static final String ERASE = "\r\033[K";
  private static final int MEGABYTE = 1 << 20;
  private static final int DELAY_MILLIS = 1000;
  private static final int PERIOD_MILLIS = 200;

  private final PrintStream terminal;
  private final long start = System.nanoTime();
  private final AtomicLong read = new AtomicLong();
  private final AtomicLong written = new AtomicLong();
  private volatile String title = "";

  /** Of the input that is being read; 0 if there is none, or if it is a stream. */
  private volatile long size;

  /** Whether a stream has given so little that a person may be typing it. */
  private volatile boolean awaitsInput;

  private boolean isShown;
  private boolean hasEnded;

  Progress(PrintStream terminal) {
    this.terminal = terminal;
  }

  /** Without this call, it only counts. */
  void show(String command) {
    title = command;
    Thread thread = new Thread(this, "progress");
    thread.setDaemon(true);
    thread.start();
  }

  boolean isOn() {
    return !title.isEmpty();
  }

  @Override
  public void run() {
    try {
      Thread.sleep(DELAY_MILLIS);
      while (draw()) {
        Thread.sleep(PERIOD_MILLIS);
      }
    } catch (InterruptedException _) {
      end();
    }
  }

  /** Brings the line up to date, and returns whether it is still wanted. */
  synchronized boolean draw() {
    if (hasEnded || awaitsInput) {
      return !hasEnded;
    }
    StringBuilder line = new StringBuilder(ERASE + title + ": ");
    long done = read.get();
    if (done > 0) {
      line.append(size > 0 ? 100 * done / size + "%" : done / MEGABYTE + " MB").append(" read, ");
    }
    if (written.get() >= MEGABYTE) {
      line.append(written.get() / MEGABYTE).append(" MB written, ");
    }
    terminal.print(line.append((System.nanoTime() - start) / 1_000_000_000).append(" s"));
    terminal.flush();
    isShown = true;
    return true;
  }

  /** Writes a line that stays, in the place of the one that does not. */
  synchronized void interject(String text) {
    terminal.print((isShown ? ERASE : "") + text);
    terminal.flush();
    isShown = false;
  }

  synchronized void end() {
    if (!hasEnded) {
      hasEnded = true;
      interject("");
    }
  }

  void wrote(int bytes) {
    written.addAndGet(bytes);
  }

  /** Follows the reading of an input, whose length is 0 if it is not known. */
  InputStream follow(InputStream input, long length) {
    read.set(0);
    size = length;
    awaitsInput = length == 0;
    return new FilterInputStream(input) {
      @Override
      public int read(byte[] bytes, int offset, int most) throws IOException {
        int count = in.read(bytes, offset, most);
        if (count < 0 || read.addAndGet(count) >= MEGABYTE) {
          awaitsInput = false;
        }
        return count;
      }
    };
  }
}
