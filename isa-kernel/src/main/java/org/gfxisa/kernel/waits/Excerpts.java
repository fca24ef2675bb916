package org.gfxisa.kernel.waits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.Location;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.text.LineBlocks;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file again for the lines that a skimmed listing left out. Most are asked for in order, so
 * it reads on, and keeps the last few blocks.
 */
final class Excerpts implements AutoCloseable {
  private static final int KEPT = 32;

  /** Whole lines from a number on, and where each starts. */
  private static final class Block {
    final byte[] bytes;
    final int first;
    int[] starts = new int[1 << 11];
    int count;

    Block(byte[] bytes, int first) {
      this.bytes = bytes;
      this.first = first;
      for (int at = first == 1 ? LineBlocks.markLength(bytes) : 0; at < bytes.length; ) {
        starts = count < starts.length ? starts : Arrays.copyOf(starts, 2 * count);
        starts[count++] = at;
        at = LineBlocks.nextLine(bytes, LineBlocks.lineEnd(bytes, at));
      }
    }

    boolean has(int line) {
      return line >= first && line - first < count;
    }

    String text(int line) {
      int start = starts[line - first];
      return new String(bytes, start, LineBlocks.lineEnd(bytes, start) - start, UTF_8);
    }
  }

  private final SourceFile file;

  /** By its first line, the position of each block that has been reached. */
  private final TreeMap<Integer, Long> positions = new TreeMap<>(Map.of(1, 0L));

  /** With the newest first. */
  private final List<Block> kept = new ArrayList<>();

  private @Nullable LineBlocks blocks;

  // Where the next block of those starts.
  private int nextLine;
  private long position;

  Excerpts(SourceFile file) {
    this.file = file;
  }

  /** A place with the text of its line. */
  Location of(Location place) {
    if (!place.text().isEmpty() || place.from() != null) {
      return place;
    }
    try {
      return new Location(place.file(), place.line(), place.column(), text(place.line()), null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A refusal with the text of its lines. */
  static SourceException quoted(SourceException refusal, SourceFile file) {
    List<Diagnostic> quoted = new ArrayList<>();
    try (Excerpts excerpts = new Excerpts(file)) {
      for (Diagnostic each : refusal.diagnostics()) {
        quoted.add(new Diagnostic(each.severity(), excerpts.of(each.location()), each.message()));
      }
    }
    return new SourceException(quoted);
  }

  private String text(int line) throws IOException {
    for (Block block : kept) {
      if (block.has(line)) {
        return block.text(line);
      }
    }
    Map.Entry<Integer, Long> start = Objects.requireNonNull(positions.floorEntry(line));
    if (blocks == null || nextLine > line || nextLine < start.getKey()) {
      close();
      InputStream in = file.open();
      blocks = new LineBlocks(in);
      nextLine = start.getKey();
      position = start.getValue();
      in.skipNBytes(position);
    }
    while (true) {
      Block block = new Block(blocks.next(), nextLine);
      if (block.count == 0) {
        throw SteadyText.changed(file);
      }
      nextLine += block.count;
      position += block.bytes.length;
      positions.put(nextLine, position);
      kept.add(0, block);
      kept.subList(Math.min(KEPT, kept.size()), kept.size()).clear();
      if (block.has(line)) {
        return block.text(line);
      }
    }
  }

  @Override
  public void close() {
    try {
      if (blocks != null) {
        blocks.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
