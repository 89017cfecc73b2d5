/* A journal that has been read back, and its lines as C. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "recorder.h"

/* ---- script.c ---- */

/* All that the journal says about one ID. */
struct line {
    unsigned id;
    char *kind, *type, *stem, *text; /* the kind is NULL until the ID is defined */
    size_t size;
    char *status, *want; /* of a call, or NULL */
    bool is_inexact, is_approximate, is_needed;
    struct line *first_user;
    char *name; /* in the C file */
};

struct script {
    struct line **lines; /* in the order of their definitions */
    size_t count;
    void *tree;
    struct script *outer; /* for IDs that this one lacks */
};

/* Splits a line of the journal in place. False if it is not one. */
bool script_parse(char *text, struct line *parsed);
/* Returns the line that it defines or adds to. */
struct line *script_add(struct script *script, const struct line *parsed);
struct line *script_find(const struct script *script, unsigned id);
/* The line of the next $ID at or after *at, which it moves past that. False at the end. */
bool script_next_use(const struct script *script, const char **at, struct line **used);
bool script_is(const struct line *line, const char *kind);
void script_free(struct script *script);

/* ---- print.c ---- */

struct printer {
    const char *standing[FIRST_ID]; /* the names of the variables that every file has */
    const char *indent;
    size_t width;    /* of the numbers in which data is shown, where they fit */
    bool omits_data; /* but for small values and programs */
    bool checks_every_call;
    struct text globals, body;
    struct counter *global_names, *local_names;
};

void print_line(struct printer *printer, const struct script *script, struct line *line);
/* Ends the scope of the local names. */
void print_forget_locals(struct printer *printer);
/* A template's parts follow lines "//@ WORDS". Prints those whose words the code holds. */
void print_parts(FILE *file, const char *template, const char *code);
/* Text as lines of a block comment. */
void print_comment(FILE *file, const char *text);

/* ---- write_test.c ---- */

/* Writes the test for the journals in a folder, and returns how many cases it has. */
size_t write_test(FILE *file, const char *folder, char **command, bool ended_badly,
                  bool *uses_data);

#endif
