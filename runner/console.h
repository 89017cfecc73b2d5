/* --console: a job's process is on a target, and a local one stands in for it (relay_fork.c). So
 * the rest of the runner sees the same news, output, record and ending as in a local run. */
#ifndef CONSOLE_H
#define CONSOLE_H

#include "line.h"

/* One run of the user's command. The runner and the local process share this memory. */
struct console {
    long command; /* its process and group; 0 if it is not running */
    int to, from;
    bool is_busy, is_closed, is_greeted;
    struct greeting greeting;
    cl_ulong session, questions;
    double last_heard, repeat_at, repeat_after; /* seconds */

    char ending[LINE_ENDING_SIZE];
    bool has_ended_well; /* with no crash or hang, which a board may not survive */
    bool is_lost;        /* the session ended because the target did */
    bool is_doubted;     /* so did others, and any of them may be the cause */
    unsigned losses;     /* of the whole run, when this command started */

    size_t last_size, unread, chunk_size;
    struct line_inbox inbox;
    char last[POCLU_TEXT_SIZE], chunk[4096], text[4 * POCLU_TEXT_SIZE];
};

/* ---- console_fork.c ---- */

/* Starts a session, and waits for its first question. NULL if the run must end. */
struct console *console_open(void);
/* After the local process has ended: gives it the ending of the one on the target. */
void console_explain_end(struct process *process);
void console_close(struct console *console);

/* Between the two, the fields of the line that is sent, and repeated until the next. */
struct line console_begin(struct console *console, enum line_kind kind);
void console_send(struct console *console, struct line *line);
/* Waits briefly for a line from the target, and shows other text to output(). */
bool console_hear(struct console *console, struct line *line, void (*output)(const char *text));
/* Whether the target has said nothing for too long. */
bool console_is_silent(const struct console *console);

/* ---- relay_fork.c ---- */

void relay_job(struct console *console, const struct job *job,
               void (*post)(const struct poclu_news *)) POCLU_NORETURN;

#endif
