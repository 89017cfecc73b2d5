/* What poclu's own files share. */
#ifndef POCLU_INTERNAL_H
#define POCLU_INTERNAL_H

#define POCLU_LIBRARY
#include "poclu.h"
#include "record.h"

#include <stdarg.h>
#include <stddef.h>

/* ---- calls.c ---- */

union poclu_value {
    cl_ulong number;
    const void *pointer;
};

struct poclu_call_site {
    const char *file; /* NULL in an unused one */
    int line;
    enum poclu_id id;
};

struct poclu_call {
    enum poclu_id id;
    const union poclu_value *args;
    cl_int status;
    void *made;
    cl_int *errcode;
    cl_event *new_event;
    bool blocking, event_is_auto;
    cl_uint query;
    struct poclu_call_site site;
    const struct poclu_call *outer; /* a callback may call from inside another call */
};

struct poclu_thread {
    struct poclu_call_site here;
    const struct poclu_call *in_flight;
    struct poclu_call last; /* its pointers to arguments are stale */
    cl_event *auto_event;
    int setup_depth;
    bool is_leaving, next_call_is_poclus;
    const char *noted_file;
    unsigned number; /* from 1 */
};

#define POCLU_UNSET_STATUS ((cl_int)0x5a5a5a5a)

extern POCLU_THREAD_LOCAL struct poclu_thread poclu_thread;

/* The function to call, or NULL when the layer has answered. */
poclu_function poclu_call_begin(struct poclu_call *call, enum poclu_id id,
                                const union poclu_value *args);
void poclu_call_end(struct poclu_call *call);
void poclu_bind(void);
/* Whether the driver has the entry point, and it is not known to be broken. */
bool poclu_can_call(enum poclu_id id, const void *object);
/* The next call is one that the test asked for, though poclu makes it. */
#define POCLU_FOR_TEST(call, ...) poclu_##call(__VA_ARGS__)
/* From now on, any call may become the subject of a failure. */
void poclu_loosen_subject(void);

/* ---- host_state.c: what a driver changes in the calling thread must not reach the test ---- */

void poclu_enter_driver(void);
void poclu_leave_driver(void);
void poclu_clean_host_state(void);

/* ---- dispatch.c ---- */

/* NULL if the driver lacks the function, or if the call has been given a loader's error. */
poclu_function poclu_dispatch(struct poclu_call *call);
void poclu_fail_undispatched(const struct poclu_call *call) POCLU_NORETURN;
/* What a look-up gives the test in place of the address that the driver gave. */
void *poclu_route_extension(cl_platform_id platform, const char *name, void *address);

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
void poclu_drop_objects(bool context_works);

/* ---- cases.c ---- */

enum poclu_phase { POCLU_IN_SETUP, POCLU_IN_CASE, POCLU_IN_TEARDOWN };
extern enum poclu_phase poclu_phase;
extern unsigned poclu_cases_seen;
unsigned poclu_scope(void);
/* What shows that a case has tested something. */
enum poclu_proof { POCLU_BY_HELPER = 1, POCLU_BY_STATUS = 2, POCLU_BY_VALUE = 4 };
void poclu_prove(enum poclu_proof proof);
/* A build or a launch is no proof by itself once there is an output to compare. */
void poclu_demand_comparison(void);
/* Called when a result is final. Goes on with the next case, or ends the process. */
void poclu_leave_failed(void) POCLU_NORETURN;
void poclu_tear_down(void);
bool poclu_context_works(void);
/* Forgets how the last program, or the last pass through its main, went. */
void poclu_start_main(bool is_first_pass);

/* ---- failures.c: the result that is being made, a case's or outside a case the program's ---- */

extern struct poclu_news poclu_result;
/* A failure between these two is a failure of the set-up, not of the case. */
#define POCLU_SETUP_BEGIN() (poclu_thread.setup_depth++)
#define POCLU_SETUP_END() (poclu_thread.setup_depth--)
/* While this is set, a failure ends the program: every later case would meet it too. */
extern bool poclu_making_fixture;
/* A program in pocl's style has no cases, so what fails in it is its subject. */
extern bool poclu_plain_program;
void poclu_start_result(const char *name);
void poclu_post_result(void);
/* An empty symptom is made from the message. */
void poclu_report(const char *file, int line, const char *symptom, const char *message);
void poclu_fail_with(const char *symptom, const char *format, ...) POCLU_PRINTF(2) POCLU_NORETURN;
/* Says that the coming failure is this call's own. `flags` are more of poclu_news's. */
void poclu_blame(enum poclu_id id, cl_uint query, unsigned flags);

/* ---- explain.c ---- */

void poclu_add_place(char *text, const char *source, unsigned own_line, const char *file,
                     unsigned line);
void poclu_add_call(char *text, size_t size, enum poclu_id id, cl_uint query);
/* Names the call that the test made last, if the news does not name one yet. */
void poclu_add_subject(struct poclu_news *news, struct poclu_noted_call subject);
void poclu_set_anchor(struct poclu_news *news, enum poclu_id id, cl_uint query);

/* ---- program.c ---- */

/* Runs main from its start, past the cases that have run; or only ends the program. */
void poclu_enter_main_again(bool for_teardown) POCLU_NORETURN;

/* What is made on first use. Only the contexts pass on to another program in the process. */
extern struct poclu_kept {
    cl_context context, other_context;
    cl_command_queue queue;
    struct poclu_built *programs;
} poclu_kept;

/* ---- the rest ---- */

void poclu_start_unattended(void);
void poclu_post(const struct poclu_news *news);
void poclu_check_completes(cl_event event);
void poclu_reseed(const char *name);
void poclu_out_of_memory(size_t size) POCLU_NORETURN;
bool poclu_host_is_little_endian(void);
cl_command_queue poclu_create_queue(cl_context context, cl_device_id device,
                                    cl_command_queue_properties properties, cl_int *status);
char *poclu_build_log(cl_program program, cl_device_id device);
void poclu_record_source(const char *source, const char *options);
/* The program is NULL, and the log counts, if the compiler refused the source. */
void poclu_record_program(const char *source, const char *options, cl_program program,
                          const char *log);
/* NULL, with the log, if the compiler refused the source when the pack was made. */
cl_program poclu_load_packed(const char *source, const char *options, const char **log);

#endif
