#include "shrink.h"

#include "system.h"

#include <stdio.h>

/* The time for each failure, in a run of whole programs and in a soak. A named case has no limit.
 */
#define BRIEF_SECONDS 1.0
#define SOAK_SECONDS 60.0
/* A smaller input hangs if it takes this many times as long as the slowest that did not. */
#define HANG_FACTOR 4
#define LEAST_HANG_SECONDS 2.0
enum { FIRST_BATCH = 8, LONGEST_DESCRIPTION = 5000, BRIEF_DESCRIPTION = 1000 };

/* What goes to the other process. */
struct parcel {
    struct mismatch (*attempt)(const void *input);
    cl_ulong input[];
};

struct shrinker {
    const struct shrinkable *kind;
    struct parcel *best, *trial;
    size_t parcel_size;
    struct poclu_outcome failure, outcome; /* of the best input, and of the latest */
    double deadline, slowest;
    unsigned tries;
    enum { SHRINKING, OUT_OF_TIME, SEEN_BEFORE, NOT_REPEATED } state;
};

static void attempt_parcel(const void *copy)
{
    const struct parcel *parcel = copy;
    struct mismatch mismatch = parcel->attempt(parcel->input);
    poclu_count_check();
    if (mismatch.words)
        FAIL_AND_CONTINUE("%s", mismatch.words);
}

/* With no fork only wrong data can be shrunk, since any other failure ends the case. */
static void attempt_here(const struct parcel *parcel, struct poclu_outcome *outcome)
{
    const char *words = parcel->attempt(parcel->input).words;
    poclu_count_check();
    poclu_progress(0, 0);
    *outcome =
        (struct poclu_outcome){.verdict = words ? POCLU_FAIL : POCLU_PASS, .kept_process = true};
    snprintf(outcome->message, sizeof outcome->message, "%s", words ? words : "");
    snprintf(outcome->symptom, sizeof outcome->symptom, "%.*s", (int)strcspn(outcome->message, ";"),
             outcome->message);
}

static void attempt(struct shrinker *sh, const struct parcel *parcel)
{
    double start = poclu_now();
    double seconds = poclu_settings.timeout > 0 ? poclu_settings.timeout : sh->kind->seconds;
    double enough = HANG_FACTOR * sh->slowest / poclu_settings.time_scale + LEAST_HANG_SECONDS;
    if (sh->slowest && enough < seconds)
        seconds = enough;
    if (!poclu_try_apart(attempt_parcel, parcel, sh->parcel_size, seconds, &sh->outcome))
        attempt_here(parcel, &sh->outcome);
    /* What is left of a hang may be very slow, and must not raise the limit. */
    bool is_typical = sh->outcome.verdict != POCLU_TIMEOUT &&
                      (!sh->slowest || sh->failure.verdict != POCLU_TIMEOUT);
    if (is_typical && poclu_now() - start > sh->slowest)
        sh->slowest = poclu_now() - start;
}

/* Wrong data, hangs, and crashes at an unknown place all look alike, so the shrunk input tells them
 * apart. A list of known failures sees only the part before the ';'. */
static const char *symptom(const struct shrinker *sh)
{
    bool is_vague = sh->failure.kept_process || sh->failure.verdict != POCLU_FAIL;
    if (sh->failure.crash_site[0])
        return poclu_format("%s; in %s", sh->failure.symptom, sh->failure.crash_site);
    if (!is_vague || !sh->kind->gist || sh->state == NOT_REPEATED ||
        (sh->state == OUT_OF_TIME && poclu_settings.detail == POCLU_NO_DETAIL))
        return sh->failure.symptom;
    return poclu_format("%s; with %s", sh->failure.symptom, sh->kind->gist(sh->best->input));
}

static void stop_if_seen(struct shrinker *sh)
{
    if (poclu_settings.was_reported && poclu_settings.was_reported(symptom(sh)))
        sh->state = SEEN_BEFORE;
}

static bool is_same_failure(const struct poclu_outcome *a, const struct poclu_outcome *b)
{
    return a->verdict == b->verdict && strcmp(a->symptom, b->symptom) == 0 &&
           strcmp(a->crash_site, b->crash_site) == 0;
}

static bool keep_if_failing(struct shrinker *sh)
{
    for (unsigned i = 0; i <= sh->kind->repeats; i++) {
        attempt(sh, sh->trial);
        sh->tries++;
        if (is_same_failure(&sh->outcome, &sh->failure)) {
            memcpy(sh->best, sh->trial, sh->parcel_size);
            sh->failure = sh->outcome;
            stop_if_seen(sh);
            return true;
        }
    }
    return false;
}

/* Goes once through the edits, a batch at a time. A batch grows while the failure stays, and is
 * halved when it goes, down to the one edit that it needs left undone. */
static bool shrink_once(struct shrinker *sh)
{
    bool has_shrunk = false;
    /* A hang costs the whole limit until some input has ended, so the smallest one goes first. */
    unsigned batch = sh->slowest ? FIRST_BATCH : sh->kind->edit_count;
    for (unsigned next = 0; sh->state == SHRINKING;) {
        unsigned end = next, made = 0;
        memcpy(sh->trial, sh->best, sh->parcel_size);
        for (unsigned number = next; number < sh->kind->edit_count && made < batch; number++) {
            poclu_progress(0, 0);
            if (sh->kind->edit(sh->trial->input, number)) {
                made++;
                end = number + 1;
            }
        }
        if (!made)
            break;
        if (poclu_settings.detail != POCLU_ALL_DETAIL && poclu_now() > sh->deadline) {
            sh->state = OUT_OF_TIME;
            break;
        }
        bool is_kept = keep_if_failing(sh);
        if (is_kept || made == 1)
            next = end;
        batch = is_kept ? 2 * made : (made + 1) / 2;
        has_shrunk |= is_kept;
    }
    return has_shrunk;
}

/* `make repro` records the calls of this process, and takes the right bytes from the check. */
static void repeat_for_reproducer(const struct parcel *parcel)
{
    struct mismatch mismatch = parcel->attempt(parcel->input);
    if (mismatch.words)
        CHECK_BYTES(mismatch.got, mismatch.want, mismatch.size);
}

static const char *input_text(const struct shrinker *sh, double seconds)
{
    const char *text = sh->kind->describe(sh->best->input);
    if (sh->state == SHRINKING)
        return poclu_format("shrunk in %u tries and %.0f s, to:\n%.*s", sh->tries, seconds,
                            LONGEST_DESCRIPTION, text);
    static const char *const reasons[] = {
        [OUT_OF_TIME] = "run this case alone to shrink it fully",
        [SEEN_BEFORE] = "not shrunk further, since this symptom was reported before",
        [NOT_REPEATED] = "not shrunk, since it does not crash in a new process"};
    const char *why = reasons[sh->state];
    return strlen(text) < BRIEF_DESCRIPTION ? poclu_format("%s; so far:\n%s", why, text) : why;
}

static POCLU_NORETURN void report(const struct shrinker *sh, double seconds)
{
    const char *after_place = strstr(sh->failure.message, ": "), *output = sh->failure.output;
    poclu_fail_as(sh->failure.verdict, symptom(sh), "%.1000s\n%s%s%s",
                  after_place ? after_place + 2 : sh->failure.message, input_text(sh, seconds),
                  *output ? "\nthe driver printed:\n" : "", output);
}

void check_and_shrink(const struct shrinkable *kind, const void *input)
{
    size_t size = sizeof(struct parcel) + kind->size;
    struct shrinker sh = {
        .kind = kind, .best = poclu_alloc(size), .trial = poclu_alloc(size), .parcel_size = size};
    sh.best->attempt = kind->attempt;
    memcpy(sh.best->input, input, kind->size);
    attempt(&sh, sh.best);
    sh.failure = sh.outcome;
    if (sh.failure.verdict == POCLU_PASS)
        return;
    if (sh.failure.verdict == POCLU_SKIP || sh.failure.verdict == POCLU_BLOCKED)
        poclu_fail_as(sh.failure.verdict, sh.failure.symptom, "%s", sh.failure.message);

    /* A crash may depend on earlier inputs, which smaller ones will not have before them. */
    if (sh.failure.verdict == POCLU_CRASH) {
        attempt(&sh, sh.best);
        if (sh.outcome.verdict == POCLU_FAIL || sh.outcome.verdict == POCLU_CRASH)
            sh.failure = sh.outcome;
        else if (sh.outcome.verdict == POCLU_PASS && !kind->repeats)
            sh.state = NOT_REPEATED;
    }

    double start = poclu_now();
    if (poclu_settings.detail == POCLU_SOME_DETAIL)
        sh.deadline = start + SOAK_SECONDS * poclu_settings.time_scale;
    else
        sh.deadline = start + (sh.failure.verdict == POCLU_TIMEOUT ? 0 : BRIEF_SECONDS);
    stop_if_seen(&sh);
    while (shrink_once(&sh))
        continue;
    if (getenv("POCLU_REPRODUCER"))
        repeat_for_reproducer(sh.best);
    report(&sh, poclu_now() - start);
}
