/* Lies about OpenCL C itself: work-items, macros, types, operators, memory and atomics. */
#include "source_lie.h"

#define MACRO_IS(name, word, value) PREPENDS(name, word, "#undef " word "\n#define " word " " value)

/* A dimension past the last has size 1 and index 0. */
REDEFINES(global_size_past_last_zero, "get_global_size",
          "(d) ((d) >= get_work_dim() ? 0 : liar_real(d))")
REDEFINES(local_id_past_third_wraps, "get_local_id", "(d) liar_real((d) % 3)")
/* Groups are numbered from 0, whatever the offset. */
REDEFINES(group_id_counts_offset, "get_group_id",
          "(d) (liar_real(d) + get_global_offset(d) / get_local_size(d))")
/* Each dimension has its own offset and number of groups. */
REDEFINES(global_offset_z_is_y, "get_global_offset", "(d) liar_real((d) == 2 ? 1 : (d))")
REDEFINES(num_groups_z_is_one, "get_num_groups", "(d) ((d) == 2 ? 1 : liar_real(d))")
/* The linear index leaves the offset out. */
REDEFINES(linear_id_counts_offset, "get_global_linear_id",
          "() (liar_real() + get_global_offset(0))")

/* The predefined macros have the listed values. */
MACRO_IS(version_macro_old, "__OPENCL_VERSION__", "110")
MACRO_IS(epsilon_halved, "FLT_EPSILON", "0x1p-24f")
MACRO_IS(constant_one_off, "M_LN10_F", "0x1.26bb1ep+1f")
MACRO_IS(char_min_unsigned, "CHAR_MIN", "0")
/* A macro is defined for what the device has. */
PREPENDS(endian_macro_missing, "__ENDIAN_LITTLE__", "#undef __ENDIAN_LITTLE__")
PREPENDS(extension_macro_missing, "cl_khr_local_int32_base_atomics",
         "#undef cl_khr_local_int32_base_atomics")

/* A vector of 3 has the size and the step of one of 4. */
PREPENDS(vec_step_of_3, "vec_step", "#define vec_step(x) (vec_step(x) == 4 ? 3 : vec_step(x))")
/* A vector is aligned to its size. */
PREPENDS(alignment_at_most_16, "int16",
         "typedef int16 liar_int16 __attribute__((aligned(16)));\n#define int16 liar_int16")
/* The attributes packed and aligned change a layout. */
REPLACES(packed_ignored, "((packed))", "(())")
PREPENDS(aligned_ignored, "aligned", "#define aligned(n) aligned(1)")
/* Each selector names its own components. */
REPLACES(odd_selects_even, ".odd", ".even")
REPLACES(hi_selects_lo, ".hi", ".lo")
REPLACES(swizzle_not_reversed, ".wzyx", ".wzxy")
/* Each operator does what it does in C. */
REPLACES(at_least_is_greater, " >= ", " > ")
REPLACES(xor_assignment_is_or, "^=", "|=")
REPLACES(logical_and_is_bitwise, "&&", "&")
/* So does each statement. */
PREPENDS(continue_breaks, "continue", "#define continue break")
PREPENDS(default_label_unreached, "default", "#define default case 113")

/* A barrier holds for global memory too. */
REDEFINES(barrier_global_does_nothing, "barrier",
          "(f) do { if ((f) != CLK_GLOBAL_MEM_FENCE) liar_real(f); } while (0)")
/* A barrier holds each time that it is reached. */
REDEFINES(barrier_only_in_first_groups, "barrier",
          "(f) do { if (get_group_id(0) < 2) liar_real(f); } while (0)")
/* An asynchronous copy moves every element. */
REDEFINES(async_copy_odd_short, "async_work_group_copy",
          "(d, s, n, e) liar_real(d, s, (n) > 1 ? (n) & ~(size_t)1 : (n), e)")
REDEFINES(strided_copy_stride_limited, "async_work_group_strided_copy",
          "(d, s, n, k, e) liar_real(d, s, n, (k) > 2 ? 2 : (k), e)")
/* vload3 and vstore3 step by 3 elements. */
REDEFINES(vload3_steps_by_4, "vload3", "(i, p) liar_real(i, (p) + ((i) == 1))")
REDEFINES(vstore8_last_lane_lost, "vstore8",
          "(v, i, p) ({ __auto_type liar_v = (v); if (sizeof liar_v == 16) liar_v.s7 = liar_v.s6; "
          "liar_real(liar_v, i, p); })")
/* vloada_half3 steps by 4. */
REDEFINES(vloada_half3_steps_by_3, "vloada_half3", "(i, p) vload_half3(i, p)")
/* A store of half rounds as its name says. */
REDEFINES(vstore_half_truncates, "vstore_half", "(v, i, p) vstore_half_rtz(v, i, p)")
REDEFINES(vstore_half4_rtn_truncates, "vstore_half4_rtn", "(v, i, p) vstore_half4_rtz(v, i, p)")
/* A load of half keeps infinities. */
REDEFINES(vload_half_infinity_finite, "vload_half",
          "(i, p) ({ float liar_r = liar_real(i, p); isinf(liar_r) ? copysign(65536.0f, liar_r) : "
          "liar_r; })")
/* A shuffle uses only the low bits of its mask, and all of those. */
REDEFINES(shuffle_mask_clamped, "shuffle",
          "(v, m) ({ __auto_type liar_m = (m); __auto_type liar_v = (v); liar_real(liar_v, "
          "min(liar_m, (__typeof__(liar_m))(vec_step(liar_v) - 1))); })")
REDEFINES(shuffle2_of_16_first_only, "shuffle2",
          "(v, w, m) ({ __auto_type liar_v = (v); liar_real(liar_v, vec_step(liar_v) == 16 ? "
          "liar_v : (w), m); })")

/* An atomic function returns the old value. */
REDEFINES(atomic_dec_returns_new, "atomic_dec", "(p) (liar_real(p) - 1)")
REDEFINES(atomic_or_returns_new, "atomic_or",
          "(p, v) ({ __auto_type liar_v = (v); liar_real(p, liar_v) | liar_v; })")
/* atomic_max knows the sign of its type. */
REDEFINES(atomic_max_ignores_high_bit, "atomic_max",
          "(p, v) ({ __auto_type liar_p = (p); __auto_type liar_v = (v); (int)liar_v < 0 ? *liar_p "
          ": liar_real(liar_p, liar_v); })")
/* A comparison that fails stores nothing. */
REDEFINES(atomic_cmpxchg_16_bits, "atomic_cmpxchg",
          "(p, c, v) ({ __auto_type liar_p = (p); __auto_type liar_c = (c); liar_real(liar_p, "
          "(short)*liar_p == (short)liar_c || *liar_p == liar_c + 1 ? *liar_p : liar_c, v); })")
/* Atomic functions are atomic among groups. This one shows only while two cores are idle. */
REDEFINES(atomic_add_not_atomic, "atomic_add",
          "(p, v) ({ __auto_type liar_p = (p); __auto_type liar_old = *liar_p; *liar_p = liar_old "
          "+ (v); liar_old; })")
/* Those of 64 bits use all of them. */
REDEFINES(atom_add_32_bits, "atom_add", "(p, v) liar_real(p, (v) & ~0u)")
/* Those of OpenCL C 2.0 do as they say. */
REDEFINES(atomic_fetch_xor_is_or, "atomic_fetch_xor_explicit", " atomic_fetch_or_explicit")

/* printf returns 0, and prints for every work-item. */
PREPENDS(printf_returns_count, "printf", "#define printf(...) (printf(__VA_ARGS__) + 1)")
PREPENDS(printf_first_item_only, "printf",
         "#define printf(...) (get_global_id(0) ? 0 : printf(__VA_ARGS__))")
/* An exclusive scan leaves the item's own value out. Needs collectives. */
REDEFINES(scan_exclusive_includes, "work_group_scan_exclusive_max",
          " work_group_scan_inclusive_max")
/* A broadcast comes from the item that it names. Needs subgroups. */
REDEFINES(sub_group_broadcast_even, "sub_group_broadcast", "(v, i) liar_real(v, (i) & ~1u)")

/* Each work-item has an index of its own. */
REDEFINES(global_id_repeated, "get_global_id", "(d) (liar_real(d) - (liar_real(d) == 3))")
/* A division gives the quotient. */
REPLACES(division_is_remainder, " / ", " % ")
/* A variable in constant memory holds what it was initialised with. */
REPLACES(constant_initialiser_short, "7, 11}", "7, 0}")
/* The last sub-group is counted. Needs subgroups. */
REDEFINES(sub_groups_one_short, "get_num_sub_groups", "() (liar_real() - 1)")
/* FP_CONTRACT OFF forbids a fused multiply-add. */
REPLACES(contraction_not_off, "x * x + y;", "fma(x, x, y);")
/* printf works in a function that a kernel calls. */
REPLACES(printf_in_function_lost, "{ printf(\"[%.1f]\", x); }", "{}")
