/* Groups the failures by their cause, and says what to do next. */
#include "runner.h"

#define MOST_WORDS 110 /* characters */

/* In their order of importance. */
enum kind { BASICS, WRONG_ON_VALID_USE, MISSING, FIXED, INVALID_USE, KINDS };

static const struct {
    unsigned shown;
    const char *rest; /* for the causes that are not shown */
} kinds[KINDS] = {
    [BASICS] = {5, "Fix the rest of the basics"},
    [WRONG_ON_VALID_USE] = {4, "Fix the other wrong results, crashes and hangs on valid use"},
    [MISSING] = {4, "Add the other entry points and queries"},
    [FIXED] = {0, "Run --write-expect, since listed failures now pass"},
    [INVALID_USE] = {0, "Fix the handling of invalid calls"},
};

static struct cause {
    const struct result *first; /* of the most important level */
    unsigned cases, order;
} * causes;
static size_t cause_count;

static enum kind kind_of(const struct result *result)
{
    if (result->verdict == POCLU_PASS)
        return FIXED;
    if (result->level == POCLU_INVALID)
        return INVALID_USE;
    if (result->level == POCLU_BASICS)
        return BASICS;
    return result->flags & POCLU_MISSING ? MISSING : WRONG_ON_VALID_USE;
}

static bool have_one_cause(const struct result *a, const struct result *b)
{
    if (a->verdict == POCLU_PASS || b->verdict == POCLU_PASS)
        return false;
    /* An entry point is missing for every use, but an error code may be right for one use only. */
    return strcmp(a->symptom, b->symptom) == 0 && strcmp(a->anchor, b->anchor) == 0 &&
           (a->flags & POCLU_MISSING || a->verdict == POCLU_BLOCKED ||
            b->verdict == POCLU_BLOCKED ||
            (kind_of(a) != INVALID_USE && kind_of(b) != INVALID_USE) || a->verdict > POCLU_BLOCKED);
}

bool advice_note(const struct result *result)
{
    const struct result *failure = result->cause ? result->cause : result;
    size_t i = 0;
    while (i < cause_count && !have_one_cause(causes[i].first, failure))
        i++;
    const bool is_new = i == cause_count;
    if (is_new) {
        causes = must(realloc(causes, ++cause_count * sizeof *causes));
        causes[i] = (struct cause){.order = (unsigned)i};
    }
    if (is_new || (!result->cause && result->level < causes[i].first->level))
        causes[i].first = result_copy(result);
    causes[i].cases++;
    return is_new;
}

static int by_importance(const void *first, const void *second)
{
    const struct cause *a = first, *b = second;
    const enum kind kind = kind_of(a->first);
    if (kind != kind_of(b->first))
        return kind < kind_of(b->first) ? -1 : 1;
    if (kind == MISSING && a->cases != b->cases)
        return a->cases > b->cases ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void sort(void)
{
    if (causes)
        qsort(causes, cause_count, sizeof *causes, by_importance);
}

void advice_each_first(unsigned most, void (*show)(const struct result *))
{
    sort();
    for (size_t i = 0, shown = 0; i < cause_count && shown < most; i++)
        if (!i || (kind_of(causes[i].first) < MISSING && !(causes[i].first->flags & POCLU_MISSING)))
            show(causes[i].first), shown++;
}

/* The first clause of the message, without its place. */
static void print_failure(const struct result *result)
{
    const char *text = result->message, *source = result->program->source;
    const char *after_place = strstr(text, ": ");
    if (source && after_place && strncmp(text, source, strlen(source)) == 0)
        text = after_place + 2;
    size_t length = strcspn(text, ";\n");
    const bool is_cut = length > MOST_WORDS;
    while (length > MOST_WORDS || (is_cut && length && text[length] != ' '))
        length--;
    const char *call = result->anchor[0] ? strstr(text, result->anchor) : text;
    const bool names_call = call && call <= text + length;
    printf("Fix: %.*s%s%s%s", (int)length, text, is_cut ? " ..." : "", names_call ? "" : ", after ",
           names_call ? "" : result->anchor);
}

static void print_cases(const struct result *first, unsigned cases)
{
    if (cases == 1)
        printf(" (%s)\n", first->name);
    else
        printf(" (%u cases, from %s)\n", cases, first->name);
}

void advice_print(void)
{
    unsigned number = 0;
    if (!cause_count)
        return;
    sort();
    printf("What to do next:\n");
    for (size_t start = 0, end = 0; start < cause_count; start = end) {
        const enum kind kind = kind_of(causes[start].first);
        unsigned rest = 0;
        for (; end < cause_count && kind_of(causes[end].first) == kind; end++) {
            const struct result *first = causes[end].first;
            if (end - start >= kinds[kind].shown) {
                rest += causes[end].cases;
                continue;
            }
            printf("%3u. ", ++number);
            if (first->flags & POCLU_MISSING)
                printf(first->anchor[0] == 'C' ? "Answer the query %s" : "Add %s", first->anchor);
            else
                print_failure(first);
            print_cases(first, causes[end].cases);
        }
        if (rest) {
            printf("%3u. %s", ++number, kinds[kind].rest);
            print_cases(causes[start + kinds[kind].shown].first, rest);
        }
    }
    printf("Start with: %s\n", causes[0].first->command);
}
