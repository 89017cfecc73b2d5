/* Runs an atomic function on cells of its own, and then with many work-items to a cell. */
#ifndef LANG_CONTENTION_H
#define LANG_CONTENTION_H

#include "kernels.h"

/* What becomes of the cell. LOAD and STORE are an exchange in two steps. */
enum lang_update {
    ADD,
    SUB,
    INC,
    DEC,
    EXCHANGE,
    COMPARE,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    LOAD,
    STORE,
    SET,
    CLEAR
};

struct lang_atomic {
    const char *name, *needs, *space;
    /* For code_expand: the cell's type, and code that updates *p (also known as *plain) with the
     * operand a, if it equals b, and sets `old`. */
    const char *cell, *code;
    enum lang_update update;
    number_type type;
    bool across_groups;
};

/* A case for each, named NAME.SPACE.TYPE. */
void lang_check_atomics(const char *batch_name, const struct lang_atomic *atomics, size_t count,
                        const char *options);
bool lang_has_parallel_groups(void);

#endif
