/* Cases whose kernels are written on the host. A program costs a driver far more than a line in
 * one, so many cases share a program: a batch.
 *
 * No case's verdict depends on the others' code. The case batch.NAME builds the batch; if that case
 * is not chosen or does not pass, each case builds its own part alone. A wrong result from a shared
 * kernel is tried again alone, and if it is then right, batch.NAME.results fails instead. */
#ifndef BATCH_H
#define BATCH_H

#include "numbers.h"

/* `needs` is NULL or a list of extensions, features and OpenCL C versions: "2.0 cl_khr_fp16".
 * Gives the reason to skip, or else NULL, and then counts the extensions as covered. */
const char *case_lacks(const char *needs);
#define CASE_NEEDING(needs, ...) CASE_UNLESS(case_lacks(needs), __VA_ARGS__)

struct code {
    char *text;
    size_t length, room;
};
void code_append(struct code *code, const char *format, ...) POCLU_PRINTF(2);
/* Appends text in which @ stands for the width (nothing for 1), $t for the type and $T for its
 * vector. */
void code_expand(struct code *code, const char *text, number_type type, int width);
const char *code_expanded(const char *text, number_type type, int width);
/* Enables half and double, and defines APART for a function that is better not inlined, and WIDE
 * for a kernel that calls such functions. */
extern const char code_prelude[];

/* Shortens the sides of a work-group until the kernel can run it. Unused sides are 0. */
void fit_work_group(cl_kernel kernel, size_t local[3]);
size_t work_group_size(cl_kernel kernel, size_t wanted);

/* What a check found. The symptom is as for poclu_symptom(). */
struct finding {
    const char *symptom, *message;
};
#define NOTHING_WRONG ((struct finding){NULL, NULL})
#define WRONG(symptom, ...) ((struct finding){symptom, poclu_format(__VA_ARGS__)})

struct batch_case {
    const char *name, *needs;
    const void *subject;             /* for the batch's functions */
    const char *code, *declarations; /* the case's part, and what it needs at program scope */
    const char *lacks;               /* a reason to skip that `needs` cannot express */
};

/* One try of a case. */
struct batch_run {
    const struct batch *batch;
    const struct batch_case *chosen;
    cl_program program; /* NULL until the case is built alone */
    cl_uint which;      /* a shared kernel's last argument */
    uint64_t random;    /* for random_bits(), so that a second try has the same inputs */
    cl_kernel kernel;
};
cl_kernel batch_kernel(struct batch_run *run);

/* The source is the declarations, the head, each part as PART(n) { code }, and the tail. It has
 * either a kernel `test` or, with kernel_each, a kernel test<n> for each part.
 * With parameters, each part is a function and the kernel calls run(ARGUMENTS, which), which is
 * the cheapest to compile. Without, the head defines PART. */
struct batch {
    const char *name, *options, *head, *tail, *parameters, *arguments;
    bool kernel_each;
    size_t group; /* the work-group size that the checks use, if not 1 */
    /* Writes the code of a case that has none, so that no time goes into cases that do not run. */
    const char *(*write)(const void *subject);
    struct finding (*check)(const void *subject, struct batch_run *run);
    /* A further check after a right one, with kernels of its own. May be NULL. */
    struct finding (*check_more)(const void *subject, uint64_t random);
    struct batch_case cases[320];
    size_t count;
};
void batch_add(struct batch *batch, struct batch_case added);
void batch_cases(const struct batch *batch);

#endif
