/* The runner: lists, isolates and reports. It never loads the driver itself, because a fork after
 * that hangs many drivers. */
#ifndef RUNNER_H
#define RUNNER_H

#include "poclu.h"
#include "record.h"

#define NAME_SIZE (2 * POCLU_NAME_SIZE)
#define MOST_JOBS 256
#define BISECT_CANNOT_TEST 125

struct program {
    const char *name; /* stage/name; NULL ends a table */
    int (*main)(int argc, char **argv);
    bool shares; /* may run in one process with others of its stage */
};

struct shipped_list {
    const char *path, *packed; /* NULL ends the table */
};

/* The Makefile writes these. */
extern const struct program test_programs[], bench_programs[];
extern const struct shipped_list shipped_lists[];

/* ---- options.c ---- */

struct options {
    const char *self; /* argv[0] */
    /* For a shell: how the user started us; the options that a repeat of a case needs; and all
     * arguments but --from and --wrap. The last two start with a space. */
    char *command, *again, *arguments;
    char **patterns;
    int pattern_count;
    bool bench, list, devices, fail_fast, trace, verbose, announce, bisect, isolate, no_fork;
    bool help, version;
    const char *format, *junit, *expect, *write_expect, *from, *baseline, *wrap;
    unsigned jobs, repeat, shard, shards;
    double timeout;
};

extern struct options options;
/* Fills options and poclu_settings. Returns NULL, or what is wrong. */
const char *options_parse(int argc, char **argv);
void options_print_help(void);

/* ---- text.c ---- */

/* Prints "clbringup: ..." and exits as for wrong use. */
void die(const char *format, ...) POCLU_PRINTF(1) POCLU_NORETURN;
void *must(void *allocated);
/* Appends to a string from malloc, or to NULL. */
void text_add(char **text, const char *format, ...) POCLU_PRINTF(2);
/* Appends a space and the word, quoted for a shell if it needs that. */
void text_add_word(char **text, const char *word);
/* A copy that is valid UTF-8 with no control characters; the rest stands as \xNN. */
char *text_clean(const char *bytes, size_t size, bool keep_newlines);
/* Returns the text up to the separator, and moves it on to what follows, or to NULL. */
char *text_cut(char **text, char separator);
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
void print_prefixed(FILE *out, const char *prefix, const char *lines);

/* ---- select.c ---- */

/* The chosen programs of a table, in order, with NULL after the last. */
const struct program **select_programs(const struct program *table);
/* Sets poclu's filter of cases for this program. */
void select_cases_of(const struct program *program);
bool selects_every_case(const struct program *program);
void select_note_result(const struct program *program, const char *case_name, bool passed);
/* After a whole run: NULL, or a complaint that a pattern named a case which does not exist. */
const char *select_unmatched(void);

/* ---- probe.c ---- */

enum field { FIELD_PLATFORM, FIELD_DRIVER, FIELD_DEVICE, FIELD_TYPE, FIELD_HOST, MATCHED_FIELDS };
enum { FIELD_VERSION = MATCHED_FIELDS, FIELD_PROFILE, FIELD_ADDRESS_BITS, FIELD_IL, FIELD_COUNT };

struct identity {
    const char *field[FIELD_COUNT];
    char *banner;
};

extern struct identity identity;
void probe_identity(void);
void probe_list_devices(void);

/* ---- packs.c ---- */

void packs_begin(void);
void packs_end(void);

/* ---- expect.c: lists of known failures ---- */

/* The statuses of a list: the verdicts from POCLU_SKIP on, and these. */
enum { UNLISTED = POCLU_PASS, FLAKE = POCLU_FLAKE, STATUS_COUNT };
extern const char *const status_names[STATUS_COUNT];

struct list_entry {
    char *name;
    int status;
    double seconds; /* 0 if the line gives none */
    unsigned line;
};

struct list {
    const char *path;
    struct list_entry *entries; /* sorted by name */
    size_t count;
};

extern struct list expected;
/* Returns NULL, or what is wrong, from malloc. */
char *list_parse(struct list *list, const char *path, const char *text, size_t size);
struct list_entry *list_find(const struct list *list, const char *name);
int list_status(const struct list *list, const char *name);
/* Whether the list expects a failure of a case of this program. */
bool list_has_failing_case(const struct list *list, const char *program);
void list_free(struct list *list);
bool list_matches(const char *text, const struct identity *identity);
/* Dies on a list that cannot be read. Returns its text. */
char *list_load(struct list *list, const char *path);
void expect_use_shipped(void);
extern const char *const field_names[MATCHED_FIELDS];

/* ---- results.c ---- */

struct result {
    struct result *next;
    const struct program *program;
    char name[NAME_SIZE];
    const char *case_name; /* in name; "" for the program itself */
    enum poclu_verdict verdict;
    enum { AS_EXPECTED, KNOWN_FAILURE, UNEXPECTED } outcome;
    unsigned round;    /* of --repeat, from 0 */
    unsigned position; /* among the program's cases, from 1 */
    double seconds;
    bool implied;           /* a set-up or teardown that went well: of interest only to a list */
    bool depends_on_others; /* a failure after other programs, which the case alone may not show */
    char *symptom, *message, *command;
};

struct tally {
    unsigned passed, skipped, known, unexpected;
    unsigned by_verdict[POCLU_VERDICTS]; /* of the unexpected */
};

/* Any of these may be NULL. */
struct reporter {
    void (*begin)(void);
    void (*result)(const struct result *result);
    void (*activity)(const char *name, unsigned done, unsigned total, const char *progress);
    /* cut_short is NULL, or why the run ended early. */
    void (*end)(const struct tally *tally, const char *cut_short);
};

extern const struct reporter human_reporter, tap_reporter, junit_reporter, lava_reporter,
    bench_reporter, expect_writer;
extern struct tally tally;

/* Writes program:case, or the program alone for an empty case, into NAME_SIZE bytes. */
void result_name(char *name, const struct program *program, const char *case_name);
struct result *result_new(const struct program *program, const char *case_name,
                          enum poclu_verdict verdict, const char *symptom, const char *message);
void result_free(struct result *result);
bool result_is_unexpected(const struct result *result);
/* From malloc: the user's command with the options that a repeat needs, but for what to run. */
char *result_command(const struct result *result);
void tally_add(struct tally *sum, const struct result *result);
const char *result_word(const struct result *result);
void print_summary(const char *prefix, const struct tally *sum, const char *cut_short);
void results_begin(void);
/* Judges the result against the list, reports it and frees it. */
void results_report(struct result *result);
void results_activity(const char *name, unsigned done, unsigned total, const char *progress);
void results_end(const char *cut_short);
/* Closes a file that was written, and dies if any write to it failed. */
void close_written(FILE *file, const char *path);

/* ---- job.c: one program, through as many processes as it takes ---- */

#define OUTPUT_TAIL 1024

struct process {
    long id; /* 0 once it is gone */
    int output;
    char ending[32]; /* as in "SIGSEGV" or "exit(0)"; empty while it lives */
    size_t output_size;
    char output_tail[OUTPUT_TAIL];
    char *history; /* the programs that it has finished, as words for a shell; NULL for none */
    bool has_failed_case;
};

struct job {
    struct job *next;
    struct job *heir; /* takes the process over, if that is still sound */
    const struct program *program;
    unsigned round;
    /* The cases that the list expects to fail can be a job of their own, just before the rest. */
    enum part { ALL_CASES, LISTED_CASES, UNLISTED_CASES } part;
    enum { JOB_READY, JOB_IS_HEIR, JOB_RUNNING, JOB_FINISHED } state;
    unsigned cases_done, cases_done_at_launch;

    struct result *results, **results_end; /* not yet reported */
    struct result *listed_results;         /* to be merged with those */
    struct result *doubted;                /* is being tried again, in a new process */
    cl_ulong *names_seen;                  /* hashed */
    size_t name_count;
    bool has_own_result; /* one for the program and not for a case */

    struct process process;
    struct poclu_record *record;
    unsigned log_read, epoch, calls, hangs_in_a_row;
    double case_seconds, limited_seconds, call_seconds;
    bool has_hung;
};

struct job *job_create(const struct program *program, unsigned round, enum part part);
/* Gives a ready job a new process. */
void job_launch(struct job *job);
/* Collects results and enforces the time limits. When its process ends, a job that has cases left
 * is ready again. */
void job_advance(struct job *job, double seconds);
void job_stop(struct job *job);
void job_free(struct job *job);
/* Runs a program to its end, for the runner's own questions to the driver. */
struct job *job_run(const struct program *program);
void job_name(const struct job *job, char *name);
/* Whether the test has posted a failure or a skip, and is not going on from there. */
bool job_has_left(const struct job *job);

/* ---- job_results.c ---- */

/* Whether a job of listed cases has a process in which others may have failed. */
bool job_may_be_harmed(const struct job *job);
/* Takes the result over. False asks for the case again, in a new process. */
bool job_add_result(struct job *job, struct result *result);
void job_flush_doubted(struct job *job);
/* Moves a finished job's results to the job that has the program's other cases. */
void job_merge_listed(struct job *job, struct job *listed);
/* The next result in the order of the cases, or NULL if that is not known yet. */
struct result *job_take_result(struct job *job);

/* ---- batches.c ---- */

/* Returns the jobs for the first stage of these programs, and says how many programs they cover. */
struct job *batches_plan(const struct program **programs, unsigned round, unsigned *covered);
/* What a job's process does: runs its program, and then its heirs'. */
void batch_main(const struct job *job);

/* ---- process_fork.c, or process_none.c where there are no processes ---- */

extern const bool processes_exist;
unsigned process_cores(void);
struct poclu_record *process_new_record(void);
void process_free_record(struct poclu_record *record);
void process_start(struct job *job);
/* Sleeps until something happens to one of these jobs, or briefly. Returns the seconds passed. */
double process_wait(struct job *jobs);
void process_read_output(struct process *process);
bool process_has_ended(struct process *process);
void process_kill(struct process *process);
/* The signal that asked the runner to stop, or 0. */
int process_interrupted(void);
void process_run_wrapped(const char *command) POCLU_NORETURN;

/* ---- hangs.c ---- */

/* The limit that the job has passed, in seconds, or 0. */
double hangs_limit_passed(const struct job *job, const char *name);
/* Counts a hang that the list does not know. Returns whether to give up on the program. */
bool hangs_note(struct job *job);
void hangs_note_sound_waits(const struct poclu_record *record);
/* NULL, or why there is no point in going on. */
const char *hangs_reason_to_stop(void);

/* ---- schedule.c, alone.c ---- */

/* Returns NULL, or why the run ended early. */
const char *schedule_run(const struct program **programs);
/* Runs one program in this process, as under a debugger. */
int run_alone(const struct program *program);

#endif
