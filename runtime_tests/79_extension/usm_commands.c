/* The commands of unified shared memory wait, signal and fail as every command does.
 * The cases are in lib/command_waiting.c, lib/command_events.c and lib/command_errors.c.
 * Specification:
 * https://registry.khronos.org/OpenCL/extensions/intel/cl_intel_unified_shared_memory.html */
#include "lib/commands.h"
#include "lib/usm.h"

#define TAIL job->waits, job->wait_list, job->event_out

static unsigned char *source, *target;

static cl_int copy(struct job *job)
{
    memcpy(job->want, source, JOB_SIZE);
    return clEnqueueMemcpyINTEL(job->queue, job->blocking, job->host, source, JOB_SIZE, TAIL);
}

static cl_int fill(struct job *job)
{
    job->host = memset(target, POCLU_POISON, JOB_SIZE);
    for (size_t i = 0; i < JOB_SIZE; i++)
        job->want[i] = job->arrays.pattern[i % 4];
    return clEnqueueMemFillINTEL(job->queue, target, job->arrays.pattern, 4, JOB_SIZE, TAIL);
}

/* Each migration has memory of its own, so that no case depends on an earlier one. */
static struct migrated {
    struct migrated *older;
    void *memory;
} * newest;

static cl_int migrate(struct job *job)
{
    struct migrated *added = poclu_keep(poclu_alloc(sizeof *added));
    *added = (struct migrated){newest, usm_new(USM_SHARED, job->want, JOB_SIZE)};
    newest = added;
    return clEnqueueMigrateMemINTEL(job->queue, added->memory, JOB_SIZE, CL_MIGRATE_MEM_OBJECT_HOST,
                                    TAIL);
}

int main(void)
{
    static const struct command rows[] = {
        {"copy", 120, CL_COMMAND_MEMCPY_INTEL, AT_NOTHING, AT_HOST, copy, CAN_BLOCK, NULL},
        {"fill", 120, CL_COMMAND_MEMFILL_INTEL, AT_NOTHING, AT_HOST, fill, 0, NULL},
        {"migrate", 120, CL_COMMAND_MIGRATEMEM_INTEL, AT_NOTHING, AT_NOTHING, migrate, 0, NULL},
        {0}};
    usm_require();
    REQUIRE(usm_has(USM_HOST) && usm_has(USM_SHARED), "host and shared allocations");
    source = usm_new(USM_SHARED, poclu_pattern(JOB_SIZE, 1), JOB_SIZE);
    target = usm_new(USM_HOST, poclu_alloc(JOB_SIZE), JOB_SIZE);

    commands_set_own(rows);
    commands_check_waiting(OWN_COMMANDS);
    commands_check_events(OWN_COMMANDS);
    commands_check_errors(OWN_COMMANDS);
    for (; newest; newest = newest->older)
        usm_free(newest->memory);
    usm_free(source);
    usm_free(target);
    return poclu_done();
}
