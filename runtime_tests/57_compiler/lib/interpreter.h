/*
 * Runs a sample on the host. It gives the right result, and it is also the judge of validity: it
 * stops at anything whose result OpenCL C does not fix.
 */
#ifndef INTERPRETER_H
#define INTERPRETER_H

#include "memory.h"

#include <setjmp.h>

struct fault {
    enum fault_kind {
        NO_FAULT,
        BAD_OPERAND, /* an overflow, a division by 0, or an inexact float */
        OUT_OF_BOUNDS,
        NO_VALUE,
        RACE,
        PART_OF_GROUP, /* only some work-items reach a barrier or a collective function */
        MUST_NOT_RUN   /* an endless loop or a printf */
    } kind;
    node_id node, statement;
    enum space space; /* of the latest access */
    bool whole_group; /* all work-items reached the statement */
};

struct fault sample_interpret(struct memory *m);
struct fault sample_find_fault(const struct sample *s);

/* ---- Between statements (interpreter.c) and expressions (evaluate.c) ---- */

struct interpreter {
    const struct sample *s;
    struct memory *m;
    unsigned items, running, steps;
    unsigned *waits_for; /* for each work-item; 0 while it runs */
    struct fault fault;
    jmp_buf stop;
};

void interpreter_stop(struct interpreter *in, enum fault_kind kind,
                      const struct node *at) POCLU_NORETURN;
/* These work for the current work-item. */
cl_ulong evaluate_scalar(struct interpreter *in, const struct node *n);
struct place evaluate_place(struct interpreter *in, const struct node *n);
void evaluate_into(struct interpreter *in, unsigned variable, const struct node *value);
void evaluate_assignment(struct interpreter *in, const struct node *n);
void evaluate_atomic(struct interpreter *in, const struct node *n);

#endif
