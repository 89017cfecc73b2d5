/* Sweeps a table of expressions at every type and width. Each set of inputs passes through every
 * lane of every width, and a model on the host judges each result. A case is NAME.TYPE. */
#ifndef LANG_ROWS_H
#define LANG_ROWS_H

#include "../../lib/sweep.h"

struct lang_row {
    const char *name;
    /* The types of the result and of a, b and c. Each is a type's name or a letter: T the type
     * under test, I and U the signed and unsigned integers of its size, W the integer of twice its
     * size, P what T is promoted to, B what comparing two T gives, H a pointer to halves. Digits
     * after it fix its width. */
    const char *signature;
    const char *code; /* as in struct sweep_call */
    int operation;    /* for the model */
    unsigned types, widths;
    const char *needs;
};

/* One lane of one evaluation. */
struct lang_call {
    const struct lang_row *row;
    number_type type, result; /* the first is HALF where a points to halves */
    int width, lane;
    cl_ulong a, b, c;
    const cl_ulong *vectors[3];
    cl_device_fp_config result_config;
    bool embedded;
    uint64_t random; /* for random_bits() */
};

struct lang_want {
    enum { EXACT, NEAR, UNDEFINED } kind;
    cl_ulong bits;
    long double real, tolerance;
};
#define EXACTLY(value) ((struct lang_want){EXACT, .bits = (value)})
/* Zeros of either sign are equal here. */
#define NEARLY(value, within) ((struct lang_want){NEAR, .real = (value), .tolerance = (within)})
#define ANY_RESULT ((struct lang_want){.kind = UNDEFINED})

struct lang_sweep {
    const struct lang_row *rows;
    size_t count;
    struct lang_want (*model)(const struct lang_call *call);
    /* May change the a, b and c at this place among the inputs. NULL keeps them. */
    void (*prepare)(struct lang_call *call, size_t place);
    /* The model looks at other lanes. Its inputs are fewer, and not every pair of edges. */
    bool across_lanes;
    bool scalars_differ; /* width 1 has rules of its own */
    /* Whether --inputs reaches the row. NULL for none. */
    bool (*takes_more)(const struct lang_row *row);
    /* For long sweeps: the model's results for a block of a, and the bits of them that matter. The
     * model judges whatever differs. Gives false if it has no quick way. May be NULL. */
    bool (*predict)(const struct lang_call *call, const void *a, void *want, void *mask);
    const char *options, *batch_prefix;
};
#define ROWS(table) .rows = (table), .count = POCLU_COUNT(table)
#define SWEEP(...) lang_sweep(&(const struct lang_sweep){__VA_ARGS__})
void lang_sweep(const struct lang_sweep *sweep);

#endif
