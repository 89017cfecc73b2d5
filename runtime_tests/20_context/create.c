/* A context from either function holds the devices and the properties that it was given. */
#include "lib/devices.h"

static poclu_counter malformed_reports;

static void CL_CALLBACK check_report(const char *text, const void *info, size_t size, void *data)
{
    if (!text || (size && !info) || (data && data != &malformed_reports))
        poclu_tick(&malformed_reports);
}

static const cl_device_id *devices_in(cl_context context, size_t *count)
{
    const cl_device_id *devices =
        query_array(of_context(context), CL_CONTEXT_DEVICES, sizeof *devices, count);
    CHECK_AT_LEAST(*count, 1, "the number of entries in CL_CONTEXT_DEVICES");
    if (poclu_version() >= 110)
        CHECK_QUERY(cl_uint, of_context(context), CL_CONTEXT_NUM_DEVICES, *count);
    return devices;
}

static cl_context create(bool from_type, const cl_context_properties *properties,
                         poclu_notify_fn notify, void *data, cl_int *status)
{
    cl_device_id device = poclu_device();
    cl_device_type type = device_type();
    return from_type ? clCreateContextFromType(properties, type, notify, data, status)
                     : clCreateContext(properties, 1, &device, notify, data, status);
}

static void check_properties(bool from_type, const cl_context_properties *want, size_t want_count)
{
    size_t size = want_count * sizeof *want, count;
    cl_context_properties *given = memcpy(poclu_alloc(size), want, size);
    cl_context context = MADE(create(from_type, given, NULL, NULL, &poclu_err));
    CHECK(!memcmp(given, want, size), "the call changed the caller's list of properties");
    /* The context must have made a copy. */
    memset(given, 0, size);
    const cl_context_properties *got =
        query_array(of_context(context), CL_CONTEXT_PROPERTIES, sizeof *got, &count);
    CHECK_EQUAL(count, want_count, "the number of entries in CL_CONTEXT_PROPERTIES");
    CHECK_ARRAY(got, want, count);
}

int main(void)
{
    cl_device_id device = poclu_device();
    cl_context_properties platform = (cl_context_properties)poclu_platform();
    const cl_context_properties plain[] = {CL_CONTEXT_PLATFORM, platform, 0};
    size_t count;

    for (int from_type = 0; from_type < 2; from_type++) {
        const char *creator = from_type ? "from_type" : "from_list";
        CASE("%s.platform_property", creator)
            check_properties(from_type, plain, POCLU_COUNT(plain));
        CASE_IF(poclu_since(120), "%s.two_properties", creator)
            for (cl_context_properties sync = CL_FALSE; sync <= CL_TRUE; sync++) {
                const cl_context_properties orders[2][5] = {
                    {CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_INTEROP_USER_SYNC, sync, 0},
                    {CL_CONTEXT_INTEROP_USER_SYNC, sync, CL_CONTEXT_PLATFORM, platform, 0}};
                check_properties(from_type, orders[sync], 5);
            }
        CASE("%s.callback", creator) {
            MADE(create(from_type, plain, check_report, NULL, &poclu_err));
            cl_context context =
                MADE(create(from_type, plain, check_report, &malformed_reports, &poclu_err));
            /* The driver may report this error to the callback, or not. */
            CHECK_STATUS(clCreateBuffer(context, 0, 0, NULL, &poclu_err), CL_INVALID_BUFFER_SIZE);
            CHECK(!poclu_ticks(&malformed_reports),
                  "the context's callback got a NULL errinfo, a size with no private_info, or the "
                  "wrong user_data");
        }
        CASE("%s.no_errcode", creator)
            MADE(create(from_type, plain, NULL, NULL, NULL));
        CASE("%s.reference_count", creator) {
            cl_context context = MADE(create(from_type, plain, NULL, NULL, &poclu_err));
            CHECK_QUERY(cl_uint, of_context(context), CL_CONTEXT_REFERENCE_COUNT, 1);
        }
    }
    CASE_IF(poclu_since(300), "no_properties_size") {
        count = SIZE_MAX;
        CHECK_CL_ERROR(
            clGetContextInfo(context_for(device), CL_CONTEXT_PROPERTIES, 0, NULL, &count));
        CHECK_EQUAL(count, 0, "the size of CL_CONTEXT_PROPERTIES");
    }
    CASE("no_properties") {
        const cl_context_properties *got = query_array(of_context(context_for(device)),
                                                       CL_CONTEXT_PROPERTIES, sizeof *got, &count);
        /* Before 3.0 a list with only its end was as good. */
        CHECK(count == 0 || (poclu_version() < 300 && got[0] == 0),
              "CL_CONTEXT_PROPERTIES is not empty, though the context was created with none");
    }
    CASE_IF(poclu_since(300), "empty_properties")
        check_properties(false, (const cl_context_properties[]){0}, 1);
    CASE("one_device") {
        const cl_device_id *got = devices_in(context_for(device), &count);
        devices_check_same(got, count, &device, 1);
    }
    CASE("duplicate_devices") {
        cl_device_id same[] = {device, device, device};
        const cl_device_id *got =
            devices_in(MADE(clCreateContext(NULL, 3, same, NULL, NULL, &poclu_err)), &count);
        devices_check_same(got, count, &device, 1);
    }
    CASE("list_is_copied") {
        cl_device_id list[] = {device, NULL};
        cl_context context = MADE(clCreateContext(NULL, 1, list, NULL, NULL, &poclu_err));
        list[0] = NULL;
        CHECK_POINTER(devices_in(context, &count)[0], device, "the device in CL_CONTEXT_DEVICES");
    }
    const struct {
        const char *name;
        cl_device_type type;
    } types[] = {{"own", device_type()},
                 {"default", CL_DEVICE_TYPE_DEFAULT},
                 {"all", CL_DEVICE_TYPE_ALL},
                 {"mask", CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR}};
    for (size_t i = 0; i < POCLU_COUNT(types); i++)
        CASE_IF(i == 0 || device_is_not_custom(), "type_%s", types[i].name) {
            cl_uint listed_count;
            const cl_device_id *listed = devices_of_type(types[i].type, &listed_count);
            const cl_device_id *got = devices_in(
                MADE(clCreateContextFromType(plain, types[i].type, NULL, NULL, &poclu_err)),
                &count);
            /* It need not take them all. */
            for (size_t j = 0; j < count; j++)
                CHECK(devices_include(listed, listed_count, got[j]) &&
                          !devices_include(got, j, got[j]),
                      "CL_CONTEXT_DEVICES holds a device of another type, or one device twice");
        }
    return poclu_done();
}
