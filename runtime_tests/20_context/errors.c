/* The calls on contexts return the listed errors. Each case breaks one rule. */
#include "lib/devices.h"

#define LIST(...) ((const cl_context_properties[]){__VA_ARGS__, 0})

static cl_context create(bool from_type, const cl_context_properties *properties, void *user_data)
{
    cl_device_id device = poclu_device();
    cl_device_type type = device_type();
    return from_type ? clCreateContextFromType(properties, type, NULL, user_data, &poclu_err)
                     : clCreateContext(properties, 1, &device, NULL, user_data, &poclu_err);
}

int main(void)
{
    cl_device_id device = poclu_device(), with_null[] = {device, NULL};
    cl_context_properties platform = (cl_context_properties)poclu_platform();
    const cl_context_properties plain[] = {CL_CONTEXT_PLATFORM, platform, 0};
    const cl_context_properties sync = CL_CONTEXT_INTEROP_USER_SYNC;
    const struct {
        const char *name;
        int since;
        cl_context_properties list[7];
    } wrong[] = {
        {"unknown_property", 110, {CL_CONTEXT_PLATFORM, platform, NO_SUCH_QUERY, 1}},
        {"unknown_property_first", 110, {NO_SUCH_QUERY, 1, CL_CONTEXT_PLATFORM, platform}},
        {"platform_twice", 110, {CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM, platform}},
        {"sync_twice", 120, {sync, CL_FALSE, CL_CONTEXT_PLATFORM, platform, sync, CL_FALSE}},
        {"sync_value", 120, {CL_CONTEXT_PLATFORM, platform, sync, -1}},
    };

    for (int from_type = 0; from_type < 2; from_type++) {
        const char *creator = from_type ? "from_type" : "from_list";
        for (size_t i = 0; i < POCLU_COUNT(wrong); i++)
            CASE_IF(poclu_since(wrong[i].since), "%s.%s", creator, wrong[i].name)
                CHECK_STATUS(create(from_type, wrong[i].list, NULL), CL_INVALID_PROPERTY);
        CASE("%s.null_platform", creator)
            CHECK_STATUS(create(from_type, LIST(CL_CONTEXT_PLATFORM, 0), NULL), CL_INVALID_PLATFORM,
                         CL_INVALID_PROPERTY);
        CASE("%s.data_without_callback", creator)
            CHECK_STATUS(create(from_type, plain, &device), CL_INVALID_VALUE);
    }
    REJECTS("null_list", CL_INVALID_VALUE, clCreateContext(plain, 1, NULL, NULL, NULL, &poclu_err));
    REJECTS("empty_list", CL_INVALID_VALUE,
            clCreateContext(plain, 0, &device, NULL, NULL, &poclu_err));
    REJECTS("null_device", CL_INVALID_DEVICE,
            clCreateContext(NULL, 1, with_null + 1, NULL, NULL, &poclu_err));
    REJECTS("null_second_device", CL_INVALID_DEVICE,
            clCreateContext(plain, 2, with_null, NULL, NULL, &poclu_err));
    CASE("no_errcode")
        CHECK_POINTER(clCreateContext(wrong[0].list, 1, &device, NULL, NULL, NULL), NULL,
                      "the result of a clCreateContext that must fail");
    REJECTS("type_zero", CL_INVALID_DEVICE_TYPE,
            clCreateContextFromType(plain, 0, NULL, NULL, &poclu_err));
    REJECTS("unknown_type", CL_INVALID_DEVICE_TYPE,
            clCreateContextFromType(plain, 1 << 20, NULL, NULL, &poclu_err));
    cl_device_type missing_type = devices_missing_type();
    CASE_IF(poclu_needs(missing_type, "a type of device that the platform lacks"),
            "type_not_found_code") {
        /* What it returns is the next case's concern. */
        if (clCreateContextFromType(plain, missing_type, NULL, NULL, &poclu_err))
            poclu_abandon_process();
        CHECK_STATUS(poclu_err, CL_DEVICE_NOT_FOUND);
    }
    CASE_IF(poclu_needs(missing_type, "a type of device that the platform lacks"), "type_not_found")
        CHECK_STATUS(clCreateContextFromType(plain, missing_type, NULL, NULL, &poclu_err),
                     CL_DEVICE_NOT_FOUND);

    REJECTS("retain_null", CL_INVALID_CONTEXT, clRetainContext(NULL));
    REJECTS("release_null", CL_INVALID_CONTEXT, clReleaseContext(NULL));
    REJECTS("query_null", CL_INVALID_CONTEXT, query_status(of_context(NULL), CL_CONTEXT_DEVICES));
    REJECTS("no_such_query", CL_INVALID_VALUE,
            query_status(of_context(poclu_context()), NO_SUCH_QUERY));
    REJECTS("property_as_query", CL_INVALID_VALUE,
            query_status(of_context(poclu_context()), CL_CONTEXT_PLATFORM));
    CASE("short_room") {
        query_check_short_room(of_context(poclu_context()), CL_CONTEXT_REFERENCE_COUNT);
        query_check_short_room(of_context(poclu_context()), CL_CONTEXT_DEVICES);
        query_check_short_room(of_context(MADE(create(false, plain, NULL))), CL_CONTEXT_PROPERTIES);
        if (poclu_version() >= 110)
            query_check_short_room(of_context(poclu_context()), CL_CONTEXT_NUM_DEVICES);
    }
    return poclu_done();
}
