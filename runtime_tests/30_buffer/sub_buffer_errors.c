/* clCreateSubBuffer returns the listed errors for a wrong parent or region. */
#include "lib/buffers.h"

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    size_t unit = buffer_alignment();
    cl_mem parent = poclu_poisoned_buffer(4 * unit);
    const cl_buffer_region region = {0, unit};

    REJECTS("null_parent", CL_INVALID_MEM_OBJECT, buffer_try_sub(NULL, 0, 0, 1));
    REJECTS("parent_is_sub_buffer", CL_INVALID_MEM_OBJECT,
            buffer_try_sub(buffer_sub(parent, 0, 2 * unit), 0, 0, 1));
    CASE_IF(poclu_has("__opencl_c_images"), "parent_is_image")
        CHECK_STATUS(buffer_try_sub(buffer_image_instead(), 0, 0, 4), CL_INVALID_MEM_OBJECT);
    REJECTS("unknown_type", CL_INVALID_VALUE,
            clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION + 1, &region, &poclu_err));
    REJECTS("null_region", CL_INVALID_VALUE,
            clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, NULL, &poclu_err));
    REJECTS("size_0", CL_INVALID_BUFFER_SIZE, buffer_try_sub(parent, 0, unit, 0));
    REJECTS("too_long", CL_INVALID_VALUE, buffer_try_sub(parent, 0, 0, 4 * unit + 1));
    REJECTS("past_end", CL_INVALID_VALUE, buffer_try_sub(parent, 0, 3 * unit, unit + 1));
    REJECTS("starts_at_end", CL_INVALID_VALUE, buffer_try_sub(parent, 0, 4 * unit, 1));
    REJECTS("origin_wraps", CL_INVALID_VALUE, buffer_try_sub(parent, 0, 0 - unit, 2 * unit));
    REJECTS("size_wraps", CL_INVALID_VALUE, buffer_try_sub(parent, 0, unit, 1 - unit));
    CASE("misaligned")
        for (size_t excess = 1; excess < unit; excess *= 2) {
            poclu_trying("origin %zu on a device that aligns to %zu bytes", unit + excess, unit);
            CHECK_STATUS(buffer_try_sub(parent, 0, unit + excess, unit),
                         CL_MISALIGNED_SUB_BUFFER_OFFSET);
        }
    return poclu_done();
}
