package org.gfxisa.kernel.object;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A setting of a {@link KernelDescriptor}, named as its {@code .amdhsa_} directive is. {@link
 * Abi#has} tells which ones a target has.
 */
public enum DescriptorField {
  // In the order in which llvm-objdump prints them. The numbers are byte, bit, width and default.
  GROUP_SEGMENT_FIXED_SIZE(Kind.COMMON, 0, 0, 32, 0),
  PRIVATE_SEGMENT_FIXED_SIZE(Kind.COMMON, 4, 0, 32, 0),
  KERNARG_SIZE(Kind.COMMON, 8, 0, 32, 0),
  /** The VGPRs that come before the AGPRs in a unified file: a multiple of 4. */
  ACCUM_OFFSET(Kind.OPTIONAL, 44, 0, 6, 0),
  TG_SPLIT(Kind.OPTIONAL, 44, 16, 1, 0),
  SHARED_VGPR_COUNT(Kind.OPTIONAL, 44, 0, 4, 0),
  INST_PREF_SIZE(Kind.OPTIONAL, 44, 4, 6, 0),
  TRAP_ON_START(Kind.UNNAMED, 44, 10, 1, 0),
  TRAP_ON_END(Kind.UNNAMED, 44, 11, 1, 0),
  GLG_EN(Kind.UNNAMED, 44, 13, 1, 0),
  IMAGE_OP(Kind.UNNAMED, 44, 31, 1, 0),
  /** The vector registers in use: {@link Abi#totalVgprs}. It reads back rounded up. */
  NEXT_FREE_VGPR(Kind.COMMON, 48, 0, 6, 0),
  /** This and the next two only add to the count of SGPRs, and read back as 0. */
  RESERVE_VCC(Kind.COMMON, 0, 0, 0, 1),
  RESERVE_FLAT_SCRATCH(Kind.OPTIONAL, 0, 0, 0, 1),
  RESERVE_XNACK_MASK(Kind.COMMON, 0, 0, 0, 0),
  /** The numbered SGPRs in use. It reads back with the reserved ones, rounded up. */
  NEXT_FREE_SGPR(Kind.COMMON, 48, 6, 4, 0),
  FLOAT_ROUND_MODE_32(Kind.COMMON, 48, 12, 2, 0),
  FLOAT_ROUND_MODE_16_64(Kind.COMMON, 48, 14, 2, 0),
  FLOAT_DENORM_MODE_32(Kind.COMMON, 48, 16, 2, 0),
  FLOAT_DENORM_MODE_16_64(Kind.COMMON, 48, 18, 2, 3),
  DX10_CLAMP(Kind.OPTIONAL, 48, 21, 1, 1),
  IEEE_MODE(Kind.OPTIONAL, 48, 23, 1, 1),
  FP16_OVERFLOW(Kind.COMMON, 48, 26, 1, 0),
  WORKGROUP_PROCESSOR_MODE(Kind.OPTIONAL, 48, 29, 1, 1),
  MEMORY_ORDERED(Kind.OPTIONAL, 48, 30, 1, 1),
  FORWARD_PROGRESS(Kind.OPTIONAL, 48, 31, 1, 1),
  ROUND_ROBIN_SCHEDULING(Kind.OPTIONAL, 48, 21, 1, 0),
  ENABLE_PRIVATE_SEGMENT(Kind.OPTIONAL, 52, 0, 1, 0),
  SYSTEM_SGPR_PRIVATE_SEGMENT_WAVEFRONT_OFFSET(Kind.OPTIONAL, 52, 0, 1, 0),
  /** Unless it is set, the sum of the {@link #userSgprs()} of the fields that are on. */
  USER_SGPR_COUNT(Kind.COMMON, 52, 1, 5, 0),
  SYSTEM_SGPR_WORKGROUP_ID_X(Kind.COMMON, 52, 7, 1, 1),
  SYSTEM_SGPR_WORKGROUP_ID_Y(Kind.COMMON, 52, 8, 1, 0),
  SYSTEM_SGPR_WORKGROUP_ID_Z(Kind.COMMON, 52, 9, 1, 0),
  SYSTEM_SGPR_WORKGROUP_INFO(Kind.COMMON, 52, 10, 1, 0),
  SYSTEM_VGPR_WORKITEM_ID(Kind.COMMON, 52, 11, 2, 0),
  EXCEPTION_FP_IEEE_INVALID_OP(Kind.COMMON, 52, 24, 1, 0),
  EXCEPTION_FP_DENORM_SRC(Kind.COMMON, 52, 25, 1, 0),
  EXCEPTION_FP_IEEE_DIV_ZERO(Kind.COMMON, 52, 26, 1, 0),
  EXCEPTION_FP_IEEE_OVERFLOW(Kind.COMMON, 52, 27, 1, 0),
  EXCEPTION_FP_IEEE_UNDERFLOW(Kind.COMMON, 52, 28, 1, 0),
  EXCEPTION_FP_IEEE_INEXACT(Kind.COMMON, 52, 29, 1, 0),
  EXCEPTION_INT_DIV_ZERO(Kind.COMMON, 52, 30, 1, 0),
  USER_SGPR_PRIVATE_SEGMENT_BUFFER(Kind.OPTIONAL, 56, 0, 1, 0),
  USER_SGPR_DISPATCH_PTR(Kind.COMMON, 56, 1, 1, 0),
  USER_SGPR_QUEUE_PTR(Kind.COMMON, 56, 2, 1, 0),
  USER_SGPR_KERNARG_SEGMENT_PTR(Kind.COMMON, 56, 3, 1, 0),
  USER_SGPR_DISPATCH_ID(Kind.COMMON, 56, 4, 1, 0),
  USER_SGPR_FLAT_SCRATCH_INIT(Kind.OPTIONAL, 56, 5, 1, 0),
  USER_SGPR_PRIVATE_SEGMENT_SIZE(Kind.COMMON, 56, 6, 1, 0),
  /** Unless it is set, it follows the target's wave size. */
  WAVEFRONT_SIZE32(Kind.OPTIONAL, 56, 10, 1, 0),
  USES_DYNAMIC_STACK(Kind.COMMON, 56, 11, 1, 0),
  USER_SGPR_KERNARG_PRELOAD_LENGTH(Kind.OPTIONAL, 58, 0, 7, 0),
  USER_SGPR_KERNARG_PRELOAD_OFFSET(Kind.OPTIONAL, 58, 7, 9, 0);

  enum Kind {
    /** Every target has it. */
    COMMON,
    /** The targets that have it list it in their facts. */
    OPTIONAL,
    /** Optional, and no directive sets it. */
    UNNAMED
  }

  static final List<DescriptorField> ALL = List.of(values());
  private static final Map<String, DescriptorField> BY_DIRECTIVE = new HashMap<>();

  static {
    for (DescriptorField field : ALL) {
      if (field.kind != Kind.UNNAMED) {
        BY_DIRECTIVE.put(field.directive, field);
      }
    }
  }

  final Kind kind;
  final int offset;
  final int shift;
  final int width;
  final int initial;
  private final String directive = ".amdhsa_" + name().toLowerCase(Locale.ROOT);

  DescriptorField(Kind kind, int offset, int shift, int width, int initial) {
    this.kind = kind;
    this.offset = offset;
    this.shift = shift;
    this.width = width;
    this.initial = initial;
  }

  /** The field that a directive such as {@code .amdhsa_kernarg_size} sets. */
  public static Optional<DescriptorField> ofDirective(String directive) {
    return Optional.ofNullable(BY_DIRECTIVE.get(directive));
  }

  /** Such as {@code .amdhsa_kernarg_size}. */
  public String directive() {
    return directive;
  }

  /**
   * How many user SGPRs each unit of this field's value takes. The hardware fills them from s0 on,
   * in the order of these constants.
   */
  public int userSgprs() {
    return switch (this) {
      case USER_SGPR_PRIVATE_SEGMENT_BUFFER -> 4;
      case USER_SGPR_DISPATCH_PTR,
          USER_SGPR_QUEUE_PTR,
          USER_SGPR_KERNARG_SEGMENT_PTR,
          USER_SGPR_DISPATCH_ID,
          USER_SGPR_FLAT_SCRATCH_INIT ->
          2;
      case USER_SGPR_PRIVATE_SEGMENT_SIZE, USER_SGPR_KERNARG_PRELOAD_LENGTH -> 1;
      default -> 0;
    };
  }
}
