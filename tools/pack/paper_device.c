/*
 * A device that exists only on paper, so that `make pack` can learn on any host which programs the
 * tests would build for it. It answers device queries from the file that PAPER_DEVICE names,
 * accepts every other call, and does nothing.
 */
#include "driver.h"
#include "../answer.h"

#include <stdio.h>

#define MOST_ITEMS 128

#define NAME(constant) {constant, #constant},

static const struct {
    int value;
    const char *name;
} names[] = {{CL_DEVICE_HALF_FP_CONFIG, "CL_DEVICE_HALF_FP_CONFIG"},
#include "poclu_names.inc"
             POCLU_EACH_NAMED_CONSTANT(NAME)};

/* Each object is a new address that nobody follows. */
static void *stand_in(cl_int status)
{
    static uintptr_t objects = 1;
    return status == CL_SUCCESS ? (void *)(64 * ++objects) : NULL;
}

/* A number is as wide as the caller expects. */
static cl_int answer_number(cl_ulong number, size_t room, void *value, size_t *size_ret)
{
    if (room == sizeof(cl_uint))
        return answer_query(&(cl_uint){(cl_uint)number}, room, room, value, size_ret);
    return answer_query(&number, sizeof number, room, value, size_ret);
}

/* make_pack.sh has left only lines of the form NAME=NUMBER and NAME="TEXT". */
static char *described(cl_device_info query)
{
    static char line[8192];
    char *answer = NULL;
    const char *path = getenv("PAPER_DEVICE");
    FILE *file = path ? fopen(path, "r") : NULL;
    while (file && !answer && fgets(line, sizeof line, file)) {
        size_t length = strcspn(line, "=");
        for (size_t i = 0; i < POCLU_COUNT(names); i++)
            if (names[i].value == (int)query && strncmp(names[i].name, line, length) == 0 &&
                !names[i].name[length])
                answer = line + length + 1;
    }
    if (file)
        fclose(file);
    return answer;
}

static cl_int answer_versioned(cl_device_info query, char *words, size_t room, void *value,
                               size_t *size_ret)
{
    static cl_name_version list[MOST_ITEMS];
    size_t count = 0;
    for (char *word = strtok(words, " "); word && count < MOST_ITEMS; word = strtok(NULL, " ")) {
        bool is_version = query == CL_DEVICE_OPENCL_C_ALL_VERSIONS;
        int version = is_version ? poclu_parse_version(word, "") : 300;
        list[count].version = CL_MAKE_VERSION(version / 100, version / 10 % 10, 0);
        snprintf(list[count++].name, sizeof list->name, "%s", is_version ? "OpenCL C" : word);
    }
    return answer_query(list, count * sizeof *list, room, value, size_ret);
}

static cl_int device_info(cl_device_id device, cl_device_info query, size_t room, void *value,
                          size_t *size_ret)
{
    bool wants_sizes = query == CL_DEVICE_MAX_WORK_ITEM_SIZES;
    char *answer = described(wants_sizes ? CL_DEVICE_MAX_WORK_GROUP_SIZE
                             : query == CL_DEVICE_EXTENSIONS_WITH_VERSION ? CL_DEVICE_EXTENSIONS
                                                                          : query);
    cl_ulong number = answer ? strtoull(answer, NULL, 0) : query == CL_DEVICE_COMPILER_AVAILABLE;

    if (wants_sizes)
        return answer_query((size_t[]){number, number, number}, 3 * sizeof(size_t), room, value,
                            size_ret);
    if (!answer || answer[0] != '"')
        return answer_number(number, room, value, size_ret);
    answer++;
    answer[strcspn(answer, "\"")] = 0;
    if (query == CL_DEVICE_OPENCL_C_ALL_VERSIONS || query == CL_DEVICE_OPENCL_C_FEATURES ||
        query == CL_DEVICE_EXTENSIONS_WITH_VERSION)
        return answer_versioned(query, answer, room, value, size_ret);
    return answer_query(answer, strlen(answer) + 1, room, value, size_ret);
}

static cl_int list_one(cl_uint room, void *handles, cl_uint *count)
{
    if (room && handles)
        *(void **)handles = (void *)64;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

static cl_int platforms(POCLU_PARAMETERS_clGetPlatformIDs)
{
    return list_one(num_entries, platforms, num_platforms);
}

static cl_int devices(POCLU_PARAMETERS_clGetDeviceIDs)
{
    return list_one(num_entries, devices, num_devices);
}

static cl_int work_group_info(POCLU_PARAMETERS_clGetKernelWorkGroupInfo)
{
    if (param_name == CL_KERNEL_WORK_GROUP_SIZE)
        return device_info(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, ANSWER_PLACE);
    return answer_number(0, ANSWER_PLACE);
}

/* Zero is CL_COMPLETE, and the size of no binary. */
static cl_int zero(void *object, cl_uint query, size_t room, void *value, size_t *size_ret)
{
    return answer_number(0, room, value, size_ret);
}

static cl_int formats(POCLU_PARAMETERS_clGetSupportedImageFormats)
{
    static const cl_channel_type types[] = {
        CL_UNORM_INT8,    CL_UNORM_INT16,    CL_SIGNED_INT8,    CL_SIGNED_INT16, CL_SIGNED_INT32,
        CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32, CL_HALF_FLOAT,   CL_FLOAT};
    for (cl_uint i = 0; image_formats && i < num_entries && i < POCLU_COUNT(types); i++)
        image_formats[i] = (cl_image_format){CL_RGBA, types[i]};
    if (num_image_formats)
        *num_image_formats = POCLU_COUNT(types);
    return CL_SUCCESS;
}

static void *look_up(POCLU_PARAMETERS_clGetExtensionFunctionAddressForPlatform);

static poclu_function choose(enum poclu_id id, cl_int *status)
{
    static const poclu_function answering[POCLU_ENTRY_COUNT] = {
        [POCLU_ID_clGetPlatformIDs] = (poclu_function)platforms,
        [POCLU_ID_clGetDeviceIDs] = (poclu_function)devices,
        [POCLU_ID_clGetDeviceInfo] = (poclu_function)device_info,
        [POCLU_ID_clGetKernelWorkGroupInfo] = (poclu_function)work_group_info,
        [POCLU_ID_clGetSupportedImageFormats] = (poclu_function)formats,
        [POCLU_ID_clGetExtensionFunctionAddressForPlatform] = (poclu_function)look_up,
        [POCLU_ID_clGetEventInfo] = (poclu_function)zero,
        [POCLU_ID_clGetProgramInfo] = (poclu_function)zero};
    *status = CL_SUCCESS;
    return answering[id];
}

#include "poclu_exports.inc"

static void *look_up(POCLU_PARAMETERS_clGetExtensionFunctionAddressForPlatform)
{
#define OFFERED(name) [POCLU_ID_##name] = (poclu_function)offered_##name,
    static const poclu_function offered[POCLU_ENTRY_COUNT + 1] = {
        POCLU_EACH_EXTENSION_ENTRY(OFFERED)};
    void *address;
    memcpy(&address, &offered[poclu_extension_named(func_name)], sizeof address);
    return address;
}
