/* Every atomic function is right on edge values, and atomic under contention.
 * lib/contention.c runs the cases of these tables.
 * Specification: OpenCL_C.html#atomic-functions */
#include "lib/contention.h"
#include "language_atomics.cl.h"

#define INTS (ONLY(INT) | ONLY(UINT))
#define WHOLE (INTS | ONLY(LONG) | ONLY(ULONG))
#define ANY (WHOLE | ONLY(FLOAT) | ONLY(DOUBLE))

/* The code is a format that takes the function's name, and for C11 its memory order and scope. */
struct function {
    const char *name, *code;
    enum lang_update update;
    unsigned types;
};

static const struct function old_functions[] = {
    {"add", "old = %s(p, a)", ADD, WHOLE},
    {"sub", "old = %s(p, a)", SUB, WHOLE},
    {"inc", "old = %s(p)", INC, WHOLE},
    {"dec", "old = %s(p)", DEC, WHOLE},
    {"xchg", "old = %s(p, a)", EXCHANGE, WHOLE | ONLY(FLOAT)},
    {"cmpxchg", "old = %s(p, b, a)", COMPARE, WHOLE},
    {"min", "old = %s(p, a)", MIN, WHOLE},
    {"max", "old = %s(p, a)", MAX, WHOLE},
    {"and", "old = %s(p, a)", AND, WHOLE},
    {"or", "old = %s(p, a)", OR, WHOLE},
    {"xor", "old = %s(p, a)", XOR, WHOLE},
};

/* A comparison whose verdict contradicts the value that it saw reports a value that is wrong. */
static const struct function c11_functions[] = {
    {"fetch_add", "old = %s(p, a%s)", ADD, WHOLE},
    {"fetch_sub", "old = %s(p, a%s)", SUB, WHOLE},
    {"fetch_min", "old = %s(p, a%s)", MIN, WHOLE},
    {"fetch_max", "old = %s(p, a%s)", MAX, WHOLE},
    {"fetch_and", "old = %s(p, a%s)", AND, WHOLE},
    {"fetch_or", "old = %s(p, a%s)", OR, WHOLE},
    {"fetch_xor", "old = %s(p, a%s)", XOR, WHOLE},
    {"exchange", "old = %s(p, a%s)", EXCHANGE, ANY},
    {"compare_exchange_strong",
     "old = b; bool done = %s(p, &old, a%s); if (done != (old == b)) old = !old", COMPARE, ANY},
    {"compare_exchange_weak", "old = b; while (!%s(p, &old, a%s) && old == b) {}", COMPARE, ANY},
    {"load", "old = %s(p%s); atomic_init(p, a)", LOAD, ANY},
    {"store", "old = *plain; %s(p, a%s)", STORE, ANY},
    {"flag_test_and_set", "old = %s(p%s)", SET, ONLY(INT)},
    {"flag_clear",
     "old = atomic_flag_test_and_set_explicit(p, memory_order_relaxed, memory_scope_work_group); "
     "%s(p%s)",
     CLEAR, ONLY(INT)},
};

static const struct form {
    const char *name, *needs, *order, *load_order, *store_order, *scope;
} forms[] = {
    {"", "__opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device", NULL, NULL, NULL, NULL},
    {"_relaxed_work_group", "", "relaxed", "relaxed", "relaxed", "work_group"},
    {"_acq_rel_device", "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_scope_device", "acq_rel",
     "acquire", "release", "device"},
};

static const char *const spaces[] = {"global", "local"};

static void check_old_functions(void)
{
    struct lang_atomic atomics[256], *next = atomics;
    for (size_t i = 0; i < 4 * POCLU_COUNT(old_functions); i++) {
        const struct function *function = &old_functions[i / 4];
        bool extension = i & 2, local = i & 1;
        const char *name = poclu_format("%s_%s", extension ? "atom" : "atomic", function->name);
        unsigned types = function->types & (extension ? WHOLE : INTS | ONLY(FLOAT));
        for (number_type type = INT; type <= FLOAT; type++) {
            const char *needs = poclu_format("cl_khr_%s_%s_atomics",
                                             BITS(type) == 64 ? "int64"
                                             : local          ? "local_int32"
                                                              : "global_int32",
                                             function->update < MIN ? "base" : "extended");
            if (IS_IN(types, type))
                *next++ = (struct lang_atomic){.name = name,
                                               .needs = extension ? needs : "1.1",
                                               .cell = "$t",
                                               .code = poclu_format(function->code, name),
                                               .update = function->update,
                                               .type = type,
                                               .space = spaces[local],
                                               .across_groups = !local};
        }
    }
    lang_check_atomics("legacy", atomics, (size_t)(next - atomics), NULL);
}

static const char *last_arguments(const struct form *form, enum lang_update update)
{
    if (!form->order)
        return "";
    const char *order = update == LOAD                       ? form->load_order
                        : update == STORE || update == CLEAR ? form->store_order
                                                             : form->order;
    return poclu_format(", memory_order_%s%s, memory_scope_%s", order,
                        update == COMPARE ? ", memory_order_relaxed" : "", form->scope);
}

static void check_c11_functions(const struct form *form)
{
    struct lang_atomic atomics[256], *next = atomics;
    for (size_t i = 0; i < 2 * POCLU_COUNT(c11_functions); i++) {
        const struct function *function = &c11_functions[i / 2];
        const char *name =
            poclu_format("atomic_%s%s", function->name, form->order ? "_explicit" : "");
        bool local = i & 1, device_wide = !form->scope || strcmp(form->scope, "device") == 0;
        for (number_type type = INT; type <= DOUBLE; type++) {
            const char *wide =
                BITS(type) == 64 ? "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics" : "";
            if (IS_IN(function->types, type))
                *next++ = (struct lang_atomic){
                    .name = poclu_format("atomic_%s%s", function->name, form->name),
                    .needs = poclu_format("2.0 %s %s", form->needs, wide),
                    .cell = function->update >= SET ? "atomic_flag" : "atomic_$t",
                    .code =
                        poclu_format(function->code, name, last_arguments(form, function->update)),
                    .update = function->update,
                    .type = type,
                    .space = spaces[local],
                    .across_groups = !local && device_wide};
        }
    }
    lang_check_atomics(poclu_format("c11%s", form->name), atomics, (size_t)(next - atomics),
                       poclu_c_option());
}

int main(void)
{
    CASE_NEEDING("1.1", "counters") {
        cl_kernel kernel = lang_kernel(language_atomics_cl, NULL, "count");
        cl_uint got[5] = {0}, items = 64, rounds = lang_has_parallel_groups() ? 4096 : 16,
                all = items * rounds;
        cl_uint want[] = {all, 3 * all, -all, -5 * all, 7 * all};
        LAUNCH(kernel, RANGE(.global = {items}, .local = {1}), ARG_INOUT(got, 5),
               ARG_VALUE(rounds));
        CHECK_ARRAY(got, want, 5);
    }
    check_old_functions();
    for (size_t i = 0; i < POCLU_COUNT(forms); i++)
        check_c11_functions(&forms[i]);
    CASE_NEEDING("2.0 __opencl_c_atomic_order_acq_rel __opencl_c_atomic_scope_device", "fences") {
        cl_uint sum = 0, finished = 0, data[1000];
        LAUNCH(lang_kernel(language_atomics_cl, poclu_c_option(), "publish"),
               RANGE(.global = {1000}, .local = {1}), ARG_INOUT(&sum, 1), ARG_OUT(data, 1000),
               ARG_INOUT(&finished, 1));
        CHECK_EQUAL(sum, 500500, "the sum of what was stored before a release fence");
    }
    return poclu_done();
}
