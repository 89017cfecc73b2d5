/* What a test shares with whoever runs it: settings go in; its state and its results come out. */
#ifndef POCLU_RECORD_H
#define POCLU_RECORD_H

#include "driver.h"

#include <stdio.h>

enum poclu_exit_code {
    POCLU_EXIT_PASS = 0,
    POCLU_EXIT_FAIL = 1,
    POCLU_EXIT_USAGE = 2,
    POCLU_EXIT_SKIP = 77,
    POCLU_EXIT_BLOCKED = 99
};

enum poclu_verdict {
    POCLU_PASS,
    POCLU_SKIP,
    POCLU_FAIL,
    POCLU_BLOCKED,
    POCLU_CRASH,
    POCLU_TIMEOUT,
    POCLU_VERDICTS,
    POCLU_FLAKE = POCLU_VERDICTS /* in a list: any verdict will do */
};

extern const char *const poclu_verdict_words[POCLU_VERDICTS];

struct poclu_settings {
    const char *driver, *device;
    const char *kernels, *record_kernels; /* folders of kernel packs */
    bool kernels_are_spirv;
    cl_ulong seed, inputs;
    double time_scale;
    FILE *trace;
    bool (*wants_case)(const char *name); /* NULL for all */
    int (*listed_as)(const char *name);   /* the verdict that a list expects; NULL for no list */
    bool expects_failure;                 /* of the case that is running */
    void (*leave)(int code);              /* replaces the end of the process; must not return */
    bool goes_on_after_skip;              /* of a program: the process is wanted for the next */
    bool goes_on_after_failure;           /* of a case, if the context still works */
    bool hands_over;                      /* the process and its contexts, to another program */
    bool wrapped;                         /* main is called by poclu_run_main() */
    bool attended;                        /* a runner reads the results; else they are printed */
};

#define POCLU_DEFAULT_SEED 1
/* For the time limits of a program that has compiled: its launches may compile too. */
#define POCLU_COMPILER_FACTOR 6
#define POCLU_NAME_SIZE 128
#define POCLU_TEXT_SIZE 8192
#define POCLU_THREADS 32
#define POCLU_RECENT_CALLS 4
/* The case that stands for the release of the program's objects and the process's exit. */
#define POCLU_TEARDOWN "teardown"

struct poclu_call_site {
    const char *file; /* NULL in an unused one. A fork without exec keeps the pointer valid. */
    int line;
    enum poclu_id id;
    cl_int status;
};

/* In the log, three strings follow it: the case's name, the symptom, and the message. */
struct poclu_posted {
    enum poclu_verdict verdict;
    unsigned size, cases_seen;
    double seconds;
};

struct poclu_record {
    unsigned resume_at; /* cases before this one have run in an earlier process */
    unsigned cases_seen, cases_run;
    enum {
        POCLU_IN_SETUP,
        POCLU_IN_CASE,
        POCLU_IN_TEARDOWN,
        POCLU_LEFT,
        POCLU_LEFT_FOR_GOOD,
        POCLU_HANDED_OVER /* the process has gone on to another program */
    } phase;
    bool main_returned;
    bool compiled;     /* compilers are slow, so the process gets more time */
    unsigned epoch;    /* changes when the case's time limit starts again */
    unsigned calls;    /* changes with each call that returns */
    unsigned progress; /* in millionths */
    char name[POCLU_NAME_SIZE], trying[256];
    struct poclu_call_site last_line, in_flight[POCLU_THREADS], recent[POCLU_RECENT_CALLS];
    /* Entry points that have come back from waiting for the device. */
    bool waited[POCLU_ENTRY_COUNT];
    unsigned log_size;
    char log[24 * POCLU_TEXT_SIZE];
};

#define POCLU_LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define POCLU_STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELEASE)
#define POCLU_INCREMENT(variable) __atomic_fetch_add(&(variable), 1, __ATOMIC_ACQ_REL)

extern struct poclu_settings poclu_settings;
extern struct poclu_record *poclu_record;
extern struct poclu_driver poclu_driver;

/* Runs a test to its end and returns its exit code, unless the test leaves first. */
int poclu_run_main(int (*test_main)(int, char **), const char *name);
/* Explains a death from the record: `event` is "SIGSEGV", say. Both texts are POCLU_TEXT_SIZE. */
void poclu_explain(const struct poclu_record *record, const char *event, char *symptom,
                   char *message);
const struct poclu_call_site *poclu_call_in_flight(const struct poclu_record *record);
const char *poclu_signal_name(int number);
/* With no runner above the process: a crash names its call, and a driver's exit(0) fails. */
void poclu_guard_process(void);
/* From 1, for the thread that runs main. */
unsigned poclu_thread_number(void);
/* After a program has reached its end: makes poclu ready for another in the same process. */
void poclu_hand_over(void);
/* Makes poclu as good as new, for systems on which all tests share one process. */
void poclu_reset(void);

/* Calls visit() for each device until it returns true. Fails when there is none at all. */
struct poclu_listed_device {
    cl_platform_id platform;
    cl_device_id device;
    unsigned index, platform_index, device_index;
};
bool poclu_each_device(bool (*visit)(const struct poclu_listed_device *));
/* Asks without judging: "?" or 0 when the driver has no answer. A NULL device asks the platform. */
const char *poclu_ask_text(cl_platform_id platform, cl_device_id device, cl_uint query);
cl_device_type poclu_ask_type(cl_device_id device);
const char *poclu_type_name(cl_device_type type);
/* The symptom of a missing driver or device, which is wrong use and not a failed test. */
#define POCLU_NO_DEVICE "no device"

#define POCLU_HASH_START 0xcbf29ce484222325u
cl_ulong poclu_hash(cl_ulong hash, const void *data, size_t size);
/* Appends to a string in an array of this size, and cuts what does not fit. */
void poclu_append(char *text, size_t size, const char *format, ...) POCLU_PRINTF(3);

#endif
