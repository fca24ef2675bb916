.amdgcn_target "amdgcn-amd-amdhsa--gfx1201"
.file 1 "a.cl"
.ident "seed"
.section .text.k,"axG",@progbits,k,comdat
.weak k
.type k,@function
.p2align 8
k:
  .cfi_startproc
  s_getpc_b64 s[0:1]
  s_sext_i32_i16 s1, s1
  s_add_co_u32 s0, s0, table@rel32@lo+8
  s_add_co_ci_u32 s1, s1, table@rel32@hi+16
  s_load_b64 s[2:3], s[0:1], 0x0
  s_getpc_b64 s[4:5]
  s_add_co_u32 s4, s4, outside@gotpcrel32@lo+4
  s_add_co_ci_u32 s5, s5, outside@gotpcrel32@hi+12
  s_swappc_b64 s[30:31], s[2:3]
  s_endpgm
.size k, . - k
.text
.hidden f
.type f,@function
f: s_setpc_b64 s[30:31]
.type inside,@object
inside: .asciz "a\n\x41\101"
.pushsection .rodata.cst4,"aM",@progbits,4,unique,1
table: .float 1.5, -inf, nan
.double 0x1p-2
.popsection
.section .data.rel.ro,#alloc,#write
.quad f, outside + 4
.uleb128 end - ., 300
.sleb128 -2
.fill 2, 3, 0x123
.org 64, 1
end: .short 1, end - .
.previous
.section .init_array
.quad f
.comm shared, 16, 3
.lcomm own, 8
.amdgpu_lds lds, 4, 4
.bss
.zero 32
.rodata
.p2alignl 6, 7, 63
.amdhsa_kernel k
  .amdhsa_next_free_vgpr 1
  .amdhsa_next_free_sgpr 32
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.printf: ['1:1:4:%d', "tab\t\u00e9"]
other: {a: !nil '', b: 1.5e3, c: !str 12, d: -1, e: 0xffffffffffffffff, f: yes, g: [[]]}
text: |
  two
  lines
amdhsa.kernels:
  - .name: k # a comment
    .symbol: k.kd
    .args:
      - {.name: 'a<b>: "c"', .size: 8, .offset: 0, .value_kind: by_value, .is_const: true}
    .reqd_workgroup_size: [32, 1, 1]
    .kernarg_segment_size: 8
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .max_flat_workgroup_size: 32
    .wavefront_size: 32
    .sgpr_count: 34
    .vgpr_count: 1
.end_amdgpu_metadata
