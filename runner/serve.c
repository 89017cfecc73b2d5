/* --serve: runs what a host orders over the console. Choices, lists, time limits and reports stay
 * on the host, so this is all of the runner that a small board needs. */
#include "line.h"
#include "pack.h"

#include <errno.h>

static char received[POCLU_TEXT_SIZE];
static struct line_inbox inbox = {received, sizeof received, 0};
static FILE *from_host, *to_host;
static cl_ulong session, questions;
/* Held from a question to its answer, against other threads and the timer. */
static unsigned is_talking;
static bool skips_this_case;

/* In few writes, so that a driver's output seldom lands inside a line. */
static char unsent[POCLU_TEXT_SIZE / 4];
static size_t unsent_size;

static void put(char c)
{
    unsent[unsent_size++] = c;
    if (c != '\n' && unsent_size < sizeof unsent)
        return;
    fwrite(unsent, 1, unsent_size, to_host);
    fflush(to_host);
    unsent_size = 0;
}

static struct line begin(enum line_kind kind, cl_ulong in_session, cl_ulong number)
{
    struct line line = {kind, in_session, number, .put = put};
    unsent_size = 0;
    line_begin(&line);
    return line;
}

void serve_greet(FILE *to, unsigned sessions)
{
    to_host = to;
    struct line line = begin(LINE_GREETING, 0, 0);
    line_greeting(&line, &(struct greeting){line_build(), sessions, sizeof received});
    line_end(&line);
}

void serve_state(FILE *to, cl_ulong of_session, struct poclu_record *record, const char *ending)
{
    to_host = to;
    struct line line = begin(LINE_STATE, of_session, 0);
    line_state(&line, record, (char *)ending);
    line_end(&line);
}

/* The host's next whole line. With no host there is nothing left to do. */
static struct line hear(void)
{
    for (struct line line;;) {
        errno = 0;
        const int c = getc(from_host);
        if (c == EOF && errno != EINTR)
            _Exit(POCLU_EXIT_FAIL);
        char *start = c != EOF && line_collect(&inbox, (char)c) ? line_find(received) : NULL;
        if (start && line_parse(&line, start) && line.kind < LINE_GREETING)
            return line;
    }
}

/* A host that talks of another session needs a target that has started anew. */
static struct line hear_in_session(void)
{
    const struct line line = hear();
    if (line.session != session || line.kind == LINE_STOP)
        _Exit(POCLU_EXIT_FAIL);
    return line;
}

static bool try_to_talk(void)
{
    return !__atomic_exchange_n(&is_talking, 1, __ATOMIC_ACQUIRE);
}

/* The answer lasts until the next question. Only the thread that runs main reads more of it than
 * its first number, which is returned. */
static cl_ulong ask(enum line_kind kind, cl_ulong number, const char *text,
                    const struct poclu_news *news, struct line *answer)
{
    while (!try_to_talk())
        poclu_sleep(1e-4);
    questions++;
    do {
        struct line line = begin(kind, session, questions);
        line_number(&line, number);
        line_string(&line, &text);
        if (news)
            line_news(&line, (struct poclu_news *)news, &poclu_record->compiled);
        line_end(&line);
        *answer = hear_in_session();
    } while (answer->number != questions);
    number = line_number(answer, 0);
    POCLU_STORE(is_talking, 0);
    return number;
}

static bool wants_case(const char *name)
{
    return ask(LINE_WANTS, 0, name, NULL, &(struct line){0});
}

static bool was_reported(const char *symptom)
{
    return ask(LINE_REPORTED, 0, symptom, NULL, &(struct line){0});
}

/* A case starts only when the host knows of it, so the host can name one that kills the board. */
static void post(const struct poclu_news *news)
{
    skips_this_case = ask(LINE_NEWS, 0, NULL, news, &(struct line){0});
}

static bool skips_case(const char *name)
{
    (void)name;
    return skips_this_case;
}

static const char *lasting(const char *text, const char *otherwise)
{
    return text ? must(strdup(text)) : otherwise;
}

static void learn_broken_calls(bool has_any)
{
    struct line answer;
    for (int id = 0; id < POCLU_ENTRY_COUNT; id++) {
        free((void *)poclu_settings.broken_by[id]);
        poclu_settings.broken_by[id] = NULL;
    }
    for (cl_ulong id = 0;
         has_any && (id = ask(LINE_BROKEN, id, NULL, NULL, &answer)) < POCLU_ENTRY_COUNT; id++) {
        const char *cause;
        line_string(&answer, &cause);
        poclu_settings.broken_by[id] = lasting(cause, NULL);
    }
}

static int lack_program(int argc, char **argv)
{
    (void)argc, (void)argv;
    poclu_block("the target no longer has this program");
}

static const struct program *find_program(const char *name)
{
    static const struct program lacking = {.name = "", .main = lack_program};
    const struct program *const tables[] = {own_programs, test_programs, bench_programs};
    for (size_t i = 0; i < POCLU_COUNT(tables) && name; i++)
        for (const struct program *program = tables[i]; program->name; program++)
            if (strcmp(program->name, name) == 0)
                return program;
    return &lacking;
}

static bool pack_is_spirv(const char *folder)
{
    struct pack_index index;
    size_t size;
    char *text = poclu_pack_read(folder, PACK_INDEX, &size);
    const bool is_spirv = text && !poclu_pack_parse(&index, text) && index.spirv;
    free(text);
    return is_spirv;
}

/* The host's options add to the target's own. Where both name a folder, the target knows better
 * where its copy is. */
static void take_settings(struct line *start)
{
    struct poclu_settings *settings = &poclu_settings;
    const char *driver = settings->driver, *device = settings->device;
    const char *kernels = settings->kernels, *record_kernels = settings->record_kernels;
    const bool is_small = settings->is_small;

    line_start(start, settings);
    settings->driver = lasting(settings->driver, driver);
    settings->device = lasting(settings->device, device);
    settings->kernels = kernels ? kernels : lasting(settings->kernels, NULL);
    settings->record_kernels =
        record_kernels ? record_kernels : lasting(settings->record_kernels, NULL);
    settings->is_small |= is_small;
    if (kernels)
        settings->kernels_are_spirv = pack_is_spirv(kernels);
    settings->skips_case = skips_case;
    settings->was_reported = was_reported;
}

void serve_session(FILE *from, FILE *to, struct line *start)
{
    from_host = from, to_host = to, session = start->session;
    take_settings(start);
    for (;;) {
        struct line answer;
        struct order order;
        ask(LINE_NEXT, 0, NULL, NULL, &answer);
        line_order(&answer, &order, &poclu_settings);
        const struct program *program = find_program(order.program);
        learn_broken_calls(order.has_broken_calls);
        poclu_settings.wants_case = order.chooses_cases ? wants_case : NULL;
        poclu_settings.source = program->source;
        poclu_settings.main_line = program->main_line;
        run_program_here(program, order.is_skipped, order.traces ? stderr : NULL, post);
        if (!poclu_settings.hands_over)
            return;
        poclu_hand_over();
    }
}

#if !POCLU_HAS_PROCESSES

/* Says it as often as the host asks, until the host starts the target again. */
static void end_session(const char *ending)
{
    POCLU_STORE(is_talking, 1);
    for (;; hear_in_session())
        serve_state(to_host, session, poclu_record, ending);
}

static void on_crash(const char *event)
{
    poclu_note_crash();
    end_session(event);
}

static void on_exit_call(void)
{
    end_session("exit()");
}

/* The host applies the time limits, and needs the call in flight for that. */
static void on_tick(void)
{
    static cl_ulong questions_before;
    static double since;
    if (!try_to_talk())
        return;
    if (questions != questions_before) {
        questions_before = questions;
        since = poclu_now();
    } else if (poclu_now() - since >= LINE_STATE_SECONDS * poclu_settings.time_scale) {
        serve_state(to_host, session, poclu_record, "");
        since = poclu_now();
    }
    POCLU_STORE(is_talking, 0);
}

/* On stderr, because tests of printf divert stdout. */
int serve(void)
{
    struct line line = {.kind = LINE_WHO};
    for (from_host = stdin; line.kind != LINE_START; line = hear())
        if (line.kind == LINE_WHO)
            serve_greet(stderr, 0);
        else if (line.kind == LINE_ANSWER)
            serve_state(stderr, line.session, poclu_record, "a reset");

    session = line.session;
    poclu_catch_crashes(on_crash);
    atexit(on_exit_call);
    poclu_start_ticks(on_tick);
    serve_session(stdin, stderr, &line);
    end_session("exit(0)");
    return 0;
}

#endif
