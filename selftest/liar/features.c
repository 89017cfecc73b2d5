/* The hook note_features: tells selftest/mutation.sh, through LIAR_NOTES, which of the optional
 * features that lies need the device has. An extension is one, by its name. */
#include "facts.h"

static bool lists(cl_device_id device, cl_device_info name, const char *word)
{
    char text[16384] = "";
    real.clGetDeviceInfo(device, name, sizeof text - 1, text, NULL);
    return strstr(text, word);
}

HOOK(note_features, clGetDeviceInfo)
{
    cl_uint devices = 0;
    real.clGetDeviceIDs(HANDLE(cl_platform_id, device_fact(device, CL_DEVICE_PLATFORM)),
                        CL_DEVICE_TYPE_ALL, 0, NULL, &devices);
    bool splits = device_fact(device, CL_DEVICE_PARTITION_MAX_SUB_DEVICES) > 1;
    const struct {
        const char *name;
        cl_ulong present;
    } features[] = {
        {"image", device_fact(device, CL_DEVICE_IMAGE_SUPPORT)},
        {"svm", device_fact(device, CL_DEVICE_SVM_CAPABILITIES)},
        {"subdevice", splits},
        {"multi_device", splits || devices > 1},
        {"il", lists(device, CL_DEVICE_IL_VERSION, "SPIR-V")},
        {"pipe", device_fact(device, CL_DEVICE_MAX_PIPE_ARGS)},
        {"device_enqueue", device_fact(device, CL_DEVICE_MAX_ON_DEVICE_QUEUES)},
        {"subgroups", device_fact(device, CL_DEVICE_MAX_NUM_SUB_GROUPS)},
        {"collectives", device_fact(device, CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT)},
        {"fp16", lists(device, CL_DEVICE_EXTENSIONS, "cl_khr_fp16")},
        {"fp64", lists(device, CL_DEVICE_EXTENSIONS, "cl_khr_fp64")},
        {"version_3_1", lists(device, CL_DEVICE_VERSION, "OpenCL 3.1")},
    };
    for (size_t i = 0; i < POCLU_COUNT(features); i++)
        if (features[i].present)
            liar_note(features[i].name);
    char text[16384] = "";
    real.clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof text - 1, text, NULL);
    for (char *rest, *name = strtok_r(text, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        liar_note(name);
    return PASS_ON(clGetDeviceInfo);
}
