/* Finds the device under test: by --device, by the CTS's variables, or else the first. */
#include "internal.h"

#define MOST POCLU_ROOM(64, 8) /* platforms, and devices of one platform */

static const struct {
    const char *name;
    cl_device_type type;
} types[] = {{"cpu", CL_DEVICE_TYPE_CPU},
             {"gpu", CL_DEVICE_TYPE_GPU},
             {"accelerator", CL_DEVICE_TYPE_ACCELERATOR},
             {"custom", CL_DEVICE_TYPE_CUSTOM},
             {"default", CL_DEVICE_TYPE_DEFAULT},
             {"all", CL_DEVICE_TYPE_ALL}};

static struct poclu_listed_device chosen;

const char *poclu_type_name(cl_device_type type)
{
    for (size_t i = 0; i < POCLU_COUNT(types); i++)
        if (type & types[i].type)
            return types[i].name;
    return "?";
}

/* "gpu" or "CL_DEVICE_TYPE_GPU"; 0 for anything else. */
static cl_device_type type_named(const char *name)
{
    static const char prefix[] = "CL_DEVICE_TYPE_";
    if (strncasecmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    for (size_t i = 0; i < POCLU_COUNT(types); i++)
        if (strcasecmp(name, types[i].name) == 0)
            return types[i].type;
    return 0;
}

const char *poclu_ask_text(cl_platform_id platform, cl_device_id device, cl_uint query)
{
    enum { SIZE = POCLU_ROOM(4096, 256) };
    char *text = memset(poclu_alloc(SIZE), 0, SIZE);
    if (device ? !POCLU_DRIVER_HAS(clGetDeviceInfo, device)
               : !POCLU_DRIVER_HAS(clGetPlatformInfo, platform))
        return "?";
    cl_int status = device ? clGetDeviceInfo(device, query, SIZE - 1, text, NULL)
                           : clGetPlatformInfo(platform, query, SIZE - 1, text, NULL);
    return status == CL_SUCCESS ? text : "?";
}

cl_device_type poclu_ask_type(cl_device_id device)
{
    cl_device_type type = 0;
    if (!POCLU_DRIVER_HAS(clGetDeviceInfo, device) ||
        clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL) != CL_SUCCESS)
        return 0;
    return type;
}

/* Adds those of the type that the list lacks. Returns its new length. */
static cl_uint add_devices(cl_platform_id platform, cl_device_type type, cl_device_id *devices,
                           cl_uint length, char *trouble)
{
    cl_device_id found[MOST] = {0};
    cl_uint count = 0;
    cl_int status = clGetDeviceIDs(platform, type, MOST, found, &count);
    if (status != CL_SUCCESS && type == CL_DEVICE_TYPE_ALL)
        poclu_append(trouble, POCLU_TEXT_SIZE, "\n%s: clGetDeviceIDs returned %s",
                     poclu_ask_text(platform, NULL, CL_PLATFORM_NAME), poclu_name(status));
    for (cl_uint i = 0; status == CL_SUCCESS && i < count && i < MOST && length < MOST; i++) {
        bool is_new = found[i];
        for (cl_uint j = 0; j < length; j++)
            is_new &= devices[j] != found[i];
        if (is_new)
            devices[length++] = found[i];
    }
    return length;
}

/* CL_DEVICE_TYPE_ALL may leave custom devices out. They are asked for only if no other will do. */
static bool visit_platform(struct poclu_listed_device *at,
                           bool (*visit)(const struct poclu_listed_device *), char *trouble)
{
    static const cl_device_type asked[] = {CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_CUSTOM};
    cl_device_id devices[MOST];
    at->device_index = 0;
    for (size_t i = 0; i < POCLU_COUNT(asked); i++) {
        cl_uint count = add_devices(at->platform, asked[i], devices, at->device_index, trouble);
        for (; at->device_index < count; at->device_index++, at->index++) {
            at->device = devices[at->device_index];
            if (visit(at))
                return true;
        }
    }
    return false;
}

bool poclu_each_device(bool (*visit)(const struct poclu_listed_device *))
{
    struct poclu_listed_device at = {0};
    cl_platform_id platforms[MOST] = {0};
    cl_uint count = 0;
    char trouble[POCLU_TEXT_SIZE] = "";

    cl_int status = clGetPlatformIDs(MOST, platforms, &count);
    if (status != CL_SUCCESS || !count || !platforms[0])
        poclu_fail_with(POCLU_NO_DEVICE, "no OpenCL platform: clGetPlatformIDs returned %s%s",
                        poclu_name(status),
                        poclu_settings.driver ? ""
                                              : "\nInstall a driver, or give --driver LIBRARY.");

    const struct poclu_driver unadopted = poclu_driver;
    for (; at.platform_index < count && at.platform_index < MOST; at.platform_index++) {
        at.platform = platforms[at.platform_index];
        poclu_driver = unadopted;
        poclu_driver_adopt(&poclu_driver, at.platform);
        if (visit_platform(&at, visit, trouble))
            return true;
    }
    if (!at.index)
        poclu_fail_with(POCLU_NO_DEVICE, "no OpenCL device on %u platform(s)%s", count, trouble);
    return false;
}

static bool is_index(const char *text)
{
    return text[0] && strspn(text, "0123456789") == strlen(text) && strlen(text) < 10;
}

static bool contains(const char *text, const char *part)
{
    for (; *text; text++)
        if (strncasecmp(text, part, strlen(part)) == 0)
            return true;
    return false;
}

static bool has_type(const struct poclu_listed_device *at, cl_device_type type)
{
    cl_device_id first = NULL;
    if (type == CL_DEVICE_TYPE_DEFAULT)
        return clGetDeviceIDs(at->platform, type, 1, &first, NULL) == CL_SUCCESS &&
               first == at->device;
    return type == CL_DEVICE_TYPE_ALL || (poclu_ask_type(at->device) & type);
}

static bool matches_option(const struct poclu_listed_device *at)
{
    const char *spec = poclu_settings.device;
    chosen = *at;
    if (is_index(spec))
        return strtoul(spec, NULL, 10) == at->index;
    if (type_named(spec))
        return has_type(at, type_named(spec));
    return contains(poclu_ask_text(NULL, at->device, CL_DEVICE_NAME), spec) ||
           contains(poclu_ask_text(at->platform, NULL, CL_PLATFORM_NAME), spec);
}

static const char *variable(const char *name, bool (*is_valid)(const char *), const char *expected)
{
    const char *value = getenv(name);
    if (value && value[0] && !is_valid(value))
        poclu_fail_with(POCLU_NO_DEVICE, "%s is '%s', which is not %s", name, value, expected);
    return value && value[0] ? value : NULL;
}

static bool is_type(const char *text)
{
    return type_named(text) != 0;
}

/* As in the CTS, CL_DEVICE_INDEX counts the platform's devices of the chosen type. */
static bool matches_environment(const struct poclu_listed_device *at)
{
    static unsigned of_type;
    const char *platform = variable("CL_PLATFORM_INDEX", is_index, "a number");
    const char *index = variable("CL_DEVICE_INDEX", is_index, "a number");
    const char *type = variable("CL_DEVICE_TYPE", is_type, "cpu, gpu, accelerator or custom");

    chosen = *at;
    if (at->device_index == 0)
        of_type = 0;
    if ((platform && strtoul(platform, NULL, 10) != at->platform_index) ||
        (type && !has_type(at, type_named(type))))
        return false;
    return !index || strtoul(index, NULL, 10) == of_type++;
}

cl_device_id poclu_device(void)
{
    static cl_device_id device;
    if (device)
        return device;
    poclu_start_unattended();
    bool outer = poclu_making_fixture;
    poclu_making_fixture = true;
    if (!poclu_each_device(poclu_settings.device ? matches_option : matches_environment))
        poclu_fail_with(POCLU_NO_DEVICE, "no device matches %s; --devices lists them",
                        poclu_settings.device
                            ? poclu_format("'%s'", poclu_settings.device)
                            : "CL_PLATFORM_INDEX, CL_DEVICE_INDEX and CL_DEVICE_TYPE");
    poclu_making_fixture = outer;
    return device = chosen.device;
}

cl_platform_id poclu_platform(void)
{
    poclu_device();
    return chosen.platform;
}
