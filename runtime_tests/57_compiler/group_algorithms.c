/* Reductions, scans, a sort and a histogram, written as applications write them, are right.
 * Specification: OpenCL_C.html#synchronization-functions */
#include "lib/groups.h"
#include "compiler_group_algorithms.cl.h"

enum { GROUPS = 3, WANTED_SIZE = 64, COUNT = 1000, BINS = 32 };

static cl_kernel kernel_named(const char *name)
{
    return poclu_kernel(poclu_build(compiler_group_algorithms_cl, NULL), name);
}

static void sum_up_to_each(cl_uint *group, size_t size)
{
    for (size_t i = 1; i < size; i++)
        group[i] += group[i - 1];
}

static void sum_before_each(cl_uint *group, size_t size)
{
    sum_up_to_each(group, size);
    memmove(group + 1, group, (size - 1) * sizeof *group);
    group[0] = 0;
}

static int by_value(const void *a, const void *b)
{
    return (*(const cl_uint *)a > *(const cl_uint *)b) -
           (*(const cl_uint *)a < *(const cl_uint *)b);
}

static void sort(cl_uint *group, size_t size)
{
    qsort(group, size, sizeof *group, by_value);
}

static void check_in_place(const char *name, void (*reference)(cl_uint *group, size_t size))
{
    cl_kernel kernel = kernel_named(name);
    size_t size = group_of_at_most(kernel, WANTED_SIZE), count = GROUPS * size;
    cl_uint *got = poclu_pattern(count * sizeof *got, 0),
            *want = poclu_pattern(count * sizeof *got, 0);
    for (size_t start = 0; start < count; start += size)
        reference(want + start, size);
    LAUNCH(kernel, RANGE(.global = {count}, .local = {size}), ARG_INOUT(got, count),
           ARG_LOCAL(size * sizeof *got));
    CHECK_ARRAY(got, want, count);
}

int main(void)
{
    cl_uint count = COUNT, *in = poclu_pattern(COUNT * sizeof *in, 0);
    CASE("reduction") {
        cl_kernel kernel = kernel_named("reduce");
        size_t size = group_of_at_most(kernel, WANTED_SIZE);
        cl_uint got[GROUPS], want[GROUPS] = {0};
        for (size_t i = 0; i < COUNT; i++)
            want[i / size % GROUPS] += in[i];
        LAUNCH(kernel, RANGE(.global = {GROUPS * size}, .local = {size}), ARG_OUT(got, GROUPS),
               ARG_IN(in, COUNT), ARG_VALUE(count), ARG_LOCAL(size * sizeof *in));
        CHECK_ARRAY(got, want, GROUPS);
    }
    CASE("inclusive_scan")
        check_in_place("inclusive_scan", sum_up_to_each);
    CASE("exclusive_scan")
        check_in_place("exclusive_scan", sum_before_each);
    CASE("bitonic_sort")
        check_in_place("bitonic_sort", sort);
    CASE_IF(poclu_needs(poclu_c_version() >= 110, "OpenCL C 1.1"), "histogram") {
        cl_kernel kernel = kernel_named("histogram");
        size_t size = group_of_at_most(kernel, 24);
        cl_uint got[BINS] = {0}, want[BINS] = {0};
        for (size_t i = 0; i < COUNT; i++)
            want[in[i] % BINS]++;
        LAUNCH(kernel, RANGE(.global = {GROUPS * size}, .local = {size}), ARG_INOUT(got, BINS),
               ARG_IN(in, COUNT), ARG_VALUE(count));
        CHECK_ARRAY(got, want, BINS);
    }
    return poclu_done();
}
