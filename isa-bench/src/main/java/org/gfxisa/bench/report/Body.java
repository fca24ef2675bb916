package org.gfxisa.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.waits.RuleSet;
import org.gfxisa.kernel.waits.SourceWaits;

/**
 * The code of one kernel of {@link Inputs}.
 *
 * @param source has labels, in which {@code NAME} stands for the kernel's name
 * @param lines has numbers for its branches
 */
@SuppressWarnings("ArrayRecordComponent") // Bodies are never compared.
record Body(String source, String lines, String hex, byte[] machineCode) {
  private static final HexFormat BYTES = HexFormat.ofDelimiter(" ").withPrefix("0x");

  /** Each branch skips to just after the next one. */
  static Body of(Target target, List<Instruction> code, int length) {
    StringBuilder text = new StringBuilder();
    int branches = 0;
    for (Instruction each : code) {
      if (each.is(Trait.BRANCH)) {
        text.append('\t').append(each.form().mnemonic()).append(" .LNAME_").append(branches + 1);
        text.append("\n.LNAME_").append(branches++).append(":\n");
      } else {
        text.append('\t').append(each).append('\n');
      }
    }
    return cut(target, text + ".LNAME_" + branches + ":\n", length);
  }

  Body withWaits(Target target, int length) {
    byte[] fixed =
        SourceWaits.fix(new Assembler(target), "body", source.getBytes(UTF_8), RuleSet.STANDARD);
    return cut(target, new String(fixed, UTF_8), length);
  }

  /** Keeps every label, and so many instructions, of which the last ends the kernel. */
  private static Body cut(Target target, String text, int length) {
    StringBuilder kept = new StringBuilder();
    int left = Math.max(1, length - 1);
    for (String line : text.lines().toList()) {
      if (line.endsWith(":") || left-- > 0) {
        kept.append(line).append('\n');
      }
    }
    String source = kept + (length > 1 ? "\ts_endpgm\n" : "");
    byte[] object = new Assembler(target).assemble(SourceFile.of("body", source));
    ByteBuffer section = CodeObject.of(object).section(".text").orElseThrow();
    byte[] bytes = new byte[section.remaining()];
    section.get(bytes);
    List<Instruction> code = target.decode(bytes).subList(0, length);
    return new Body(
        source,
        code.stream().map(each -> each + "\n").collect(joining()),
        code.stream()
            .map(each -> BYTES.formatHex(target.encoder().encode(each)) + "\n")
            .collect(joining()),
        target.encode(code));
  }
}
