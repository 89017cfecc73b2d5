/* Runs a generated input on the driver, and shrinks one that fails, crashes or hangs. */
#ifndef SHRINK_H
#define SHRINK_H

#include "apart.h"

/* Wrong data, and some bytes that hold it. The words are "symptom; details", or NULL if all is
 * right. */
struct mismatch {
    const char *words;
    const void *got, *want;
    size_t size;
};

/* A kind of input. An input is flat, since each attempt gets a copy of it in another process. */
struct shrinkable {
    size_t size;
    double seconds;   /* the time limit of one attempt, unless --timeout gives one */
    unsigned repeats; /* further attempts on a smaller input, for failures that come from races */
    /* It may also fail like any test, but then the next attempt needs a new process. */
    struct mismatch (*attempt)(const void *input);
    /* Makes one of edit_count edits, which leaves the input simpler and still valid. If that edit
     * does not apply, it changes nothing and returns false. */
    bool (*edit)(void *input, unsigned number);
    unsigned edit_count;
    const char *(*describe)(const void *input);
    /* A few words on a shrunk input, which tell one bug from another. May be NULL. */
    const char *(*gist)(const void *input);
};

/* Returns if the input passes, and else fails the case. main must begin with poclu_apart_start().
 */
void check_and_shrink(const struct shrinkable *kind, const void *input);

#endif
