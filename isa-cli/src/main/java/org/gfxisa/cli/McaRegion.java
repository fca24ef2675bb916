package org.gfxisa.cli;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.Listing;
import org.gfxisa.kernel.source.ListingCursor;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceInstruction;

/**
 * Instructions that are analysed as one block: those between the comments {@code LLVM-MCA-BEGIN}
 * and {@code LLVM-MCA-END}, or a whole file that has neither. Named regions may overlap.
 *
 * @param isMarked whether a comment bounds it, so that its report has a heading
 */
record McaRegion(String name, boolean isMarked, Listing listing, int start, int size) {
  /** What the comments that bound a region start with. */
  static final String MARKER = "LLVM-MCA-";

  private static final String BEGIN = MARKER + "BEGIN";
  private static final String END = MARKER + "END";

  private static final class Span {
    final String name;
    final int start;
    int end;

    Span(String name, int start, int end) {
      this.name = name;
      this.start = start;
      this.end = end;
    }
  }

  /** The regions that have instructions, in the order of their starts. */
  static List<McaRegion> of(Listing listing) {
    List<SourceInstruction> code = listing.instructions();
    Span whole = new Span("", 0, code.size());
    List<Span> spans = new ArrayList<>();
    Map<String, Span> open = new HashMap<>();
    for (Listing.Comment comment : listing.comments()) {
      String text = comment.text();
      if (text.startsWith(BEGIN)) {
        Span span = new Span(text.substring(BEGIN.length()).strip(), comment.index(), code.size());
        if (open.put(span.name, span) != null) {
          throw error(comment, "a region " + called(span.name) + " is already open");
        }
        spans.add(span);
      } else if (text.startsWith(END)) {
        String name = text.substring(END.length()).strip();
        boolean isTheOnly = name.isEmpty() && open.size() == 1;
        Span span = open.remove(isTheOnly ? open.keySet().iterator().next() : name);
        if (name.isEmpty() && spans.isEmpty()) {
          span = whole;
          spans.add(whole);
        } else if (span == null) {
          throw error(comment, "no region " + called(name) + " is open");
        }
        span.end = comment.index();
      }
    }
    List<McaRegion> regions = new ArrayList<>();
    for (Span span : spans.isEmpty() ? List.of(whole) : spans) {
      if (span.end > span.start) {
        regions.add(
            new McaRegion(span.name, !spans.isEmpty(), listing, span.start, span.end - span.start));
      }
    }
    return regions;
  }

  SourceInstruction get(int index) {
    return listing.instructions().get(start + index);
  }

  String text(int index) {
    return get(index).text(listing.target());
  }

  ListingCursor cursor() {
    return listing.cursor(start, start + size);
  }

  /** The instructions, which are decoded as they are asked for. */
  List<Instruction> block() {
    return new AbstractList<>() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public Instruction get(int index) {
        return McaRegion.this.get(index).instruction();
      }

      @Override
      public Iterator<Instruction> iterator() {
        return new Instructions(cursor());
      }
    };
  }

  private static final class Instructions implements Iterator<Instruction> {
    private final ListingCursor cursor;
    private boolean hasNext;

    Instructions(ListingCursor cursor) {
      this.cursor = cursor;
      hasNext = cursor.next();
    }

    @Override
    public boolean hasNext() {
      return hasNext;
    }

    @Override
    public Instruction next() {
      Instruction instruction = cursor.instruction();
      hasNext = cursor.next();
      return instruction;
    }
  }

  private static String called(String name) {
    return name.isEmpty() ? "without a name" : "named '" + name + "'";
  }

  private static SourceException error(Listing.Comment comment, String message) {
    return new SourceException(
        List.of(new Diagnostic(Diagnostic.Severity.ERROR, comment.location(), message)));
  }
}
