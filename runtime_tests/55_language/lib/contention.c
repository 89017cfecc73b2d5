/* Whatever the order of the updates, each value that a cell takes is later returned as an old value
 * exactly once, or is its last. So the values that come and those that go must cancel. */
#include "contention.h"

#define ENABLE(name) "#ifdef " name "\n#pragma OPENCL EXTENSION " name " : enable\n#endif\n"
#define ENABLE_BOTH(kind) \
    ENABLE("cl_khr_" kind "_base_atomics") ENABLE("cl_khr_" kind "_extended_atomics")
#define EDGES 20

static const char head[] =
    ENABLE_BOTH("int64") ENABLE_BOTH("global_int32") ENABLE_BOTH("local_int32");
static const char parameters[] =
    "global uchar *in_global, local uchar *in_local, global const uchar *in, "
    "global uchar *out, uint i, uint cell";
static const char kernel_source[] =
    "kernel void test(global uchar *in_global, global const uchar *in, global uchar *out,\n"
    "    local uint2 *tile, uint cells, uint group_bytes, uint local_bytes, uint steps, uint "
    "which)\n"
    "{\n"
    "local uchar *in_local = (local uchar *)tile;\n"
    "in_global += get_group_id(0) * group_bytes;\n"
    "for (uint i = get_local_id(0); i < local_bytes; i += get_local_size(0))\n"
    "    in_local[i] = in_global[i];\n"
    "barrier(CLK_LOCAL_MEM_FENCE);\n"
    "for (uint i = get_global_id(0); i < steps; i += get_global_size(0))\n"
    "    run(in_global, in_local, in, out, i, i % cells, which);\n"
    "barrier(CLK_LOCAL_MEM_FENCE);\n"
    "for (uint i = get_local_id(0); i < local_bytes; i += get_local_size(0))\n"
    "    in_global[i] = in_local[i];\n"
    "}\n";

bool lang_has_parallel_groups(void)
{
    return poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS) > 1;
}

static cl_ulong updated(const struct lang_atomic *atomic, cl_ulong old, cl_ulong a, cl_ulong b)
{
    bool less =
        atomic->update == MIN || atomic->update == MAX ? lang_less(atomic->type, a, old) : false;
    const cl_ulong results[] = {[ADD] = old + a,
                                [SUB] = old - a,
                                [INC] = old + 1,
                                [DEC] = old - 1,
                                [EXCHANGE] = a,
                                [COMPARE] = old == b ? a : old,
                                [MIN] = less ? a : old,
                                [MAX] = less ? old : a,
                                [AND] = old & a,
                                [OR] = old | a,
                                [XOR] = old ^ a,
                                [LOAD] = a,
                                [STORE] = a,
                                [SET] = 1,
                                [CLEAR] = 0};
    return lang_wrap(atomic->type, results[atomic->update]);
}

/* Operands that keep a cell changing for as long as can be. */
static cl_ulong busy_operand(const struct lang_atomic *atomic, size_t step)
{
    cl_ulong random = lang_random_bits(),
             bit = (cl_ulong)1 << (random & (cl_ulong)(BITS(atomic->type) - 1));
    switch (atomic->update) {
    case COMPARE:
    case EXCHANGE:
        random = atomic->update == COMPARE ? random % 3 : random % (1 << 20);
        return IS(REALS, atomic->type) ? lang_from_real(atomic->type, (double)random) : random;
    case MIN:
        return lang_max(atomic->type) - step;
    case MAX:
        return lang_min(atomic->type) + step;
    case AND:
        return ~bit;
    case OR:
        return bit;
    default:
        return random;
    }
}

static cl_ulong busy_start(const struct lang_atomic *atomic)
{
    return atomic->update == OR    ? 0
           : atomic->update == AND ? CL_ULONG_MAX
                                   : busy_operand(atomic, 0);
}

static cl_ulong scrambled(cl_ulong value)
{
    value = (value ^ value >> 32) * 0x9e3779b97f4a7c15u;
    return (value ^ value >> 29) * 0xbf58476d1ce4e5b9u;
}

/* `cells` is for each group, or for all. With 0, each work-item has a cell for its one step. */
static void check_steps(cl_kernel kernel, cl_uint part, const struct lang_atomic *atomic,
                        cl_uint cells, size_t least_steps)
{
    lang_type type = atomic->type;
    bool alone = !cells, shared = atomic->across_groups && !alone, flag = atomic->update >= SET;
    size_t size = (size_t)lang_types[type].size, group = lang_group_size(kernel, 64);
    size_t groups = alone ? (least_steps + group - 1) / group : 8, items = groups * group;
    TEST_ASSERT(items > 0);
    cells = alone ? (cl_uint)group : cells;
    size_t all_cells = shared ? cells : groups * cells;
    cl_uint steps = (cl_uint)(alone ? items : least_steps),
            group_bytes = shared ? 0 : cells * (cl_uint)size;
    cl_uint local_bytes = strcmp(atomic->space, "local") == 0 ? group_bytes : 0;
    char *start = poclu_alloc(all_cells * size), *in = poclu_alloc(2 * steps * size),
         *out = poclu_alloc(steps * size);

    cl_ulong edges[EDGES];
    lang_core_edges(IS(REALS, type) ? INT : type, edges);
    for (size_t i = 0; IS(REALS, type) && i < EDGES; i++)
        edges[i] = lang_from_real(type, (double)(cl_long)edges[i] / 3);
    for (size_t i = 0; i < all_cells; i++)
        lang_store(type, start, i, flag ? 0 : alone ? edges[i % EDGES] : busy_start(atomic));
    for (size_t i = 0; i < steps; i++) {
        lang_store(type, in, 2 * i, alone ? edges[i / EDGES % EDGES] : busy_operand(atomic, i));
        lang_store(type, in, 2 * i + 1,
                   alone                       ? edges[(i % 3 ? i / EDGES * 7 : i) % EDGES]
                   : atomic->update == COMPARE ? busy_operand(atomic, i)
                                               : 0);
    }
    char *end = memcpy(poclu_alloc(all_cells * size), start, all_cells * size);
    poclu_trying("%u updates of %zu cells by %zu groups of %zu", steps, all_cells, groups, group);
    LAUNCH(kernel, RANGE(.global = {items}, .local = {group}), ARG_INOUT(end, all_cells * size),
           ARG_IN(in, 2 * steps * size), ARG_OUT(out, steps * size), ARG_LOCAL(local_bytes + 8),
           ARG_VALUE(cells), ARG_VALUE(group_bytes), ARG_VALUE(local_bytes), ARG_VALUE(steps),
           ARG_VALUE(part));

    cl_ulong *balance =
        memset(poclu_alloc(all_cells * sizeof *balance), 0, all_cells * sizeof *balance);
    for (size_t i = 0; flag && i < all_cells; i++)
        lang_store(type, end, i, lang_load(type, end, i) != 0);
    for (size_t i = 0; i < steps; i++) {
        size_t cell = i % cells + (shared ? 0 : i % items / group * cells);
        cl_ulong a = lang_load(type, in, 2 * i), b = lang_load(type, in, 2 * i + 1),
                 old = lang_load(type, out, i);
        balance[cell] += scrambled(updated(atomic, old, a, b)) - scrambled(old);
        cl_ulong first = lang_load(type, start, cell), last = lang_load(type, end, cell);
        if (alone && (old != first || last != updated(atomic, first, a, b))) {
            FAIL_AND_CONTINUE(
                "%s on %s, with a = %s and b = %s:\nold is %s and the cell %s, want %s",
                atomic->code, lang_show(type, first), lang_show(type, a), lang_show(type, b),
                lang_show(type, old), lang_show(type, last),
                lang_show(type, updated(atomic, first, a, b)));
            return;
        }
    }
    for (size_t i = 0; i < all_cells; i++) {
        cl_ulong first = lang_load(type, start, i), last = lang_load(type, end, i);
        if (balance[i] + scrambled(first) != scrambled(last)) {
            FAIL_AND_CONTINUE(
                "%s: no order of the updates gives these old values; cell %zu went from %s to %s",
                atomic->code, i, lang_show(type, first), lang_show(type, last));
            return;
        }
    }
}

static const char *write_part(const struct lang_atomic *atomic)
{
    const char *space = atomic->space;
    return lang_expanded(
        poclu_format(
            "$t old, a = ((global const $t *)in)[2 * i], b = ((global const $t *)in)[2 * i + 1];\n"
            "%s $t *plain = (%s $t *)in_%s + cell;\n"
            "volatile %s %s *p = (volatile %s %s *)plain;\n"
            "%s;\n"
            "((global $t *)out)[i] = old;",
            space, space, space, space, atomic->cell, space, atomic->cell, atomic->code),
        atomic->type, 1);
}

void lang_check_atomics(const struct lang_atomic *atomics, size_t count, const char *options)
{
    struct lang_pack pack = {.head = head,
                             .parameters = parameters,
                             .arguments = "in_global, in_local, in, out, i, cell",
                             .tail = kernel_source,
                             .options = options};
    const char *lacks[POCLU_COUNT(pack.parts)];
    cl_uint parts[POCLU_COUNT(pack.parts)];
    for (size_t i = 0; i < count; i++) {
        lacks[i] =
            lang_lacks(poclu_format("%s %s", atomics[i].needs, lang_types[atomics[i].type].needs));
        parts[i] = lacks[i] ? 0 : lang_add_part(&pack, write_part(&atomics[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const struct lang_atomic *atomic = &atomics[i];
        CASE_UNLESS(lacks[i], "%s.%s.%s", atomic->name, atomic->space,
                    lang_types[atomic->type].name) {
            cl_kernel kernel = lang_pack_kernel(&pack, parts[i]);
            check_steps(kernel, parts[i], atomic, 0, EDGES * EDGES);
            if (atomic->update < LOAD || atomic->update == SET) {
                check_steps(kernel, parts[i], atomic, 1,
                            atomic->across_groups && lang_has_parallel_groups() ? 16384 : 1024);
                check_steps(kernel, parts[i], atomic, 13, 1024);
            }
        }
    }
}
