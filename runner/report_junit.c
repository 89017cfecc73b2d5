/* JUnit XML. Its counts come first, so the cases wait in memory until the end. */
#include "runner.h"

#include <errno.h>

static FILE *file;
static char *cases;
static size_t cases_size, cases_room;
static double seconds;

static void add_escaped(char **out, const char *text, size_t length)
{
    for (size_t i = 0; i < length && text[i];) {
        const size_t plain = strnlen(text + i, length - i), run = strcspn(text + i, "&<>\"'");
        if (run)
            text_add(out, "%.*s", (int)(run < plain ? run : plain), text + i);
        else
            text_add(out, "&#%d;", text[i]);
        i += run ? run : 1;
    }
}

static void add_attribute(char **out, const char *name, const char *value)
{
    text_add(out, " %s=\"", name);
    add_escaped(out, value, strcspn(value, "\n"));
    text_add(out, "\"");
}

/* Takes the text of one case, and frees it. */
static void keep_case(char *text)
{
    const size_t length = strlen(text);
    if (cases_size + length >= cases_room)
        cases = must(realloc(cases, cases_room = 2 * (cases_size + length)));
    memcpy(cases + cases_size, text, length + 1);
    cases_size += length;
    free(text);
}

static void add_element(char **xml, const char *tag, const char *type, const char *message,
                        const char *command)
{
    char *text = NULL;
    text_add(&text, "%s%s%s", message, command ? "\nagain: " : "", command ? command : "");
    char *clean = text_clean(text, strlen(text), true);
    text_add(xml, "<%s", tag);
    if (type) {
        add_attribute(xml, "type", type);
        add_attribute(xml, "message", clean);
    }
    text_add(xml, ">");
    add_escaped(xml, clean, strlen(clean));
    text_add(xml, "</%s>", tag);
    free(clean);
    free(text);
}

static void begin(void)
{
    if (options.junit && !(file = poclu_open(options.junit, "wb")))
        die("cannot write %s: %s", options.junit, strerror(errno));
}

static bool is_error(enum poclu_verdict verdict)
{
    return verdict > POCLU_FAIL;
}

static void result(const struct result *result)
{
    /* Readers keep only one of two cases with the same name. */
    char name[NAME_SIZE + 16], *xml = NULL;
    snprintf(name, sizeof name, result->round ? "%s (%u)" : "%s", result->name, result->round + 1);
    text_add(&xml, "<testcase");
    add_attribute(&xml, "classname", result->program->name);
    add_attribute(&xml, "name", name);
    text_add(&xml, " time=\"%.3f\">", result->seconds);
    seconds += result->seconds;

    if (result->outcome == UNEXPECTED)
        add_element(&xml, is_error(result->verdict) ? "error" : "failure", result_word(result),
                    result->message, result->command);
    else if (result->verdict != POCLU_PASS)
        add_element(&xml, "skipped", result_word(result), result->message, NULL);
    else if (result->message[0])
        add_element(&xml, "system-out", NULL, result->message, NULL);
    text_add(&xml, "</testcase>\n");
    keep_case(xml);
}

static void write_document(FILE *out, const struct tally *sum, bool cut_short)
{
    char *driver = NULL;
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
    add_attribute(&driver, "value", identity.banner);
    fprintf(out, "%s/></properties>\n%s</testsuite>\n</testsuites>\n", driver, cases ? cases : "");
    free(driver);
}

static void end(const struct tally *sum, const char *cut_short)
{
    /* A reader must not take a part of a run for a good one. */
    bool needs_error = cut_short && !sum->unexpected;
    if (needs_error) {
        char *xml = NULL;
        text_add(&xml, "<testcase classname=\"clbringup\" name=\"whole_run\">");
        add_element(&xml, "error", "cut short", cut_short, NULL);
        text_add(&xml, "</testcase>\n");
        keep_case(xml);
    }
    if (strcmp(options.format, "junit") == 0)
        write_document(stdout, sum, needs_error);
    if (file) {
        write_document(file, sum, needs_error);
        close_written(file, options.junit);
    }
}

const struct reporter junit_reporter = {begin, result, NULL, end};
