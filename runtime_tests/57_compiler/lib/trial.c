#include "trial.h"

enum { SHOWN_BYTES = 32 };

static cl_ulong features_of_device(void)
{
    cl_ulong lacks = 0;
    if (poclu_c_version() < 110)
        lacks |= WITH(NARROW_INTEGERS) | WITH(ATOMICS) | WITH(OFFSETS);
    if (poclu_c_version() < 120)
        lacks |= WITH(PRINTF);
    if (!poclu_has("__opencl_c_int64"))
        lacks |= WITH(LONG_INTEGERS) | WITH(DOUBLES);
    if (!poclu_has("__opencl_c_fp64"))
        lacks |= WITH(DOUBLES);
    if (!poclu_has("__opencl_c_generic_address_space"))
        lacks |= WITH(GENERIC_POINTERS);
    if (!poclu_has("__opencl_c_work_group_collective_functions"))
        lacks |= WITH(COLLECTIVES);
    if (!poclu_has("__opencl_c_subgroups"))
        lacks |= WITH(SUB_GROUPS);
    if (poclu_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) < 3)
        lacks |= WITH(DIMENSIONS);
    return ~lacks;
}

static struct target describe_device(void)
{
    struct target target = {.features = features_of_device(),
                            .c_version = poclu_c_version(),
                            .big_endian = !poclu_device_number(CL_DEVICE_ENDIAN_LITTLE),
                            .local_memory = (size_t)poclu_device_number(CL_DEVICE_LOCAL_MEM_SIZE),
                            .largest_group =
                                (size_t)poclu_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE)};
    size_t sides[16] = {0};
    CHECK_CL_ERROR(
        clGetDeviceInfo(poclu_device(), CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    CHECK_AT_LEAST(target.largest_group, 1, "CL_DEVICE_MAX_WORK_GROUP_SIZE");
    for (int d = 0; d < 3; d++)
        target.largest_side[d] = sides[d] ? sides[d] : 1;
    return target;
}

/* Warnings about code that is never reached would hide an error in the log. */
const char *sample_options(const struct sample *s)
{
    return poclu_format("-w%s%s%s", s->launch.unoptimized ? " -cl-opt-disable" : "",
                        s->launch.newest_language ? " " : "",
                        s->launch.newest_language ? poclu_c_option() : "");
}

/* A kernel's own limit is known only once it is built. */
static void fit_group(struct sample *s, cl_kernel kernel)
{
    size_t limit = 0;
    CHECK_CL_ERROR(clGetKernelWorkGroupInfo(kernel, poclu_device(), CL_KERNEL_WORK_GROUP_SIZE,
                                            sizeof limit, &limit, NULL));
    CHECK_AT_LEAST(limit, 1, "CL_KERNEL_WORK_GROUP_SIZE");
    for (unsigned d = s->launch.dimensions; d--;)
        while (sample_group_size(s) > limit && s->launch.local[d] > 1 &&
               !s->launch.size_is_required)
            s->launch.local[d] /= 2;
    REQUIRE(sample_group_size(s) <= limit && sample_find_fault(s).kind == NO_FAULT,
            "a larger CL_KERNEL_WORK_GROUP_SIZE");
}

static void *copy_of(const void *data, size_t size)
{
    return memcpy(poclu_alloc(size), data, size);
}

/* Leaves what the kernel made of each global buffer in got[variable]. */
static void launch(const struct memory *initial, cl_kernel kernel, unsigned char **got)
{
    const struct sample *s = initial->sample;
    struct poclu_arg args[MOST_VARIABLES] = {{0}}, *arg = args;
    struct poclu_range range = {{0}, {0}, {0}};
    for (unsigned i = 0, id; (id = sample_parameter(s, 0, i)); i++) {
        enum space space = s->variables[id].space;
        size_t size = initial->storage[id].size;
        if (!initial->survey.uses[id])
            continue;
        got[id] = space == LOCAL ? NULL : copy_of(initial->storage[id].bytes, size);
        *arg++ = POCLU_ARG(space == GLOBAL     ? POCLU_ARG_INOUT
                           : space == CONSTANT ? POCLU_ARG_IN
                                               : POCLU_ARG_VALUE,
                           got[id], size);
    }
    for (unsigned d = 0; d < s->launch.dimensions; d++) {
        range.local[d] = s->launch.local[d];
        range.global[d] = s->launch.local[d] * s->launch.groups[d];
        range.offset[d] = s->launch.offset[d];
    }
    poclu_launch(kernel, &range, args);
}

static const char *wrong_value_text(const struct memory *want, unsigned id,
                                    const unsigned char *got, size_t at)
{
    const struct sample *s = want->sample;
    const struct variable *v = &s->variables[id];
    size_t start = at, element_size = s->types[s->types[v->type].element].size;
    while (sample_scalar_at(s, v->type, start) == SCALARS)
        start--;
    enum scalar scalar = sample_scalar_at(s, v->type, start);
    if (start + sample_scalar_size(scalar) <= at) { /* in a union, past its first member */
        scalar = UCHAR;
        start = at;
    }
    const char *name = poclu_format("%c%u[%zu]", v->prefix, id, start / element_size);
    if (sample_scalar_size(scalar) < element_size)
        name = poclu_format("the %s at byte %zu of %s", sample_scalar_names[scalar],
                            start % element_size, name);
    return poclu_format(
        "a kernel gives a wrong value; %s is %s, want %s, in groups of %zu", name,
        sample_number_text(scalar, memory_decode(s, got + start, scalar)),
        sample_number_text(scalar, memory_decode(s, want->storage[id].bytes + start, scalar)),
        sample_group_size(s));
}

/* Bytes with no value, such as padding, may hold anything. */
static struct mismatch compare(const struct memory *want, unsigned id, const unsigned char *got)
{
    const struct storage *storage = &want->storage[id];
    size_t at = 0;
    while (at < storage->size && (!storage->is_defined[at] || got[at] == storage->bytes[at]))
        at++;
    if (at == storage->size)
        return (struct mismatch){0};
    size_t start = at, end = at;
    while (start % SHOWN_BYTES && storage->is_defined[start - 1])
        start--;
    while (end < storage->size && end < start + SHOWN_BYTES && storage->is_defined[end])
        end++;
    return (struct mismatch){wrong_value_text(want, id, got, at), got + start,
                             copy_of(storage->bytes + start, end - start), end - start};
}

static struct mismatch attempt(const void *sample)
{
    struct sample *s = copy_of(sample, sizeof *s);
    cl_kernel kernel = poclu_kernel(poclu_build(sample_source(s), sample_options(s)), "test");
    fit_group(s, kernel);

    unsigned char *got[MOST_VARIABLES] = {NULL};
    struct mismatch mismatch = {0};
    struct memory *m = memory_create(s);
    launch(m, kernel, got);
    sample_interpret(m);
    for (unsigned id = 1; id < s->variable_count && !mismatch.words; id++)
        if (got[id] && s->variables[id].space == GLOBAL)
            mismatch = compare(m, id, got[id]);
    memory_destroy(m);
    return mismatch;
}

int test_random_kernels(unsigned count, struct theme theme)
{
    const struct shrinkable kernels = {.size = sizeof(struct sample),
                                       .seconds = 10 * POCLU_COMPILER_FACTOR,
                                       .attempt = attempt,
                                       .edit = sample_edit,
                                       .edit_count = sample_edit_count,
                                       .describe = sample_description,
                                       .gist = sample_gist};
    poclu_apart_start();
    for (unsigned number = 1; number <= count; number++)
        CASE("%u", number) {
            struct target target = describe_device();
            struct sample *s = poclu_alloc(sizeof *s);
            sample_generate(s, &target, theme, poclu_random());
            check_and_shrink(&kernels, s);
        }
    return poclu_done();
}
