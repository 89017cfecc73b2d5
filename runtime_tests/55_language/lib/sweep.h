/* Tries expressions at every type and width. Each set of inputs passes through every lane of every
 * width, and a model on the host judges each result. A case is NAME.TYPE. */
#ifndef LANG_SWEEP_H
#define LANG_SWEEP_H

#include "source.h"

/* Sets of widths. */
#define WIDTH(n) (1u << (n))
#define POWERS_OF_TWO (WIDTH(2) | WIDTH(4) | WIDTH(8) | WIDTH(16))
#define VECTORS (POWERS_OF_TWO | WIDTH(3))
#define ALL_WIDTHS (VECTORS | WIDTH(1))

struct lang_row {
    const char *name;
    /* The types of the result and of a, b and c. Each is a type's name or a letter: T the type
     * under test, I and U the signed and unsigned integers of its size, W the integer of twice its
     * size, P what T is promoted to, B what comparing two T gives. Digits after it fix its width.
     */
    const char *signature;
    /* For lang_expand. With several lines, each width takes the next. */
    const char *code;
    int operation; /* for the model */
    unsigned types, widths;
    const char *needs;
};

/* One lane of one evaluation. */
struct lang_call {
    const struct lang_row *row;
    lang_type type, result;
    int width, lane;
    cl_ulong a, b, c;
    const cl_ulong *vectors[3];
    cl_device_fp_config result_config;
    bool embedded;
};

struct lang_want {
    enum { EXACT, NEAR, UNDEFINED } kind;
    cl_ulong bits;
    long double real, tolerance;
};
struct lang_want lang_exactly(cl_ulong bits);
/* Zeros of either sign are equal here. */
struct lang_want lang_near(long double real, long double tolerance);
struct lang_want lang_undefined(void);

struct lang_sweep {
    const struct lang_row *rows;
    size_t count;
    struct lang_want (*model)(const struct lang_call *call);
    /* May change the a, b and c at this place in the stream of inputs. NULL keeps them. */
    void (*prepare)(struct lang_call *call, size_t place);
    /* The model looks at other lanes. Its inputs are fewer, and not every pair of edges. */
    bool across_lanes;
    const char *options;
};
#define ROWS(table) .rows = (table), .count = POCLU_COUNT(table)
#define SWEEP(...) lang_sweep(&(const struct lang_sweep){__VA_ARGS__})
void lang_sweep(const struct lang_sweep *sweep);

#endif
