// Doubles y[i] four times, for the 64 lanes of one wave. UNSAFE leaves out its waits.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.macro wait counter
	.ifndef UNSAFE
	s_waitcnt \counter(0)
	.endif
	.endm
	.set TIMES, max(2 * 2, 1)

	.text
	.p2align 2
	.type double,@function
double:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_mul_f32 v1, 2.0, v1
	s_setpc_b64 s[30:31]
	.size double, . - double

	.globl twice
	.p2align 8
	.type twice,@function
twice:
	s_load_dwordx2 s[0:1], s[0:1], 0x0
	v_lshlrev_b32 v0, 2, v0
	wait lgkmcnt
	global_load_dword v1, v0, s[0:1]
	s_cbranch_execz .Ldone
	s_mov_b32 s2, TIMES
	wait vmcnt
.Lloop:
	s_getpc_b64 s[4:5]
	s_add_u32 s4, s4, double@rel32@lo+4
	s_addc_u32 s5, s5, double@rel32@hi+12
	s_swappc_b64 s[30:31], s[4:5]
	s_sub_u32 s2, s2, 1
	s_cmp_lg_u32 s2, 0
	s_cbranch_scc1 .Lloop
	global_store_dword v0, v1, s[0:1]
.Ldone:
	s_endpgm
	.size twice, . - twice

	.rodata
	.p2align 6
	.amdhsa_kernel twice
	  .amdhsa_kernarg_size 8
	  .amdhsa_user_sgpr_kernarg_segment_ptr 1
	  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
	  .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
	  .amdhsa_accum_offset 4
	.end_amdhsa_kernel

	.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: twice
    .symbol: twice.kd
    .args:
      - {.size: 8, .offset: 0, .value_kind: global_buffer, .address_space: global}
    .kernarg_segment_size: 8
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .max_flat_workgroup_size: 64
    .wavefront_size: 64
    .sgpr_count: 38
    .vgpr_count: 2
...
	.end_amdgpu_metadata
