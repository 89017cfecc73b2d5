/* The signals that LAVA reads from a console. */
#include "runner.h"

/* LAVA looks for its signals anywhere in a line, so no other text may hold a '<'. */
static void print_text(const char *text)
{
    char *copy = must(strdup(text));
    for (char *c = copy; (c = strchr(c, '<'));)
        *c = '[';
    print_prefixed(stdout, "  ", copy);
    free(copy);
}

static void begin(void)
{
    print_text(identity.banner);
}

static void result(const struct result *result)
{
    if (result->outcome == UNEXPECTED) {
        print_text(result->message);
        print_text(result->command);
    }
    printf("<LAVA_SIGNAL_TESTCASE TEST_CASE_ID=%s RESULT=%s>\n", result->name,
           result->outcome == UNEXPECTED   ? "fail"
           : result->verdict == POCLU_PASS ? "pass"
                                           : "skip");
}

static void end(const struct tally *sum, const char *cut_short)
{
    if (cut_short) {
        print_text(cut_short);
        printf("<LAVA_SIGNAL_TESTCASE TEST_CASE_ID=whole_run RESULT=fail>\n");
    }
    print_summary("", sum, NULL);
}

const struct reporter lava_reporter = {begin, result, NULL, end};
