/* Runs a function in another process, which starts with a new driver and may crash or hang. */
#ifndef APART_H
#define APART_H

#include "poclu.h"
#include "record.h"

#define POCLU_APART_INPUT_SIZE (16 << 20)

struct poclu_outcome {
    enum poclu_verdict verdict;
    bool kept_process;
    char symptom[POCLU_SYMPTOM_SIZE], message[POCLU_TEXT_SIZE];
    char crash_site[POCLU_NAME_SIZE]; /* a function, an offset or an abort's message; or empty */
    char output[1024];                /* the end of what the driver printed */
};

/* The first line of main: a process cannot fork safely once it has loaded a driver. */
void poclu_apart_start(void);
/* Runs attempt() on a copy of the input, as a case, for at most this many seconds (times
 * --timeout-scale). Attempts share a process until one leaves it: FAIL_AND_CONTINUE does not.
 * Returns false if the build has no fork. poclu_fail_as() makes a bad outcome the calling case's
 * own. */
bool poclu_try_apart(void (*attempt)(const void *input), const void *input, size_t size,
                     double seconds, struct poclu_outcome *outcome);
/* Gives the next attempt a new process, whatever the last one did. */
void poclu_apart_renew(void);

#endif
