/* The report for people: the most important failures, a line for each stage, and what to do next.
 */
#include "runner.h"

/* A run with no patterns shows this many failures in full: hangs as they come, since they make the
 * run long, and the most important ones at the end. */
#define HANGS_SHOWN 2
#define SHOWN_AT_END 3
#define PROGRESS_LINE_SECONDS 10

struct stage {
    struct stage *next;
    char name[POCLU_ROOM(POCLU_NAME_SIZE, 32)];
    struct tally tally;
    bool is_printed;
};

static struct stage *stages, *in_detail;
static unsigned hangs_shown;
static bool terminal, colour, status_shown;

static void print_word(const char *word, int width, bool bad, bool good)
{
    if (colour)
        printf("\033[%sm%-*s\033[0m", bad ? "1;31" : good ? "32" : "33", width, word);
    else
        printf("%-*s", width, word);
}

static void clear_status(void)
{
    if (status_shown)
        printf("\r\033[K");
    status_shown = false;
}

static void print_count(const char **separator, unsigned count, const char *what)
{
    if (!count)
        return;
    printf("%s%u %s", *separator, count, what);
    *separator = ", ";
}

static void print_levels(const struct tally *sum)
{
    static const char *const words[POCLU_LEVELS] = {"basics", "valid", "invalid"};
    const char *separator = "";
    for (int level = 0; level < POCLU_LEVELS; level++)
        if (sum->ran_at[level]) {
            printf("%s%s %u/%u", separator, words[level], sum->passed_at[level],
                   sum->ran_at[level]);
            separator = ", ";
        }
}

static void print_stage(struct stage *stage)
{
    static const char *const words[POCLU_VERDICTS] = {
        "passed unexpectedly", "", "failed", "blocked", "crashed", "timed out"};
    const struct tally *sum = &stage->tally;
    const char *separator = "";
    bool ran = sum->passed || sum->known,
         blocked = sum->by_verdict[POCLU_BLOCKED] == sum->unexpected;

    printf("%-15s ", stage->name);
    print_word(sum->unexpected ? (blocked ? "blocked" : "FAIL")
               : ran           ? "ok"
                               : "skipped",
               8, sum->unexpected, ran);
    print_count(&separator, sum->passed, "passed");
    for (int verdict = 0; verdict < POCLU_VERDICTS; verdict++)
        print_count(&separator, sum->by_verdict[verdict], words[verdict]);
    print_count(&separator, sum->known, "known to fail");
    print_count(&separator, sum->skipped, "skipped");
    if (sum->unexpected || sum->known) {
        printf(" (");
        print_levels(sum);
        printf(")");
    }
    printf("\n");
    stage->is_printed = true;
}

static struct stage *stage_of(const struct program *program)
{
    char name[sizeof stages->name];
    struct stage **link = &stages;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(program->name, "/"), program->name);
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    if (!*link)
        memcpy((*link = must(calloc(1, sizeof **link)))->name, name, sizeof name);
    return *link;
}

/* Then each failure is shown as it comes, and the lines of the stages wait for the end. */
static bool shows_all(void)
{
    return options.pattern_count || options.verbose || options.fail_fast || options.repeat > 1;
}

static void print_result(const struct result *result)
{
    print_word(result_word(result), 0, result->outcome == UNEXPECTED,
               result->verdict == POCLU_PASS);
    printf(" %s\n", result->name);
    print_prefixed(stdout, "  ", result->message);
    if (result->outcome == UNEXPECTED)
        printf("  again: %s\n", result->command);
}

static void begin(void)
{
    const char *no_colour = getenv("NO_COLOR");
    terminal = poclu_output_is_screen();
    colour = terminal && !(no_colour && no_colour[0]);
    terminal &= !options.trace && !options.announce;
    printf("%s\n", identity.banner);
}

/* Whoever names a test wants to see its notes, and why it skips or is known to fail. */
static bool names_a_test(const struct result *result)
{
    const char *pattern = options.patterns[0];
    if (strchr(pattern, ':'))
        return true;
    return !strchr(pattern, '*') && (result->verdict == POCLU_PASS || strchr(pattern, '/'));
}

static void result(const struct result *result)
{
    struct stage *stage = result->program == &abilities_program ? NULL : stage_of(result->program);
    clear_status();
    if (stage && level_of(result->program) != POCLU_BASICS && stage != in_detail) {
        if (in_detail && !shows_all())
            print_stage(in_detail);
        in_detail = stage;
    }
    if (stage)
        tally_add(&stage->tally, result);

    const bool asked_for =
        options.pattern_count && result->message[0] && !result->cause && names_a_test(result);
    const bool is_unexpected = result->outcome == UNEXPECTED;
    const bool is_first = is_unexpected && advice_note(result);
    const bool is_urgent =
        is_first && result->verdict == POCLU_TIMEOUT && hangs_shown++ < HANGS_SHOWN;
    if (options.verbose || is_urgent || (is_unexpected ? is_first && shows_all() : asked_for)) {
        print_result(result);
    }
}

static void activity(const char *name, unsigned done, unsigned total, const char *progress)
{
    static double last_line;
    if (!last_line)
        last_line = poclu_now();
    if (terminal && name[0]) {
        printf("\r\033[K[%u/%u] %.44s %s", done, total, name, progress);
        status_shown = true;
    } else if (name[0] && (progress[0] || options.repeat > 1) &&
               poclu_now() - last_line > PROGRESS_LINE_SECONDS) {
        printf("[%u/%u] %s%s%s\n", done, total, name, progress[0] ? ": " : "", progress);
        last_line = poclu_now();
    }
}

static void end(const struct tally *sum, const char *cut_short)
{
    clear_status();
    if (shows_all() && sum->unexpected)
        printf("\n");
    for (struct stage *stage = stages; stage; stage = stage->next)
        if (!stage->is_printed)
            print_stage(stage);
    if (sum->unexpected || sum->known) {
        printf("%-15s ", "by level");
        print_levels(sum);
        printf("\n");
    }
    printf("\n");
    if (!shows_all() && sum->unexpected) {
        advice_each_first(SHOWN_AT_END, print_result);
        printf("\n");
    }
    advice_print();
    print_summary("", sum, cut_short);
}

const struct reporter human_reporter = {begin, result, activity, end};
