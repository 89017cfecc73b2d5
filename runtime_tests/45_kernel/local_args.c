/* Each local argument has its whole size, is aligned, and overlaps no other local memory. */
#include "lib/kernels.h"

/* The volatile keeps the compiler from assuming the result. */
static const char misalignments[] =
    "kernel void misalignments(global int *out, local char *a, local int16 *b, local char *c,\n"
    "                          local int *d, global int16 *e, constant int16 *f)\n"
    "{\n"
    "    volatile size_t address;\n"
    "    *a = *c = 1;\n"
    "    address = (size_t)b; out[0] = address % sizeof(int16);\n"
    "    address = (size_t)d; out[1] = address % sizeof(int);\n"
    "    address = (size_t)e; out[2] = address % sizeof(int16);\n"
    "    address = (size_t)f; out[3] = address % sizeof(int16);\n"
    "}\n";

static void check_areas(cl_kernel kernel, size_t groups, cl_uint a, cl_uint b, cl_uint c)
{
    size_t local = smaller(3, smaller(kernel_group_limit(kernel), kernel_item_limit(0)));
    size_t items = groups * local;
    cl_uint sizes[] = {b, c};
    cl_int *wrong_bytes = poclu_alloc(items * sizeof(cl_int));
    poclu_trying("areas of %u, %u and %u bytes", a, b, c);
    LAUNCH(kernel, RANGE(.global = {items}, .local = {local}), ARG_OUT(wrong_bytes, items),
           ARG_LOCAL(a), ARG_VALUE(a), ARG_LOCAL(b), ARG_LOCAL(c), ARG_VALUE(sizes));
    for (size_t i = 0; i < items; i++)
        CHECK_EQUAL(wrong_bytes[i], 0,
                    "the number of wrong bytes that a work-item found in local memory");
}

static cl_ulong local_memory(cl_kernel kernel)
{
    return QUERY(cl_ulong, of_work_group(kernel, poclu_device()), CL_KERNEL_LOCAL_MEM_SIZE);
}

static void set_sizes(cl_kernel kernel, size_t a, size_t b, size_t c)
{
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, a, NULL));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 3, b, NULL));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 4, c, NULL));
}

int main(void)
{
    CASE("equal_sizes")
        check_areas(kernel_named("four_areas"), 1, 64, 64, 64);
    CASE("odd_sizes")
        check_areas(kernel_named("four_areas"), 2, 1, 131, 7);
    CASE("many_groups")
        check_areas(kernel_named("four_areas"), 67, 33, 16, 129);
    CASE("resized") {
        cl_kernel kernel = kernel_named("four_areas");
        check_areas(kernel, 2, 4, 4, 4);
        check_areas(kernel, 2, 300, 5, 200);
        check_areas(kernel, 2, 2, 400, 3);
    }
    CASE_IF(FULL_SIZE, "nearly_all_memory") {
        /* The driver may round each area up. A CPU may report more than is quick to check. */
        cl_kernel kernel = kernel_named("four_areas");
        cl_ulong unused = poclu_device_number(CL_DEVICE_LOCAL_MEM_SIZE) - local_memory(kernel);
        check_areas(kernel, 1, 1, (cl_uint)smaller(unused - 4 * 128, 1 << 20), 1);
    }
    CASE_IF(poclu_since(310), "zero_size")
        check_areas(kernel_named("four_areas"), 2, 20, 0, 20);
    CASE("alignment") {
        cl_kernel kernel = poclu_kernel(poclu_build(misalignments, NULL), "misalignments");
        cl_mem vectors = poclu_poisoned_buffer(64);
        cl_int got[4];
        for (size_t odd = 1; odd < 40; odd += 17) {
            LAUNCH(kernel, RANGE(.global = {1}, .local = {1}), ARG_OUT(got, 4), ARG_LOCAL(odd),
                   ARG_LOCAL(64), ARG_LOCAL(odd), ARG_LOCAL(4), ARG_VALUE(vectors),
                   ARG_VALUE(vectors));
            for (int i = 0; i < 4; i++)
                CHECK(!got[i],
                      "argument %d is %d bytes past an address that is aligned for its type",
                      (int[]){2, 4, 5, 6}[i], got[i]);
        }
    }
    CASE("query_counts_variables")
        CHECK_AT_LEAST(local_memory(kernel_named("four_areas")), 100, "CL_KERNEL_LOCAL_MEM_SIZE");
    CASE("query_counts_arguments") {
        cl_kernel kernel = kernel_named("four_areas");
        set_sizes(kernel, 128, 256, 384);
        CHECK_AT_LEAST(local_memory(kernel), 100 + 128 + 256 + 384, "CL_KERNEL_LOCAL_MEM_SIZE");
    }
    CASE("query_follows_a_smaller_size") {
        cl_kernel kernel = kernel_named("four_areas"), fresh = kernel_named("four_areas");
        set_sizes(kernel, 16, 512, 16);
        set_sizes(kernel, 16, 16, 16);
        set_sizes(fresh, 16, 16, 16);
        CHECK_EQUAL(local_memory(kernel), local_memory(fresh), "CL_KERNEL_LOCAL_MEM_SIZE");
    }
    return poclu_done();
}
