package org.gfxisa.kernel.object;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.ElfFile;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.elf.SectionHeader;
import org.gfxisa.kernel.elf.Segment;

/**
 * Changes one kernel of a loadable object. What has grown too large for its place goes into a new
 * segment at the end, so nothing else moves.
 */
final class KernelReplacer {
  private final CodeObject object;
  private final ElfFile elf;
  private final Kernel kernel;
  private final Abi abi;
  private final Section file = new Section("", Elf.SHT_PROGBITS, 0);
  private final List<Segment> segments;
  private final List<SectionHeader> sections;
  private boolean grown;

  KernelReplacer(CodeObject object, Kernel kernel) {
    if (!object.isLoadable()) {
      throw new ObjectException("a kernel can be replaced only in a linked code object");
    }
    this.object = object;
    this.kernel = kernel;
    elf = object.elf;
    abi = Abi.of(kernel.target());
    file.append(object.toBytes());
    segments = new ArrayList<>(elf.segments());
    sections = new ArrayList<>(elf.sections());
  }

  byte[] replace(byte[] code, KernelDescriptor descriptor) {
    checkRegisters(code, descriptor);
    SectionHeader section = kernel.section;
    long address = kernel.address();
    Section content = new Section("", Elf.SHT_PROGBITS, 0);
    content.append(code);
    int oldSize = kernel.code().remaining();
    if (code.length <= oldSize) {
      Abi.pad(content, oldSize, abi.paddingWord());
      overwrite(section, address, content.bytes(), oldSize);
    } else {
      address = nextAddress();
      retarget(content, code, address - kernel.address());
      abi.appendCodeEnd(content);
      section = append(section, content, Elf.KERNEL_ALIGNMENT, Elf.PF_R | Elf.PF_X);
      sections.add(section);
    }
    moveSymbols(section, address, code.length);
    ElfFile.Entry symbol = kernel.descriptorSymbol;
    byte[] bytes = descriptor.toBytes();
    Elf.wrap(bytes).putLong(Elf.KERNEL_ENTRY_OFFSET, address - symbol.value());
    overwrite(elf.section(symbol.section()), symbol.value(), bytes, bytes.length);
    updateMetadata(descriptor);
    if (grown) {
      appendTables();
    }
    return Arrays.copyOf(file.bytes(), (int) file.size());
  }

  private void checkRegisters(byte[] code, KernelDescriptor descriptor) {
    Target target = descriptor.target();
    if (!target.name().equals(kernel.target().name())) {
      throw new ObjectException(
          "the descriptor is for " + target.name() + ", not " + kernel.target().name());
    }
    RegisterCount used = RegisterCount.of(target.decoder().cursor(code));
    long vgprs = descriptor.get(DescriptorField.NEXT_FREE_VGPR);
    long split = descriptor.get(DescriptorField.ACCUM_OFFSET);
    require(
        "VGPRs",
        used.vgprs(),
        split > 0 ? split : vgprs + 8 * descriptor.get(DescriptorField.SHARED_VGPR_COUNT));
    require("AGPRs", used.agprs(), vgprs - split);
    if (abi.sgprGranule() > 0) {
      int extra = abi.extraSgprs(used.usesVcc(), false, false);
      require("SGPRs", used.sgprs() + extra, descriptor.get(DescriptorField.NEXT_FREE_SGPR));
    }
  }

  private void require(String registers, int used, long given) {
    if (used > given) {
      throw new ObjectException(
          "the new code of '"
              + kernel.name()
              + "' needs "
              + used
              + " "
              + registers
              + ", but its descriptor gives "
              + given
              + ": pass a descriptor with more");
    }
  }

  private void overwrite(SectionHeader section, long address, byte[] bytes, int length) {
    System.arraycopy(
        bytes, 0, file.bytes(), (int) (section.offset() + address - section.address()), length);
  }

  /** Corrects the references that leave code which moves by {@code shift}. */
  private void retarget(Section content, byte[] code, long shift) {
    // The code may have grown over what the old code referred to, which is still outside it.
    Set<Long> outside = new HashSet<>();
    for (PcLiterals old : PcLiterals.find(kernel.target(), kernel.code())) {
      if (old.target() >= kernel.code().remaining()) {
        outside.add(old.target());
      }
    }
    for (PcLiterals each : PcLiterals.find(kernel.target(), ByteBuffer.wrap(code))) {
      if (each.target() < 0 || each.target() >= code.length || outside.contains(each.target())) {
        long old = each.target() - each.base();
        correct(content, each, each.low(), (int) old, (int) (old - shift));
        correct(content, each, each.high(), (int) (old >> 32), (int) ((old - shift) >> 32));
      }
    }
  }

  private void correct(Section content, PcLiterals address, int literal, int old, int half) {
    if (literal != PcLiterals.INLINE) {
      content.put(literal, half, 4);
    } else if (half != old) {
      throw new ObjectException(
          "the new code of '"
              + kernel.name()
              + "' must move, but the address formed before offset "
              + address.base()
              + " adds an inline constant, which cannot be corrected: write it as lit("
              + old
              + ")");
    }
  }

  private void moveSymbols(SectionHeader section, long address, int size) {
    for (int type : new int[] {Elf.SHT_SYMTAB, Elf.SHT_DYNSYM}) {
      SectionHeader table = elf.find(type);
      if (table != null) {
        for (ElfFile.Entry symbol : elf.symbols(table, false)) {
          if (symbol.name().equals(kernel.name()) && symbol.value() == kernel.address()) {
            file.put(symbol.entry() + 6, section.index(), 2);
            file.put(symbol.entry() + 8, address, 8);
            file.put(symbol.entry() + 16, size, 8);
          }
        }
      }
    }
  }

  private void updateMetadata(KernelDescriptor descriptor) {
    Map<String, Object> changes = CodeObjectWriter.describe(descriptor);
    changes.entrySet().removeAll(CodeObjectWriter.describe(kernel.descriptor()).entrySet());
    if (changes.isEmpty() || kernel.metadata().isEmpty()) {
      return;
    }
    Metadata metadata = object.metadata();
    List<Map<String, Object>> kernels = new ArrayList<>(metadata.kernels());
    Map<String, Object> entry = new HashMap<>(kernel.metadata());
    entry.putAll(changes);
    kernels.set(kernels.indexOf(kernel.metadata()), entry);
    Section content = new Section("", Elf.SHT_NOTE, 0);
    content.appendNote(
        "AMDGPU", Elf.NT_AMDGPU_METADATA, metadata.withKernels(kernels).toMessagePack());
    for (SectionHeader old : elf.sections()) {
      if (old.name().equals(".note")) {
        SectionHeader note = append(old, content, 4, Elf.PF_R);
        sections.set(old.index(), note);
        segments.removeIf(
            segment -> segment.type() == Elf.PT_NOTE && segment.offset() == old.offset());
        segments.add(
            new Segment(
                Elf.PT_NOTE, Elf.PF_R, note.offset(), note.address(), note.size(), note.size(), 4));
        return;
      }
    }
    throw ElfFile.corrupt("its metadata is not in a section named .note");
  }

  private long nextAddress() {
    long end = 0;
    for (Segment segment : segments) {
      end = Math.max(end, segment.address() + segment.size());
    }
    return Elf.align(end, Elf.PAGE);
  }

  /** Adds a segment, and returns a header for its content with the name and flags of another. */
  private SectionHeader append(SectionHeader like, Section content, int alignment, int access) {
    grown = true;
    file.align(Elf.PAGE);
    long offset = file.size();
    long address = nextAddress();
    long size = content.size();
    file.append(Arrays.copyOf(content.bytes(), (int) size));
    int last = 0;
    for (int i = 0; i < segments.size(); i++) {
      last = segments.get(i).type() == Elf.PT_LOAD ? i + 1 : last;
    }
    segments.add(last, new Segment(Elf.PT_LOAD, access, offset, address, size, size, Elf.PAGE));
    return new SectionHeader(
        sections.size(),
        like.name(),
        like.nameOffset(),
        like.type(),
        like.flags(),
        address,
        offset,
        size,
        0,
        0,
        alignment,
        0);
  }

  private void appendTables() {
    // The new table of segments is not loaded, so nothing may say that it is.
    segments.removeIf(segment -> segment.type() == Elf.PT_PHDR);
    if (Math.max(segments.size(), sections.size()) >= Elf.SHN_LORESERVE) {
      throw new ObjectException("this code object has no room for another section or segment");
    }
    file.align(8);
    long segmentsAt = file.grow((long) segments.size() * Elf.SEGMENT_HEADER_SIZE);
    long sectionsAt = file.grow((long) sections.size() * Elf.SECTION_HEADER_SIZE);
    ByteBuffer out = Elf.wrap(file.bytes()).position((int) segmentsAt);
    for (Segment segment : segments) {
      segment.write(out);
    }
    for (SectionHeader section : sections) {
      section.write(out);
    }
    out.putLong(32, segmentsAt).putLong(40, sectionsAt);
    out.putShort(56, (short) segments.size()).putShort(60, (short) sections.size());
  }
}
