/* Sequences on the driver, judged by the model: for the test, and for `make repro`. */
#ifndef TRIAL_H
#define TRIAL_H

#include "sequence.h"

enum { PROGRAMS = 40, TRIES = 8 };

/* A case. The table ends with one that has no name. */
struct mix {
    const char *name;
    unsigned needs, if_present;
};
extern const struct mix trial_mixes[];
/* Those features of the mix that the device has. */
unsigned trial_features(const struct mix *mix);

struct trial {
    struct scene scene;
    cl_command_queue queues[QUEUES];
    struct sequence generated, linked;
    unsigned char *got, *want;
    /* The latest run that went wrong. */
    struct sequence culprit;
    const char *complaint;
    size_t wrong_at; /* in got and want; SIZE_MAX if a call was refused */
};
struct trial *trial_start(unsigned features);
bool trial_fails(struct trial *t, const struct sequence *generated);

#endif
