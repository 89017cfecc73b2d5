/* Generated kernels on the driver. docs/compiler.md says how they are made, judged and shrunk. */
#ifndef COMPILER_TRIAL_H
#define COMPILER_TRIAL_H

#include "generator.h"
#include "lib/shrink.h"

/* Sets of features for themes. */
#define CONTROL_FLOW                                                                    \
    (WITH(BRANCHES) | WITH(SWITCHES) | WITH(LOOPS) | WITH(OTHER_LOOPS) | WITH(BREAKS) | \
     WITH(GOTOS) | WITH(RETURNS) | WITH(DIVERGENCE))
#define NUMBER_TYPES                                                                      \
    (WITH(SIGNED_INTEGERS) | WITH(NARROW_INTEGERS) | WITH(LONG_INTEGERS) | WITH(FLOATS) | \
     WITH(DOUBLES) | WITH(VECTORS))
#define AGGREGATES (WITH(ARRAYS) | WITH(STRUCTS) | WITH(UNIONS) | WITH(ATTRIBUTES))

/* A whole test program. Its cases are named 1, 2 and so on, and each is one kernel. */
int test_random_kernels(unsigned count, struct theme theme);

/* The source, the launch and the arguments. */
const char *sample_description(const void *sample);
/* The constructs in a sample. Those of a shrunk one tell one bug from another. */
const char *sample_gist(const void *sample);
const char *sample_options(const struct sample *s);

#endif
