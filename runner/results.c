/* Judges results against the list of known failures, counts them, and hands them to reporters. */
#include "runner.h"

#include <errno.h>

struct tally tally;
static const struct reporter *reporters[4];
static int write_error = EIO; /* of stdout: errno is long gone when the run ends */

static void flush(void)
{
    if (fflush(stdout) != 0)
        write_error = errno;
}

#define EACH_REPORTER(hook, ...)                                  \
    for (const struct reporter **each = reporters; *each; each++) \
        if ((*each)->hook)                                        \
    (*each)->hook(__VA_ARGS__)

void result_name(char *name, const struct program *program, const char *case_name)
{
    snprintf(name, NAME_SIZE, "%s%s%s", program->name, case_name[0] ? ":" : "", case_name);
}

struct result *result_new(const struct program *program, const char *case_name,
                          enum poclu_verdict verdict, const char *symptom, const char *message)
{
    struct result *result = must(calloc(1, sizeof *result));
    char *clean_name = text_clean(case_name, strnlen(case_name, POCLU_NAME_SIZE), false);
    result->program = program;
    result_name(result->name, program, clean_name);
    result->case_name = result->name + strlen(program->name) + (clean_name[0] != 0);
    result->verdict = verdict;
    result->symptom = text_clean(symptom, strlen(symptom), false);
    result->message = text_clean(message, strlen(message), true);
    free(clean_name);
    return result;
}

void result_free(struct result *result)
{
    free(result->symptom);
    free(result->message);
    free(result->command);
    free(result);
}

void tally_add(struct tally *sum, const struct result *result)
{
    if (result->outcome == UNEXPECTED) {
        sum->unexpected++;
        sum->by_verdict[result->verdict]++;
    } else if (result->outcome == KNOWN_FAILURE) {
        sum->known++;
    } else if (result->verdict == POCLU_SKIP) {
        sum->skipped++;
    } else {
        sum->passed++;
    }
}

const char *result_word(const struct result *result)
{
    if (result->outcome == KNOWN_FAILURE)
        return "known";
    if (result->outcome == UNEXPECTED && result->verdict == POCLU_PASS)
        return "UNEXPECTED PASS";
    return poclu_verdict_words[result->verdict];
}

void print_summary(const char *prefix, const struct tally *sum, const char *cut_short)
{
    if (cut_short)
        print_prefixed(stdout, prefix, cut_short);
    if (expected.path)
        printf("%s%u known failure%s, by the list %s\n", prefix, sum->known,
               sum->known == 1 ? "" : "s", expected.path);
    printf("%s%u passed, %u failed", prefix, sum->passed, sum->unexpected);
    if (sum->skipped)
        printf(", %u skipped", sum->skipped);
    printf("\n");
}

char *result_command(const struct result *result)
{
    char *command = NULL;
    cl_ulong seed = poclu_settings.seed + result->round;
    text_add(&command, "%s%s", options.command, options.again);
    if (seed != POCLU_DEFAULT_SEED)
        text_add(&command, " --seed %llu", (unsigned long long)seed);
    return command;
}

static void set_command(struct result *result)
{
    bool whole_program = strcmp(result->case_name, POCLU_TEARDOWN) == 0;
    result->command = result_command(result);
    text_add(&result->command, " --trace");
    text_add_word(&result->command, whole_program ? result->program->name : result->name);
}

bool result_is_unexpected(const struct result *result)
{
    int listed = list_status(&expected, result->name);
    if (result->verdict == POCLU_SKIP || listed == FLAKE)
        return false;
    return (int)result->verdict != (listed >= POCLU_FAIL ? listed : POCLU_PASS);
}

static void judge(struct result *result)
{
    int listed = list_status(&expected, result->name);

    if (result_is_unexpected(result))
        result->outcome = UNEXPECTED;
    else if (result->verdict >= POCLU_FAIL)
        result->outcome = KNOWN_FAILURE;
    if (result->outcome == UNEXPECTED && listed >= POCLU_FAIL)
        text_add(&result->message, "%s%s lists it as %s", result->message[0] ? "\n" : "",
                 expected.path, status_names[listed]);
    if (result->outcome != AS_EXPECTED && !result->command)
        set_command(result);
}

void results_begin(void)
{
    const struct reporter **next = reporters;
    bool junit_on_stdout = strcmp(options.format, "junit") == 0;
    /* Files first: they may be refused, and the summary ends the output. */
    if (options.write_expect)
        *next++ = &expect_writer;
    if (options.junit || junit_on_stdout)
        *next++ = &junit_reporter;
    if (strcmp(options.format, "tap") == 0)
        *next = &tap_reporter;
    else if (options.bench && !junit_on_stdout)
        *next = &bench_reporter;
    else if (!junit_on_stdout)
        *next = strcmp(options.format, "lava") == 0 ? &lava_reporter : &human_reporter;
    EACH_REPORTER(begin, );
    flush();
}

void results_report(struct result *result)
{
    judge(result);
    if (!result->implied)
        select_note_result(result->program, result->case_name, result->verdict == POCLU_PASS);
    if (!result->implied || result->outcome == UNEXPECTED) {
        tally_add(&tally, result);
        EACH_REPORTER(result, result);
    } else if (options.write_expect) {
        expect_writer.result(result);
    }
    result_free(result);
}

void results_activity(const char *name, unsigned done, unsigned total, const char *progress)
{
    EACH_REPORTER(activity, name, done, total, progress);
    flush();
}

void results_end(const char *cut_short)
{
    EACH_REPORTER(end, &tally, cut_short);
}

void close_written(FILE *file, const char *path)
{
    bool failed_before = ferror(file);
    errno = 0;
    if ((file == stdout ? fflush(file) : fclose(file)) != 0 || failed_before)
        die("cannot write %s: %s", path, strerror(errno ? errno : write_error));
}
