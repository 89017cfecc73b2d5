/* Takes one program through its cases. When its process dies in a case, a new one goes on from the
 * next. Results come from the shared record, never from an exit code or from stdout. */
#include "runner.h"

#include <ctype.h>

#define OUTPUT_LINES 12

void job_name(const struct job *job, char *name)
{
    const char *current = job->record->name;
    snprintf(name, NAME_SIZE, "%s%s%.*s", job->program->name, current[0] ? ":" : "",
             POCLU_NAME_SIZE - 1, current);
}

static void attach_output(struct job *job, struct result *result)
{
    process_read_output(job);
    size_t end = job->output_size;
    while (end && isspace((unsigned char)job->output_tail[end - 1]))
        end--;
    size_t start = end;
    for (int lines = 0; start && (job->output_tail[start - 1] != '\n' || ++lines < OUTPUT_LINES);)
        start--;

    char *output = text_clean(job->output_tail + start, end - start, true);
    const char *heading = "\nits last output:";
    for (char *line = strtok(output, "\n"); line; line = strtok(NULL, "\n"), heading = "")
        text_add(&result->message, "%s\n| %s", heading, line);
    free(output);
    job->output_size = 0;
}

/* Two cases with one name could not be told apart in a list or a report. */
static bool is_repeated_name(struct job *job, const char *name)
{
    cl_ulong hash = POCLU_HASH_START;
    for (const char *c = name; *c; c++)
        hash = poclu_hash(hash, &(char){(char)tolower((unsigned char)*c)}, 1);
    for (size_t i = 0; i < job->name_count; i++)
        if (job->names_seen[i] == hash)
            return true;
    job->names_seen = must(realloc(job->names_seen, (job->name_count + 1) * sizeof hash));
    job->names_seen[job->name_count++] = hash;
    return false;
}

static struct result *add_result(struct job *job, const char *case_name, enum poclu_verdict verdict,
                                 const char *symptom, const char *message)
{
    if (is_repeated_name(job, case_name) && verdict < POCLU_FAIL) {
        verdict = POCLU_FAIL;
        message = "the test has two cases with this name";
    }
    struct result *result = result_new(job->program, case_name, verdict, symptom, message);
    result->round = job->round;
    if (verdict >= POCLU_FAIL && strcmp(symptom, POCLU_NO_DEVICE) != 0)
        attach_output(job, result);
    if (verdict != POCLU_TIMEOUT)
        job->hangs_in_a_row = 0;
    job->has_own_result |= !case_name[0];
    *job->results_end = result;
    job->results_end = &result->next;
    return result;
}

static void read_log(struct job *job)
{
    struct poclu_record *record = job->record;
    unsigned size = POCLU_LOAD(record->log_size);
    struct poclu_posted posted;

    while (size < sizeof record->log && job->log_read + sizeof posted < size) {
        const char *start = record->log + job->log_read;
        memcpy(&posted, start, sizeof posted);
        if (posted.size <= sizeof posted || posted.size > size - job->log_read ||
            (unsigned)posted.verdict >= POCLU_VERDICTS)
            break;
        const char *name = start + sizeof posted, *symptom = name + strlen(name) + 1;
        add_result(job, name, posted.verdict, symptom, symptom + strlen(symptom) + 1)->seconds =
            posted.seconds;
        job->log_read += posted.size;
        job->case_seconds = 0;
    }
}

static const struct program *starting;

static int listed_as(const char *case_name)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s:%s", starting->name, case_name);
    return list_status(&expected, name);
}

int job_main(const struct job *job)
{
    starting = job->program;
    select_cases_of(job->program);
    poclu_settings.listed_as = listed_as;
    poclu_settings.seed += job->round;
    poclu_settings.attended = true;
    poclu_record = job->record;
    if (poclu_settings.trace)
        fprintf(poclu_settings.trace, "program %s\n", job->program->name);
    return poclu_run_main(job->program->main, job->program->name);
}

static void start_process(struct job *job, unsigned resume_at)
{
    /* A new record each time: a process that could not be killed may still write to the old. */
    if (job->record)
        process_free_record(job->record);
    job->record = process_new_record();
    job->record->resume_at = resume_at;
    job->log_read = job->epoch = job->calls = 0;
    job->output_size = 0;
    job->case_seconds = job->limited_seconds = job->call_seconds = 0;
    process_start(job);
}

struct job *job_start(const struct program *program, unsigned round)
{
    struct job *job = must(calloc(1, sizeof *job));
    job->program = program;
    job->round = round;
    job->output = -1;
    job->results_end = &job->results;
    job->finished = list_status(&expected, program->name) == POCLU_SKIP;
    if (job->finished)
        add_result(job, "", POCLU_SKIP, "", "the list of known failures says to skip it");
    else
        start_process(job, 0);
    return job;
}

static void finish(struct job *job)
{
    job->finished = true;
    process_free_record(job->record);
    job->record = NULL;
}

static void resume_or_finish(struct job *job, bool resumable)
{
    /* The second test keeps a record that the driver wrote over from looping forever. */
    if (resumable && job->record->cases_seen > job->record->resume_at)
        start_process(job, job->record->cases_seen);
    else
        finish(job);
}

static struct result *add_death(struct job *job, enum poclu_verdict verdict, const char *how)
{
    static char symptom[POCLU_TEXT_SIZE], message[POCLU_TEXT_SIZE];
    poclu_explain(job->record, how, symptom, message);
    struct result *result = add_result(job, job->record->name, verdict, symptom, message);
    result->seconds = job->case_seconds;
    return result;
}

static void on_end(struct job *job, const char *how)
{
    const struct poclu_record *record = job->record;
    bool left = record->phase == POCLU_LEFT || record->phase == POCLU_LEFT_FOR_GOOD;

    if (job->log_read != record->log_size) {
        add_death(job, POCLU_CRASH, "a wild write over the results");
        finish(job);
    } else if (left) {
        resume_or_finish(job, record->phase == POCLU_LEFT);
    } else if (!record->main_returned || strcmp(how, "exit(0)") != 0) {
        add_death(job, POCLU_CRASH, how);
        resume_or_finish(job, record->phase == POCLU_IN_CASE);
    } else {
        hangs_note_sound_waits(record);
        if (!job->has_own_result && selects_every_case(job->program))
            add_result(job, "", POCLU_PASS, "", "")->implied = true;
        if (selects_every_case(job->program))
            add_result(job, POCLU_TEARDOWN, POCLU_PASS, "", "")->implied = true;
        finish(job);
    }
}

static void on_hang(struct job *job, double limit)
{
    unsigned log_read = job->log_read;

    process_kill(job);
    read_log(job);
    /* The case ended just as its time did, and the one that was killed is innocent. */
    if (job->log_read != log_read) {
        start_process(job, job->record->cases_seen - (job->record->phase == POCLU_IN_CASE));
        return;
    }
    struct result *result = add_death(job, POCLU_TIMEOUT, "a hang");
    text_add(&result->message, "\nended after %g s; on a slow device, give --timeout-scale", limit);

    bool in_case = job->record->phase == POCLU_IN_CASE;
    if (list_status(&expected, result->name) == UNLISTED && hangs_note(job) && in_case) {
        add_result(job, "", POCLU_BLOCKED, "too many hangs in a row",
                   "after several hangs in a row, the later cases of this program were not run");
        in_case = false;
    }
    resume_or_finish(job, in_case);
}

static void update_clocks(struct job *job, double seconds)
{
    unsigned epoch = POCLU_LOAD(job->record->epoch), calls = POCLU_LOAD(job->record->calls);
    job->case_seconds += seconds;
    job->limited_seconds = epoch == job->epoch ? job->limited_seconds + seconds : 0;
    job->call_seconds =
        epoch == job->epoch && calls == job->calls ? job->call_seconds + seconds : 0;
    job->epoch = epoch;
    job->calls = calls;
}

void job_advance(struct job *job, double seconds)
{
    char how[32], name[NAME_SIZE];
    if (job->finished)
        return;
    bool ended = process_has_ended(job, how);
    update_clocks(job, seconds);
    read_log(job);
    if (ended) {
        on_end(job, how);
        return;
    }
    job_name(job, name);
    double limit = hangs_limit_passed(job, name);
    if (limit > 0)
        on_hang(job, limit);
}

void job_stop(struct job *job)
{
    if (job->finished)
        return;
    process_kill(job);
    read_log(job);
    finish(job);
}

struct result *job_take_result(struct job *job)
{
    struct result *result = job->results;
    if (result && !(job->results = result->next))
        job->results_end = &job->results;
    return result;
}

void job_free(struct job *job)
{
    job_stop(job);
    while (job->results)
        result_free(job_take_result(job));
    free(job->names_seen);
    free(job);
}

struct job *job_run(const struct program *program)
{
    struct job *job = job_start(program, 0);
    while (!job->finished && !process_interrupted())
        job_advance(job, process_wait(job));
    job_stop(job);
    return job;
}
