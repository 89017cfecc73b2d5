/* The report for people: a ladder of stages, each failure as it comes, and where to start. */
#include "runner.h"

#include <unistd.h>

#define NAMES_SHOWN 3
#define PROGRESS_LINE_SECONDS 10

struct stage {
    struct stage *next;
    char name[POCLU_NAME_SIZE];
    struct tally tally;
    char *symptom; /* that all its failures share, or "" */
};

/* Failures with one symptom. The first is shown in full. */
struct group {
    struct group *next;
    char *symptom, *names;
    unsigned more;
};

static struct stage *stages, *current;
static struct group *groups;
static char *first_command;
static bool terminal, colour, status_shown;

/* A serial line is a terminal too, but mostly ends in a log. */
static bool is_screen(void)
{
    const char *term = getenv("TERM"), *tty = isatty(STDOUT_FILENO) ? ttyname(STDOUT_FILENO) : NULL;
    if (!tty || !term || strcmp(term, "dumb") == 0 || strncmp(term, "vt", 2) == 0)
        return false;
    return strncmp(tty, "/dev/pts/", 9) == 0 ||
           (strncmp(tty, "/dev/tty", 8) == 0 && strchr("0123456789s", tty[8]));
}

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

static void print_stage(const struct stage *stage)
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
    if (sum->unexpected > 1 && stage->symptom[0])
        printf(", same symptom: %s", stage->symptom);
    printf("\n");
}

static void enter_stage(const char *program)
{
    char name[POCLU_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(program, "/"), program);
    if (current && strcmp(current->name, name) == 0)
        return;
    if (current && options.repeat == 1)
        print_stage(current);

    struct stage **link = &stages;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    if (!*link)
        memcpy((*link = must(calloc(1, sizeof **link)))->name, name, sizeof name);
    current = *link;
}

static bool joins_group(const struct result *result)
{
    struct group **link = &groups;
    if (!result->symptom[0] || options.verbose)
        return false;
    while (*link && strcmp((*link)->symptom, result->symptom) != 0)
        link = &(*link)->next;
    if (!*link) {
        (*link = must(calloc(1, sizeof **link)))->symptom = must(strdup(result->symptom));
        return false;
    }
    if ((*link)->more++ < NAMES_SHOWN)
        text_add(&(*link)->names, " %s", result->name);
    return true;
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
    terminal = is_screen();
    colour = terminal && !(no_colour && no_colour[0]);
    terminal &= !options.trace && !options.announce;
    printf("%s\n", identity.banner);
}

static void result(const struct result *result)
{
    clear_status();
    enter_stage(result->program->name);
    tally_add(&current->tally, result);

    /* Whoever names a test wants to see its notes, and why it skips or is known to fail. */
    bool asked_for = options.pattern_count && result->message[0] &&
                     (result->verdict == POCLU_PASS || strpbrk(options.patterns[0], "/:"));
    if (result->outcome != UNEXPECTED) {
        if (options.verbose || asked_for)
            print_result(result);
        return;
    }
    if (!first_command)
        first_command = must(strdup(result->command));
    if (!current->symptom)
        current->symptom = must(strdup(result->symptom));
    else if (strcmp(current->symptom, result->symptom) != 0)
        current->symptom[0] = 0;
    if (!joins_group(result))
        print_result(result);
}

static void activity(const char *name, unsigned done, unsigned total, const char *progress)
{
    static double last_line;
    if (name[0] && current && options.repeat == 1 &&
        (strncmp(name, current->name, strlen(current->name)) != 0 ||
         name[strlen(current->name)] != '/')) {
        clear_status();
        print_stage(current);
        current = NULL;
    }
    if (terminal && name[0]) {
        printf("\r\033[K[%u/%u] %.44s %s", done, total, name, progress);
        status_shown = true;
    } else if (progress[0] && poclu_now() - last_line > PROGRESS_LINE_SECONDS) {
        printf("%s: %s\n", name, progress);
        last_line = poclu_now();
    }
}

static void end(const struct tally *sum, const char *cut_short)
{
    clear_status();
    /* Failures have torn the ladder apart, so it comes again in one piece. */
    if (sum->unexpected || options.repeat > 1) {
        printf("\n");
        for (const struct stage *stage = stages; stage; stage = stage->next)
            print_stage(stage);
    } else if (current) {
        print_stage(current);
    }
    printf("\n");
    for (const struct group *group = groups; group; group = group->next)
        if (group->more)
            printf("%u more with the symptom \"%s\":\n %s%s\n", group->more, group->symptom,
                   group->names, group->more > NAMES_SHOWN ? " ..." : "");
    if (first_command)
        printf("Start with: %s\n", first_command);
    print_summary("", sum, cut_short);
}

const struct reporter human_reporter = {begin, result, activity, end};
