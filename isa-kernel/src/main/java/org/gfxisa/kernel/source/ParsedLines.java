package org.gfxisa.kernel.source;

import java.util.Arrays;
import java.util.List;
import org.gfxisa.SyntaxException;
import org.gfxisa.Target;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Statement;
import org.gfxisa.syntax.Symbols;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of a chunk that name no symbol, and so mean the same whatever comes before them.
 * Any thread may parse them ahead of the one that assembles.
 */
final class ParsedLines {
  /** Where most lines fail, trying the rest of a chunk would only waste time. */
  private static final int PATIENCE = 64;

  private static final int COST_OF_ERROR = 16;

  private static final class NeedsSymbol extends RuntimeException {
    private static final long serialVersionUID = 1;

    NeedsSymbol() {
      super(null, null, false, false);
    }
  }

  private static final class NoSymbols implements Symbols {
    @Override
    public Expression symbol(String name, String specifier) {
      throw new NeedsSymbol();
    }

    @Override
    public Expression call(String function, List<Expression> arguments) {
      throw new NeedsSymbol();
    }
  }

  final Chunk chunk;
  final Target target;

  private @Nullable Statement[] statements = new Statement[1 << 12];
  private int failures;

  ParsedLines(Chunk chunk, Target target) {
    this.chunk = chunk;
    this.target = target;
    String text = chunk.text();
    Symbols symbols = new NoSymbols();
    int stop = Math.min(text.length(), chunk.nextComment(0));
    for (int line = 0, start = 0; start < stop && failures < PATIENCE; line++) {
      int end = chunk.lineEnd(line, start);
      if (line == statements.length) {
        statements = Arrays.copyOf(statements, 2 * line);
      }
      statements[line] = end > stop ? null : parse(new Scanner(text, start, end), end, symbols);
      start = end + 1;
    }
  }

  private @Nullable Statement parse(Scanner in, int end, Symbols symbols) {
    // Directives, metadata and most labels are told at a glance. The parser refuses the rest.
    char first = in.charAt(in.position()) == '\t' ? in.charAt(in.position() + 1) : ' ';
    first = first == ' ' ? in.peek() : first;
    if (first < 'a' || first > 'z' || in.charAt(end - 1) == ':') {
      return null;
    }
    try {
      Statement statement = target.parse(in, symbols);
      failures -= failures > 0 ? 1 : 0;
      return statement;
    } catch (NeedsSymbol _) {
      failures++;
    } catch (SyntaxException _) {
      failures += COST_OF_ERROR;
    }
    return null;
  }

  /** The instruction that is all of a line; null if that is not known. */
  @Nullable Statement at(int line) {
    return line < statements.length ? statements[line] : null;
  }
}
