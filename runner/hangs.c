/* When a case counts as hung, and when a driver hangs so often that going on tells nothing new. */
#include "runner.h"

/* Seconds. A hang is nearly always one call that never returns, so a call gets less than a case. */
#define CALL_LIMIT 10
#define CASE_LIMIT 60
#define COMPILER_FACTOR 6
/* A case that the list says will hang only has to show that it does not pass at once. */
#define KNOWN_HANG_LIMIT 0.1
/* For a listed case after others have failed: if it runs out, a new process gives the verdict. */
#define DOUBTED_CALL_LIMIT 1

#define HANGS_TO_LEAVE_PROGRAM 3
#define HANGS_TO_STOP 6
#define PROGRAMS_TO_STOP 3

/* The hangs since one of the calls that hung last came back from a wait. */
static struct {
    unsigned hangs, programs;
    bool hung[POCLU_ENTRY_COUNT];
} streak;

double hangs_limit_passed(const struct job *job, const char *name)
{
    double scale = poclu_settings.time_scale;
    if (options.timeout > 0)
        return job->limited_seconds > options.timeout * scale ? options.timeout * scale : 0;

    scale *= POCLU_LOAD(job->record->compiled) ? COMPILER_FACTOR : 1;
    const struct poclu_call_site *call = poclu_call_in_flight(job->record);
    double call_limit = CALL_LIMIT;
    if (list_status(&expected, name) == POCLU_TIMEOUT)
        call_limit = KNOWN_HANG_LIMIT;
    else if (job->part == LISTED_CASES && job_process_is_used(job))
        call_limit = DOUBTED_CALL_LIMIT;
    else if (streak.hangs > 1)
        call_limit /= 2;

    if (call && job->call_seconds > call_limit * scale)
        return call_limit * scale;
    return job->limited_seconds > CASE_LIMIT * scale ? CASE_LIMIT * scale : 0;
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
