package org.gfxisa.kernel.source;

import java.util.Objects;
import java.util.Set;
import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.object.DescriptorField;
import org.gfxisa.kernel.object.Metadata;
import org.gfxisa.kernel.text.SymbolicText;
import org.gfxisa.kernel.text.TextOutput;
import org.gfxisa.spi.Facts;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Operator;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Statement;
import org.jspecify.annotations.Nullable;

/** Prints a file as it is assembled, as llvm-mc does when it makes no object. */
final class TextPrinter implements Listener {
  private static final Set<String> PRINTED_BY_VALUE =
      Set.copyOf(
          Facts.words(
              ".byte .1byte .short .2byte .value .hword .long .int .4byte .quad .8byte .float .single .double .amdgpu_metadata"));

  private final Assembly assembly;
  private final TextOutput out;
  private final boolean showEncoding;
  private final byte[] code = new byte[32];
  private boolean needsHeader;
  private final boolean hasHeader;
  private @Nullable Target target;
  private @Nullable Cursor cursor;

  TextPrinter(Assembly assembly, TextOutput out, boolean showEncoding, boolean hasHeader) {
    this.assembly = assembly;
    this.out = out;
    this.showEncoding = showEncoding;
    this.hasHeader = hasHeader;
    needsHeader = hasHeader;
  }

  private TextOutput start() {
    Target known = needsHeader ? assembly.targetIfKnown() : null;
    if (known != null) {
      needsHeader = false;
      out.append("\t.amdgcn_target \"amdgcn-amd-amdhsa--" + known.id() + "\"").endLine();
    }
    return out;
  }

  @Override
  public void instruction(Statement statement, int offset) {
    Target current = assembly.target();
    if (cursor == null || !current.equals(target)) {
      target = current;
      cursor = current.decoder().cursor(code);
    }
    Instruction instruction = statement.instruction();
    current.encoder().encode(instruction, code, 0);
    Statement.Fixup fixup = statement.fixup();
    String signed = SignedText.of(instruction, assembly.input.frame.text, assembly.statement);
    if (fixup == null && signed != null) {
      start().append('\t').append(signed);
      if (showEncoding) {
        EncodedLine.encoding(out, signed.length(), code, 0, instruction.size(), 0, 0);
      }
      out.endLine();
      return;
    } else if (fixup == null) {
      cursor.seek(0);
      cursor.next();
      EncodedLine.print(start(), cursor, code, showEncoding);
      return;
    }
    String text = text(current, instruction, fixup);
    start().append('\t').append(text);
    if (showEncoding) {
      boolean branch = fixup.kind() == Statement.Kind.BRANCH;
      String kind =
          branch
              ? "fixup_si_sopp_br"
              : Fixups.isRelative(fixup.value()) ? "FK_PCRel_4" : "FK_Data_4";
      EncodedLine.encoding(
          out, text.length(), code, 0, instruction.size(), fixup.offset(), branch ? 2 : 4);
      out.endLine();
      out.spaces(EncodedLine.COMMENT_COLUMN);
      out.append(
          ";   fixup A - offset: "
              + fixup.offset()
              + ", value: "
              + text(fixup.value())
              + ", kind: "
              + kind);
    }
    out.endLine();
  }

  /** An instruction with its expression by name. */
  static String text(Target target, Instruction instruction, Statement.@Nullable Fixup fixup) {
    if (fixup == null) {
      return instruction.toString();
    }
    String value = text(fixup.value());
    return fixup.kind() == Statement.Kind.BRANCH
        ? SymbolicText.withTarget(instruction, value)
        : Objects.requireNonNullElse(
            SymbolicText.withLiteral(target, instruction, value), instruction.toString());
  }

  private static String text(Expression expression) {
    StringBuilder text = new StringBuilder();
    append(text, expression, false, 0);
    return text.toString();
  }

  private static void append(
      StringBuilder text, Expression expression, boolean isOperand, int depth) {
    if (depth > Budget.MAX_EXPRESSION_DEPTH) {
      throw new Fatal(
          "this expression has more than " + Budget.MAX_EXPRESSION_DEPTH + " operators");
    }
    if (expression instanceof Expression.Constant known) {
      text.append(known.value());
    } else if (expression instanceof Reference use) {
      text.append(use.symbol().isInternal ? use.written() : SymbolicText.name(use.written()));
      text.append(use.specifier() == null ? "" : "@" + use.specifier().specifier);
    } else if (expression instanceof Call call) {
      text.append(call.function());
      for (int i = 0; i < call.arguments().size(); i++) {
        append(text.append(i == 0 ? "(" : ", "), call.arguments().get(i), false, depth + 1);
      }
      text.append(')');
    } else if (expression instanceof Expression.Binary binary) {
      append(text.append(isOperand ? "(" : ""), binary.left(), true, depth + 1);
      boolean signed =
          binary.operator() == Operator.ADD
              && binary.right() instanceof Expression.Constant right
              && right.value() < 0;
      append(
          text.append(signed ? "" : binary.operator().spelling()), binary.right(), true, depth + 1);
      text.append(isOperand ? ")" : "");
    }
  }

  @Override
  public void label(String written, SourceSymbol symbol) {
    start().append(written).append(':').endLine();
  }

  @Override
  public void assignment(String name, Expression value) {
    start().append(".set " + SymbolicText.name(name) + ", " + text(value)).endLine();
  }

  @Override
  public void integer(int size, Expression value) {
    String directive = size == 1 ? ".byte" : size == 2 ? ".short" : size == 4 ? ".long" : ".quad";
    start().append('\t').append(directive).append('\t').append(text(value)).endLine();
  }

  @Override
  public void metadata(Metadata metadata) {
    start()
        .append("\t.amdgpu_metadata\n")
        .append(metadata.toYaml())
        .append("\n\t.end_amdgpu_metadata")
        .endLine();
  }

  @Override
  public void directive(String name, Scanner arguments, Section section, long before) {
    start();
    if (!PRINTED_BY_VALUE.contains(name) && !(hasHeader && name.equals(".amdgcn_target"))) {
      String rest = Tokens.rest(arguments);
      boolean isField =
          name.startsWith(".amdhsa_") && DescriptorField.ofDirective(name).isPresent();
      String gap = rest.isEmpty() ? "" : name.startsWith(".amd") ? " " : "\t";
      out.append(isField ? "\t\t" : "\t").append(name + gap + rest).endLine();
    }
  }

  @Override
  public void lineEnd(int position) {
    Frame frame = assembly.input.frame;
    if (position == frame.start && frame.text.substring(position, frame.end).isBlank()) {
      start().endLine();
    }
  }
}
