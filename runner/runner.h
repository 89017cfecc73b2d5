/* The runner: lists, isolates and reports. It never loads the driver itself, because a fork after
 * that hangs many drivers. */
#ifndef RUNNER_H
#define RUNNER_H

#include "poclu.h"
#include "record.h"

#define NAME_SIZE (2 * POCLU_NAME_SIZE)
#define MOST_JOBS 256
/* In place of a program's name, for what fails only when programs share a process. */
#define SHARED_PROCESS "together"
/* Exit codes for git bisect run. */
#define BISECT_SKIP_COMMIT 125
#define BISECT_ABORT 128

struct result;

struct program {
    const char *name; /* stage/name; NULL ends a table */
    int (*main)(int argc, char **argv);
    bool shares;           /* may run in one process with others of its stage */
    bool builds_are_setup; /* its subject is not the compiler */
    unsigned main_line;
    const char *source;        /* its file */
    const char *proves, *link; /* from its opening comment; either may be NULL */
    const char *only_case;     /* of a prerequisite that the user has not chosen */
};

struct shipped_list {
    const char *path, *text; /* NULL ends the table */
};

/* The Makefile writes these. */
extern const struct program test_programs[], bench_programs[];
extern const struct shipped_list shipped_lists[];
extern const struct reporter *const figures_reporter; /* NULL in a build with no benchmarks */

/* ---- options.c ---- */

struct options {
    const char *self; /* argv[0] */
    /* For a shell: how the user started us; the options that a repeat of a case needs; and all
     * arguments but --from and --wrap. The last two start with a space. */
    char *command, *again, *arguments;
    char **patterns;
    int pattern_count;
    bool bench, list, devices, fail_fast, trace, verbose, announce, bisect, isolate, no_fork;
    bool help, version, serve;
    const char *format, *junit, *expect, *write_expect, *from, *baseline, *wrap, *console;
    unsigned jobs, repeat, shard, shards;
};

extern struct options options;
/* Fills options and poclu_settings. Returns NULL, or what is wrong. */
const char *options_parse(int argc, char **argv);
void options_print_help(void);

/* ---- text.c ---- */

/* With --announce, gives a script proof that the run came to its end. */
void announce_end(int code);
/* Prints "clbringup: ..." and exits as for wrong use. */
void die(const char *format, ...) POCLU_PRINTF(1) POCLU_NORETURN;
/* The same, for a driver that cannot be tested: a bisection passes over such a commit. */
void die_without_device(const char *message) POCLU_NORETURN;
void *must(void *allocated);
/* Appends to a string from malloc, or to NULL. */
void text_add(char **text, const char *format, ...) POCLU_PRINTF(2);
/* Appends a space and the word, quoted for a shell if it needs that. */
void text_add_word(char **text, const char *word);
/* A copy that is valid UTF-8 with no control characters; the rest stands as \xNN. */
char *text_clean(const char *bytes, size_t size, bool keep_newlines);
/* Returns the text up to the separator, and moves it on to what follows, or to NULL. */
char *text_cut(char **text, char separator);
/* Whether the text is the pattern, or matches it as a glob. Letter case does not matter. */
bool text_matches(const char *pattern, size_t pattern_length, const char *text, size_t length);
/* Takes these characters off both ends. */
char *text_trim(char *text, const char *characters);
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
void print_prefixed(FILE *out, const char *prefix, const char *lines);

/* ---- select.c ---- */

/* The chosen programs of a table, all basics first, with NULL after the last. */
const struct program **select_programs(const struct program *table);
/* The table that they were chosen from. */
extern const struct program *all_programs;
enum poclu_level level_of(const struct program *program);
/* Tells poclu about the program that it is to run, and which of its cases. */
void select_cases_of(const struct program *program, unsigned resume_after);
/* Whether the options leave no case out. */
bool selects_whole_run(void);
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
/* Runs one of the runner's own programs, and returns its results. */
struct result *probe_run(const char *name, int (*main)(int, char **));
void probe_note(const char *text);
/* The programs that ask those questions, for --serve. */
extern const struct program own_programs[];

/* What is known of the target of --console. */
struct remote {
    unsigned sessions;  /* processes that it can run at a time; 0 if it has none */
    const char *gone;   /* NULL, or why it can run no more */
    char *unexplained;  /* NULL, or a loss for which no case has been found */
    void (*stop)(void); /* NULL, or what ends the commands */
};

extern struct remote remote;
/* The target's table of tests or benchmarks, which need not be ours. */
const struct program *probe_programs(void);

/* ---- abilities.c: the features, extensions and image formats of the device ---- */

extern const struct program abilities_program;
int ask_abilities(int argc, char **argv);
/* Reports as failed what the list says that the device could do, and it no longer can. */
void abilities_check(void);
/* The "# has" lines for a list, from malloc; NULL if the device did not answer. */
char *abilities_as_lines(void);
void abilities_note_covered(const char *extensions);
/* The extensions that no case has covered, from malloc, or NULL. */
char *abilities_not_covered(void);

/* ---- packs.c ---- */

void packs_begin(void);
void packs_end(void);

/* ---- expect.c: lists of known failures ---- */

#define VERDICT_BIT(verdict) (1u << (verdict))
#define ANY_VERDICT ((VERDICT_BIT(POCLU_VERDICTS) - 1) & ~VERDICT_BIT(POCLU_SKIP))
#define SYMPTOM_MARK "symptom:"
#define HAS_MARK "# has "

struct list_entry {
    char *name;        /* or a glob */
    unsigned verdicts; /* that it accepts; POCLU_SKIP's bit keeps the case from running */
    double seconds;    /* 0 if the line gives none */
    char *symptoms;    /* with '|' between them; NULL accepts any */
    unsigned line;
    bool was_met;
};

struct list {
    const char *path;
    char *text;
    struct list_entry *entries; /* the globs in their order, and then the names, sorted */
    size_t count, globs;
};

extern struct list expected;
/* Returns NULL, or what is wrong, from malloc. */
char *list_parse(struct list *list, const char *path, const char *text, size_t size);
/* Dies on a list that cannot be read. */
void list_load(struct list *list, const char *path);
void list_free(struct list *list);
/* The line with this name, or else the first glob that matches it, or NULL. */
struct list_entry *list_find(const struct list *list, const char *name);
bool list_is_glob(const struct list *list, const struct list_entry *entry);
bool list_has_symptom(const struct list_entry *entry, const char *symptom);
/* A NULL entry accepts only a pass. */
bool list_accepts(const struct list_entry *entry, enum poclu_verdict verdict, const char *symptom);
/* Appends a line's status, as in Fail|Crash. */
void list_add_status(char **text, unsigned verdicts);
extern const char *const field_names[MATCHED_FIELDS];

/* ---- expect_use.c: the list of this run ---- */

void expect_load(void);
void expect_use_shipped(void);
bool expect_skips(const char *name);
/* Sets the result's outcome. */
void expect_judge(struct result *result);
/* From malloc: complaints about lines that match no case of a program that ran, or NULL. */
char *expect_unmet_lines(void);

/* ---- expect_write.c ---- */

/* The list as it was before the run; empty if there was none. */
extern struct list rewritten;
void expect_write_load(struct list *list);

/* ---- results.c ---- */

struct result {
    struct result *next;
    const struct program *program;
    char name[NAME_SIZE];
    const char *case_name; /* in name; "" for the program itself */
    enum poclu_verdict verdict;
    enum poclu_level level;
    unsigned flags; /* as in poclu_news */
    enum { AS_EXPECTED, KNOWN_FAILURE, UNEXPECTED } outcome;
    bool is_listed; /* as a failure */
    unsigned round; /* of --repeat, from 0 */
    double seconds;
    bool implied; /* a set-up or teardown that went well: of interest only to a list */
    const struct result *cause; /* of a case that was not run */
    /* Of a failure that came only in a shared process: the case in which it came. */
    char *came_in;
    char *symptom, *anchor, *covers, *message, *command;
};

struct tally {
    unsigned passed, skipped, known, unexpected;
    unsigned by_verdict[POCLU_VERDICTS];                    /* of the unexpected */
    unsigned ran_at[POCLU_LEVELS], passed_at[POCLU_LEVELS]; /* a skip has not run */
    unsigned changed;                                       /* listed, but failing in another way */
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
struct result *result_new(const struct program *program, const struct poclu_news *news);
struct result *result_copy(const struct result *result);
void result_free(struct result *result);
/* From malloc: the user's command with the options that a repeat needs, but for what to run. */
char *result_command(const struct result *result);
void tally_add(struct tally *sum, const struct result *result);
const char *result_word(const struct result *result);

/* ---- reporting.c ---- */

void print_summary(const char *prefix, const struct tally *sum, const char *cut_short);
void results_begin(void);
/* Judges the result against the list, reports it and frees it. */
void results_report(struct result *result);
void results_activity(const char *name, unsigned done, unsigned total, const char *progress);
/* NULL, or why the results so far end the run. */
const char *results_reason_to_stop(void);
bool results_have_symptom(const char *symptom);
void results_end(const char *cut_short);
/* Closes a file that was written, and dies if any write to it failed. */
void close_written(FILE *file, const char *path);

/* ---- advice.c: failures grouped by their cause, the most important first ---- */

/* Takes note of an unexpected result. Returns whether it is the first of its cause. */
bool advice_note(const struct result *result);
/* Calls show() for the first failures of the most important causes. */
void advice_each_first(unsigned most, void (*show)(const struct result *));
void advice_print(void);

/* ---- prerequisites.c: calls that fail in their plainest use block the cases that need them ----
 */

/* The failure that shows this entry point to be broken, or NULL. */
const struct result *prerequisite_that_blocks(const struct program *program, enum poclu_id call);
/* The case of this program that others wait for, or NULL. */
const char *prerequisite_in(const struct program *program);
/* Returns whether the result blocks other cases. */
bool prerequisites_note(const struct result *result);

/* ---- job.c: a few programs, through as many processes as it takes ---- */

#define OUTPUT_TAIL (POCLU_HAS_PROCESSES ? 1024 : 1)

struct process {
    long id;          /* 0 once it is gone */
    int output, news; /* pipes */
    struct poclu_record *record;
    struct console *console; /* with --console */
    bool runs_again;         /* it ended through no known fault of its own */
    char ending[64];         /* as in "SIGSEGV" or "exit(0)"; empty while it lives */
    double killed_at;        /* 0 before */
    size_t output_size, inbox_size;
    char output_tail[OUTPUT_TAIL], *inbox;
};

struct results {
    struct result *first, *last;
};

struct job {
    struct job *next;
    enum { JOB_READY, JOB_RUNNING, JOB_DYING, JOB_FINISHED } state;
    const struct program **programs; /* those that are left, from the current one */
    unsigned count, round;
    bool shares;

    struct results final;   /* not yet reported */
    struct results held;    /* count only if the shared process ends well */
    unsigned handed_over;   /* how many programs the process has finished */
    struct result *suspect; /* a failure in a shared process, until a program alone repeats it */

    struct {
        char case_name[POCLU_NAME_SIZE];
        unsigned position, resume_after, hangs_in_a_row;
        bool has_own_result, main_returned;
        enum poclu_id hung_call;
        const struct result *broken_calls[POCLU_ENTRY_COUNT];
        cl_ulong *names; /* hashed */
        size_t name_count;
    } program;

    struct process process;
    struct {
        unsigned epoch, calls;
        double in_case, in_epoch, in_call; /* seconds */
    } clock;
};

struct job *job_create(const struct program **programs, unsigned count, unsigned round);
/* Gives a ready job a new process. */
void job_launch(struct job *job);
/* Takes in one piece of news from the job's process. */
void job_hear(struct job *job, struct poclu_news *news);
/* Collects news, and notices a crash or a hang. */
void job_advance(struct job *job, double seconds);
struct result *job_take_result(struct job *job);
/* Ends the job where it is. */
void job_stop(struct job *job);
void job_free(struct job *job);

/* ---- job_process.c, program.c ---- */

typedef void (*program_runner)(const struct program *program, bool is_skipped, FILE *trace,
                               void (*post)(const struct poclu_news *));
void run_program_here(const struct program *program, bool is_skipped, FILE *trace,
                      void (*post)(const struct poclu_news *));
/* What a job's process does: runs the current program, and the next ones while all goes well. */
void job_main(const struct job *job, program_runner run, void (*post)(const struct poclu_news *));

/* ---- time_limits.c ---- */

/* Advances the job's clocks. Returns the limit that it has passed, in seconds, or 0. */
double time_limit_passed(struct job *job, double seconds);

/* ---- process_fork.c, or process_none.c where there are no processes ---- */

void process_start(struct job *job);
/* Returns true in the new process. */
bool process_fork(struct process *process);
/* Sleeps until something happens to one of these jobs, or briefly. Returns the seconds passed. */
double process_wait(struct job *jobs);
/* False if no whole piece has come. Damaged news ends the process. */
bool process_read_news(struct process *process, struct poclu_news *news);
void process_read_output(struct process *process);
bool process_has_ended(struct process *process);
void process_kill(struct process *process);
/* After a kill: frees what the process held and returns true, as soon as it is gone. */
bool process_reap(struct process *process);
/* The signal that asked the runner to stop, or 0. */
int process_interrupted(void);
void process_run_wrapped(const char *command) POCLU_NORETURN;

/* ---- schedule.c, alone.c, serve.c or serve_fork.c ---- */

/* Returns NULL, or why the run ended early. */
const char *schedule_run(const struct program **programs);
/* With no fork: reports the results that a job has so far, in the middle of its program. */
void schedule_report_early(const struct job *job);
/* Runs one program in this process, as under a debugger. */
int run_alone(const struct program *program);
/* Runs what the --console of a host orders. */
int serve(void);

#endif
