package org.gfxisa.kernel.source;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.gfxisa.Target;
import org.gfxisa.TargetId;
import org.gfxisa.Targets;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Machine;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.object.Abi;
import org.gfxisa.kernel.object.DescriptorField;
import org.gfxisa.kernel.object.KernelDescriptor;
import org.gfxisa.kernel.object.ObjectException;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Operator;
import org.gfxisa.syntax.Scanner;
import org.jspecify.annotations.Nullable;

/** The directives of AMD's ABI: the target, kernel descriptors and metadata. */
final class KernelDirectives {

  private record Setting(Expression value, Location place) {}

  private record Block(
      Target target,
      SourceSymbol code,
      Section section,
      int offset,
      Location place,
      EnumMap<DescriptorField, Setting> settings) {}

  private final Assembly assembly;
  private final List<Block> blocks = new ArrayList<>();
  private @Nullable Block open;

  /** The descriptor for the code of each kernel; null for one that has errors. */
  final IdentityHashMap<SourceSymbol, @Nullable KernelDescriptor> descriptors =
      new IdentityHashMap<>();

  int version;

  KernelDirectives(Assembly assembly, int version) {
    this.assembly = assembly;
    this.version = version;
  }

  boolean directive(String name, Scanner in) {
    switch (name) {
      case ".amdgcn_target" -> target(Tokens.string(in));
      case ".amdhsa_code_object_version" -> {
        long number = assembly.scope.constant(in);
        if (assembly.mode != Assembly.Mode.LISTING) {
          Machine.of(assembly.target()).checkVersion(number);
        }
        version = (int) number;
      }
      case ".amdhsa_kernel" -> begin(kernelName(in));
      case ".end_amdhsa_kernel" -> {
        blocks.add(openBlock(name));
        open = null;
      }
      case ".amdgpu_metadata" -> MetadataBlock.read(assembly);
      case ".amd_kernel_code_t", ".amd_amdgpu_hsa_metadata", ".amdgpu_pal_metadata" -> {
        Location place = assembly.here();
        assembly.input.body(Set.of(), Set.of(".end_" + name.substring(1)));
        assembly.blame(place);
        refuse(name);
      }
      case ".hsa_code_object_version",
          ".hsa_code_object_isa",
          ".amdgpu_hsa_kernel",
          ".amd_amdgpu_isa",
          ".amd_amdgpu_pal_metadata" -> {
        Tokens.rest(in);
        refuse(name);
      }
      default -> {
        return name.startsWith(".amdhsa_") && set(name, in);
      }
    }
    return true;
  }

  private void refuse(String directive) {
    if (assembly.mode != Assembly.Mode.LISTING) {
      throw assembly.error(
          directive
              + " is for PAL, Mesa or code object version 2; use .amdhsa_kernel and .amdgpu_metadata");
    }
  }

  private void target(String triple) {
    int processor = triple.indexOf("-gfx");
    if (!triple.startsWith("amdgcn-") || processor < 0) {
      throw assembly.error("expected a target such as \"amdgcn-amd-amdhsa--gfx942\"");
    }
    TargetId named = TargetId.parse(triple.substring(processor + 1));
    Target given = assembly.targetIfKnown();
    if (given == null) {
      assembly.retarget(Targets.get(named));
      return;
    }
    TargetId id = given.id();
    if (id.processor().equals(named.processor())
        && allows(id.xnack(), named.xnack())
        && allows(id.sramecc(), named.sramecc())) {
      assembly.retarget(Targets.get(named).withWaveSize(given.waveSize()));
    } else if (assembly.mode != Assembly.Mode.LISTING) {
      throw assembly.error("this file is for " + named + ", but the target is " + id);
    }
  }

  private static boolean allows(TargetId.Setting given, TargetId.Setting named) {
    return given == named || given == TargetId.Setting.ANY;
  }

  /** Clang puts no quotes round the name here, whatever is in it. */
  private String kernelName(Scanner in) {
    int start = in.position();
    String written = Tokens.rest(in);
    if (assembly.scope.isDefined(written)) {
      return written;
    }
    in.seek(start);
    return Tokens.name(in);
  }

  private void begin(String name) {
    finishOpen();
    Sections out = assembly.sections;
    SourceSymbol code = assembly.scope.get(name);
    SourceSymbol descriptor = out.place(assembly.scope.undefined(name + ".kd"));
    descriptor.binding = code.binding;
    descriptor.visibility = code.visibility;
    descriptor.type = Elf.STT_OBJECT;
    descriptor.size = KernelDescriptor.SIZE;
    // The descriptor holds the distance to the code, so no other file may replace the code.
    code.visibility = code.visibility == Elf.STV_DEFAULT ? Elf.STV_PROTECTED : code.visibility;
    int offset = out.reserve(KernelDescriptor.SIZE);
    Expression distance =
        new Expression.Binary(
            Operator.SUBTRACT,
            new Reference(code, name, null),
            new Reference(descriptor, descriptor.name, null));
    assembly.fixups.add(
        Fixups.Kind.DATA, offset + Elf.KERNEL_ENTRY_OFFSET, 8, distance, assembly.statement);
    open =
        new Block(
            assembly.target(),
            code,
            out.current,
            offset,
            assembly.here(),
            new EnumMap<>(DescriptorField.class));
  }

  private Block openBlock(String directive) {
    if (open == null) {
      throw assembly.error(directive + " has no .amdhsa_kernel before it");
    }
    return open;
  }

  private boolean set(String directive, Scanner in) {
    Optional<DescriptorField> field = DescriptorField.ofDirective(directive);
    if (field.isEmpty()) {
      return false;
    }
    Block block = openBlock(directive);
    if (block
            .settings()
            .put(field.get(), new Setting(assembly.scope.expression(in), assembly.here()))
        != null) {
      throw assembly.error("this kernel has " + directive + " already");
    }
    return true;
  }

  private void finishOpen() {
    if (open != null) {
      assembly.report(open.place(), "this has no .end_amdhsa_kernel after it");
      open = null;
    }
  }

  /** Writes the descriptors, whose values may come from later in the file. */
  void resolve(boolean cuMode) {
    finishOpen();
    for (Block block : blocks) {
      KernelDescriptor descriptor = build(block, cuMode);
      descriptors.put(block.code(), descriptor);
      if (descriptor != null) {
        block.section().put(block.offset(), descriptor.toBytes());
      }
      checkPlaces(block);
    }
  }

  private @Nullable KernelDescriptor build(Block block, boolean cuMode) {
    KernelDescriptor.Builder builder = KernelDescriptor.builder(block.target());
    if (cuMode && Abi.of(block.target()).has(DescriptorField.WORKGROUP_PROCESSOR_MODE)) {
      builder.set(DescriptorField.WORKGROUP_PROCESSOR_MODE, 0);
    }
    boolean complete = true;
    for (Map.Entry<DescriptorField, Setting> each : block.settings().entrySet()) {
      try {
        builder.set(each.getKey(), assembly.scope.evaluator.constant(each.getValue().value()));
      } catch (Evaluator.Failure e) {
        assembly.reportUnresolved(each.getValue().place(), e.reason);
        complete = false;
      } catch (ObjectException e) {
        reportInvalid(each.getValue().place(), e);
        complete = false;
      }
    }
    try {
      return complete ? builder.build() : null;
    } catch (ObjectException e) {
      reportInvalid(block.place(), e);
      return null;
    }
  }

  private void reportInvalid(Location place, ObjectException e) {
    if (assembly.mode != Assembly.Mode.LISTING) {
      assembly.report(place, String.valueOf(e.getMessage()));
    }
  }

  /** LLVM says nothing of a kernel that the hardware cannot start. */
  private void checkPlaces(Block block) {
    SourceSymbol code = block.code();
    int needed = Elf.KERNEL_ALIGNMENT;
    if (assembly.mode == Assembly.Mode.LOADABLE
        && code.section != null
        && (code.value % needed != 0 || code.section.alignment < needed)) {
      assembly.warn(
          block.place(),
          "the code of '"
              + code.name
              + "' must be aligned to 256 bytes to run: put .p2align 8 before its label");
    }
  }
}
