/* The inputs of a case, as numbered blocks that any thread can make in any order. */
#ifndef MATH_INPUTS_H
#define MATH_INPUTS_H

#include "screen.h"

#define MATH_MOST_EDGES 512
/* No default is smaller. */
#define MATH_FEW_INPUTS 16384

struct math_inputs {
    const struct math_rules *rules;
    uint64_t seed;
    /* Lists of special values for each argument. Their first `core` go through every lane. */
    struct math_edges {
        uint64_t bits[MATH_MOST_EDGES];
        unsigned core, count;
    } edges[3];
    uint32_t round_length, rounds_end; /* in inputs, of the rounds through those values */
    /* The blocks at which the parts end: special values, every exponent, the arguments at which
     * functions do most of their work, and an even sweep over all bit patterns. */
    uint64_t edges_end, exponents_end, shaped_end, end;
    uint64_t step; /* of the sweep, in 2^-64 of all patterns */
};

/* `wanted` is as from poclu_inputs(). */
void math_plan_inputs(struct math_inputs *inputs, const struct math_rules *rules, uint64_t wanted,
                      uint64_t seed);
/* Writes SWEEP_BLOCK lanes for each argument. */
void math_make_inputs(const struct math_inputs *inputs, uint64_t block, void *const lanes[3]);

#endif
