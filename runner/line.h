/* The lines that a host (console_fork.c) and a target (serve.c) exchange over a console:
 *
 *     #clb,KIND,SESSION,NUMBER,FIELD...,CHECKSUM;
 *
 * A session is one process on the target, and the host counts them from a random number. The target
 * sends numbered questions, and waits for the answer to each. While the host hears no new question,
 * it repeats its last answer, and an old answer makes the target repeat its question. So a lost or
 * damaged line costs only time, and all other text is output. To a shell, a line is a comment. */
#ifndef LINE_H
#define LINE_H

#include "runner.h"

/* The host's kinds differ from the target's, since a terminal may echo. */
enum line_kind {
    LINE_WHO = 1, /* asks for a greeting */
    LINE_START,   /* line_start(); it is the answer number 0 */
    LINE_ANSWER,
    LINE_STOP,

    LINE_GREETING, /* line_greeting(), in no session */
    LINE_STATE,    /* line_state(); it has no number, and gets no answer */
    /* The questions. */
    LINE_NEXT,     /* what to run: line_order() */
    LINE_BROKEN,   /* the first broken entry point from this one on, and its cause */
    LINE_WANTS,    /* whether the case of this name is chosen */
    LINE_REPORTED, /* whether this symptom has been reported */
    LINE_NEWS,     /* line_news(); whether the list says to skip the case */
    LINE_KINDS
};

#define LINE_MARK "#clb"
/* Seconds between two states, before --timeout-scale. */
#define LINE_STATE_SECONDS 0.25
#define LINE_ENDING_SIZE sizeof((struct process *)0)->ending

/* It is being written if `put` is set, and else read. The functions for fields do either, so that
 * the form of each line stands in one place. A field that is missing reads as 0 or NULL. */
struct line {
    enum line_kind kind;
    cl_ulong session, number;
    void (*put)(char c);
    cl_ulong checksum;
    char *rest;
};

void line_begin(struct line *line);
void line_end(struct line *line);

/* Collects text until a line ends or it is full. Then it returns true, and `text` is a string. */
struct line_inbox {
    char *text;
    size_t room, size;
};
bool line_collect(struct line_inbox *inbox, char c);
/* Where the last of our lines in this text starts, whole or not; NULL if there is none. */
char *line_find(char *text);
/* False if the line is damaged. Its fields are then read in place. */
bool line_parse(struct line *line, char *start);

cl_ulong line_number(struct line *line, cl_ulong value);
#define LINE_NUMBER(line, field) \
    ((line)->put ? (void)line_number(line, field) : (void)((field) = line_number(line, 0)))
/* An empty text reads as NULL. */
void line_string(struct line *line, const char **text);
void line_array(struct line *line, char *text, size_t size);

struct greeting {
    cl_ulong build;    /* line_build() */
    unsigned sessions; /* at a time, if it has processes; 0 if each needs a reset */
    unsigned room;     /* for a line */
};

struct order {
    const char *program;
    bool is_skipped, traces, chooses_cases, has_broken_calls;
};

/* Two builds understand each other if this is the same. */
cl_ulong line_build(void);
void line_greeting(struct line *line, struct greeting *greeting);
void line_start(struct line *line, struct poclu_settings *settings);
void line_order(struct line *line, struct order *order, struct poclu_settings *settings);
void line_news(struct line *line, struct poclu_news *news, unsigned *compiled);
/* The ending is empty while the process lives. */
void line_state(struct line *line, struct poclu_record *record, char *ending);

/* ---- serve.c, for serve_fork.c ---- */

void serve_greet(FILE *to, unsigned sessions);
void serve_state(FILE *to, cl_ulong session, struct poclu_record *record, const char *ending);
/* Runs programs, from a LINE_START until the last has returned from main. */
void serve_session(FILE *from, FILE *to, struct line *start);

#endif
