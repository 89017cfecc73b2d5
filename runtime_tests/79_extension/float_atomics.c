/* Floating-point atomics return the old value, store the right new one, and lose no update.
 * Specification: OpenCL_C.html#atomic-functions */
#include "lib/batch.h"
#include "poclu_extensions.h"

#define EXTENSION "cl_ext_float_atomics"
enum { GROUP = 16, GROUPS = 32 };
enum space { GLOBAL, LOCAL, GENERIC };

static const struct operation {
    const char *name, *feature;
    cl_bitfield capability; /* in global memory */
} operations[] = {{"fetch_add", "add", CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT},
                  {"fetch_sub", "add", CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT},
                  {"fetch_min", "min_max", CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT},
                  {"fetch_max", "min_max", CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT},
                  {"exchange", "load_store", CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT},
                  {"store_load", "load_store", CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT}};
enum which { ADD, SUB, MIN, MAX, EXCHANGE, STORE_LOAD };

struct subject {
    enum which operation;
    number_type type;
    enum space space;
    bool is_special; /* with infinities and quiet NaNs */
};

static bool spans_groups(enum space space)
{
    return space != LOCAL && poclu_has("__opencl_c_atomic_scope_device");
}

/* Work-item i works on cell i, or with `shared` on the first cell that its scope reaches. */
static const char *write_kernel(const void *of)
{
    const struct subject *subject = of;
    const enum space space = subject->space;
    const char *order = space == GENERIC
                            ? ""
                            : poclu_format(", memory_order_relaxed, memory_scope_%s",
                                           spans_groups(space) ? "device" : "work_group");
    const char *suffix = space == GENERIC ? "" : "_explicit";
    const char *call = subject->operation == STORE_LOAD
                           ? poclu_format("atomic_load%s(cell%s); atomic_store%s(cell, x%s)",
                                          suffix, order, suffix, order)
                           : poclu_format("atomic_%s%s(cell, x%s)",
                                          operations[subject->operation].name, suffix, order);
    return code_expanded(
        poclu_format("size_t i = get_global_id(0), id = get_local_id(0);\n"
                     "global $t *all = cells; local $t *own = scratch; $t x = ((global const $t "
                     "*)in)[i], old = 0;\n"
                     "%s\nvolatile %s atomic_$t *cell = (volatile %s atomic_$t *)(%s);\n"
                     "for (uint n = 0; n < repeats; n++) { old = %s; }\n"
                     "((global $t *)out)[i] = old;\n%s",
                     space == LOCAL ? "own[id] = all[i]; barrier(CLK_LOCAL_MEM_FENCE);" : "",
                     (const char *[]){"global", "local", ""}[space],
                     space == LOCAL ? "local" : "global",
                     space == LOCAL        ? "own + (shared ? 0 : id)"
                     : spans_groups(space) ? "all + (shared ? 0 : i)"
                                           : "all + (shared ? i - id : i)",
                     call, space == LOCAL ? "barrier(CLK_LOCAL_MEM_FENCE); all[i] = own[id];" : ""),
        subject->type, 1);
}

static double apply(enum which operation, double cell, double x)
{
    return operation == ADD   ? cell + x
           : operation == SUB ? cell - x
           : operation == MIN ? fmin(cell, x)
           : operation == MAX ? fmax(cell, x)
                              : x;
}

static bool same(double got, double want)
{
    return got == want || (isnan(got) && isnan(want));
}

/* Every sum is exact. */
static double operand(const struct subject *subject, bool shared, uint64_t *random)
{
    const uint64_t bits = random_bits(random);
    if (subject->is_special && bits >> 62 == 0 && number_fp_config(subject->type) & CL_FP_INF_NAN)
        return bits & 1 ? NAN : bits & 2 ? INFINITY : -INFINITY;
    return shared && subject->operation <= SUB ? (double)(bits % 3) / 2
                                               : ((double)(bits % 401) - 200) / 4;
}

static struct finding check_launch(const struct subject *subject, struct batch_run *run,
                                   cl_uint shared)
{
    const number_type type = subject->type;
    const size_t group = work_group_size(batch_kernel(run), GROUP), items = GROUPS * group,
                 size = items * BYTES(type);
    const size_t team = !shared ? 1 : spans_groups(subject->space) ? items : group;
    const cl_uint repeats = shared && type != HALF ? 2000 : 1;
    char *cells = poclu_alloc(size), *before = poclu_alloc(size), *in = poclu_alloc(size),
         *old = poclu_alloc(size);

    for (size_t i = 0; i < items; i++) {
        number_store(type, before, i,
                     number_from_real(type, operand(subject, shared, &run->random)));
        number_store(type, in, i, number_from_real(type, operand(subject, shared, &run->random)));
    }
    memcpy(cells, before, size);
    LAUNCH(batch_kernel(run), RANGE(.global = {items}, .local = {group}), ARG_INOUT(cells, size),
           ARG_IN(in, size), ARG_OUT(old, size), ARG_LOCAL(group * sizeof(cl_double)),
           ARG_VALUE(shared), ARG_VALUE(repeats));
#define AT(array, i) number_real(type, number_load(type, array, i))
    for (size_t i = 0; i < items; i += team) {
        double want = AT(before, i);
        for (size_t member = i; member < i + team; member++)
            want = apply(subject->operation, want,
                         AT(in, member) * (subject->operation <= SUB ? repeats : 1));
        if (!shared && !same(AT(old, i), AT(before, i)))
            return WRONG("a wrong old value", "the call returned %g, but the object held %g",
                         AT(old, i), AT(before, i));
        if (shared && !same(AT(cells, i), want))
            return WRONG("a lost update",
                         "after updates by %zu work-items the object holds %.9g, want %.9g", team,
                         AT(cells, i), want);
        if (!same(AT(cells, i), want))
            return WRONG(isnan(AT(before, i)) || isnan(AT(in, i)) ? "a wrong value with a NaN"
                                                                  : "a wrong value",
                         "the object held %g and the operand was %g; it now holds %g, want %g",
                         AT(before, i), AT(in, i), AT(cells, i), want);
    }
    poclu_count_check();
    return NOTHING_WRONG;
}

static struct finding check_operation(const void *of, struct batch_run *run)
{
    const struct subject *subject = of;
    struct finding found = subject->operation < EXCHANGE && !subject->is_special
                               ? check_launch(subject, run, true)
                               : NOTHING_WRONG;
    return found.message ? found : check_launch(subject, run, false);
}

static cl_bitfield capabilities(number_type type)
{
    return poclu_device_number(type == HALF    ? CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT
                               : type == FLOAT ? CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT
                                               : CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT);
}

static void add_case(struct batch *batch, struct subject chosen)
{
    static const char *const spaces[] = {"global", "local", "generic"};
    const cl_bitfield in_global = operations[chosen.operation].capability,
                      in_local = in_global << 16;
    const cl_bitfield needed =
        (chosen.space != LOCAL ? in_global : 0) | (chosen.space != GLOBAL ? in_local : 0);
    batch_add(
        batch,
        (struct batch_case){
            .name = poclu_format("atomic_%s.%s.%s", operations[chosen.operation].name,
                                 number_formats[chosen.type].name,
                                 chosen.is_special ? "nan_and_infinity" : spaces[chosen.space]),
            .needs = poclu_format(
                EXTENSION " 2.0 %s %s",
                chosen.type == DOUBLE
                    ? "__opencl_c_fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"
                : chosen.type == HALF ? "cl_khr_fp16"
                                      : "",
                chosen.space == GENERIC
                    ? "__opencl_c_generic_address_space __opencl_c_atomic_order_seq_cst "
                      "__opencl_c_atomic_scope_device"
                    : ""),
            .subject = memcpy(poclu_alloc(sizeof chosen), &chosen, sizeof chosen),
            .lacks = needed & ~capabilities(chosen.type)
                         ? "needs this capability of floating-point atomics"
                         : NULL});
}

int main(void)
{
    REQUIRE(poclu_has(EXTENSION), EXTENSION);
    struct batch batch = {
        .name = "float_atomics",
        .options = poclu_c_option(),
        .head = "#if defined cl_khr_int64_base_atomics && defined cl_khr_int64_extended_atomics\n"
                "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n"
                "#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable\n#endif\n"
                "#define PART(n) kernel void test##n(global void *cells, global const void *in, "
                "global void *out, "
                "local void *scratch, uint shared, uint repeats)\n",
        .kernel_each = true,
        .write = write_kernel,
        .check = check_operation};

    CASE_IF(poclu_since(300), "features")
        for (number_type type = HALF; type <= DOUBLE; type++)
            for (enum which i = ADD; i <= (type == HALF ? EXCHANGE : MAX); i++)
                for (int is_local = 0; is_local < 2; is_local++) {
                    const char *feature =
                        poclu_format("__opencl_c_ext_fp%d_%s_atomic_%s", BITS(type),
                                     is_local ? "local" : "global", operations[i].feature);
                    CHECK(!poclu_has(feature) || capabilities(type) & operations[i].capability
                                                                          << 16 * is_local,
                          "the device lists %s, but not that capability", feature);
                }
    /* Loads, stores and exchanges of the wider types are core, and tested in the language stage. */
    for (number_type type = HALF; type <= DOUBLE; type++)
        for (enum which i = ADD; i <= (type == HALF ? STORE_LOAD : MAX); i++)
            for (enum space space = GLOBAL; space <= GENERIC; space++)
                add_case(&batch, (struct subject){i, type, space, false});
    for (number_type type = HALF; type <= DOUBLE; type++)
        for (enum which i = ADD; i <= MAX; i++)
            add_case(&batch, (struct subject){i, type, GLOBAL, true});
    batch_cases(&batch);
    return poclu_done();
}
