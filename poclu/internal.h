/* What poclu's own files share. */
#ifndef POCLU_INTERNAL_H
#define POCLU_INTERNAL_H

#define POCLU_LIBRARY
#include "poclu.h"
#include "record.h"

#include <stdarg.h>

/* ---- calls.c ---- */

union poclu_value {
    cl_ulong number;
    const void *pointer;
};

struct poclu_call {
    enum poclu_id id;
    const union poclu_value *args;
    cl_int status;
    void *made;
    cl_int *errcode;
    cl_event *new_event;
    bool blocking, event_is_auto;
    struct poclu_call_site site, outer; /* a callback may call from inside another call */
};

struct poclu_thread {
    struct poclu_call_site here, in_flight;
    struct poclu_call last; /* its pointers to arguments are stale */
    cl_event *auto_event;
    int setup_depth;
    bool is_leaving;
    unsigned number; /* from 1 */
};

#define POCLU_UNSET_STATUS ((cl_int)0x5a5a5a5a)

extern POCLU_THREAD_LOCAL struct poclu_thread poclu_thread;

/* The function to call, or NULL when the layer has answered. */
poclu_function poclu_call_begin(struct poclu_call *call, enum poclu_id id,
                                const union poclu_value *args);
void poclu_call_end(struct poclu_call *call);
void poclu_bind(void);

/* ---- trace.c ---- */

void poclu_trace_begin(const struct poclu_call *call);
void poclu_trace_end(const struct poclu_call *call);

/* ---- objects.c: scopes are 0 for the program, else the case's number from 1 ---- */

#define POCLU_PROCESS_SCOPE (~0u)

void poclu_track(const struct poclu_call *call);
void poclu_track_release(const void *handle);
void poclu_own(void *handle);
void poclu_own_memory(void *memory);
void poclu_keep_in(unsigned scope, void *handle);
void poclu_release_scope(unsigned scope);
void poclu_drop_scope(unsigned scope);
void poclu_drop_objects(bool context_is_sound);

/* ---- cases.c ---- */

unsigned poclu_scope(void);
/* A failure between these two is a failure of the set-up, not of the case. */
#define POCLU_SETUP_BEGIN() (poclu_thread.setup_depth++)
#define POCLU_SETUP_END() (poclu_thread.setup_depth--)
/* While this is set, a failure ends the program: every later case would meet it too. */
extern bool poclu_making_fixture;
/* A program in pocl's style has no cases, so what fails in it is its subject. */
extern bool poclu_plain_program;
void poclu_report(const char *file, int line, const char *symptom, const char *message);
void poclu_leave_failed(void) POCLU_NORETURN;
void poclu_fail_with(const char *symptom, const char *format, ...) POCLU_PRINTF(2) POCLU_NORETURN;
/* Forgets how the last program, or the last pass through its main, went. */
void poclu_forget_results(void);
void poclu_tear_down(void);
bool poclu_is_abandoned(void);

/* ---- program.c ---- */

/* Whether the process has run another program, or has gone on after a failure. */
extern bool poclu_process_is_used;
/* Once a failure or a skip is posted. Returns if the process has to end. */
void poclu_try_to_go_on(bool skipped);

/* ---- the rest ---- */

void poclu_start_unattended(void);
void poclu_print_result(enum poclu_verdict verdict, const char *name, const char *message);
void poclu_reseed(const char *name);
void poclu_out_of_memory(size_t size) POCLU_NORETURN;
bool poclu_host_is_little_endian(void);
cl_command_queue poclu_create_queue(cl_context context, cl_device_id device,
                                    cl_command_queue_properties properties, cl_int *status);
char *poclu_build_log(cl_program program, cl_device_id device);
void poclu_record_source(const char *source, const char *options);
void poclu_record_program(const char *source, const char *options, cl_program program, bool built);
/* NULL, with the log, if the compiler refused the source when the pack was made. */
cl_program poclu_load_program(const char *source, const char *options, const char **log);
void poclu_forget_queue(void);
void poclu_forget_contexts(void);
void poclu_check_context(void);
void poclu_forget_programs(void);

#endif
