/* Judges blocks of results at all widths, and keeps the largest error. */
#ifndef MATH_TALLY_H
#define MATH_TALLY_H

#include "screen.h"

/* In ULP, and absolute. */
struct math_largest {
    struct math_sample {
        struct math_call call;
        struct math_verdict verdict;
        int width;
    } samples[2];
};

/* Any thread may call it, with a `largest` of its own. `estimates` are from math_estimate_of(). */
void math_judge_block(struct math_largest *largest, const struct math_rules *rules,
                      const math_estimate estimates[2], struct sweep_block *block);
void math_merge_largest(void *total, const void *part);
void math_note_largest(const struct math_largest *largest, const struct math_rules *rules,
                       uint64_t inputs);
/* For `make repro`, when no result was wrong. */
void math_reproduce_largest(const struct math_largest *largest, const struct math_rules *rules,
                            const struct sweep *sweep);
/* The function as the sweep engine calls it. */
struct sweep_call math_sweep_call(const struct math_function *function, number_type type,
                                  enum math_form form);

#endif
