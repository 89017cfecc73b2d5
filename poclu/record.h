/* What a test shares with whoever runs it: settings go in; news and a record come out. */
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
    POCLU_VERDICTS
};

extern const char *const poclu_verdict_words[POCLU_VERDICTS];

/* The most important first. */
enum poclu_level { POCLU_BASICS, POCLU_VALID, POCLU_INVALID, POCLU_LEVELS };

#define POCLU_DEFAULT_SEED 1
/* For the time limits of a program that has compiled: its launches may compile too. */
#define POCLU_COMPILER_FACTOR 6
#define POCLU_NAME_SIZE 128
#define POCLU_SYMPTOM_SIZE 256
#define POCLU_TEXT_SIZE POCLU_ROOM(8192, 1024)
#define POCLU_THREADS (POCLU_HAS_THREADS ? 32 : 2)
#define POCLU_RECENT_CALLS 4
/* The case that stands for the release of the program's objects and the process's exit. */
#define POCLU_TEARDOWN "teardown"

/* What a test tells its runner. It crosses a pipe, so it holds no pointer and no bool. */
struct poclu_news {
    enum poclu_topic {
        POCLU_CASE_BEGINS,
        POCLU_RESULT,
        POCLU_MAIN_RETURNED,
        POCLU_WANTS_OWN_PROCESS,
        POCLU_TOPICS
    } topic;
    /* What the process does next. After main, to go on is to run another program. */
    enum poclu_next { POCLU_GOES_ON, POCLU_ENDS_PROCESS, POCLU_ENDS_PROGRAM, POCLU_NEXTS } next;
    enum poclu_verdict verdict;
    enum poclu_level level;
    unsigned position; /* among the program's cases, from 1 */
    unsigned flags;
    enum poclu_id call; /* with POCLU_IN_CALL or POCLU_NOT_RUN */
    double seconds;
    char name[POCLU_NAME_SIZE], symptom[POCLU_SYMPTOM_SIZE];
    char anchor[POCLU_NAME_SIZE];      /* the entry point or query in question, if any */
    char covers[POCLU_ROOM(512, 128)]; /* extensions, with spaces between them */
    char message[POCLU_TEXT_SIZE];
};

enum {
    POCLU_IN_CALL = 1,       /* the call itself failed, and not a later check */
    POCLU_MISSING = 2,       /* the driver lacks the entry point or the query */
    POCLU_NOT_RUN = 4,       /* the case came to a call that is known to be broken */
    POCLU_PARTIAL = 8,       /* --level ended the case before its invalid calls */
    POCLU_MUST_NOT_WAIT = 16 /* the call that hung may neither block nor compile */
};

/* runner/line.c lists those that go to the target of --console. */
struct poclu_settings {
    const char *driver, *device;
    const char *kernels, *record_kernels; /* folders of kernel packs */
    cl_ulong seed, inputs;
    double time_scale;
    double timeout; /* --timeout, or 0 */
    FILE *trace;
    void (*post)(const struct poclu_news *news); /* NULL prints the results */
    void (*leave)(int code); /* replaces the end of the process; must not return */
    enum poclu_level level;  /* cases above it are left out */
    bool is_small;
    bool kernels_are_spirv;
    bool goes_on_after_failure; /* since there is no other process to go on in */
    bool process_is_used;       /* by an earlier program */
    bool wrapped;               /* main is called by poclu_run_main() */

    /* Of the program that is running. */
    const char *source;                   /* its file, or NULL */
    bool (*wants_case)(const char *name); /* NULL for all */
    bool (*skips_case)(const char *name); /* NULL for none */
    /* For each entry point that fails even in its plainest use, the case that shows it. */
    const char *broken_by[POCLU_ENTRY_COUNT];
    unsigned main_line;
    unsigned resume_after; /* this many cases have run before */
    enum poclu_level program_level;
    bool subject_is_language; /* and not a call */
    bool builds_are_setup;    /* its subject is not the compiler */
    bool hands_over;          /* the process and its contexts to another program */
    /* How much effort an explanation is worth. Neither may change a verdict or a symptom. */
    enum { POCLU_ALL_DETAIL, POCLU_SOME_DETAIL, POCLU_NO_DETAIL } detail;
    bool (*was_reported)(const char *symptom); /* may be NULL */
};

/* A call, by its poclu_id plus 1, so that 0 is none. */
struct poclu_noted_call {
    unsigned number, blocking;
    cl_int status;
    cl_uint query;
};

/* What the process is doing now, for whoever has to explain its death. The driver can write over
 * this, so no verdict depends on it, and a reader checks each field. */
struct poclu_record {
    unsigned main_returned;
    unsigned compiled; /* compilers are slow, so the process gets more time */
    unsigned epoch;    /* changes when the case's time limit starts again */
    unsigned calls;    /* changes with each call that returns */
    unsigned progress; /* in millionths */
    unsigned level;
    unsigned own_line;          /* the last that was reached in the program's own file */
    unsigned crashed_elsewhere; /* on a thread that was in no call */
    char trying[256];
    struct poclu_noted_call subject, recent[POCLU_RECENT_CALLS];
    struct poclu_noted_thread {
        struct poclu_noted_call call;
        unsigned line;
        char file[POCLU_NAME_SIZE];
    } threads[POCLU_THREADS];
};

#define POCLU_LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define POCLU_STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELEASE)
#define POCLU_INCREMENT(variable) __atomic_fetch_add(&(variable), 1, __ATOMIC_ACQ_REL)

extern struct poclu_settings poclu_settings;
extern struct poclu_record *poclu_record;
extern struct poclu_driver poclu_driver;

/* Runs a test to its end and returns its exit code, unless the test leaves first. */
int poclu_run_main(int (*test_main)(int, char **), const char *name);
extern unsigned poclu_cases_run;
/* Explains a crash or a hang from a copy of the record, and fills in all of `news` but the case.
 * `event` is "SIGSEGV", say, and `source` is the program's file or NULL. */
void poclu_explain(struct poclu_record record, enum poclu_verdict verdict, const char *event,
                   const char *source, struct poclu_news *news);
/* The start of the message without its numbers and quoted text, in POCLU_SYMPTOM_SIZE bytes. */
void poclu_symptom_of(char *symptom, const char *message);
/* The entry point that some thread is in, or POCLU_ENTRY_COUNT. */
enum poclu_id poclu_call_in_flight(const struct poclu_record *record);
/* Leaves the case as blocked if the entry point is known to be broken. */
void poclu_avoid_if_broken(enum poclu_id id);
/* Ends the case with a verdict that was reached in another process. */
void poclu_fail_as(enum poclu_verdict verdict, const char *symptom, const char *format, ...)
    POCLU_PRINTF(3) POCLU_NORETURN;
/* Notes the thread that crashes. With no runner in another process, it also reports the crash, and
 * makes a driver's exit(0) fail. */
void poclu_guard_process(bool is_watched);
/* For a crash handler of the runner's own: notes the thread. */
void poclu_note_crash(void);
/* Prints a crash or a hang of this process, with the call in flight. It needs no heap. */
void poclu_report_death(enum poclu_verdict verdict, const char *event);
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
#define POCLU_REFUSED_BUILD "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE"

#define POCLU_HASH_START 0xcbf29ce484222325u
cl_ulong poclu_hash(cl_ulong hash, const void *data, size_t size);
/* Appends to a string in an array of this size, and cuts what does not fit. */
void poclu_append(char *text, size_t size, const char *format, ...) POCLU_PRINTF(3);

#endif
