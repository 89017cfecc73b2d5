/* clGetPlatformIDs fills no more than it is given room for, and always with the same list. */
#include "poclu.h"

static cl_platform_id *list_platforms(cl_uint *count)
{
    *count = 0;
    CHECK_CL_ERROR(clGetPlatformIDs(0, NULL, count));
    CHECK(*count >= 1 && *count < 4096, "there are %u platforms", *count);
    cl_platform_id *platforms = poclu_alloc(*count * sizeof *platforms);
    CHECK_CL_ERROR(clGetPlatformIDs(*count, platforms, NULL));
    return platforms;
}

int main(void)
{
    cl_platform_id platform;
    cl_uint count, again = 0;

    CASE("distinct") {
        const cl_platform_id *all = list_platforms(&count);
        for (cl_uint i = 0; i < count; i++) {
            TEST_ASSERT(all[i]);
            for (cl_uint j = 0; j < i; j++)
                TEST_ASSERT(all[i] != all[j]);
        }
    }
    CASE("any_room") {
        const cl_platform_id *all = list_platforms(&count);
        for (cl_uint room = 1; room <= count + 2; room++) {
            cl_uint filled = room < count ? room : count;
            cl_platform_id *got = poclu_alloc((room + 1) * sizeof *got);
            poclu_trying("room for %u of %u platforms", room, count);
            again = 0;
            CHECK_CL_ERROR(clGetPlatformIDs(room, got, &again));
            CHECK_EQUAL(again, count);
            CHECK_ARRAY(got, all, filled);
            CHECK_UNTOUCHED(got + filled, (room + 1 - filled) * sizeof *got);
        }
    }
    REJECTS("list_without_room", CL_INVALID_VALUE, clGetPlatformIDs(0, &platform, &count));
    REJECTS("no_outputs", CL_INVALID_VALUE, clGetPlatformIDs(1, NULL, NULL));
    return poclu_done();
}
