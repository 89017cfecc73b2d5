/* When a case counts as hung. */
#include "runner.h"

/* Seconds. A hang is nearly always one call that never returns, so a call gets less than a case. */
#define CALL_LIMIT 10
#define CASE_LIMIT 60

/* The seconds of a line in a list must not end a case before it has come to its subject. */
static bool is_slow_by_nature(enum poclu_id call)
{
    const struct poclu_entry *entry = &poclu_entries[call];
    return entry->role == POCLU_COMPILES || entry->returns == POCLU_CONTEXT ||
           call == POCLU_ID_clGetPlatformIDs || call == POCLU_ID_clGetDeviceIDs;
}

static double call_limit(const struct job *job, enum poclu_id call, double usual)
{
    char name[NAME_SIZE];
    if (!job->count)
        return usual;
    result_name(name, job->programs[0], job->program.case_name);
    const struct list_entry *line = list_find(&expected, name);
    const bool line_has_limit = line && line->verdicts & VERDICT_BIT(POCLU_TIMEOUT) &&
                                line->seconds > 0 && line->seconds < usual;
    return line_has_limit && !is_slow_by_nature(call) ? line->seconds : usual;
}

double time_limit_passed(struct job *job, double seconds)
{
    const struct poclu_record *record = job->process.record;
    const unsigned epoch = POCLU_LOAD(record->epoch), calls = POCLU_LOAD(record->calls);
    const double factor = POCLU_LOAD(record->compiled) ? POCLU_COMPILER_FACTOR : 1;
    const double scale = poclu_settings.time_scale, timeout = poclu_settings.timeout;
    const enum poclu_id call = poclu_call_in_flight(record);

    job->clock.in_case += seconds;
    job->clock.in_epoch = epoch == job->clock.epoch ? job->clock.in_epoch + seconds : 0;
    job->clock.in_call =
        epoch == job->clock.epoch && calls == job->clock.calls ? job->clock.in_call + seconds : 0;
    job->clock.epoch = epoch;
    job->clock.calls = calls;

    if (call != POCLU_ENTRY_COUNT && timeout <= 0 && job->clock.in_call > 0) {
        const double limit = scale * call_limit(job, call, factor * CALL_LIMIT);
        if (job->clock.in_call > limit)
            return limit;
    }
    const double limit = scale * (timeout > 0 ? timeout : factor * CASE_LIMIT);
    return job->clock.in_epoch > limit ? limit : 0;
}
