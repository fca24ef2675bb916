package org.gfxisa.kernel.waits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.source.Location;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.text.LineBlocks;

/**
 * A source file with lines added and statements changed, which is done while it is read. Its
 * strings hold a byte a char.
 */
final class EditedText implements SourceFile.Opener {
  /** What goes before one line's statement, for the instruction at an index of the listing. */
  record Addition(Location place, int index, int strength, List<Instruction> fix) {}

  record Rewrite(Location place, String text, boolean appends) {}

  // By the number of the line.
  final Map<Integer, Addition> additions = new HashMap<>();
  final Map<Integer, Rewrite> rewrites = new HashMap<>();
  private final BitSet edited = new BitSet();

  private final SourceFile source;
  private BitSet lastAdded = new BitSet();

  EditedText(SourceFile source) {
    this.source = source;
  }

  void add(Addition addition) {
    additions.put(addition.place.line(), addition);
    edited.set(addition.place.line());
  }

  void add(Rewrite rewrite) {
    rewrites.put(rewrite.place.line(), rewrite);
    edited.set(rewrite.place.line());
  }

  /** Whether a line of the text that was last read is a new one. */
  boolean isAdded(int line) {
    return lastAdded.get(line);
  }

  @Override
  public InputStream open() throws IOException {
    Pass pass = new Pass(new LineBlocks(source.open()));
    lastAdded = pass.added;
    return pass;
  }

  private final class Pass extends InputStream {
    final BitSet added = new BitSet();

    private final LineBlocks blocks;
    private InputStream ready = InputStream.nullInputStream();

    /** The number of the next line of the source, and how many more the result has so far. */
    private int number = 1;

    private int growth;

    /** How the last line that had an ending ended. */
    private String newline = "\n";

    Pass(LineBlocks blocks) {
      this.blocks = blocks;
    }

    @Override
    public int read() throws IOException {
      return fill().read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return length == 0 ? 0 : fill().read(into, offset, length);
    }

    @Override
    public void close() throws IOException {
      blocks.close();
    }

    private InputStream fill() throws IOException {
      if (ready.available() == 0) {
        ready = new ByteArrayInputStream(edit(blocks.next()));
      }
      return ready;
    }

    private byte[] edit(byte[] block) {
      ByteArrayOutputStream out = new ByteArrayOutputStream(block.length + block.length / 8);
      int copied = 0;
      int start = number == 1 ? LineBlocks.markLength(block) : 0;
      for (; start < block.length; number++) {
        int end = LineBlocks.lineEnd(block, start);
        int next = LineBlocks.nextLine(block, end);
        if (next > end) {
          newline = next - end == 2 ? "\r\n" : block[end] == '\r' ? "\r" : "\n";
        }
        if (edited.get(number)) {
          out.write(block, copied, start - copied);
          out.writeBytes(
              edit(new String(block, start, end - start, ISO_8859_1)).getBytes(ISO_8859_1));
          copied = end;
        }
        start = next;
      }
      out.write(block, copied, block.length - copied);
      return out.toByteArray();
    }

    private String edit(String line) {
      Rewrite rewrite = rewrites.get(number);
      Addition addition = additions.get(number);
      String changed = rewrite == null ? line : rewritten(line, rewrite);
      return addition == null ? changed : with(changed, addition);
    }

    private String with(String line, Addition addition) {
      Location place = addition.place;
      int start = statementStart(line, place);
      String prefix = line.substring(0, start);
      String read = place.text().isEmpty() ? prefix : place.text().substring(0, place.column() - 1);
      int closed = prefix.indexOf("*/");
      boolean splits = !read.isBlank() || (closed >= 0 && prefix.lastIndexOf("/*", closed) < 0);
      String indent = prefix.isBlank() ? prefix : "\t";
      StringBuilder out = new StringBuilder(splits ? prefix.stripTrailing() + newline : "");
      growth += splits ? 1 : 0;
      for (Instruction instruction : addition.fix) {
        out.append(indent).append(instruction).append(newline);
        added.set(number + growth++);
      }
      return out.append(splits ? indent + line.substring(start) : line).toString();
    }
  }

  private static String rewritten(String line, Rewrite rewrite) {
    int start = statementStart(line, rewrite.place);
    int end = start;
    while (end < line.length()
        && line.charAt(end) != ';'
        && !line.startsWith("//", end)
        && !line.startsWith("/*", end)) {
      end++;
    }
    end = start + line.substring(start, end).stripTrailing().length();
    return line.substring(0, rewrite.appends ? end : start) + rewrite.text + line.substring(end);
  }

  /** In a macro the column counts the arguments, so there the labels are stepped over instead. */
  private static int statementStart(String line, Location place) {
    if (place.from() != null) {
      Matcher labels = Labels.PATTERN.matcher(line);
      return labels.lookingAt() ? labels.end() : 0;
    }
    String decoded = new String(line.getBytes(ISO_8859_1), UTF_8);
    String prefix = decoded.substring(0, Math.min(decoded.length(), place.column() - 1));
    return decoded.length() == line.length()
        ? prefix.length()
        : Math.min(line.length(), prefix.getBytes(UTF_8).length);
  }

  /** Apart, since compiling a pattern slows the start and few files need it. */
  private static final class Labels {
    static final Pattern PATTERN = Pattern.compile("(?:\\s*+[^\\s:;,]++\\s*+:)*+\\s*+");
  }
}
