/* -cl-std chooses each OpenCL C version that the device lists, and the default is 1.x. */
#include "lib/programs.h"

static bool is_listed(int version)
{
    if (poclu_version() < 300)
        return version <= poclu_c_version();
    size_t count;
    const cl_name_version *all = query_array(of_device(poclu_device()),
                                             CL_DEVICE_OPENCL_C_ALL_VERSIONS, sizeof *all, &count);
    for (size_t i = 0; i < count; i++)
        if ((int)(CL_VERSION_MAJOR(all[i].version) * 100 + CL_VERSION_MINOR(all[i].version) * 10) ==
            version)
            return true;
    return false;
}

static void check_version(const char *source, const char *option, int want)
{
    CHECK_EQUAL(program_run(program_built(source, option), "answer"), want, "__OPENCL_C_VERSION__");
}

int main(void)
{
    static const char source[] = "kernel void answer(global int *out) {\n"
                                 "#ifdef __OPENCL_C_VERSION__\n*out = __OPENCL_C_VERSION__;\n"
                                 "#else\n*out = 110;\n#endif\n}\n";
    static const int versions[] = {110, 120, 200, 300, 310};
    program_require_compiler();
    REQUIRE(poclu_c_version() >= 110, "OpenCL C 1.1");

    CASE("default")
        check_version(source, NULL, poclu_c_version() >= 120 ? 120 : 110);
    for (size_t i = 0; i < POCLU_COUNT(versions); i++) {
        const char *name = poclu_format("CL%d.%d", versions[i] / 100, versions[i] / 10 % 10);
        const char *option = poclu_format("-cl-std=%s", name);
        bool listed = is_listed(versions[i]);
        CASE_IF(poclu_needs(listed, "this version of OpenCL C"), "%s", name)
            check_version(source, option, versions[i]);
        CASE_IF(poclu_since(versions[i]) &&
                    poclu_needs(!listed, "a device without this version of OpenCL C"),
                "%s_refused", name)
            CHECK_STATUS(clBuildProgram(program_with_source(source), 0, NULL, option, NULL, NULL),
                         CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS);
    }
    CASE("no_such_version")
        CHECK_STATUS(
            clBuildProgram(program_with_source(source), 0, NULL, "-cl-std=CL9.9", NULL, NULL),
            CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS);
    return poclu_done();
}
