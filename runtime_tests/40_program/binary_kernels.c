/* A saved binary holds all of a kernel, also for a new process with an empty kernel cache. That
 * includes its local variables, constants, attributes and build options.
 * Specification: OpenCL_API.html#clCreateProgramWithBinary */
#include "lib/apart.h"
#include "lib/folders.h"
#include "lib/programs.h"

#include <stdio.h>

enum { GROUPS = 3, MOST_ITEMS = 4, SECONDS = 60 };

/* Each row makes a kernel whose work-items store `value` plus their global id. */
static const struct row {
    const char *name, *options, *before, *body;
    size_t local_bytes;
} rows[] = {
    {"plain", "", "", "out[id] = value + id;", 0},
    {"local_variables", "", "",
     "local int ids[GROUP]; volatile local char odd[3]; volatile local int values[100];\n"
     "ids[place] = id; values[place * 33] = value;\n"
     "if (!place) odd[2] = 0;\n"
     "barrier(CLK_LOCAL_MEM_FENCE);\n"
     "out[id - place + other] = ids[other] + values[other * 33] + odd[2];",
     400},
    {"local_variable_and_argument", "", "",
     "volatile local int values[100];\n"
     "scratch[place] = id; values[place] = value;\n"
     "barrier(CLK_LOCAL_MEM_FENCE);\n"
     "out[id - place + other] = scratch[other] + values[other];",
     400},
    {"constant_table", "", "constant int table[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};",
     "out[id] = value + table[id];", 0},
    {"called_function", "", "int sum(int a, int b) { return a + b; }", "out[id] = sum(value, id);",
     0},
    {"second_kernel", "", "kernel void first(global float *a) { local float b[7]; *b = *a; }",
     "out[id] = value + id;", 0},
    {"required_size", "", "__attribute__((reqd_work_group_size(GROUP, 1, 1)))",
     "out[id] = value + get_group_id(0) * GROUP + place;", 0},
    {"hints", "", "__attribute__((work_group_size_hint(2, 1, 1), vec_type_hint(float4)))",
     "out[id] = value + id;", 0},
    {"defines", "-D A=value -D B=id", "", "out[id] = A + B;", 0},
    {"opt_disable", "-cl-opt-disable", "", "out[id] = value + id;", 0},
    {"fast_relaxed_math", "-cl-fast-relaxed-math", "",
     "#ifdef __FAST_RELAXED_MATH__\nout[id] = value + id;\n#endif", 0},
};

static size_t group_size(void)
{
    size_t count;
    const size_t *sizes = query_array(of_device(poclu_device()), CL_DEVICE_MAX_WORK_ITEM_SIZES,
                                      sizeof *sizes, &count);
    return sizes[0] < MOST_ITEMS ? 1 : MOST_ITEMS;
}

static cl_program original(const struct row *row)
{
    return poclu_build(
        poclu_format("#define GROUP %zu\n%s\n"
                     "kernel void test(global int *out, local int *scratch, int value)\n{\n"
                     "int id = get_global_id(0), place = get_local_id(0);\n"
                     "int other = GROUP - 1 - place;\n%s\n}\n",
                     group_size(), row->before, row->body),
        row->options);
}

static void check_binary(const struct row *row, const unsigned char *binary, size_t size)
{
    cl_device_id device = poclu_device();
    cl_program program = MADE(
        clCreateProgramWithBinary(poclu_context(), 1, &device, &size, &binary, NULL, &poclu_err));
    program_build(program, row->options);
    cl_kernel kernel = poclu_kernel(program, "test");
    size_t group = group_size(), items = GROUPS * group, count;
    cl_int got[GROUPS * MOST_ITEMS], value = 100;

    LAUNCH(kernel, RANGE(.global = {items}, .local = {group}), ARG_OUT(got, items),
           ARG_LOCAL(group * sizeof *got), ARG_VALUE(value));
    for (size_t i = 0; i < items; i++)
        CHECK_EQUAL(got[i], value + i, "the value that a work-item stored");

    const size_t *required = query_array(
        of_work_group(kernel, device), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof *required, &count);
    CHECK_EQUAL(required[0], strstr(row->before, "reqd") ? group : 0,
                "CL_KERNEL_COMPILE_WORK_GROUP_SIZE");
    if (row->local_bytes)
        CHECK_QUERY_AT_LEAST(cl_ulong, of_work_group(kernel, device), CL_KERNEL_LOCAL_MEM_SIZE,
                             row->local_bytes);
}

struct saved {
    const struct row *row;
    char folder[FILENAME_MAX];
    size_t size;
    unsigned char binary[];
};

static void load_with_empty_cache(const void *input)
{
    const struct saved *saved = input;
    folder_use_for_caches(saved->folder);
    check_binary(saved->row, saved->binary, saved->size);
}

static void check_in_new_process(const struct row *row, const unsigned char *binary, size_t size)
{
    static struct poclu_outcome outcome;
    struct saved *saved = poclu_alloc(sizeof *saved + size);
    saved->row = row;
    saved->size = size;
    memcpy(saved->binary, binary, size);
    const char *folder = folder_new("clbringup");
    snprintf(saved->folder, sizeof saved->folder, "%s", folder);
    bool has_fork =
        poclu_try_apart(load_with_empty_cache, saved, sizeof *saved + size, SECONDS, &outcome);
    poclu_apart_renew();
    folder_remove(folder);
    REQUIRE(has_fork, "a host that can start a new process");
    if (outcome.verdict != POCLU_PASS)
        poclu_fail_as(outcome.verdict, outcome.symptom, "%s", outcome.message);
}

int main(void)
{
    poclu_apart_start();
    for (const struct row *row = rows; row < rows + POCLU_COUNT(rows); row++)
        for (int in_new_process = 0; in_new_process < 2; in_new_process++)
            CASE("%s%s", row->name, in_new_process ? ".new_process" : "") {
                size_t size;
                const unsigned char *binary = program_binary(original(row), &size);
                (in_new_process ? check_in_new_process : check_binary)(row, binary, size);
            }
    return poclu_done();
}
