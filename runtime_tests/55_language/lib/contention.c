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
    "kernel WIDE void test(global uchar *in_global, global const uchar *in, global uchar *out,\n"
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
        atomic->update == MIN || atomic->update == MAX ? number_less(atomic->type, a, old) : false;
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
    return number_wrap(atomic->type, results[atomic->update]);
}

/* Operands that keep a cell changing for as long as can be. */
static cl_ulong busy_operand(const struct lang_atomic *atomic, size_t step, uint64_t *state)
{
    cl_ulong random = random_bits(state),
             bit = (cl_ulong)1 << (random & (cl_ulong)(BITS(atomic->type) - 1));
    switch (atomic->update) {
    case COMPARE:
    case EXCHANGE:
        random = atomic->update == COMPARE ? random % 3 : random % (1 << 20);
        return IS_IN(REALS, atomic->type) ? number_from_real(atomic->type, (double)random) : random;
    case MIN:
        return number_max(atomic->type) - step;
    case MAX:
        return number_min(atomic->type) + step;
    case AND:
        return ~bit;
    case OR:
        return bit;
    default:
        return random;
    }
}

static cl_ulong busy_start(const struct lang_atomic *atomic, uint64_t *state)
{
    return atomic->update == OR    ? 0
           : atomic->update == AND ? CL_ULONG_MAX
                                   : busy_operand(atomic, 0, state);
}

static cl_ulong scrambled(cl_ulong value)
{
    value = (value ^ value >> 32) * 0x9e3779b97f4a7c15u;
    return (value ^ value >> 29) * 0xbf58476d1ce4e5b9u;
}

/* `cells` is for each group, or for all. With 0, each work-item has a cell for its one step. */
static struct finding check_steps(struct batch_run *run, const struct lang_atomic *atomic,
                                  cl_uint cells, size_t least_steps)
{
    number_type type = atomic->type;
    bool alone = !cells, shared = atomic->across_groups && !alone, flag = atomic->update >= SET;
    size_t size = (size_t)BYTES(type), group = work_group_size(batch_kernel(run), 64);
    size_t groups = alone ? (least_steps + group - 1) / group : 8, items = groups * group;
    CHECK(items > 0, "the largest work-group is empty");
    cells = alone ? (cl_uint)group : cells;
    size_t all_cells = shared ? cells : groups * cells;
    cl_uint steps = (cl_uint)(alone ? items : least_steps),
            group_bytes = shared ? 0 : cells * (cl_uint)size;
    cl_uint local_bytes = strcmp(atomic->space, "local") == 0 ? group_bytes : 0;
    char *start = poclu_alloc(all_cells * size), *in = poclu_alloc(2 * steps * size),
         *out = poclu_alloc(steps * size);

    cl_ulong edges[EDGES];
    number_core_edges(IS_IN(REALS, type) ? INT : type, edges);
    for (size_t i = 0; IS_IN(REALS, type) && i < EDGES; i++)
        edges[i] = number_from_real(type, (double)(cl_long)edges[i] / 3);
    for (size_t i = 0; i < all_cells; i++)
        number_store(type, start, i,
                     flag    ? 0
                     : alone ? edges[i % EDGES]
                             : busy_start(atomic, &run->random));
    for (size_t i = 0; i < steps; i++) {
        number_store(type, in, 2 * i,
                     alone ? edges[i / EDGES % EDGES] : busy_operand(atomic, i, &run->random));
        number_store(type, in, 2 * i + 1,
                     alone                       ? edges[(i % 3 ? i / EDGES * 7 : i) % EDGES]
                     : atomic->update == COMPARE ? busy_operand(atomic, i, &run->random)
                                                 : 0);
    }
    char *end = memcpy(poclu_alloc(all_cells * size), start, all_cells * size);
    poclu_trying("%u updates of %zu cells by %zu groups of %zu", steps, all_cells, groups, group);
    LAUNCH(batch_kernel(run), RANGE(.global = {items}, .local = {group}),
           ARG_INOUT(end, all_cells * size), ARG_IN(in, 2 * steps * size),
           ARG_OUT(out, steps * size), ARG_LOCAL(local_bytes + 8), ARG_VALUE(cells),
           ARG_VALUE(group_bytes), ARG_VALUE(local_bytes), ARG_VALUE(steps), ARG_VALUE(run->which));

    cl_ulong *balance =
        memset(poclu_alloc(all_cells * sizeof *balance), 0, all_cells * sizeof *balance);
    for (size_t i = 0; flag && i < all_cells; i++)
        number_store(type, end, i, number_load(type, end, i) != 0);
    for (size_t i = 0; i < steps; i++) {
        size_t cell = i % cells + (shared ? 0 : i % items / group * cells);
        cl_ulong a = number_load(type, in, 2 * i), b = number_load(type, in, 2 * i + 1),
                 old = number_load(type, out, i);
        balance[cell] += scrambled(updated(atomic, old, a, b)) - scrambled(old);
        cl_ulong first = number_load(type, start, cell), last = number_load(type, end, cell);
        if (alone && (old != first || last != updated(atomic, first, a, b))) {
            return WRONG(old != first ? "wrong old value" : "wrong stored value",
                         "%s with *p = %s, a = %s and b = %s:\nthe old value is %s and *p becomes "
                         "%s, want %s",
                         atomic->code, number_show(type, first), number_show(type, a),
                         number_show(type, b), number_show(type, old), number_show(type, last),
                         number_show(type, updated(atomic, first, a, b)));
        }
    }
    for (size_t i = 0; i < all_cells; i++) {
        cl_ulong first = number_load(type, start, i), last = number_load(type, end, i);
        if (balance[i] + scrambled(first) != scrambled(last)) {
            return WRONG("not atomic",
                         "%s is not atomic: no order of the updates gives these old values; object "
                         "%zu went from %s to %s",
                         atomic->code, i, number_show(type, first), number_show(type, last));
        }
    }
    return NOTHING_WRONG;
}

static struct finding check(const void *subject, struct batch_run *run)
{
    const struct lang_atomic *atomic = subject;
    struct finding found = check_steps(run, atomic, 0, EDGES * EDGES);
    if (found.message || (atomic->update >= LOAD && atomic->update != SET))
        return found;
    found = check_steps(run, atomic, 1,
                        atomic->across_groups && lang_has_parallel_groups() ? 16384 : 1024);
    return found.message ? found : check_steps(run, atomic, 13, 1024);
}

static const char *write_part(const void *subject)
{
    const struct lang_atomic *atomic = subject;
    const char *space = atomic->space;
    return code_expanded(
        poclu_format(
            "$t old, a = ((global const $t *)in)[2 * i], b = ((global const $t *)in)[2 * i + 1];\n"
            "%s $t *plain = (%s $t *)in_%s + cell;\n"
            "volatile %s %s *p = (volatile %s %s *)plain;\n"
            "%s;\n"
            "((global $t *)out)[i] = old;",
            space, space, space, space, atomic->cell, space, atomic->cell, atomic->code),
        atomic->type, 1);
}

void lang_check_atomics(const char *batch_name, const struct lang_atomic *atomics, size_t count,
                        const char *options)
{
    struct batch batch = {batch_name,    options,
                          head,          kernel_source,
                          parameters,    "in_global, in_local, in, out, i, cell",
                          .group = 64,   .write = write_part,
                          .check = check};
    for (const struct lang_atomic *atomic = atomics; atomic < atomics + count; atomic++) {
        const struct number_format *format = &number_formats[atomic->type];
        batch_add(&batch,
                  (struct batch_case){
                      poclu_format("%s.%s.%s", atomic->name, atomic->space, format->name),
                      poclu_format("%s %s", atomic->needs, format->needs), .subject = atomic});
    }
    batch_cases(&batch);
}
