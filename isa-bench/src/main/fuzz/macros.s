.amdgcn_target "amdgcn-amd-amdhsa--gfx1010:xnack-"
.amdhsa_code_object_version 5
.macro add to:req, from=v1, rest:vararg
  .ifb \rest
    v_add_f32 \to, \from, v[base+1]
  .elseif base > 2
    .exitm
  .else
    .irp each, \rest
      v_mul_f32 \to, \each, \to ; \@ \+
    .endr
  .endif
.L\@\()_end:
.endm
.set base, 2
.equiv size, max(base, 4) << 2 | ~0 & 'a'
.globl k
.p2align 8
k:
  add v0
  add from=-|v2|, to=v3
  add v0 v1 2.0, s[base]
.irpc digit, 012
  .ifnc \digit, 1
    s_mov_b32 s\digit, later - k /* two
    lines */
  .endif
.endr
1: s_cbranch_scc0 1f
.rept 63
  s_nop 0
.endr
1: s_branch 1b
.altmacro
.macro show value, text
  .print "value"
  .ifeqs "text", "x"
    .warning "same"
  .endif
.endm
  show %(base*3), <a!>b>
.noaltmacro
.purgem show
.ifdef missing
  .include "self"
  .incbin "self", 1, 2
  .error "no"
.endif
  .long 0xbf800000
later: s_endpgm
.rodata
.balign 64
.amdhsa_kernel k
  .amdhsa_next_free_vgpr totalnumvgprs(0, .amdgcn.next_free_vgpr)
  .amdhsa_next_free_sgpr alignto(sgprs, 2) + extrasgprs(1, 0, 0)
  .amdhsa_wavefront_size32 1
.end_amdhsa_kernel
sgprs = or(occupancy(10, 4, 256, 8, 10, 8, 8), 1)
