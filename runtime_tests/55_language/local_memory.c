/* Local variables and arguments are aligned, apart from each other, and one for each group.
 * The kernels are in kernels/language_local.cl.
 * Specification: OpenCL_C.html#local-or-local */
#include "lib/kernels.h"
#include "language_local.cl.h"
#include "lib/small.h"

#define GROUPS SIZED(40, 4)

static void check_mixed(void)
{
    cl_kernel kernel = lang_kernel(language_local_cl, NULL, "mixed");
    size_t size = work_group_size(kernel, 13), items = GROUPS * size;
    cl_uint *in = poclu_pattern(items * sizeof *in, 0), *got = poclu_alloc(9 * items * sizeof *got);
    LAUNCH(kernel, RANGE(.global = {items}, .local = {size}), ARG_OUT(got, 9 * items),
           ARG_IN(in, items), ARG_LOCAL(size), ARG_LOCAL(16 * size), ARG_LOCAL(2 * size));
    for (size_t i = 0; i < items; i++) {
        size_t first = i - i % size;
        cl_uint x = in[first + (i + 1) % size];
        cl_uint want[] = {x & 0xff,       x * 3, x >> 8 & 0xffff, x >> 24, x * 5,
                          x >> 16 & 0xff, ~x,    in[first],       0};
        poclu_trying("work-item %zu in groups of %zu", i, size);
        CHECK_ARRAY(got + 9 * i, want, 9);
    }
}

static void check_whole(void)
{
    cl_kernel kernel = lang_kernel(language_local_cl, NULL, "whole");
    size_t size = work_group_size(kernel, 13), items = 6 * size;
    cl_ulong used, room = poclu_device_number(CL_DEVICE_LOCAL_MEM_SIZE);
    CHECK_CL_ERROR(clGetKernelWorkGroupInfo(kernel, poclu_device(), CL_KERNEL_LOCAL_MEM_SIZE,
                                            sizeof used, &used, NULL));
    /* The driver may round up what it uses itself, to align the argument. */
    room -= used ? used + 128 : 0;
    cl_uint count = (cl_uint)(room < 4 << 20 ? room : 4 << 20) / 4;
    cl_uint *got = poclu_alloc(items * sizeof *got), *want = poclu_alloc(items * sizeof *want);
    poclu_trying("%u bytes of local memory", 4 * count);
    LAUNCH(kernel, RANGE(.global = {items}, .local = {size}), ARG_OUT(got, items),
           ARG_LOCAL(4 * (size_t)count), ARG_VALUE(count));
    for (size_t item = 0; item < items; item++) {
        want[item] = 0;
        for (size_t i = (item + 1) % size; i < count; i += size)
            want[item] = want[item] * 3 + (cl_uint)i * 0x9e3779b1 + (cl_uint)(item / size);
    }
    CHECK_ARRAY(got, want, items);
}

static void check_transpose(void)
{
    enum { WIDTH = 12, HEIGHT = 8, ITEMS = WIDTH * HEIGHT };
    cl_kernel kernel = lang_kernel(language_local_cl, NULL, "transpose");
    size_t local[3] = {4, 4};
    fit_work_group(kernel, local);
    size_t side = local[0] < local[1] ? local[0] : local[1];
    side -= side == 3;
    cl_uint *in = poclu_pattern(ITEMS * sizeof *in, 0), got[ITEMS], want[ITEMS];
    LAUNCH(kernel, RANGE(.global = {WIDTH, HEIGHT}, .local = {side, side}), ARG_OUT(got, ITEMS),
           ARG_IN(in, ITEMS));
    for (size_t y = 0; y < HEIGHT; y++)
        for (size_t x = 0; x < WIDTH; x++)
            want[y * WIDTH + x] = in[(y - y % side + x % side) * WIDTH + x - x % side + y % side];
    CHECK_ARRAY(got, want, ITEMS);
}

int main(void)
{
    CASE_NEEDING("cl_khr_byte_addressable_store", "variables_and_arguments")
        check_mixed();
    CASE_IF(FULL_SIZE, "all_of_it")
        check_whole();
    CASE("two_dimensions")
        check_transpose();
    return poclu_done();
}
