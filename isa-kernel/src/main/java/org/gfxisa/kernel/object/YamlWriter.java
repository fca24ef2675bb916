package org.gfxisa.kernel.object;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.gfxisa.syntax.Scanner;
import org.jspecify.annotations.Nullable;

/**
 * Prints a metadata tree in LLVM's layout. A general emitter would not do: the text also passes
 * through an assembler, which takes {@code ;} for a comment and a quoted number for a number.
 */
final class YamlWriter {
  private static final int KEY_WIDTH = 16;

  /** YAML looks only this far for the colon after a key that has no question mark before it. */
  private static final int LONGEST_SIMPLE_KEY = 1024;

  private final StringBuilder text = new StringBuilder("---\n");

  private YamlWriter() {}

  static String write(Map<String, Object> tree) {
    YamlWriter writer = new YamlWriter();
    writer.node(tree, "");
    return writer.text.append("...\n").toString();
  }

  private static boolean isBlock(@Nullable Object node) {
    return (node instanceof Map<?, ?> map && !map.isEmpty())
        || (node instanceof List<?> list && !list.isEmpty());
  }

  /** Writes whole lines, of which the first has its indent already. */
  private void node(@Nullable Object node, String indent) {
    String before = "";
    if (!isBlock(node)) {
      text.append(scalar(node)).append('\n');
    } else if (node instanceof List<?> list) {
      for (Object item : list) {
        text.append(before).append("- ");
        node(item, indent + "  ");
        before = indent;
      }
    } else if (node instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        String key = quoted((String) entry.getKey());
        text.append(before)
            .append(key.length() < LONGEST_SIMPLE_KEY ? key : "? " + key + "\n" + indent)
            .append(':');
        text.append(
            isBlock(entry.getValue())
                ? "\n  " + indent
                : " ".repeat(Math.max(KEY_WIDTH - key.length(), 1)));
        node(entry.getValue(), indent + "  ");
        before = indent;
      }
    }
  }

  private static String scalar(@Nullable Object node) {
    if (node instanceof String string) {
      return (YamlReader.typed(string) instanceof String ? "" : "!str ") + quoted(string);
    }
    return node == null ? "!nil ''" : node.toString();
  }

  private static String quoted(String string) {
    boolean plain =
        !string.isEmpty() && Scanner.isNameStart(string.charAt(0)) && !string.endsWith(" ");
    boolean simple = true;
    StringBuilder escaped = new StringBuilder("\"");
    for (int c : string.codePoints().toArray()) {
      boolean printable = c >= ' ' && c < 0x7f;
      plain &= printable && c != '$' && (Scanner.isNamePart((char) c) || c == ' ' || c == '-');
      simple &= printable && "'\";/#".indexOf(c) < 0;
      if (printable) {
        escaped.append(c == '"' || c == '\\' ? "\\" : "").append((char) c);
      } else {
        escaped.append("\\U").append(HexFormat.of().toHexDigits(c));
      }
    }
    return plain ? string : simple ? "'" + string + "'" : escaped.append('"').toString();
  }
}
