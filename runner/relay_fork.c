/* The local process that stands in for one on a target: it answers the target's questions, and
 * passes on its news, output and record. */
#include "console.h"

#include <signal.h>
#include <unistd.h>

static struct console *console;

static POCLU_NORETURN void end_as(const char *ending, bool is_lost)
{
    snprintf(console->ending, sizeof console->ending, "%s", ending);
    console->is_lost = is_lost;
    console->has_ended_well |= strcmp(ending, "exit(0)") == 0;
    _exit(0);
}

static void show_output(const char *text)
{
    fprintf(stderr, "%s\n", text);
}

/* Until the next state, all that is known is that the target has come this far. */
static void forget_state(const struct poclu_news *news, unsigned compiled)
{
    *poclu_record = (struct poclu_record){.main_returned = news->topic == POCLU_MAIN_RETURNED,
                                          .compiled = compiled,
                                          .epoch = poclu_record->epoch + 1,
                                          .calls = poclu_record->calls + 1,
                                          .level = news->level,
                                          .own_line = poclu_settings.main_line};
}

static void take_state(struct line *line)
{
    char ending[LINE_ENDING_SIZE];
    struct poclu_record record = {0};
    line_state(line, &record, ending);
    /* A target that has started anew knows nothing of the session. */
    const bool is_lost = !record.epoch && ending[0];
    if (!is_lost)
        *poclu_record = record;
    if (ending[0])
        end_as(ending, is_lost);
}

/* A target with processes reports all the time. Its silence is a loss, and no hang of a call. */
static void check_line(void)
{
    const double silence = poclu_now() - console->last_heard;
    if (console->is_closed || (console->greeting.sessions && console_is_silent(console)))
        end_as("the loss of the target", true);
    if (console->greeting.sessions && silence > 1 + LINE_STATE_SECONDS * poclu_settings.time_scale)
        POCLU_INCREMENT(poclu_record->epoch);
}

static struct line next_question(void)
{
    for (struct line line;; check_line()) {
        if (!console_hear(console, &line, show_output))
            continue;
        if (line.kind == LINE_GREETING)
            console->repeat_at = 0; /* the reply tells whether it is a reset */
        if (line.session != console->session)
            continue;
        console->last_heard = poclu_now();
        if (line.kind == LINE_STATE) {
            take_state(&line);
        } else if (line.number == console->questions + 1) {
            console->questions++;
            return line;
        }
    }
}

static void answer(cl_ulong number, const char *text)
{
    struct line line = console_begin(console, LINE_ANSWER);
    line_number(&line, number);
    line_string(&line, &text);
    console_send(console, &line);
}

static cl_ulong first_broken_call(cl_ulong id)
{
    while (id < POCLU_ENTRY_COUNT && !poclu_settings.broken_by[id])
        id++;
    return id;
}

/* Does what run_program_here() does, on the target. It returns when that asks for another program.
 */
static void run_on_target(const struct program *program, bool is_skipped, FILE *trace,
                          void (*post)(const struct poclu_news *))
{
    static struct poclu_news news;
    struct order order = {program->name, is_skipped, trace != NULL,
                          poclu_settings.wants_case != NULL,
                          first_broken_call(0) < POCLU_ENTRY_COUNT};
    struct line line = console_begin(console, LINE_ANSWER);
    line_number(&line, 0);
    line_order(&line, &order, &poclu_settings);
    console_send(console, &line);

    while ((line = next_question()).kind != LINE_NEXT) {
        const cl_ulong id = first_broken_call(line_number(&line, 0));
        char text[POCLU_SYMPTOM_SIZE];
        unsigned compiled;
        line_array(&line, text, sizeof text);
        if (line.kind == LINE_BROKEN) {
            answer(id, id < POCLU_ENTRY_COUNT ? poclu_settings.broken_by[id] : NULL);
        } else if (line.kind == LINE_WANTS) {
            answer(!poclu_settings.wants_case || poclu_settings.wants_case(text), NULL);
        } else if (line.kind == LINE_REPORTED) {
            answer(poclu_settings.was_reported(text), NULL);
        } else {
            line_news(&line, &news, &compiled);
            forget_state(&news, compiled);
            console->has_ended_well = news.topic == POCLU_RESULT && news.next != POCLU_GOES_ON;
            post(&news);
            answer(poclu_settings.skips_case(news.name), NULL);
        }
    }
}

void relay_job(struct console *own, const struct job *job, void (*post)(const struct poclu_news *))
{
    /* With no target, the runner is about to end the job. */
    while (!(console = own))
        pause();
    signal(SIGPIPE, SIG_IGN);
    console->last_heard = poclu_now();
    job_main(job, run_on_target, post);
    _exit(0);
}
