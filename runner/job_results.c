/* Which of a job's results stand, and in what order they are reported. */
#include "runner.h"

#include <ctype.h>

#define OUTPUT_LINES 12
/* In place of a program's name. */
#define SHARED_PROCESS "together"
/* A failure that took longer is not worth a second try that can only change the advice. */
#define SECOND_TRY_SECONDS 1

static void attach_output(struct process *process, struct result *result)
{
    process_read_output(process);
    size_t end = process->output_size;
    while (end && isspace((unsigned char)process->output_tail[end - 1]))
        end--;
    size_t start = end;
    for (int lines = 0;
         start && (process->output_tail[start - 1] != '\n' || ++lines < OUTPUT_LINES);)
        start--;

    char *output = text_clean(process->output_tail + start, end - start, true);
    const char *heading = "\nits last output:";
    for (char *line = strtok(output, "\n"); line; line = strtok(NULL, "\n"), heading = "")
        text_add(&result->message, "%s\n| %s", heading, line);
    free(output);
    process->output_size = 0;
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

static void append(struct job *job, struct result *result)
{
    if (is_repeated_name(job, result->case_name) && result->verdict < POCLU_FAIL) {
        result->verdict = POCLU_FAIL;
        result->message[0] = 0;
        text_add(&result->message, "the test has two cases with this name");
    }
    if (result->verdict != POCLU_TIMEOUT)
        job->hangs_in_a_row = 0;
    job->has_own_result |= !result->case_name[0] && !result->implied;
    *job->results_end = result;
    job->results_end = &result->next;
}

bool job_may_be_harmed(const struct job *job)
{
    return job->part == LISTED_CASES && (job->process.history || job->process.has_failed_case);
}

static bool is_teardown(const struct result *result)
{
    return strcmp(result->case_name, POCLU_TEARDOWN) == 0;
}

/* Listed cases go on in a process after failures, so there only a new one can overrule the list.
 * The set-up and the teardown are judged with the program's other cases. */
static bool add_listed(struct job *job, struct result *result)
{
    bool is_doubted =
        job_may_be_harmed(job) && !is_teardown(result) && result_is_unexpected(result);
    if (is_doubted || is_teardown(result) ||
        (!result->case_name[0] && result->verdict < POCLU_FAIL))
        result_free(result);
    else
        append(job, result);
    return !is_doubted;
}

static char *command_with_history(const struct job *job, const struct result *result)
{
    char *command = result_command(result);
    text_add(&command, " -j1 %s", job->process.history);
    text_add_word(&command, job->program->name);
    return command;
}

/* Any of its programs may have caused this, and which is the last depends on -j. */
static void blame_whole_process(struct result *teardown)
{
    int stage_length = (int)strcspn(teardown->name, "/");
    snprintf(teardown->name + stage_length, NAME_SIZE - (size_t)stage_length, "/%s:%s",
             SHARED_PROCESS, POCLU_TEARDOWN);
    teardown->case_name = strchr(teardown->name, ':') + 1;
    teardown->depends_on_others = true;
    text_add(&teardown->message, "\nseveral programs had shared the process; --isolate parts them");
}

void job_flush_doubted(struct job *job)
{
    if (job->doubted)
        append(job, job->doubted);
    job->doubted = NULL;
}

/* Nothing had gone wrong in the process of the first try, so that failure stands if this passes. */
static void settle_doubt(struct job *job, struct result *second_try)
{
    struct result *first_try = job->doubted;
    const bool is_same_case = strcmp(second_try->name, first_try->name) == 0;
    if (is_same_case && second_try->verdict >= POCLU_FAIL) {
        result_free(first_try);
        job->doubted = NULL;
        append(job, second_try);
        return;
    }
    first_try->depends_on_others = true;
    text_add(&first_try->message,
             "\nit passed in a new process, so it is flaky or needs what ran before it");
    job_flush_doubted(job);
    if (is_same_case)
        result_free(second_try);
    else
        append(job, second_try);
}

/* A failure after other programs is tried again, to learn which command will show it. */
static bool add_unlisted(struct job *job, struct result *result)
{
    if (job->doubted) {
        settle_doubt(job, result);
        return true;
    }
    if (result->verdict >= POCLU_FAIL && job->process.history) {
        char *command = command_with_history(job, result);
        if (is_teardown(result) && !job->heir) {
            result->command = command;
            blame_whole_process(result);
        } else if (result->seconds < SECOND_TRY_SECONDS && !is_teardown(result)) {
            result->command = command;
            job->doubted = result;
            return false;
        } else {
            text_add(&result->message, "\nif it passes alone, try: %s", command);
            free(command);
        }
    }
    append(job, result);
    return true;
}

bool job_add_result(struct job *job, struct result *result)
{
    const unsigned position = result->position;
    const bool failed = result->verdict >= POCLU_FAIL;

    result->round = job->round;
    if (failed && strcmp(result->symptom, POCLU_NO_DEVICE) != 0)
        attach_output(&job->process, result);
    if (!(job->part == LISTED_CASES ? add_listed : add_unlisted)(job, result))
        return false;
    job->process.has_failed_case |= failed;
    if (position > job->cases_done)
        job->cases_done = position;
    return true;
}

void job_merge_listed(struct job *job, struct job *listed)
{
    job->listed_results = listed->results;
    listed->results = NULL;
}

static struct result *take_first(struct result **list)
{
    struct result *result = *list;
    *list = result->next;
    return result;
}

struct result *job_take_result(struct job *job)
{
    const struct result *listed = job->listed_results;
    if (listed && listed->case_name[0] && job->results &&
        listed->position <= job->results->position)
        return take_first(&job->listed_results);
    if (job->results) {
        if (!job->results->next)
            job->results_end = &job->results;
        return take_first(&job->results);
    }
    if (!listed || job->state != JOB_FINISHED)
        return NULL;
    /* A set-up that fails in both jobs is reported once. */
    if (!listed->case_name[0] && job->has_own_result) {
        result_free(take_first(&job->listed_results));
        return job_take_result(job);
    }
    return take_first(&job->listed_results);
}
