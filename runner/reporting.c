/* Has each result judged, explains it, counts it, and hands it to the reporters. */
#include "runner.h"

#include <errno.h>

#define SPECIFICATION "https://registry.khronos.org/OpenCL/specs/3.0-unified/html/"
/* This many hangs, in this many programs with none between them that is free of hangs. */
#define HANGS_TO_STOP 6
#define PROGRAMS_TO_STOP 3

struct tally tally;
static const struct reporter *reporters[4];
static int write_error = EIO; /* of stdout: errno is long gone when the run ends */
static char *symptoms;        /* each between newlines */
/* With --fail-fast, a failure about invalid use waits to see if a more important one comes. */
static struct result *postponed;

static struct {
    const struct program *current, *last_hung;
    unsigned hangs, programs;
} streak;

static void flush(void)
{
    if (fflush(stdout) != 0)
        write_error = errno;
}

#define EACH_REPORTER(hook, ...)                                  \
    for (const struct reporter **each = reporters; *each; each++) \
        if ((*each)->hook)                                        \
    (*each)->hook(__VA_ARGS__)

void print_summary(const char *prefix, const struct tally *sum, const char *cut_short)
{
    char *unmet = cut_short ? NULL : expect_unmet_lines();
    char *not_covered = cut_short || !selects_whole_run() ? NULL : abilities_not_covered();
    const unsigned fixed = sum->by_verdict[POCLU_PASS];

    if (unmet)
        print_prefixed(stdout, prefix, unmet);
    if (not_covered)
        printf("%sAdvertised, but tested by no case:%s\n", prefix, not_covered);
    free(unmet), free(not_covered);
    if (cut_short)
        print_prefixed(stdout, prefix, cut_short);
    if (sum->by_verdict[POCLU_BLOCKED])
        printf("%sBlocked before they reached their subject: %u of the failed cases\n", prefix,
               sum->by_verdict[POCLU_BLOCKED]);
    if (expected.path) {
        printf("%s%u known failure%s, by the list %s", prefix, sum->known,
               sum->known == 1 ? "" : "s", expected.path);
        if (sum->unexpected)
            printf("; against it, %u new, %u changed and %u fixed",
                   sum->unexpected - sum->changed - fixed, sum->changed, fixed);
        printf("\n");
    }
    printf("%s%u passed, %u failed", prefix, sum->passed, sum->unexpected);
    if (sum->skipped)
        printf(", %u skipped", sum->skipped);
    printf("\n");
}

static void explain(struct result *result)
{
    const struct program *program = result->program;
    const bool is_about_call =
        result->flags & POCLU_IN_CALL && strcmp(result->symptom, POCLU_REFUSED_BUILD) != 0;

    if (program->proves)
        text_add(&result->message, "\nthe test shows: %s", program->proves);
    if (result->anchor[0] && (is_about_call || !program->link))
        text_add(&result->message, "\nsee " SPECIFICATION "OpenCL_API.html#%s", result->anchor);
    else if (program->link)
        text_add(&result->message, "\nsee %s%s", strstr(program->link, "://") ? "" : SPECIFICATION,
                 program->link);
}

static void set_command(struct result *result)
{
    const struct result *shown = result->cause ? result->cause : result;
    const bool whole_program = strcmp(shown->case_name, POCLU_TEARDOWN) == 0;
    result->command = result_command(result);
    text_add(&result->command, " --trace");
    text_add_word(&result->command, whole_program ? shown->program->name : shown->name);
}

bool results_have_symptom(const char *symptom)
{
    char line[POCLU_SYMPTOM_SIZE + 2];
    snprintf(line, sizeof line, "\n%s\n", symptom);
    return symptoms && strstr(symptoms, line);
}

static void count_hangs(const struct result *result)
{
    if (result->program != streak.current && streak.current != streak.last_hung)
        streak.hangs = streak.programs = 0;
    streak.current = result->program;
    if (result->verdict != POCLU_TIMEOUT || result->outcome != UNEXPECTED)
        return;
    streak.hangs++;
    streak.programs += streak.last_hung != result->program;
    streak.last_hung = result->program;
}

const char *results_reason_to_stop(void)
{
    if (options.fail_fast && tally.unexpected)
        return "Stopped at the first failure.";
    /* A list must be whole, however long that takes. */
    if (streak.hangs >= HANGS_TO_STOP && streak.programs >= PROGRAMS_TO_STOP &&
        !options.write_expect)
        return "The driver keeps hanging, so the rest was not run.";
    return NULL;
}

void results_begin(void)
{
    const struct reporter **next = reporters;
    bool junit_on_stdout = strcmp(options.format, "junit") == 0;
    /* Files first: they may be refused, and the summary ends the output. */
    if (POCLU_HAS_FILES && options.write_expect)
        *next++ = &expect_writer;
    if (options.junit || junit_on_stdout)
        *next++ = &junit_reporter;
    if (strcmp(options.format, "tap") == 0)
        *next = &tap_reporter;
    else if (options.bench && !junit_on_stdout)
        *next = figures_reporter;
    else if (!junit_on_stdout)
        *next = strcmp(options.format, "lava") == 0 ? &lava_reporter : &human_reporter;
    EACH_REPORTER(begin, );
    flush();
}

static void hand_on(struct result *result)
{
    tally_add(&tally, result);
    EACH_REPORTER(result, result);
    result_free(result);
}

void results_report(struct result *result)
{
    expect_judge(result);
    count_hangs(result);
    if (!result->implied)
        select_note_result(result->program, result->case_name, result->verdict == POCLU_PASS);
    if (result->verdict != POCLU_SKIP && result->verdict != POCLU_BLOCKED)
        abilities_note_covered(result->covers);
    if (result->verdict >= POCLU_FAIL && !result->cause) {
        explain(result);
        if (!results_have_symptom(result->symptom))
            text_add(&symptoms, "\n%s\n", result->symptom);
    }
    if (result->outcome != AS_EXPECTED && !result->command)
        set_command(result);

    const bool is_unexpected = result->outcome == UNEXPECTED;
    const bool is_above_level = result->level > poclu_settings.level;
    if (((result->implied || result->came_in) && !is_unexpected) ||
        (is_above_level && (postponed || result->flags & POCLU_PARTIAL))) {
        if (POCLU_HAS_FILES && options.write_expect && result->implied)
            expect_writer.result(result);
        result_free(result);
    } else if (options.fail_fast && is_unexpected && result->level == POCLU_INVALID) {
        postponed = result;
        poclu_settings.level = POCLU_VALID;
    } else {
        hand_on(result);
    }
}

void results_activity(const char *name, unsigned done, unsigned total, const char *progress)
{
    EACH_REPORTER(activity, name, done, total, progress);
    flush();
}

void results_end(const char *cut_short)
{
    if (postponed && !tally.unexpected) {
        hand_on(postponed);
        if (!cut_short)
            cut_short = "Valid use has no failure. Invalid use stopped at the first failure.";
    }
    EACH_REPORTER(end, &tally, cut_short);
}

void close_written(FILE *file, const char *path)
{
    bool failed_before = ferror(file);
    errno = 0;
    if ((file == stdout ? fflush(file) : fclose(file)) != 0 || failed_before)
        die("cannot write %s: %s", path, strerror(errno ? errno : write_error));
}
