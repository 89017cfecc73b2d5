/* Async copies, plain and strided, in both directions, at every type and width. */
#include "lib/source.h"
#include "language_async.cl.h"

#define GROUPS 2
/* More than a group has work-items. A count that the compiler knows costs it a third as much. */
#define COUNT 5

/* `image` holds what each group's local memory starts as, and gets what it ends as. */
static const char head[] =
    "#define COUNT %d\n"
    "kernel void test(global uchar *memory, global uchar *image, local %s16 *aligned, uint size,\n"
    "                 uint width, uint stride, uint which)\n"
    "{\n"
    "local uchar *tile = (local uchar *)aligned;\n"
    "event_t event;\n"
    "memory += get_group_id(0) * size;\n"
    "image += get_group_id(0) * size;\n"
    "for (uint i = get_local_id(0); i < size; i += get_local_size(0))\n"
    "    tile[i] = image[i];\n"
    "barrier(CLK_LOCAL_MEM_FENCE);" LANG_SWITCH;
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

static void check_copy(cl_kernel kernel, cl_uint part, const struct copy *copy, lang_type type,
                       cl_uint width, cl_uint stride, bool padding)
{
    size_t element = (size_t)lang_types[type].size * (width + (width == 3));
    size_t group = lang_group_size(kernel, 4);
    cl_uint size = (cl_uint)element * (COUNT * stride + 2), total = GROUPS * size;
    if (size > poclu_device_number(CL_DEVICE_LOCAL_MEM_SIZE) * 3 / 4)
        return;
    char *memory = poclu_pattern(total, 0), *image = poclu_pattern(total, 1);
    char *want_memory = poclu_pattern(total, 0), *want_image = poclu_pattern(total, 1);
    /* A float that is copied as a float must not be a signalling NaN. */
    for (size_t i = 0; IS(REALS, type) && i < total; i++) {
        memory[i] = want_memory[i] &= ~0x40;
        image[i] = want_image[i] &= ~0x40;
    }

    poclu_trying("%d of %s with stride %u", COUNT, lang_expanded("$T", type, (int)width), stride);
    LAUNCH(kernel, RANGE(.global = {GROUPS * group}, .local = {group}), ARG_INOUT(memory, total),
           ARG_INOUT(image, total), ARG_LOCAL(size), ARG_VALUE(size), ARG_VALUE(width),
           ARG_VALUE(stride), ARG_VALUE(part));
    for (size_t i = 0; i < GROUPS * COUNT; i++) {
        size_t in_local = i / COUNT * size + (i % COUNT + 1) * element;
        size_t in_global = i / COUNT * size + (i % COUNT * stride + 1) * element;
        char *want = copy->to_local ? want_image + in_local : want_memory + in_global;
        memcpy(want, copy->to_local ? want_memory + in_global : want_image + in_local, element);
        size_t used = (size_t)lang_types[type].size * width;
        if (!padding)
            memcpy(want + used, (copy->to_local ? image + in_local : memory + in_global) + used,
                   element - used);
    }
    CHECK_BYTES(image, want_image, total);
    CHECK_BYTES(memory, want_memory, total);
}

static void check_round_trips(const char *name)
{
    cl_kernel kernel = lang_kernel(language_async_cl, NULL, name);
    size_t group = lang_group_size(kernel, 13);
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

static void check_types(lang_type first, lang_type last)
{
    const char *widest = poclu_has("__opencl_c_int64") ? "long" : "int";
    struct lang_pack pack = {.head = poclu_format(head, COUNT, widest), .tail = tail};
    cl_uint parts[DOUBLE + 1][POCLU_COUNT(copies)] = {{0}};
    for (lang_type type = first; type <= last; type++) {
        for (size_t i = 0; i < POCLU_COUNT(copies); i++) {
            struct lang_text code = {0};
            for (int w = 0; w < LANG_WIDTHS; w++)
                lang_append(&code, "%sif (width == %d) { %s }\n", w ? "else " : "", lang_widths[w],
                            lang_expanded(copies[i].code, type, lang_widths[w]));
            parts[type][i] =
                lang_lacks(lang_types[type].needs) ? 0 : lang_add_part(&pack, code.text);
        }
    }
    for (lang_type type = first; type <= last; type++) {
        for (size_t i = 0; i < POCLU_COUNT(copies); i++) {
            CASE_NEEDING(lang_types[type].needs, "%s.%s", copies[i].name, lang_types[type].name) {
                cl_kernel kernel = lang_pack_kernel(&pack, parts[type][i]);
                for (int w = 0; w < LANG_WIDTHS; w++)
                    for (cl_uint stride = 1; stride <= (copies[i].strided ? 3 : 1); stride++)
                        check_copy(kernel, parts[type][i], &copies[i], type,
                                   (cl_uint)lang_widths[w], stride, false);
            }
        }
    }
    /* A 3-vector is copied as a 4-vector. */
    if (first == INT) {
        CASE("padding_of_3_vectors")
            for (size_t i = 0; i < POCLU_COUNT(copies); i++)
                check_copy(lang_pack_kernel(&pack, parts[INT][i]), parts[INT][i], &copies[i], INT,
                           3, 1, true);
    }
}

int main(void)
{
    static const char *const kernels[] = {"there_and_back", "several_events", "in_loop",
                                          "interleaved"};
    for (size_t i = 0; i < POCLU_COUNT(kernels); i++)
        CASE("%s", kernels[i])
            check_round_trips(kernels[i]);
    /* Compile time grows faster than the number of loops in a kernel. */
    for (lang_type type = CHAR; type < HALF; type += 2)
        check_types(type, type + 1);
    check_types(HALF, HALF);
    check_types(FLOAT, DOUBLE);
    return poclu_done();
}
