/* JUnit XML. Its counts come first, so the cases wait in memory until the end. */
#include "runner.h"

#include <errno.h>

static FILE *cases, *file;
static char *cases_text;
static size_t cases_size;
static double seconds;

static void put_escaped(FILE *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length && text[i]; i++) {
        if (strchr("&<>\"'", text[i]))
            fprintf(out, "&#%d;", text[i]);
        else
            fputc(text[i], out);
    }
}

static void put_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    put_escaped(out, value, strcspn(value, "\n"));
    fputc('"', out);
}

static void put_element(const char *tag, const char *type, const char *message, const char *command)
{
    char *text = NULL;
    text_add(&text, "%s%s%s", message, command ? "\nagain: " : "", command ? command : "");
    char *clean = text_clean(text, strlen(text), true);
    fprintf(cases, "<%s", tag);
    if (type) {
        put_attribute(cases, "type", type);
        put_attribute(cases, "message", clean);
    }
    fputc('>', cases);
    put_escaped(cases, clean, SIZE_MAX);
    fprintf(cases, "</%s>", tag);
    free(clean);
    free(text);
}

static void begin(void)
{
    cases = must(open_memstream(&cases_text, &cases_size));
    if (options.junit && !(file = fopen(options.junit, "w")))
        die("cannot write %s: %s", options.junit, strerror(errno));
}

static bool is_error(enum poclu_verdict verdict)
{
    return verdict > POCLU_FAIL;
}

static void result(const struct result *result)
{
    /* Readers keep only one of two cases with the same name. */
    char name[NAME_SIZE + 16];
    snprintf(name, sizeof name, result->round ? "%s (%u)" : "%s", result->name, result->round + 1);
    fprintf(cases, "<testcase");
    put_attribute(cases, "classname", result->program->name);
    put_attribute(cases, "name", name);
    fprintf(cases, " time=\"%.3f\">", result->seconds);
    seconds += result->seconds;

    if (result->outcome == UNEXPECTED)
        put_element(is_error(result->verdict) ? "error" : "failure", result_word(result),
                    result->message, result->command);
    else if (result->verdict != POCLU_PASS)
        put_element("skipped", result_word(result), result->message, NULL);
    else if (result->message[0])
        put_element("system-out", NULL, result->message, NULL);
    fprintf(cases, "</testcase>\n");
}

static void write_document(FILE *out, const struct tally *sum, bool cut_short)
{
    unsigned errors = 0;
    for (enum poclu_verdict verdict = 0; verdict < POCLU_VERDICTS; verdict++)
        errors += is_error(verdict) ? sum->by_verdict[verdict] : 0;
    fprintf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"clbringup\""
        " tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" time=\"%.3f\">\n"
        "<properties><property name=\"driver\"",
        sum->passed + sum->skipped + sum->known + sum->unexpected + cut_short,
        sum->unexpected - errors, errors + cut_short, sum->skipped + sum->known, seconds);
    put_attribute(out, "value", identity.banner);
    fprintf(out, "/></properties>\n%s</testsuite>\n</testsuites>\n", cases_text);
}

static void end(const struct tally *sum, const char *cut_short)
{
    /* A reader must not take a part of a run for a good one. */
    bool needs_error = cut_short && !sum->unexpected;
    if (needs_error) {
        fprintf(cases, "<testcase classname=\"clbringup\" name=\"whole_run\">");
        put_element("error", "cut short", cut_short, NULL);
        fprintf(cases, "</testcase>\n");
    }
    close_written(cases, "the JUnit report");
    if (strcmp(options.format, "junit") == 0)
        write_document(stdout, sum, needs_error);
    if (file) {
        write_document(file, sum, needs_error);
        close_written(file, options.junit);
    }
}

const struct reporter junit_reporter = {begin, result, NULL, end};
