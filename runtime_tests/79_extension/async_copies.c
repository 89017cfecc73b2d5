/* Asynchronous copies of lines and planes move just the elements asked for, and fences order
 * copies. Specification: OpenCL_C.html#extended-async-copies */
#include "lib/batch.h"

#include "extension_async.cl.h"

enum { SIZE = 960 };

/* In the order in which the kernel passes them on. All but `element` count elements. */
struct shape {
    cl_uint to_offset, from_offset, element, width, lines, from_line, from_plane, to_line, to_plane;
};

static void check_copy(struct shape shape, cl_uint planes, cl_uint inward)
{
    cl_kernel kernel = poclu_kernel(poclu_build(extension_async_cl, "-DEXTENDED"), "copy");
    unsigned char *from = poclu_pattern(SIZE, 1), *to = poclu_alloc(SIZE),
                  *want = poclu_alloc(SIZE);
    const size_t group = work_group_size(kernel, 7);

    for (size_t z = 0; z < (planes ? planes : 1); z++)
        for (size_t y = 0; y < shape.lines; y++)
            memcpy(want +
                       (shape.to_offset + z * shape.to_plane + y * shape.to_line) * shape.element,
                   from + (shape.from_offset + z * shape.from_plane + y * shape.from_line) *
                              shape.element,
                   shape.width * shape.element);
    poclu_trying("%u lines of %u elements of %u bytes", shape.lines, shape.width, shape.element);
    LAUNCH(kernel, RANGE(.global = {group}, .local = {group}), ARG_INOUT(inward ? from : to, SIZE),
           ARG_INOUT(inward ? to : from, SIZE), ARG_IN(&shape, 1), ARG_VALUE(planes),
           ARG_VALUE(inward));
    CHECK_BYTES(to, want, SIZE);
    CHECK_BYTES(from, poclu_pattern(SIZE, 1), SIZE);
}

int main(void)
{
    static const struct shape shapes[] = {{0, 0, 4, 5, 3, 5, 15, 5, 15},
                                          {3, 1, 1, 13, 9, 17, 160, 14, 131},
                                          {1, 2, 3, 4, 5, 6, 33, 7, 41},
                                          {2, 0, 16, 1, 4, 3, 13, 1, 5},
                                          {0, 1, 47, 2, 1, 3, 4, 2, 3}};
    for (cl_uint planes = 0; planes <= 3; planes += 3)
        for (cl_uint inward = 0; inward < 2; inward++)
            CASE_NEEDING("cl_khr_extended_async_copies", "async_work_group_copy_%s.to_%s",
                         planes ? "3D3D" : "2D2D", inward ? "local" : "global")
                for (size_t i = 0; i < POCLU_COUNT(shapes); i++)
                    check_copy(shapes[i], planes, inward);
    CASE_NEEDING("cl_khr_async_work_group_copy_fence", "async_work_group_copy_fence") {
        cl_kernel kernel = poclu_kernel(poclu_build(extension_async_cl, NULL), "relay");
        unsigned char *want = poclu_pattern(SIZE / 2, 2), got[SIZE / 2], middle[SIZE / 2];
        const size_t group = work_group_size(kernel, 7);
        LAUNCH(kernel, RANGE(.global = {group}, .local = {group}), ARG_OUT(got, SIZE / 2),
               ARG_OUT(middle, SIZE / 2), ARG_IN(want, SIZE / 2));
        CHECK_BYTES(got, want, SIZE / 2);
    }
    return poclu_done();
}
