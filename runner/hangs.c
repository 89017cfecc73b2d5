/* When a case counts as hung, and when a driver hangs so often that going on tells nothing new. */
#include "runner.h"

#include <math.h>

/* Seconds. A hang is nearly always one call that never returns, so a call gets less than a case. */
#define CALL_LIMIT 10
#define CASE_LIMIT 60
/* A case that the list says will hang only has to show that it does not pass at once. */
#define KNOWN_HANG_LIMIT 0.1
/* For a flake, which may hang, and for a listed case after others have failed: if that runs out, a
 * new process gives the verdict. */
#define DOUBTED_LIMIT 1

#define HANGS_TO_LEAVE_PROGRAM 3
#define HANGS_TO_STOP 6
#define PROGRAMS_TO_STOP 3

/* The hangs since one of the calls that hung last came back from a wait. */
static struct {
    unsigned hangs, programs;
    bool hung[POCLU_ENTRY_COUNT];
} streak;

/* A short limit must not end a case before it has come to its subject. */
static bool is_slow_by_nature(const struct poclu_call_site *call)
{
    const struct poclu_entry *entry = &poclu_entries[call->id];
    return entry->role == POCLU_COMPILES || entry->returns == POCLU_CONTEXT ||
           call->id == POCLU_ID_clGetPlatformIDs || call->id == POCLU_ID_clGetDeviceIDs;
}

static double compiler_factor(const struct job *job)
{
    return POCLU_LOAD(job->record->compiled) ? POCLU_COMPILER_FACTOR : 1;
}

static double call_limit(const struct job *job, const struct poclu_call_site *call,
                         const char *name)
{
    const struct list_entry *line = list_find(&expected, name);
    const int listed = line ? line->status : UNLISTED;
    const bool is_slow = is_slow_by_nature(call);
    const bool is_doubted = job_may_be_harmed(job);
    const double factor = compiler_factor(job);

    /* A process that is clearing up after a failure is quicker to replace than to wait for. */
    if (job_has_left(job) && !is_slow)
        return KNOWN_HANG_LIMIT;
    if (listed == POCLU_TIMEOUT && line->seconds > 0 && !is_slow)
        return fmin(line->seconds, KNOWN_HANG_LIMIT * factor);
    if (listed == POCLU_TIMEOUT || (is_doubted && listed == POCLU_CRASH))
        return factor * (is_slow ? DOUBTED_LIMIT : KNOWN_HANG_LIMIT);
    if (is_doubted || (listed == FLAKE && !is_slow))
        return factor * DOUBTED_LIMIT;
    return factor * (streak.hangs > 1 ? CALL_LIMIT / 2.0 : CALL_LIMIT);
}

double hangs_limit_passed(const struct job *job, const char *name)
{
    const struct poclu_call_site *call = poclu_call_in_flight(job->record);
    const double scale = poclu_settings.time_scale;
    if (call && options.timeout <= 0) {
        double for_call = call_limit(job, call, name) * scale;
        if (job->call_seconds > for_call)
            return for_call;
    }
    double limit = options.timeout > 0 ? options.timeout : CASE_LIMIT * compiler_factor(job);
    return job->limited_seconds > limit * scale ? limit * scale : 0;
}

bool hangs_note(struct job *job)
{
    const struct poclu_call_site *call = poclu_call_in_flight(job->record);
    /* A list must be whole, however long that takes. */
    if (options.write_expect)
        return false;
    if (call)
        streak.hung[call->id] = true;
    streak.hangs++;
    streak.programs += !job->has_hung;
    job->has_hung = true;
    return ++job->hangs_in_a_row >= HANGS_TO_LEAVE_PROGRAM;
}

void hangs_note_sound_waits(const struct poclu_record *record)
{
    for (int id = 0; id < POCLU_ENTRY_COUNT; id++)
        if (streak.hung[id] && record->waited[id])
            memset(&streak, 0, sizeof streak);
}

const char *hangs_reason_to_stop(void)
{
    if (streak.hangs < HANGS_TO_STOP || streak.programs < PROGRAMS_TO_STOP)
        return NULL;
    return "The driver keeps hanging, so the rest was not run.";
}
