/* Three cases show whether a driver can hold a command back, build and launch at all. If one fails,
 * thousands would fail in the same way, each at the cost of a process or a time limit. Those are
 * reported as blocked instead. Every shard runs these three, so that all shards agree. */
#include "runner.h"

static const struct result *broken_calls[POCLU_ENTRY_COUNT];

static const struct {
    const char *program, *case_name;
    enum poclu_id guarded[3]; /* 0 is clGetPlatformIDs, which none of them guards */
} prerequisites[] = {
    {"event/basics", "user_event", {POCLU_ID_clCreateUserEvent}},
    {"program/basics",
     "one_kernel",
     {POCLU_ID_clBuildProgram, POCLU_ID_clCompileProgram, POCLU_ID_clLinkProgram}},
    {"kernel/basics", "one_item", {POCLU_ID_clEnqueueNDRangeKernel, POCLU_ID_clEnqueueTask}},
};

static int index_of(const struct program *program)
{
    for (size_t i = 0; i < POCLU_COUNT(prerequisites); i++)
        if (strcmp(program->name, prerequisites[i].program) == 0)
            return (int)i;
    return -1;
}

const char *prerequisite_in(const struct program *program)
{
    const int i = index_of(program);
    return i < 0 ? NULL : prerequisites[i].case_name;
}

/* A missing entry point needs no guard: each case names it at once. */
bool prerequisites_note(const struct result *result)
{
    const int i = result->verdict >= POCLU_FAIL ? index_of(result->program) : -1;
    if (i < 0 || strcmp(result->case_name, prerequisites[i].case_name) != 0 ||
        result->verdict == POCLU_BLOCKED || result->flags & POCLU_MISSING)
        return false;
    const struct result *cause = result_copy(result);
    for (size_t j = 0; j < POCLU_COUNT(prerequisites[i].guarded) && prerequisites[i].guarded[j];
         j++)
        broken_calls[prerequisites[i].guarded[j]] = cause;
    return true;
}

/* The il stage builds from SPIR-V, which may work where OpenCL C does not. A kernel pack needs
 * every program, even from a device that runs none, as that of `make pack`. */
const struct result *prerequisite_that_blocks(const struct program *program, enum poclu_id call)
{
    bool is_exempt = strncmp(program->name, "il/", 3) == 0 || poclu_settings.record_kernels;
    return is_exempt ? NULL : broken_calls[call];
}
