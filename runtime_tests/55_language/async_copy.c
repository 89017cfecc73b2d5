/* Async copies move every element, plain and strided, in both directions, at every type and width.
 * The first four cases are in kernels/language_async.cl.
 * Specification: OpenCL_C.html#async-copies */
#include "lib/kernels.h"
#include "language_async.cl.h"

#define GROUPS 2
/* More than a group has work-items. A count that the compiler knows costs it a third as much. */
#define COUNT 5

/* `image` holds what each group's local memory starts as, and gets what it ends as. */
static const char head[] =
    "#define COUNT %d\n"
    "kernel void test(global uchar *memory, global uchar *image, local %s16 *aligned, uint size,\n"
    "                 uint selector, uint stride, uint which)\n"
    "{\n"
    "local uchar *tile = (local uchar *)aligned;\n"
    "event_t event;\n"
    "memory += get_group_id(0) * size;\n"
    "image += get_group_id(0) * size;\n"
    "for (uint i = get_local_id(0); i < size; i += get_local_size(0))\n"
    "    tile[i] = image[i];\n"
    "barrier(CLK_LOCAL_MEM_FENCE);" LANG_SWITCH
    "event = async_work_group_copy(tile, memory, 1, 0);\n";
static const char tail[] =
    LANG_END_SWITCH "wait_group_events(1, &event);\n"
                    "barrier(CLK_LOCAL_MEM_FENCE);\n"
                    "for (uint i = get_local_id(0); i < size; i += get_local_size(0))\n"
                    "    image[i] = tile[i];\n"
                    "}\n";

#define IN_LOCAL "(local $T *)tile + 1"
#define IN_GLOBAL "(global $T *)memory + 1"
static const struct copy {
    const char *name, *code;
    bool to_local, strided;
} copies[] = {
    {"to_local",
     "prefetch(" IN_GLOBAL ", COUNT); event = async_work_group_copy(" IN_LOCAL ", " IN_GLOBAL
     ", COUNT, 0);",
     true, false},
    {"to_global", "event = async_work_group_copy(" IN_GLOBAL ", " IN_LOCAL ", COUNT, 0);", false,
     false},
    {"strided_to_local",
     "event = async_work_group_strided_copy(" IN_LOCAL ", " IN_GLOBAL ", COUNT, stride, 0);", true,
     true},
    {"strided_to_global",
     "event = async_work_group_strided_copy(" IN_GLOBAL ", " IN_LOCAL ", COUNT, stride, 0);", false,
     true},
};

struct subject {
    const struct copy *copy; /* NULL for the padding of 3-vectors, in each kind of copy */
    number_type type;
};

static struct finding check_copy(struct batch_run *run, const struct copy *copy, number_type type,
                                 cl_uint width, cl_uint stride, bool padding)
{
    cl_kernel kernel = batch_kernel(run);
    cl_uint selector = padding ? (cl_uint)(copy - copies) : width;
    size_t element = (size_t)BYTES(type) * (width + (width == 3));
    size_t group = work_group_size(kernel, 4);
    cl_uint size = (cl_uint)element * (COUNT * stride + 2), total = GROUPS * size;
    if (size > poclu_device_number(CL_DEVICE_LOCAL_MEM_SIZE) * 3 / 4)
        return NOTHING_WRONG;
    char *memory = poclu_pattern(total, 0), *image = poclu_pattern(total, 1);
    char *want_memory = poclu_pattern(total, 0), *want_image = poclu_pattern(total, 1);
    /* A float that is copied as a float must not be a signalling NaN. */
    for (size_t i = 0; IS_IN(REALS, type) && i < total; i++) {
        memory[i] = want_memory[i] &= ~0x40;
        image[i] = want_image[i] &= ~0x40;
    }

    poclu_trying("%d of %s with stride %u", COUNT, code_expanded("$T", type, (int)width), stride);
    LAUNCH(kernel, RANGE(.global = {GROUPS * group}, .local = {group}), ARG_INOUT(memory, total),
           ARG_INOUT(image, total), ARG_LOCAL(size), ARG_VALUE(size), ARG_VALUE(selector),
           ARG_VALUE(stride), ARG_VALUE(run->which));
    for (size_t i = 0; i < GROUPS * COUNT; i++) {
        size_t in_local = i / COUNT * size + (i % COUNT + 1) * element;
        size_t in_global = i / COUNT * size + (i % COUNT * stride + 1) * element;
        char *want = copy->to_local ? want_image + in_local : want_memory + in_global;
        memcpy(want, copy->to_local ? want_memory + in_global : want_image + in_local, element);
        size_t used = (size_t)BYTES(type) * width;
        if (!padding)
            memcpy(want + used, (copy->to_local ? image + in_local : memory + in_global) + used,
                   element - used);
    }
    for (size_t i = 0; i < total; i++)
        if (image[i] != want_image[i] || memory[i] != want_memory[i])
            return WRONG(
                (image[i] != want_image[i]) == copy->to_local ? "wrong destination"
                                                              : "changed source",
                "after %s of %d %s with stride %u, byte %zu of element %d in %s memory is wrong",
                copy->strided ? "async_work_group_strided_copy" : "async_work_group_copy", COUNT,
                code_expanded("$T", type, (int)width), stride, i % element,
                (int)(i % size / element) - 1, image[i] != want_image[i] ? "local" : "global");
    return NOTHING_WRONG;
}

static struct finding check(const void *opaque, struct batch_run *run)
{
    const struct subject *subject = opaque;
    const struct copy *copy = subject->copy;
    struct finding found = NOTHING_WRONG;
    for (size_t i = 0; !copy && i < POCLU_COUNT(copies) && !found.message; i++)
        found = check_copy(run, &copies[i], subject->type, 3, 1, true);
    for (int w = 0; copy && w < VECTOR_WIDTHS; w++)
        for (cl_uint stride = 1; stride <= (copy->strided ? 3 : 1) && !found.message; stride++)
            found = check_copy(run, copy, subject->type, (cl_uint)vector_widths[w], stride, false);
    return found;
}

/* The selector chooses a width, or for the padding a kind of copy. */
static const char *write_part(const void *opaque)
{
    const struct subject *subject = opaque;
    const struct copy *copy = subject->copy;
    struct code code = {0};
    for (int i = 0; i < (copy ? VECTOR_WIDTHS : (int)POCLU_COUNT(copies)); i++)
        code_append(&code, "%sif (selector == %d) { %s }\n", i ? "else " : "",
                    copy ? vector_widths[i] : i,
                    code_expanded((copy ? copy : &copies[i])->code, subject->type,
                                  copy ? vector_widths[i] : 3));
    return code.text;
}

static void check_round_trips(const char *name)
{
    cl_kernel kernel = lang_kernel(language_async_cl, NULL, name);
    size_t group = work_group_size(kernel, 13);
    cl_ulong most = poclu_device_number(CL_DEVICE_LOCAL_MEM_SIZE) / 10;
    const cl_uint counts[] = {3, 13, 14, 100, most < 4099 ? (cl_uint)most : 4099};
    for (size_t i = 0; i < POCLU_COUNT(counts); i++) {
        size_t total = (size_t)GROUPS * counts[i];
        cl_uint *in = poclu_pattern(total * sizeof *in, 0), *out = poclu_alloc(total * sizeof *out);
        poclu_trying("%u words in groups of %zu", counts[i], group);
        LAUNCH(kernel, RANGE(.global = {GROUPS * group}, .local = {group}), ARG_OUT(out, total),
               ARG_IN(in, total), ARG_LOCAL(2 * sizeof *in * counts[i]), ARG_VALUE(counts[i]));
        CHECK_ARRAY(out, in, total);
    }
}

static void check_types(number_type first, number_type last)
{
    const char *widest = poclu_has("__opencl_c_int64") ? "long" : "int";
    struct batch batch = {number_formats[first].name,
                          NULL,
                          poclu_format(head, COUNT, widest),
                          tail,
                          .group = 4,
                          .write = write_part,
                          .check = check};
    struct subject subjects[2 * POCLU_COUNT(copies)], padding = {NULL, INT};
    for (number_type type = first; type <= last; type++) {
        for (size_t i = 0; i < POCLU_COUNT(copies); i++) {
            subjects[batch.count] = (struct subject){&copies[i], type};
            batch_add(&batch, (struct batch_case){
                                  poclu_format("%s.%s", copies[i].name, number_formats[type].name),
                                  number_formats[type].needs, .subject = &subjects[batch.count]});
        }
    }
    /* A 3-vector is copied as a 4-vector. */
    if (first == INT)
        batch_add(&batch, (struct batch_case){"padding_of_3_vectors", .subject = &padding});
    batch_cases(&batch);
}

int main(void)
{
    static const char *const kernels[] = {"there_and_back", "several_events", "in_loop",
                                          "interleaved"};
    for (size_t i = 0; i < POCLU_COUNT(kernels); i++)
        CASE("%s", kernels[i])
            check_round_trips(kernels[i]);
    /* Compile time grows faster than the number of loops in a kernel. */
    for (number_type type = CHAR; type < HALF; type += 2)
        check_types(type, type + 1);
    check_types(HALF, HALF);
    check_types(FLOAT, DOUBLE);
    return poclu_done();
}
