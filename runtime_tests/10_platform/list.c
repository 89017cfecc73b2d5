/* clGetPlatformIDs always returns the same list, and writes at most num_entries of it. */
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
    /* From here on, the call goes to an ICD's own clIcdGetPlatformIDsKHR and not to the loader. */
    cl_platform_id platform = poclu_platform();
    cl_uint count, again = 0;

    CASE("distinct") {
        const cl_platform_id *all = list_platforms(&count);
        for (cl_uint i = 0; i < count; i++) {
            CHECK(all[i], "platform %u is NULL", i);
            for (cl_uint j = 0; j < i; j++)
                CHECK(all[i] != all[j], "platforms %u and %u are the same", j, i);
        }
    }
    CASE("any_room") {
        const cl_platform_id *all = list_platforms(&count);
        for (cl_uint entries = 1; entries <= count + 2; entries++) {
            cl_platform_id *got = poclu_alloc((entries + 1) * sizeof *got);
            poclu_trying("num_entries %u with %u platforms", entries, count);
            again = 0;
            CHECK_CL_ERROR(clGetPlatformIDs(entries, got, &again));
            CHECK_EQUAL(again, count, "num_platforms");
            CHECK_ARRAY(got, all, entries < count ? entries : count);
            /* Entries that are not needed may be cleared. */
            CHECK_UNTOUCHED(got + entries, sizeof *got);
        }
    }
    REJECTS("list_without_room", CL_INVALID_VALUE, clGetPlatformIDs(0, &platform, &count));
    REJECTS("no_outputs", CL_INVALID_VALUE, clGetPlatformIDs(1, NULL, NULL));
    return poclu_done();
}
