/* The sweep engine: it sends blocks of inputs through an expression at every vector width, and
 * reports the wrong results. Its users make the inputs and judge the results. */
#ifndef SWEEP_H
#define SWEEP_H

#include "batch.h"
#include "lib/small.h"

/* Inputs are made and judged in blocks that fit the first cache. Every width divides one. */
#define SWEEP_BLOCK 384
// clang-format off
#define EACH_LANE size_t i = 0; i < SWEEP_BLOCK; i++
// clang-format on
/* From here on, kernels of its own for each case repay their compilation. */
#define SWEEP_LONG_BLOCKS ((1 << 21) / SWEEP_BLOCK)
/* What --inputs all means where there are too many inputs to take them all. */
#define SWEEP_MANY_INPUTS ((uint64_t)1 << 28)

/* The loader picks the widest copy that the CPU can run. Elsewhere, and with clang (which says
 * that it is GCC 4), the baseline's vectors do. */
#if !defined(__x86_64__) || !defined(__GLIBC__) || __GNUC__ < 6 || defined(__SANITIZE_THREAD__)
#define VECTORISED
#elif __GNUC__ < 12
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#endif

/* Vector loops combine conditions with & and |, since && and || are branches. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wbitwise-conditional-parentheses"
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif

/* Sets of widths. */
#define WIDTH(n) (1u << (n))
#define POWERS_OF_TWO (WIDTH(2) | WIDTH(4) | WIDTH(8) | WIDTH(16))
#define VECTORS (POWERS_OF_TWO | WIDTH(3))
#define ALL_WIDTHS (VECTORS | WIDTH(1))

struct sweep_operand {
    number_type type, scalar_type; /* the second is for width 1 */
    int width;                     /* 0 for that of the call */
    bool is_pointer;               /* to the whole row, in which the vector has the index i */
};

struct sweep_call {
    /* An expression of a, b and c, for code_expand(). With several lines, each width takes the
     * next. A second result goes through the pointer `second`. */
    const char *code;
    number_type type;
    unsigned widths;
    struct sweep_operand arguments[3], results[2];
    size_t argument_count, result_count;
    enum { SECOND_PRIVATE, SECOND_GLOBAL, SECOND_LOCAL } second;
    bool across_lanes; /* a result depends on other lanes */
    /* Each input goes through every lane: width n also gets each block turned by 1 to n - 1. */
    bool rotates;
};

/* A block of inputs with its results, as the judge gets it. */
struct sweep_block {
    uint64_t number;
    size_t turn; /* a block's turns come in order, from 0 */
    void *arguments[3];
    const void *results[2][VECTOR_WIDTHS]; /* NULL where the width did not run */
    const struct sweep_call *call;
    struct sweep_tally *tally;
    /* The rows of the block that will be judged next. */
    struct sweep_row {
        const char *start;
        size_t size;
    } ahead[3 + 2 * VECTOR_WIDTHS];
    size_t ahead_count;
};

struct sweep {
    const struct sweep_call *call;
    uint64_t blocks;
    const void *subject;
    void (*fill)(const void *subject, uint64_t block, void *const lanes[3]);
    /* Each thread has a state, which starts as zeros. `merge`, if any, adds each to `total`. */
    void (*judge)(const void *subject, void *state, struct sweep_block *block);
    size_t state_size;
    void (*merge)(void *total, const void *state);
    void *total;
    const char *options; /* for kernels outside the batch */
};

/* The wrong results that a thread has seen. */
struct sweep_tally {
    uint64_t wrong, by_width[VECTOR_WIDTHS];
    int worst[2][2]; /* kinds of fault, for each result, at extreme and at ordinary values */
    struct sweep_sample {
        int rank;
        uint64_t index;
        size_t result, slot, lane;
        cl_ulong arguments[3][16], got, want;
        double ulps;
        char rule[80];
    } sample;
};

/* ---- sweep_kernels.c ---- */

/* Where each row starts, in bytes for each lane of a launch; the last entries are the ends. */
struct sweep_layout {
    size_t in[4], out[2 * VECTOR_WIDTHS + 1], out_size;
};
struct sweep_layout sweep_layout_of(const struct sweep_call *call);
static inline number_type sweep_type_at(const struct sweep_operand *operand, size_t slot)
{
    return slot ? operand->type : operand->scalar_type;
}
/* The lanes from one vector to the next: the width, or 4 where vectors of three are padded. */
size_t sweep_stride(const struct sweep_call *call, size_t slot);
const char *sweep_expression(const struct sweep_call *call, size_t slot);
/* An empty batch for the parts that sweep_part() writes. They are quick to compile. A local
 * second result needs kernel_each. */
struct batch sweep_batch(const char *name, const char *options, bool kernel_each);
const char *sweep_part(const struct sweep_call *call);
/* A kernel named sweep<width> for each width. They are quick to run. */
const char *sweep_long_source(const struct sweep_call *call);

/* ---- sweep.c ---- */

/* With a batch's kernel it uses the plainest calls and no threads. With none, it is a long sweep,
 * which uses all that is quick. It sets the number of inputs that it judged. */
struct finding sweep_run(const struct sweep *sweep, struct batch_run *run, uint64_t *inputs);
/* Memory is the limit of a long sweep. Between the steps of judging a block, each call asks for
 * one more row of the next block, so that it arrives while the core is busy. */
void sweep_fetch_ahead(struct sweep_block *block);
/* Bit patterns from `start` on, with noise in the bits of `within`. A lane keeps the upper bits. */
void sweep_count_up(void *lanes, size_t size, uint64_t start, uint64_t step, uint64_t within,
                    uint64_t seed);

/* ---- sweep_report.c ---- */

size_t sweep_lanes_of(const struct sweep_operand *operand, size_t slot);
/* The lane at which an argument's vector starts, for the result in this lane. */
size_t sweep_first_lane(const struct sweep_call *call, size_t argument, size_t slot, size_t lane);
/* Counts a wrong result. `ulps` is the error that was allowed, and the words say so. */
void sweep_wrong(struct sweep_block *block, size_t result, size_t slot, size_t lane, cl_ulong want,
                 double ulps, const char *format, ...) POCLU_PRINTF(7);
void sweep_merge(struct sweep_tally *total, const struct sweep_tally *part);
struct finding sweep_finding(const struct sweep_call *call, const struct sweep_tally *tally);

/* ---- sweep_reproducer.c ---- */

void sweep_reproduce(const struct sweep *sweep, const struct sweep_sample *sample);

#endif
