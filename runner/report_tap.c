/* TAP version 13. Text from outside stands only in comments, one for each of its lines. */
#include "runner.h"

static unsigned count;

static void begin(void)
{
    printf("TAP version 13\n# %s\n", identity.banner);
}

static void result(const struct result *result)
{
    printf("%s %u - %s", result->outcome == AS_EXPECTED ? "ok" : "not ok", ++count, result->name);
    if (result->verdict == POCLU_SKIP) {
        printf(" # SKIP %.*s\n", (int)strcspn(result->message, "\n"), result->message);
        return;
    }
    printf(result->outcome == KNOWN_FAILURE ? " # TODO known failure\n" : "\n");
    if (result->outcome == UNEXPECTED)
        printf("# %s\n", result_word(result));
    print_prefixed(stdout, "# ", result->message);
    if (result->outcome == UNEXPECTED)
        print_prefixed(stdout, "# again: ", result->command);
}

static void end(const struct tally *sum, const char *cut_short)
{
    print_summary("# ", sum, cut_short);
    /* A reader must not take a part of a run for a good one. */
    if (cut_short && !sum->unexpected)
        printf("Bail out! %.*s\n", (int)strcspn(cut_short, "\n"), cut_short);
    else
        printf("1..%u\n", count);
}

const struct reporter tap_reporter = {begin, result, NULL, end};
