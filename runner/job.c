/* Takes a few programs through their cases. Two rules make a verdict independent of its neighbours:
 * - After a failure the process ends, and a new one goes on from the next case.
 * - Programs share a process only as a shortcut. Unless that process comes to a clean exit, its
 *   results are dropped and each of its programs runs again alone. */
#include "runner.h"

#include <ctype.h>

#define OUTPUT_LINES 12
#define HANGS_TO_BLOCK_CALL 3

static void append(struct results *list, struct result *result)
{
    *(list->first ? &list->last->next : &list->first) = result;
    list->last = result;
}

static struct result *take(struct results *list)
{
    struct result *result = list->first;
    if (result) {
        list->first = result->next;
        result->next = NULL;
    }
    return result;
}

struct result *job_take_result(struct job *job)
{
    return take(&job->final);
}

struct job *job_create(const struct program **programs, unsigned count, unsigned round)
{
    struct job *job = must(calloc(1, sizeof *job));
    *job = (struct job){.programs = programs, .count = count, .round = round, .shares = count > 1};
    return job;
}

static void move_by(struct job *job, int programs)
{
    job->programs += programs;
    job->count -= (unsigned)programs;
    free(job->program.names);
    memset(&job->program, 0, sizeof job->program);
}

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
static void refuse_repeated_name(struct job *job, struct poclu_news *news)
{
    cl_ulong hash = POCLU_HASH_START, **names = &job->program.names;
    for (const char *c = news->name; *c; c++)
        hash = poclu_hash(hash, &(char){(char)tolower((unsigned char)*c)}, 1);
    for (size_t i = 0; i < job->program.name_count && news->verdict < POCLU_FAIL; i++)
        if ((*names)[i] == hash) {
            news->verdict = POCLU_FAIL;
            strcpy(news->symptom, strcpy(news->message, "the test has two cases with this name"));
        }
    *names = must(realloc(*names, (job->program.name_count + 1) * sizeof hash));
    (*names)[job->program.name_count++] = hash;
}

/* Should no program repeat it alone, it is reported under a name of its own. */
static void make_suspect(struct job *job, struct result *result)
{
    const char *name = result->program->name, *slash = strchr(name, '/');
    const bool at_exit = strcmp(result->case_name, POCLU_TEARDOWN) == 0;
    char *own_name = NULL;

    result->came_in = must(strdup(result->name));
    text_add(&own_name, "%.*s/" SHARED_PROCESS ":%s%s%s", (int)(slash - name), name,
             at_exit ? "" : slash + 1, at_exit || !result->case_name[0] ? "" : ".",
             result->case_name);
    snprintf(result->name, sizeof result->name, "%s", own_name);
    free(own_name);
    result->case_name = strchr(result->name, ':') + 1;
    text_add(&result->message,
             "\nthis came in %s, in a process that other programs had used; alone it passes, so it "
             "is flaky or needs what ran before",
             result->came_in);
    result->command = result_command(result);
    for (int i = -(int)job->handed_over; i <= 0; i++)
        text_add_word(&result->command, job->programs[i]->name);
    job->suspect = result;
}

static void clear_suspect(struct job *job, const struct result *failure)
{
    const struct result *suspect = job->suspect;
    if (suspect && (strcmp(failure->name, suspect->came_in) == 0 ||
                    (strcmp(failure->case_name, POCLU_TEARDOWN) == 0 &&
                     strcmp(suspect->case_name, POCLU_TEARDOWN) == 0))) {
        result_free(job->suspect);
        job->suspect = NULL;
    }
}

/* Each further hang would cost its time limit and tell nothing new. */
static void count_hang(struct job *job, const struct result *result, enum poclu_id call)
{
    const bool hangs = result->verdict == POCLU_TIMEOUT && result->flags & POCLU_IN_CALL;
    if (!hangs || call != job->program.hung_call)
        job->program.hangs_in_a_row = 0;
    job->program.hung_call = call;
    if (hangs && ++job->program.hangs_in_a_row == HANGS_TO_BLOCK_CALL)
        job->program.broken_calls[call] = result_copy(result);
}

static void end_process(struct job *job, enum poclu_next next)
{
    if (job->handed_over) {
        for (struct result *result; (result = take(&job->held));)
            result_free(result);
        move_by(job, -(int)job->handed_over);
        job->handed_over = 0;
        job->shares = false;
    } else if (next == POCLU_GOES_ON ||
               (next == POCLU_ENDS_PROCESS && job->program.position > job->program.resume_after)) {
        job->program.resume_after = job->program.position;
    } else {
        move_by(job, 1);
    }
    for (struct result *result; (result = take(&job->held));)
        append(&job->final, result);
    process_kill(&job->process);
    job->state = JOB_DYING;
}

static void add_result(struct job *job, struct poclu_news *news)
{
    refuse_repeated_name(job, news);
    struct result *result = result_new(job->programs[0], news);
    const bool was_run = !(news->flags & POCLU_NOT_RUN);
    const bool failed = result->verdict >= POCLU_FAIL && was_run;

    result->round = job->round;
    result->cause = was_run ? NULL : job->program.broken_calls[news->call];
    job->program.has_own_result |= !news->name[0];
    job->program.case_name[0] = 0;
    job->clock.in_case = 0;
    count_hang(job, result, news->call);
    if (failed && strcmp(result->symptom, POCLU_NO_DEVICE) != 0)
        attach_output(&job->process, result);
    if (failed)
        clear_suspect(job, result);

    if (failed && job->handed_over)
        make_suspect(job, result);
    else if (prerequisites_note(result) || !result->program->only_case)
        append(job->shares ? &job->held : &job->final, result);
    else
        result_free(result);
    if (news->next != POCLU_GOES_ON || (failed && job->handed_over))
        end_process(job, news->next);
}

static void add_implied_pass(struct job *job, const char *case_name)
{
    struct poclu_news pass = {0};
    if (!selects_every_case(job->programs[0]))
        return;
    strcpy(pass.name, case_name);
    pass.level = level_of(job->programs[0]);
    struct result *result = result_new(job->programs[0], &pass);
    result->implied = true;
    append(job->shares ? &job->held : &job->final, result);
}

static void add_death(struct job *job, enum poclu_verdict verdict, const char *event, double limit)
{
    struct poclu_news news;
    const char *name = job->program.case_name;

    poclu_explain(*job->process.record, verdict, event, job->programs[0]->source, &news);
    strcpy(news.name, name);
    news.seconds = job->clock.in_case;
    news.next =
        name[0] && strcmp(name, POCLU_TEARDOWN) != 0 ? POCLU_ENDS_PROCESS : POCLU_ENDS_PROGRAM;
    if (verdict == POCLU_TIMEOUT)
        poclu_append(news.message, sizeof news.message, "\nended after %g s%s", limit,
                     news.flags & POCLU_MUST_NOT_WAIT ? ""
                                                      : "; on a slow device, give --timeout-scale");
    add_result(job, &news);
}

/* It comes from a process whose memory the driver may have written over. */
static bool is_possible(const struct job *job, struct poclu_news *news)
{
    news->name[sizeof news->name - 1] = news->symptom[sizeof news->symptom - 1] = 0;
    news->anchor[sizeof news->anchor - 1] = news->covers[sizeof news->covers - 1] = 0;
    if ((unsigned)news->topic >= POCLU_TOPICS || (unsigned)news->next >= POCLU_NEXTS ||
        (unsigned)news->verdict >= POCLU_VERDICTS || (unsigned)news->level >= POCLU_LEVELS ||
        (unsigned)news->call >= POCLU_ENTRY_COUNT)
        return false;
    if (news->topic == POCLU_CASE_BEGINS)
        return news->position > job->program.position || strcmp(news->name, POCLU_TEARDOWN) == 0;
    if (news->topic == POCLU_MAIN_RETURNED)
        return news->next != POCLU_GOES_ON || (job->shares && job->count > 1);
    if (news->topic == POCLU_WANTS_OWN_PROCESS)
        return job->handed_over;
    return !(news->flags & POCLU_NOT_RUN) || job->program.broken_calls[news->call];
}

static void learn_broken_calls(struct job *job)
{
    for (int id = 0; id < POCLU_ENTRY_COUNT; id++)
        if (!job->program.broken_calls[id])
            job->program.broken_calls[id] = prerequisite_that_blocks(job->programs[0], id);
}

void job_hear(struct job *job, struct poclu_news *news)
{
    if (job->state != JOB_RUNNING)
        return;
    if (!is_possible(job, news)) {
        add_death(job, POCLU_CRASH, "a stray write over the test's memory", 0);
    } else if (news->topic == POCLU_CASE_BEGINS) {
        strcpy(job->program.case_name, news->name);
        job->program.position = news->position;
    } else if (news->topic == POCLU_RESULT) {
        add_result(job, news);
    } else if (news->topic == POCLU_WANTS_OWN_PROCESS) {
        end_process(job, POCLU_ENDS_PROGRAM);
    } else {
        job->program.main_returned = true;
        if (!job->program.has_own_result)
            add_implied_pass(job, "");
        if (news->next != POCLU_GOES_ON)
            return;
        add_implied_pass(job, POCLU_TEARDOWN);
        job->handed_over++;
        move_by(job, 1);
        learn_broken_calls(job);
    }
}

void job_launch(struct job *job)
{
    learn_broken_calls(job);
    memset(&job->clock, 0, sizeof job->clock);
    job->state = JOB_RUNNING;
    process_start(job);
}

static void reap(struct job *job)
{
    if (job->state != JOB_DYING || !process_reap(&job->process))
        return;
    job->state = job->count ? JOB_READY : JOB_FINISHED;
    if (!job->count && job->suspect) {
        append(&job->final, job->suspect);
        job->suspect = NULL;
    }
}

static void run_case_again(struct job *job)
{
    char *name = job->program.case_name;
    job->program.position -= name[0] && strcmp(name, POCLU_TEARDOWN) != 0;
    name[0] = 0;
    end_process(job, POCLU_GOES_ON);
}

static void watch(struct job *job, double seconds)
{
    struct poclu_news news;
    /* In this order, so that the news of a process that has ended is whole. */
    const bool ended = process_has_ended(&job->process);
    while (job->state == JOB_RUNNING && process_read_news(&job->process, &news))
        job_hear(job, &news);
    if (job->state != JOB_RUNNING)
        return;

    const double limit = time_limit_passed(job, seconds);
    if (ended && job->program.main_returned && strcmp(job->process.ending, "exit(0)") == 0) {
        add_implied_pass(job, POCLU_TEARDOWN);
        job->handed_over = 0;
        end_process(job, POCLU_ENDS_PROGRAM);
    } else if (ended && job->process.runs_again && !job->program.has_own_result &&
               !job->program.main_returned) {
        run_case_again(job);
    } else if (ended) {
        add_death(job, POCLU_CRASH, job->process.ending, 0);
    } else if (limit > 0) {
        add_death(job, POCLU_TIMEOUT, "a hang", limit);
    }
}

void job_advance(struct job *job, double seconds)
{
    if (job->state == JOB_RUNNING)
        watch(job, seconds);
    reap(job);
}

void job_stop(struct job *job)
{
    if (job->state == JOB_RUNNING)
        end_process(job, POCLU_ENDS_PROGRAM);
    while (job->process.id && !process_reap(&job->process))
        poclu_sleep(1e-3);
    job->state = JOB_FINISHED;
}

void job_free(struct job *job)
{
    job_stop(job);
    for (struct result *result; (result = job_take_result(job));)
        result_free(result);
    if (job->suspect)
        result_free(job->suspect);
    free(job->program.names);
    free(job);
}
