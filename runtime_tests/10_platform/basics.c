/* The platform can be listed, and answers the string queries of clGetPlatformInfo. */
#include "lib/query.h"

int main(void)
{
    static const cl_platform_info texts[] = {CL_PLATFORM_PROFILE, CL_PLATFORM_VERSION,
                                             CL_PLATFORM_NAME, CL_PLATFORM_VENDOR,
                                             CL_PLATFORM_EXTENSIONS};
    cl_platform_id platform = poclu_platform();

    CASE("count") {
        cl_uint count = 0;
        CHECK_CL_ERROR(clGetPlatformIDs(0, NULL, &count));
        CHECK_AT_LEAST(count, 1, "the number of platforms");
    }
    for (size_t i = 0; i < POCLU_COUNT(texts); i++)
        CASE("%s", poclu_name(texts[i])) {
            query_text(of_platform(platform), texts[i]);
            query_check_short_room(of_platform(platform), texts[i]);
        }
    REJECTS("no_such_query", CL_INVALID_VALUE, query_status(of_platform(platform), NO_SUCH_QUERY));
    return poclu_done();
}
