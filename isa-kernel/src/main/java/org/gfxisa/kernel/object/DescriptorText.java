package org.gfxisa.kernel.object;

import org.jspecify.annotations.Nullable;

/** A descriptor as {@code .amdhsa_} directives. */
final class DescriptorText {
  private DescriptorText() {}

  /** The lines that llvm-objdump prints, which need not assemble to the same descriptor. */
  static String listing(KernelDescriptor descriptor, int version) {
    Abi abi = Abi.of(descriptor.target());
    StringBuilder text = new StringBuilder();
    for (DescriptorField field : DescriptorField.ALL) {
      long value = descriptor.get(field);
      boolean hidden =
          switch (field) {
            case USER_SGPR_COUNT -> true;
            case USES_DYNAMIC_STACK -> version < 5;
            case USER_SGPR_KERNARG_PRELOAD_LENGTH, USER_SGPR_KERNARG_PRELOAD_OFFSET -> value == 0;
            default -> !abi.has(field);
          };
      boolean comment =
          field.kind == DescriptorField.Kind.UNNAMED
              || (field == DescriptorField.SHARED_VGPR_COUNT && abi.target().waveSize() == 32);
      if (!hidden) {
        text.append('\t').append(comment ? "; " + field.name() : field.directive());
        text.append(' ').append(value).append('\n');
      }
    }
    return text.toString();
  }

  /** Lines that assemble to exactly this descriptor; null if it has bits that no directive sets. */
  static @Nullable String source(KernelDescriptor descriptor) {
    Abi abi = Abi.of(descriptor.target());
    KernelDescriptor.Builder again = KernelDescriptor.builder(abi.target());
    StringBuilder text = new StringBuilder();
    try {
      for (DescriptorField field : DescriptorField.ALL) {
        // Fields without bits keep their defaults, which reserve the most.
        if (abi.width(field) > 0 && field.kind != DescriptorField.Kind.UNNAMED) {
          long value =
              field == DescriptorField.NEXT_FREE_SGPR
                  ? sgprs(descriptor, abi)
                  : descriptor.get(field);
          again.set(field, value);
          text.append("\t\t").append(field.directive()).append(' ').append(value).append('\n');
        }
      }
      return again.build().equals(descriptor) ? text.toString() : null;
    } catch (ObjectException _) {
      return null;
    }
  }

  private static long sgprs(KernelDescriptor descriptor, Abi abi) {
    int most = abi.target().limits().sgprs();
    long numbered =
        descriptor.get(DescriptorField.NEXT_FREE_SGPR) - abi.extraSgprs(true, true, true);
    return abi.sgprGranule() == 0 ? most : Math.min(numbered, most);
  }
}
