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
FACT(context_fact, cl_context, clGetContextInfo)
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

char *joined_source(cl_uint count, const char **strings, const size_t *lengths)
{
    char *source = NULL;
    size_t size = 0;
    for (cl_uint i = 0; i < count; i++)
        if (!strings || !strings[i])
            return NULL;
    FILE *stream = count ? open_memstream(&source, &size) : NULL;
    if (!stream)
        return NULL;
    for (cl_uint i = 0; i < count; i++)
        fwrite(strings[i], 1, lengths && lengths[i] ? lengths[i] : strlen(strings[i]), stream);
    fclose(stream);
    return source;
}

static const char end_of_preamble[] = "\n/* end of the liar's lines */\n#line 1\n";

cl_program create_with_preamble(const char *preamble, POCLU_PARAMETERS_clCreateProgramWithSource)
{
    char *source = joined_source(count, strings, lengths);
    if (!source)
        return PASS_ON(clCreateProgramWithSource);
    const char *parts[] = {preamble, end_of_preamble, source};
    cl_program program = real.clCreateProgramWithSource(context, 3, parts, NULL, errcode_ret);
    free(source);
    return program;
}

char *source_of(cl_program program)
{
    size_t size = 0;
    if (!is_from_source(program))
        return NULL;
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = calloc(size + 1, 1);
    if (source)
        real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

cl_int hide_preamble(POCLU_PARAMETERS_clGetProgramInfo)
{
    char *source = param_name == CL_PROGRAM_SOURCE ? source_of(program) : NULL;
    if (!source)
        return PASS_ON(clGetProgramInfo);
    const char *mark = strstr(source, end_of_preamble);
    const char *own = mark ? mark + strlen(end_of_preamble) : source;
    cl_int status = ANSWER_TEXT(own);
    free(source);
    return status;
}

cl_event *wait_list_with(cl_event extra, cl_uint count, const cl_event *list)
{
    cl_event *longer = !count == !list ? calloc((size_t)count + 1, sizeof extra) : NULL;
    if (longer && count)
        memcpy(longer, list, count * sizeof extra);
    if (longer)
        longer[count] = extra;
    return longer;
}
