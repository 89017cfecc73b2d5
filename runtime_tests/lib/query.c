#include "query.h"
#include "system.h"

#define SPARE 16

#define GETTER(name, ...)                                                                       \
    static cl_int get_##name(const struct queried *it, cl_uint query, size_t size, void *value, \
                             size_t *size_ret)                                                  \
    {                                                                                           \
        return __VA_ARGS__;                                                                     \
    }
#define SUBJECT(name, type, function)                                \
    GETTER(name, function(it->object, query, size, value, size_ret)) \
    struct queried of_##name(type object)                            \
    {                                                                \
        return (struct queried){get_##name, object, NULL, 0};        \
    }

SUBJECT(platform, cl_platform_id, clGetPlatformInfo)
SUBJECT(device, cl_device_id, clGetDeviceInfo)
SUBJECT(context, cl_context, clGetContextInfo)
SUBJECT(queue, cl_command_queue, clGetCommandQueueInfo)
SUBJECT(mem, cl_mem, clGetMemObjectInfo)
SUBJECT(image, cl_mem, clGetImageInfo)
SUBJECT(pipe, cl_mem, clGetPipeInfo)
SUBJECT(sampler, cl_sampler, clGetSamplerInfo)
SUBJECT(program, cl_program, clGetProgramInfo)
SUBJECT(kernel, cl_kernel, clGetKernelInfo)
SUBJECT(event, cl_event, clGetEventInfo)
SUBJECT(profiling, cl_event, clGetEventProfilingInfo)
GETTER(build, clGetProgramBuildInfo(it->object, it->device, query, size, value, size_ret))
GETTER(work_group, clGetKernelWorkGroupInfo(it->object, it->device, query, size, value, size_ret))
GETTER(kernel_arg, clGetKernelArgInfo(it->object, it->index, query, size, value, size_ret))

struct queried of_build(cl_program program, cl_device_id device)
{
    return (struct queried){get_build, program, device, 0};
}

struct queried of_work_group(cl_kernel kernel, cl_device_id device)
{
    return (struct queried){get_work_group, kernel, device, 0};
}

struct queried of_kernel_arg(cl_kernel kernel, cl_uint index)
{
    return (struct queried){get_kernel_arg, kernel, NULL, index};
}

static size_t size_of_answer(struct queried subject, cl_uint query)
{
    size_t size = SIZE_MAX;
    CHECK_CL_ERROR(subject.get(&subject, query, 0, NULL, &size));
    CHECK(size != SIZE_MAX, "the query for %s did not set param_value_size_ret", poclu_name(query));
    return size;
}

void *query_array(struct queried subject, cl_uint query, size_t element_size, size_t *count)
{
    size_t size = size_of_answer(subject, query), size_again = SIZE_MAX;
    const char *name = poclu_name(query);
    CHECK(size % element_size == 0, "%s has %zu bytes, want a multiple of %zu", name, size,
          element_size);

    char *exact = poclu_alloc(size + SPARE), *larger = poclu_alloc(size + SPARE);
    CHECK_CL_ERROR(subject.get(&subject, query, size, exact, NULL));
    CHECK(memcmp(exact + size, larger, SPARE) == 0,
          "the query for %s wrote past the %zu bytes of param_value_size", name, size);
    /* Other contents show the bytes that the driver leaves unwritten. */
    memset(larger, ~POCLU_POISON, size);
    CHECK_CL_ERROR(subject.get(&subject, query, size + SPARE, larger, &size_again));
    CHECK(size_again == size, "%s has %zu bytes, but %zu with a larger param_value_size", name,
          size, size_again);
    /* A name in a struct need not fill its array. */
    CHECK(element_size > sizeof(cl_ulong) || memcmp(exact, larger, size) == 0,
          "two queries for %s gave different values, or left part of param_value unwritten", name);
    *count = size / element_size;
    return exact;
}

const char *query_text(struct queried subject, cl_uint query)
{
    size_t size;
    const char *text = query_array(subject, query, 1, &size);
    CHECK(size && !text[size - 1], "the %zu bytes of %s do not end in a NUL", size,
          poclu_name(query));
    return text;
}

cl_ulong query_sized(struct queried subject, cl_uint query, size_t size)
{
    size_t got;
    const void *answer = query_array(subject, query, 1, &got);
    CHECK(got == size, "%s has %zu bytes, want %zu", poclu_name(query), got, size);
    return size == sizeof(cl_uint) ? *(const cl_uint *)answer : *(const cl_ulong *)answer;
}

void query_check_named(const char *file, int line, const char *got, const char *want,
                       const char *what)
{
    poclu_count_check();
    if (strcmp(got, want) != 0)
        poclu_fail_at(file, line, "%s is %s, want %s", what, got, want);
}

void query_check_short_room(struct queried subject, cl_uint query)
{
    poclu_trying("%s", poclu_name(query));
    size_t size = size_of_answer(subject, query);
    if (!size)
        return;
    char *value = poclu_alloc(size + SPARE);
    poclu_trying("%s with a param_value_size of %zu, for a value of %zu bytes", poclu_name(query),
                 size - 1, size);
    CHECK_STATUS(subject.get(&subject, query, size - 1, value, NULL), CL_INVALID_VALUE);
    CHECK_UNTOUCHED(value + size - 1, SPARE);
}

void query_check_no_place(struct queried subject, cl_uint query)
{
    poclu_trying("%s with a NULL param_value", poclu_name(query));
    size_t size = size_of_answer(subject, query), size_again = SIZE_MAX;
    CHECK_CL_ERROR(subject.get(&subject, query, 1, NULL, &size_again));
    CHECK_EQUAL(size_again, size, "param_value_size_ret");
    CHECK_CL_ERROR(subject.get(&subject, query, 0, NULL, NULL));
}

cl_int query_status(struct queried subject, cl_uint query)
{
    size_t plenty = SIZED(1 << 16, 1 << 12);
    return subject.get(&subject, query, plenty, poclu_alloc(plenty), NULL);
}

cl_uint query_map_count(cl_mem mem, cl_uint awaited)
{
    cl_uint count;
    for (double end = poclu_now() + poclu_patience(1);; poclu_sleep(1e-3)) {
        bool is_last_try = poclu_now() > end;
        CHECK_CL_ERROR(clGetMemObjectInfo(mem, CL_MEM_MAP_COUNT, sizeof count, &count, NULL));
        if (count == awaited || is_last_try)
            return count;
    }
}

/* It makes no checks, so that a fault of the query cannot hide the failed build. */
const char *query_failure_log(cl_program program)
{
    enum { BEFORE_ERROR = 200, SHOWN = 2000 };
    struct queried build = of_build(program, poclu_device());
    size_t size = 0;
    if (build.get(&build, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS)
        return "the query for its log fails";
    char *log = memset(poclu_alloc(size + 1), 0, size + 1);
    if (build.get(&build, CL_PROGRAM_BUILD_LOG, size, log, NULL) != CL_SUCCESS || !*log)
        return "its log is empty";
    const char *error = strstr(log, "error");
    bool is_cut = strlen(log) > SHOWN && error && error - log > BEFORE_ERROR;
    return poclu_format("its log:\n%s%.*s", is_cut ? "..." : "", SHOWN,
                        is_cut ? error - BEFORE_ERROR : log);
}
