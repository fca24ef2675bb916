package org.gfxisa.kernel.object;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import org.gfxisa.Cursor;
import org.gfxisa.Instruction;
import org.gfxisa.SyntaxException;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;
import org.gfxisa.kernel.elf.SectionHeader;
import org.gfxisa.kernel.text.SymbolicText;
import org.gfxisa.kernel.text.TextOutput;

/**
 * Writes an object as source text. Every byte keeps its offset in its section, and every reference
 * from one section to another becomes an expression.
 */
final class SourceForm {
  private final CodeObject object;
  private final ElfFile elf;
  private final TextOutput out;
  private final Set<String> sectionNames = new HashSet<>();

  private Target target;

  SourceForm(CodeObject object, TextOutput out) {
    this.object = object;
    this.out = out;
    elf = object.elf;
    target = object.target();
  }

  void print() {
    SourcePlan plan = new SourcePlan(object);
    out.append("\t.amdgcn_target \"amdgcn-amd-amdhsa--" + target.id() + "\"\n");
    out.append("\t.amdhsa_code_object_version " + Math.max(object.version(), 4) + "\n");
    out.append(plan.declarations.toString());
    for (SectionPlan part : plan.parts.values()) {
      print(part);
    }
    for (Metadata metadata : object.metadataNotes()) {
      out.append("\n\t.amdgpu_metadata\n")
          .append(metadata.toYaml())
          .append("\t.end_amdgpu_metadata\n");
    }
  }

  private void print(SectionPlan part) {
    SectionHeader header = part.header;
    boolean isCode = header.has(Elf.SHF_EXECINSTR);
    String flags = "a" + (header.has(Elf.SHF_WRITE) ? "w" : "") + (isCode ? "x" : "");
    boolean repeated = !sectionNames.add(header.name());
    out.append(
        "\n\t.section "
            + SymbolicText.name(header.name())
            + ",\""
            + flags
            + "\",@"
            + SourcePlan.typeName(header));
    out.append(repeated ? ",unique," + header.index() + "\n" : "\n");
    out.append("\t.p2align " + Long.numberOfTrailingZeros(Math.max(header.alignment(), 1)) + "\n");
    byte[] bytes = Elf.copy(elf.content(header));
    for (long at = 0; ; ) {
      Target wanted = part.kernels.getOrDefault(at, target);
      if (wanted.waveSize() != target.waveSize()) {
        target = wanted;
        out.append("\t.set .gfxisa.wavefront_size, " + target.waveSize() + "\n");
      }
      out.append(Objects.toString(part.labels.get(at), ""));
      if (at >= header.size()) {
        return;
      }
      long stop =
          Math.min(next(part.labels, at, header.size()), next(part.descriptors, at, header.size()));
      Kernel kernel = part.descriptors.get(at);
      if (kernel != null) {
        at = descriptor(part, kernel, at);
      } else if (!header.hasContent()) {
        out.append("\t.zero " + (stop - at) + "\n");
        at = stop;
      } else {
        int size = isCode ? instruction(part, bytes, (int) at, (int) stop) : 0;
        at += size > 0 ? size : data(part, bytes, (int) at, (int) stop, isCode);
      }
    }
  }

  private static long next(NavigableMap<Long, ?> places, long at, long end) {
    Long next = places.higherKey(at);
    return next == null ? end : Math.min(next, end);
  }

  private long descriptor(SectionPlan part, Kernel kernel, long at) {
    long end = at + KernelDescriptor.SIZE;
    out.append("\t.amdhsa_kernel " + SymbolicText.name(kernel.name()) + "\n");
    out.append(Objects.requireNonNull(DescriptorText.source(kernel.descriptor())))
        .append("\t.end_amdhsa_kernel\n");
    labelsWithin(part, at, end);
    return end;
  }

  /** Prints the labels that are inside the last statement, as assignments. */
  private void labelsWithin(SectionPlan part, long start, long end) {
    for (Map.Entry<Long, StringBuilder> labels : part.labels.subMap(start + 1, end).entrySet()) {
      out.append(
          labels.getValue().toString().replace(":\n", " = . - " + (end - labels.getKey()) + "\n"));
    }
  }

  /** Prints an instruction if its text gives its bytes back, and returns its size; else 0. */
  private int instruction(SectionPlan part, byte[] bytes, int at, int stop) {
    Cursor step = target.decoder().cursor(ByteBuffer.wrap(bytes, at, stop - at));
    // Zeros decode, but they are a linker's padding.
    if (!step.next() || !step.isKnown() || step.word(0) == 0) {
      return 0;
    }
    Instruction instruction = step.instruction();
    String plain = instruction.toString();
    String text = plain;
    Map.Entry<Long, SectionPlan.Field> entry = part.fields.floorEntry(at + step.size() - 1L);
    if (entry != null && entry.getKey() >= at) {
      SectionPlan.Field field = entry.getValue();
      boolean isLiteral =
          field.size() == 4 && entry.getKey() == at + step.size() - 4 && step.size() > 4;
      boolean isBranch = field.size() <= 2 && entry.getKey() == at && step.is(Trait.BRANCH);
      text =
          isLiteral
              ? SymbolicText.withLiteral(target, instruction, field.expression())
              : isBranch ? SymbolicText.withTarget(instruction, field.expression()) : null;
    }
    if (text == null || !assemblesBack(instruction, plain)) {
      out.append("\t; " + plain + "\n");
      for (int done = 0; done < step.size(); ) {
        done += data(part, bytes, at + done, at + step.size(), true);
      }
    } else {
      out.append('\t').append(text).endLine();
    }
    return step.size();
  }

  private boolean assemblesBack(Instruction instruction, String text) {
    try {
      return target.parse(text).equals(instruction);
    } catch (SyntaxException _) {
      return false;
    }
  }

  /** Prints one line of data, and returns its size. */
  private int data(SectionPlan part, byte[] bytes, int at, int stop, boolean isCode) {
    SectionPlan.Field field = part.fields.get((long) at);
    if (field != null && field.size() > 0) {
      if (field.size() == 2 || field.size() > bytes.length - at) {
        throw new ObjectException(
            "source text cannot say the relocation at " + part.header.name() + "+" + at);
      }
      out.append((field.size() == 8 ? "\t.quad " : "\t.long ") + field.expression() + "\n");
      labelsWithin(part, at, at + (long) field.size());
      return field.size();
    }
    int room = (int) next(part.fields, at, stop) - at;
    int width = at % 4 == 0 && room >= 4 ? 4 : 1;
    int count = isCode || width == 1 ? 1 : Math.min(room / 4, 8);
    out.append(width == 4 ? "\t.long " : "\t.byte ");
    for (int i = 0; i < count; i++) {
      long value = width == 4 ? Elf.wrap(bytes).getInt(at + 4 * i) : bytes[at];
      out.append(i == 0 ? "0x" : ", 0x").hex(value, 2 * width, false);
    }
    out.endLine();
    return width * count;
  }
}
