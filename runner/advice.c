/* Groups the failures by their cause, and says what to do next. */
#include "runner.h"

/* In their order of importance. */
enum kind { WRONG_ON_VALID_USE, MISSING, FIXED, INVALID_USE, KINDS };

static const struct {
    unsigned shown;
    const char *more; /* for the causes that are not */
} kinds[KINDS] = {
    [WRONG_ON_VALID_USE] = {6, "more causes of wrong data, crashes and hangs on valid use"},
    [MISSING] = {6, "more missing entry points and queries"},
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
    if (a->first->level != b->first->level)
        return a->first->level < b->first->level ? -1 : 1;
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
    for (size_t i = 0; i < cause_count && i < most; i++)
        if (!i || kind_of(causes[i].first) == WRONG_ON_VALID_USE)
            show(causes[i].first);
}

static void print_cause(const struct cause *cause, unsigned number)
{
    const struct result *first = cause->first;
    const bool names_call = !first->anchor[0] || strstr(first->symptom, first->anchor);
    if (kind_of(first) == MISSING)
        printf("%3u. Add %s", number, first->anchor);
    else
        printf("%3u. Fix %.100s%s%s", number, first->symptom, names_call ? "" : ", after ",
               names_call ? "" : first->anchor);
    printf(" (%s", first->name);
    if (cause->cases > 1)
        printf(" and %u more", cause->cases - 1);
    printf(")\n");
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
        unsigned cases = 0;
        for (; end < cause_count && kind_of(causes[end].first) == kind; end++) {
            if (end - start < kinds[kind].shown)
                print_cause(&causes[end], ++number);
            else
                cases += causes[end].cases;
        }
        const struct result *next = cases ? causes[start + kinds[kind].shown].first : NULL;
        if (next && kind == FIXED)
            printf("%3u. Bring the list up to date with --write-expect: %u listed case%s (%s%s)\n",
                   ++number, cases, cases == 1 ? " passes" : "s pass", next->name,
                   cases == 1 ? "" : " ...");
        else if (next && kind == INVALID_USE)
            printf("%3u. Fix the handling of invalid calls: %u case%s (%s%s)\n", ++number, cases,
                   cases == 1 ? "" : "s", next->name, cases == 1 ? "" : " ...");
        else if (next)
            printf("     and %zu %s (%u cases)\n", end - start - kinds[kind].shown,
                   kinds[kind].more, cases);
    }
    printf("Start with: %s\n", causes[0].first->command);
}
