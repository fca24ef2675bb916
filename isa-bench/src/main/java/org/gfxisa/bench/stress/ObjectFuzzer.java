package org.gfxisa.bench.stress;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.gfxisa.kernel.object.Bundle;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.object.DescriptorField;
import org.gfxisa.kernel.object.Disassembler;
import org.gfxisa.kernel.object.Kernel;
import org.gfxisa.kernel.object.KernelDescriptor;
import org.gfxisa.kernel.object.Metadata;
import org.gfxisa.kernel.object.MetadataException;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.waits.ObjectWaits;
import org.gfxisa.kernel.waits.RuleSet;

/** Jazzer's entry point for a code object or, if it is not ELF, the content of a metadata note. */
public final class ObjectFuzzer {
  private ObjectFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (Bundle.isBinary(ByteBuffer.wrap(input))) {
      FuzzTargets.mayRefuse(() -> use(CodeObject.of(input)));
    } else {
      FuzzTargets.mayRefuse(() -> use(Metadata.fromMessagePack(input)));
    }
  }

  /** Does all that a user can do with an object. One refusal does not stop the rest. */
  static void use(CodeObject object) {
    FuzzTargets.mayRefuse(object::symbols);
    FuzzTargets.mayRefuse(() -> object.section(".text"));
    FuzzTargets.mayRefuse(() -> use(object.metadata()));
    FuzzTargets.mayRefuse(() -> list(object, new Disassembler().showRelocations(true)));
    FuzzTargets.mayRefuse(() ->
        list(object, new Disassembler().allSections(true).sections(List.of(".rodata", ".bss"))));
    FuzzTargets.mayRefuse(() -> ObjectWaits.check(object, RuleSet.STANDARD));
    FuzzTargets.mayRefuse(() -> rebuild(object));
    FuzzTargets.mayRefuse(
        () -> object.kernels().stream().limit(2).forEach(kernel -> replace(object, kernel)));
  }

  private static void list(CodeObject object, Disassembler disassembler) {
    disassembler.print(object, "fuzz", OutputStream.nullOutputStream());
  }

  private static void rebuild(CodeObject object) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Disassembler.printSource(object, text);
    FuzzTargets.limited(new Assembler()).build(FuzzTargets.file(text.toByteArray()));
  }

  private static void replace(CodeObject object, Kernel kernel) {
    FuzzTargets.mayRefuse(kernel::instructions);
    int size = kernel.code().remaining();
    byte[] longer = new byte[size + 8];
    kernel.code().get(longer, 0, size);
    FuzzTargets.mayRefuse(
        () -> object.withKernel(kernel.name(), Arrays.copyOf(longer, size / 2)).functions());
    KernelDescriptor other =
        kernel.descriptor().toBuilder().set(DescriptorField.GROUP_SEGMENT_FIXED_SIZE, 1028).build();
    object.withKernel(kernel.name(), longer, other).functions();
  }

  /** Names and values must come through both of metadata's forms unchanged. */
  private static void use(Metadata metadata) {
    Metadata packed = Metadata.fromMessagePack(metadata.toMessagePack());
    Metadata written;
    try {
      written = Metadata.fromYaml(packed.toYaml());
    } catch (MetadataException e) {
      if (e.reason().startsWith("this is not YAML")) {
        throw new AssertionError(packed.toYaml(), e);
      }
      return;
    }
    for (int i = 0; i < packed.kernels().size(); i++) {
      if (packed.kernels().get(i).get(".name") instanceof String name
          && !name.equals(written.kernels().get(i).get(".name"))) {
        throw new AssertionError("the name '" + name + "' changed in\n" + packed.toYaml());
      }
    }
  }
}
