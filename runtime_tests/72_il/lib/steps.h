/* Tests of SPIR-V instructions: a kernel is a list of steps, each with the value that it gives. */
#ifndef STEPS_H
#define STEPS_H

#include "il.h"

/* The kernel's arguments %a and %b are uints with these values, and %x and %y are floats. */
#define A (-1005)
#define B 6
#define X (-7.5)
#define Y 2.0

struct il_step {
    /* Lines for assembler.h, which may use the ids of earlier steps. The last one has no result id:
     * its result, a number, a bool or a vector of up to four, is what is checked. */
    const char *text;
    /* For each component, or with several work-items for each of those. An integer is compared
     * modulo its width, and a float to 1 part in 100000, since the math stage tests accuracy. */
    double want[4];
};

struct il_kernel {
    /* The last has no text. */
    const struct il_step *steps;
    /* Declarations and functions that the steps use. */
    const char *before;
    /* The oldest version that has the instructions is SPIR-V 1.`since`. */
    int since;
    /* A work-group of four runs, in place of one work-item. Its steps have %item, the local id as a
     * uint, and the memory semantics %fence for a barrier. */
    bool is_group;
    /* More parameters, each with its id, the id of its type and its argument. */
    struct il_parameter {
        const char *id, *type;
        struct poclu_arg argument;
    } parameters[3];
    /* Other modules to link it with, first into a library if `as_library` is set. */
    const char *linked[2];
    bool as_library;
    /* Further checks after each launch. */
    void (*check)(cl_kernel kernel);
};

/* Runs the kernel as a module of each SPIR-V version that the device lists, from `since` on. */
#define CHECK_STEPS(...) il_check_steps(&(const struct il_kernel){.steps = __VA_ARGS__})
void il_check_steps(const struct il_kernel *kernel);
/* For CASE_IF: does the device list SPIR-V 1.`minor` or a later version? */
bool il_since(int minor);
/* Does it allow a work-group of four? */
bool il_has_groups(void);

#endif
