/* The device's versions and lists of names are well formed, and say the same in each form. */
#include "lib/devices.h"
#include "lib/name_lists.h"

static bool compiles(int version)
{
    size_t count;
    bool found = false;
    const cl_name_version *all = query_array(of_device(poclu_device()),
                                             CL_DEVICE_OPENCL_C_ALL_VERSIONS, sizeof *all, &count);
    for (size_t i = 0; i < count; i++) {
        CHECK_BYTES(all[i].name, "OpenCL C", sizeof "OpenCL C");
        found |= version_of_number(all[i].version) == version;
    }
    return found;
}

static void check_compiles(int version)
{
    CHECK(compiles(version), "CL_DEVICE_OPENCL_C_ALL_VERSIONS lacks OpenCL C %d.%d", version / 100,
          version / 10 % 10);
}

static bool has_numbers(void)
{
    return poclu_has("cl_khr_extended_versioning") || poclu_since(300);
}

static bool has_il_query(void)
{
    return poclu_has("cl_khr_il_program") || poclu_since(210);
}

static int c_version(void)
{
    return version_of_text(poclu_device_text(CL_DEVICE_OPENCL_C_VERSION), "OpenCL C ");
}

int main(void)
{
    struct queried device = of_device(poclu_device());
    int version = poclu_version();

    CASE("version") {
        const char *text = poclu_device_text(CL_DEVICE_VERSION);
        version_of_text(text, "OpenCL ");
        CHECK(text[strlen("OpenCL 1.0")] == ' ',
              "CL_DEVICE_VERSION has no space after the minor version");
    }
    CASE_IF(has_numbers(), "numeric_version")
        CHECK_EQUAL(version_of_number(QUERY(cl_version, device, CL_DEVICE_NUMERIC_VERSION)),
                    version, "CL_DEVICE_NUMERIC_VERSION (with 1.2 as 120)");
    CASE_IF(device_has_compiler() && poclu_since(110), "c_version")
        CHECK_AT_LEAST(c_version(),
                       version >= 300   ? 120
                       : version >= 200 ? 200
                                        : version,
                       "CL_DEVICE_OPENCL_C_VERSION (with 1.2 as 120)");
    CASE_IF(device_has_compiler() && poclu_has("cl_khr_extended_versioning"), "c_numeric_version") {
        poclu_covers("cl_khr_extended_versioning");
        CHECK_EQUAL(
            version_of_number(QUERY(cl_version, device, CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR)),
            c_version(), "CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR (with 1.2 as 120)");
    }
    CASE_IF(device_has_compiler() && poclu_since(300), "all_c_versions") {
        for (int older = 100; older <= 120; older += 10)
            check_compiles(older);
        check_compiles(300);
        if (version >= 310)
            check_compiles(310);
        check_compiles(c_version());
    }
    CASE_IF(device_has_compiler() && poclu_since(300), "c_2_0_is_whole") {
        bool claimed = compiles(200) || c_version() >= 200;
        CHECK(!claimed || poclu_device_number(CL_DEVICE_PIPE_SUPPORT),
              "the device reports OpenCL C 2.0, but not the pipes that it requires");
        CHECK(!claimed || poclu_device_number(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES),
              "the device reports OpenCL C 2.0, but not the device-side enqueue that it requires");
    }
    CASE_IF(poclu_since(300), "feature_versions") {
        size_t count;
        const cl_name_version *all =
            query_array(device, CL_DEVICE_OPENCL_C_FEATURES, sizeof *all, &count);
        for (size_t i = 0; i < count; i++)
            CHECK(all[i].version, "%.64s has the version 0", all[i].name);
    }
    CASE_IF(has_numbers(), "extensions")
        names_check_agree(device, CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION, false);
    CASE("extension_separators")
        CHECK(!strpbrk(poclu_device_text(CL_DEVICE_EXTENSIONS), ",;\t\n"),
              "CL_DEVICE_EXTENSIONS has a separator other than a space");
    CASE_IF(has_numbers() && poclu_since(120), "built_in_kernels")
        names_check_agree(device, CL_DEVICE_BUILT_IN_KERNELS,
                          CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, false);
    CASE_IF(has_numbers() && has_il_query(), "ils")
        names_check_agree(device, CL_DEVICE_IL_VERSION, CL_DEVICE_ILS_WITH_VERSION, true);
    CASE_IF(device_has_compiler() && has_il_query(), "required_ils") {
        const char *required = version >= 310
                                   ? "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2 SPIR-V_1.3 SPIR-V_1.4"
                               : version == 220 ? "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2"
                               : version == 210 || poclu_has("cl_khr_il_program") ? "SPIR-V_1.0"
                                                                                  : "";
        names_check_within(required, query_text(device, CL_DEVICE_IL_VERSION),
                           "CL_DEVICE_IL_VERSION");
    }
    return poclu_done();
}
