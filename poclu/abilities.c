/* What the device says that it can do. A query that fails blocks the test; it never skips it. */
#include "internal.h"

static void *query_device(cl_device_info query, size_t *size)
{
    cl_device_id device = poclu_device();
    cl_int status = clGetDeviceInfo(device, query, 0, NULL, size);
    char *answer = NULL;
    if (status == CL_SUCCESS && *size < (1 << 24)) {
        answer = memset(poclu_alloc(*size + 1), 0, *size + 1);
        status = *size ? clGetDeviceInfo(device, query, *size, answer, NULL) : CL_SUCCESS;
    }
    if (status != CL_SUCCESS || !answer) {
        POCLU_SETUP_BEGIN();
        const char *symptom = poclu_format("clGetDeviceInfo(%s) returned %s", poclu_name(query),
                                           status ? poclu_name(status) : "an absurd size");
        poclu_blame(POCLU_ID_clGetDeviceInfo, query,
                    status == CL_INVALID_VALUE ? POCLU_MISSING : 0);
        poclu_fail_with(symptom, "%s", symptom);
    }
    return answer;
}

cl_ulong poclu_device_number(cl_device_info query)
{
    size_t size = 0;
    const void *answer = query_device(query, &size);
    if (size == sizeof(cl_uint))
        return *(const cl_uint *)answer;
    if (size == sizeof(cl_ulong))
        return *(const cl_ulong *)answer;
    POCLU_SETUP_BEGIN();
    FAIL("the answer to %s has %zu bytes, so it is no number", poclu_name(query), size);
}

const char *poclu_device_text(cl_device_info query)
{
    size_t size = 0;
    return query_device(query, &size);
}

static int version_in(cl_device_info query, const char *prefix)
{
    const char *text = poclu_device_text(query);
    int version = poclu_parse_version(text, prefix);
    if (version)
        return version;
    poclu_making_fixture = true;
    poclu_fail_with("a malformed version", "%s is \"%s\", want \"%sMAJOR.MINOR ...\"",
                    poclu_name(query), text, prefix);
}

int poclu_version(void)
{
    static int version;
    return version ? version : (version = version_in(CL_DEVICE_VERSION, "OpenCL "));
}

bool poclu_since(int version)
{
    return poclu_version() >= version ||
           poclu_needs(false, poclu_format("OpenCL %d.%d", version / 100, version / 10 % 10));
}

bool poclu_embedded(void)
{
    return strcmp(poclu_device_text(CL_DEVICE_PROFILE), "EMBEDDED_PROFILE") == 0;
}

int poclu_c_version(void)
{
    if (poclu_version() < 300)
        return poclu_version() == 100 ? 100 : version_in(CL_DEVICE_OPENCL_C_VERSION, "OpenCL C ");

    size_t size = 0;
    const cl_name_version *all = query_device(CL_DEVICE_OPENCL_C_ALL_VERSIONS, &size);
    /* A device with no compiler may list none, and still run binaries. */
    int newest = 120;
    for (size_t i = 0; i < size / sizeof *all; i++) {
        int version =
            (int)(CL_VERSION_MAJOR(all[i].version) * 100 + CL_VERSION_MINOR(all[i].version) * 10);
        newest = version > newest ? version : newest;
    }
    return newest;
}

const char *poclu_c_option(void)
{
    int version = poclu_c_version();
    return version < 110 ? "" : poclu_format("-cl-std=CL%d.%d", version / 100, version / 10 % 10);
}

static bool has_extension(const char *name)
{
    return poclu_has_word(poclu_device_text(CL_DEVICE_EXTENSIONS), name);
}

static bool lists_feature(const char *name)
{
    size_t size = 0;
    const cl_name_version *all = query_device(CL_DEVICE_OPENCL_C_FEATURES, &size);
    for (size_t i = 0; i < size / sizeof *all; i++)
        if (strncmp(all[i].name, name, sizeof all[i].name) == 0)
            return true;
    return false;
}

static bool has(const char *name)
{
    static const char prefix[] = "__opencl_c_";
    static const char required_by_2_0[] =
        "atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device atomic_scope_all_devices "
        "device_enqueue generic_address_space pipes program_scope_global_variables "
        "work_group_collective_functions";

    if (strncmp(name, prefix, strlen(prefix)) != 0)
        return has_extension(name);
    /* These have queries of their own in every version, which hold with no compiler too. */
    const char *feature = name + strlen(prefix);
    if (strcmp(feature, "images") == 0)
        return poclu_device_number(CL_DEVICE_IMAGE_SUPPORT);
    if (strcmp(feature, "int64") == 0 && (!poclu_embedded() || has_extension("cles_khr_int64")))
        return true;
    if (strcmp(feature, "fp64") == 0)
        return poclu_version() < 120 ? has_extension("cl_khr_fp64")
                                     : poclu_device_number(CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
    if (poclu_version() >= 300)
        return lists_feature(name);

    if (strcmp(feature, "3d_image_writes") == 0)
        return has_extension("cl_khr_3d_image_writes");
    if (poclu_c_version() < 200)
        return false;
    if (strcmp(feature, "subgroups") == 0)
        return has_extension("cl_khr_subgroups");
    if (strcmp(feature, "read_write_images") == 0)
        return poclu_device_number(CL_DEVICE_IMAGE_SUPPORT);
    return poclu_has_word(required_by_2_0, feature);
}

bool poclu_has(const char *name)
{
    return poclu_needs(has(name), name);
}

bool poclu_has_revision(const char *extension, int major, int minor, int patch)
{
    return poclu_has(extension) &&
           poclu_needs(poclu_driver_revision(&poclu_driver, poclu_device(), extension) >=
                           (cl_version)CL_MAKE_VERSION(major, minor, patch),
                       poclu_format("%s %d.%d.%d", extension, major, minor, patch));
}
