/*
 * The lying driver: a library for --driver that passes every call on to a real driver, which it
 * reaches through the ICD loader (so OCL_ICD_VENDORS chooses it), but for what these ask:
 *
 *   LIAR=NAME[,NAME...]         turns on the hooks of these names: lies, or odd but legal modes
 *   LIAR_FAULT=KIND:ENTRY[,...] a gross fault in an entry point, such as crash:clFinish (faults.c)
 *   LIAR_STAND_INS=1            adds rare extensions beneath the lies (stand_ins/)
 *   LIAR_FAIL_CALL=N            the Nth call of the process returns CL_OUT_OF_RESOURCES
 */
#ifndef LIAR_H
#define LIAR_H

#include "driver.h"

#include <stdio.h>

/* The real driver, as in real.clFinish(command_queue). Extension functions are there once the
 * caller has looked one up. */
#define LIAR_FIELD(entry) poclu_##entry##_fn entry;
extern struct real_driver {
    POCLU_EACH_ENTRY(LIAR_FIELD)
    POCLU_EACH_EXTENSION_ENTRY(LIAR_FIELD)
} real, beneath;

/* Calls the real entry point with the hook's parameters, which the hook may have changed. */
#define PASS_ON(entry) real.entry(POCLU_ARGUMENTS_##entry)

/* Starts a function that stands in for an entry point while LIAR has this name. Its parameters are
 * those of poclu/entry_points.txt. One name may hook several entry points, but two names that hook
 * the same one cannot be on together. */
#define HOOK(name, entry)                                                    \
    static poclu_##entry##_result name##_##entry(POCLU_PARAMETERS_##entry);  \
    __attribute__((constructor)) static void offer_##name##_##entry(void)    \
    {                                                                        \
        liar_offer(#name, POCLU_ID_##entry, (poclu_function)name##_##entry); \
    }                                                                        \
    static poclu_##entry##_result name##_##entry(POCLU_PARAMETERS_##entry)

void liar_offer(const char *name, enum poclu_id id, poclu_function hook);
/* Like HOOK, for a function that becomes part of `real` with LIAR_STAND_INS. It reaches the driver
 * through `beneath`. */
#define STAND_IN(entry)                                                       \
    static poclu_##entry##_result stand_in_##entry(POCLU_PARAMETERS_##entry); \
    __attribute__((constructor)) static void supply_##entry(void)             \
    {                                                                         \
        liar_supply(POCLU_ID_##entry, (poclu_function)stand_in_##entry);      \
    }                                                                         \
    static poclu_##entry##_result stand_in_##entry(POCLU_PARAMETERS_##entry)

void liar_supply(enum poclu_id id, poclu_function function);
/* Acts out LIAR_FAULT and LIAR_FAIL_CALL. Returns whether the call is to fail. */
bool liar_fault(enum poclu_id id);

#endif
