/* The answers of clGetPlatformInfo are well formed, and agree with each other and with the
 * platform's devices. */
#include "lib/devices.h"
#include "lib/name_lists.h"

static void check_common_extensions(const char *of_the_platform)
{
    cl_uint count;
    const cl_device_id *devices = devices_of_type(CL_DEVICE_TYPE_ALL, &count);
    char *names = poclu_format("%s", poclu_device_text(CL_DEVICE_EXTENSIONS));
    for (char *rest, *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        bool common = true;
        for (cl_uint i = 0; i < count; i++)
            common &= names_include(query_text(of_device(devices[i]), CL_DEVICE_EXTENSIONS), name);
        CHECK(!common || names_include(of_the_platform, name),
              "every device has %s, but the platform does not list it", name);
    }
}

int main(void)
{
    struct queried platform = of_platform(poclu_platform());
    const char *extensions = query_text(platform, CL_PLATFORM_EXTENSIONS);
    int version = platform_version();
    bool has_numbers = version >= 300 || names_include(extensions, "cl_khr_extended_versioning");

    CASE("profile") {
        const char *profile = query_text(platform, CL_PLATFORM_PROFILE);
        if (!poclu_embedded() || strcmp(profile, "EMBEDDED_PROFILE") != 0)
            CHECK_TEXT(profile, "FULL_PROFILE", "CL_PLATFORM_PROFILE");
    }
    CASE("version_covers_device")
        CHECK_AT_LEAST(version, poclu_version(), "the platform's version");
    CASE("version_ends_in_space")
        CHECK(query_text(platform, CL_PLATFORM_VERSION)[strlen("OpenCL 1.0")] == ' ',
              "CL_PLATFORM_VERSION has no space after the version number");
    CASE("strings_have_no_padding")
        for (cl_uint query = CL_PLATFORM_PROFILE; query <= CL_PLATFORM_EXTENSIONS; query++) {
            size_t size = 0;
            poclu_trying("%s", poclu_name(query));
            CHECK_CL_ERROR(clGetPlatformInfo(poclu_platform(), query, 0, NULL, &size));
            CHECK_EQUAL(size, strlen(query_text(platform, query)) + 1, "param_value_size_ret");
        }
    CASE_IF(poclu_needs(has_numbers, "OpenCL 3.0 or cl_khr_extended_versioning"),
            "numeric_version") {
        CHECK_EQUAL(version_of_number(QUERY(cl_version, platform, CL_PLATFORM_NUMERIC_VERSION)),
                    version, "CL_PLATFORM_NUMERIC_VERSION");
        query_check_short_room(platform, CL_PLATFORM_NUMERIC_VERSION);
    }
    CASE_IF(poclu_needs(has_numbers, "OpenCL 3.0 or cl_khr_extended_versioning"),
            "extensions_with_version") {
        names_check_agree(platform, CL_PLATFORM_EXTENSIONS, CL_PLATFORM_EXTENSIONS_WITH_VERSION,
                          false);
        query_check_short_room(platform, CL_PLATFORM_EXTENSIONS_WITH_VERSION);
    }
    CASE("extensions_of_all_devices")
        check_common_extensions(extensions);
    CASE_IF(poclu_needs(version >= 210, "an OpenCL 2.1 platform"), "host_timer_resolution") {
        bool required = version < 300;
        CHECK_AT_LEAST(QUERY(cl_ulong, platform, CL_PLATFORM_HOST_TIMER_RESOLUTION), required,
                       "CL_PLATFORM_HOST_TIMER_RESOLUTION");
        query_check_short_room(platform, CL_PLATFORM_HOST_TIMER_RESOLUTION);
    }
    CASE_IF(poclu_needs(names_include(extensions, "cl_khr_icd"), "cl_khr_icd"), "icd_suffix") {
        query_text(platform, CL_PLATFORM_ICD_SUFFIX_KHR);
        query_check_short_room(platform, CL_PLATFORM_ICD_SUFFIX_KHR);
    }
    REJECTS("query_zero", CL_INVALID_VALUE, query_status(platform, 0));
    REJECTS("device_query", CL_INVALID_VALUE, query_status(platform, CL_DEVICE_NAME));
    return poclu_done();
}
