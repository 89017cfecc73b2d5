/* The math stage's own tests. Each check prints "ok NAME" or "not ok NAME". */
#ifndef MATH_CHECKS_H
#define MATH_CHECKS_H

#include "60_math/lib/inputs.h"

#include <stdio.h>

#define FULL_DEVICE \
    ((struct math_device){CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM, false, 300})

/* One block of a case's inputs, as the device and as the references take them. */
struct input_block {
    uint64_t lanes[3][SWEEP_BLOCK];
    struct math_call calls[SWEEP_BLOCK];
};

void make_block(struct input_block *block, const struct math_inputs *inputs, uint64_t number);
/* Of the many blocks of special values and edges, a slow check takes the first two and the last. */
bool is_in_sample(const struct math_inputs *inputs, uint64_t number);
/* The same bits, or two NaNs. */
bool is_same(double a, double b);
/* Explains a failure of the check that is under way. */
void complain(const struct math_rules *rules, const struct math_call *call, const char *format, ...)
    POCLU_PRINTF(3);
void end_check(const char *format, ...) POCLU_PRINTF(1);

void check_references(void);
void check_measure(void);
void check_rules(void);
void check_inputs(void);
void check_estimates(void);
void check_screen(void);
void check_symptoms(void);
void check_conversions(void);
/* The same as complain(), for a check with no math function. */
void complain_that(const char *text);

#endif
