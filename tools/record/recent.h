/* The calls that are in flight, and the commands that nobody has waited for. They lie in a mapped
 * file beside the journal, so that they outlast the application. */
#ifndef RECENT_H
#define RECENT_H

#include <stdint.h>

#define RECENT_CALLS 32
#define RECENT_ENDING ".recent"

struct recent_call {
    uint64_t number; /* counts calls from 1; 0 in a free slot */
    uint32_t is_in_flight;
    char name[116];       /* for the case: of the function, or of the launch */
    char lines[32 << 10]; /* all that it needs from the journal, but for texts and stored data */
};

struct recent {
    uint64_t launches; /* all of the process's, kept or not */
    struct recent_call calls[RECENT_CALLS];
};

/* What the layer is told through the environment. */
#define FOLDER_VARIABLE "CLBRINGUP_RECORD_FOLDER"
#define DATA_VARIABLE "CLBRINGUP_RECORD_DATA"
#define LIMIT_VARIABLE "CLBRINGUP_RECORD_LIMIT"
#define KEEP_VARIABLE "CLBRINGUP_RECORD_KEEP"

#endif
