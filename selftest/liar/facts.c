/* What hooks ask the real driver, and the answers that several of them give. */
#include "facts.h"

#include <time.h>

#define FACT(function, type, entry)                                                  \
    cl_ulong function(type object, cl_uint name)                                     \
    {                                                                                \
        union {                                                                      \
            cl_uint narrow;                                                          \
            cl_ulong wide;                                                           \
        } answer = {.wide = 0};                                                      \
        size_t size = 0;                                                             \
        if (!object || real.entry(object, name, sizeof answer, &answer, &size) != 0) \
            return 0;                                                                \
        return size == sizeof answer.narrow ? answer.narrow : answer.wide;           \
    }

FACT(device_fact, cl_device_id, clGetDeviceInfo)
FACT(queue_fact, cl_command_queue, clGetCommandQueueInfo)
FACT(mem_fact, cl_mem, clGetMemObjectInfo)
FACT(image_fact, cl_mem, clGetImageInfo)
FACT(program_fact, cl_program, clGetProgramInfo)
FACT(kernel_fact, cl_kernel, clGetKernelInfo)
FACT(event_fact, cl_event, clGetEventInfo)

cl_int event_status(cl_event event)
{
    return (cl_int)event_fact(event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

bool is_from_source(cl_program program)
{
    size_t size = 0;
    return program && real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size) == 0 &&
           size > 1;
}

bool has_option(const char *options, const char *option)
{
    return options && strstr(options, option);
}

void *liar_refuse(cl_int code, cl_int *errcode_ret)
{
    if (errcode_ret)
        *errcode_ret = code;
    return NULL;
}

void liar_sleep(unsigned long microseconds)
{
    struct timespec time = {(time_t)(microseconds / 1000000),
                            (long)(microseconds % 1000000) * 1000};
    nanosleep(&time, NULL);
}

void liar_note(const char *line)
{
    const char *path = getenv("LIAR_NOTES");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (!file)
        return;
    fprintf(file, "%s\n", line);
    fclose(file);
}

static bool is_hidden(const char *name, const char *const *hidden)
{
    while (*hidden && !strstr(name, *hidden))
        hidden++;
    return *hidden;
}

cl_int answer_names(cl_device_id device, cl_device_info param_name, const char *const *hidden,
                    const char *added, size_t param_value_size, void *param_value,
                    size_t *param_value_size_ret)
{
    cl_name_version all[256];
    char text[sizeof all + CL_NAME_VERSION_MAX_NAME_SIZE] = "";
    size_t size = 0, kept = 0;
    cl_int status = real.clGetDeviceInfo(device, param_name, sizeof all - sizeof *all, all, &size);
    if (status != CL_SUCCESS)
        return status;

    if (param_name == CL_DEVICE_EXTENSIONS) {
        char *rest, *name = strtok_r((char *)all, " ", &rest);
        kept = (size_t)sprintf(text, "%s", added ? added : "");
        for (; name; name = strtok_r(NULL, " ", &rest))
            if (!is_hidden(name, hidden))
                kept += (size_t)sprintf(text + kept, "%s%s", kept ? " " : "", name);
        return ANSWER_TEXT(text);
    }
    for (size_t i = 0; i < size / sizeof *all; i++)
        if (!is_hidden(all[i].name, hidden))
            all[kept++] = all[i];
    if (added && param_name == CL_DEVICE_EXTENSIONS_WITH_VERSION) {
        all[kept] = (cl_name_version){.version = CL_MAKE_VERSION(1, 0, 0)};
        snprintf(all[kept++].name, sizeof all->name, "%s", added);
    }
    return ANSWER_BYTES(all, kept * sizeof *all);
}
