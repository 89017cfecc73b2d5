/* Judges blocks of results at all widths, and keeps the largest error and the first failure. */
#ifndef MATH_TALLY_H
#define MATH_TALLY_H

#include "screen.h"

struct math_sample {
    struct math_call call;
    struct math_value want;
    double got;
    struct math_verdict verdict;
    uint64_t index; /* of the input */
    unsigned width;
};

struct math_tally {
    uint64_t wrong, wrong_by_width[MATH_WIDTHS];
    struct math_sample first_wrong, largest[2]; /* in ULP, and absolute */
    bool has_largest[2];
};

struct math_block {
    uint64_t number;

    void *arguments[3];
    const void *results[2][MATH_WIDTHS];
    /* The memory of the block that will be judged next. */
    struct math_row {
        const char *start;
        size_t size;
    } next_rows[3 + 2 * MATH_WIDTHS];
    size_t row_count;
};

/* Any thread may call it, with a tally of its own. `estimates` are from math_estimate_of(). */
void math_tally_block(struct math_tally *tally, const struct math_rules *rules,
                      const math_estimate estimates[2], const struct math_block *block);
void math_merge_tallies(struct math_tally *total, const struct math_tally *part);
/* Notes the largest error, and fails the case if a result was wrong. */
void math_report(const struct math_tally *tally, const struct math_rules *rules, uint64_t inputs);

#endif
