/* Writes a sample as OpenCL C, in the way that a person would, and with nothing that it does not
 * use. */
#ifndef PRINTER_H
#define PRINTER_H

#include "arithmetic.h"

struct printer {
    const struct sample *s;
    struct survey survey;
    char *text;
    size_t length;
    int indent;
    node_id body, break_target, continue_target;
    /* What the text needs before it. The first of two passes finds these. */
    bool has_label[MOST_NODES], has_type[MOST_TYPES], has_macro[GROUP_SIZE + 1], has_double,
        has_sub_groups;
};

void print_text(struct printer *p, const char *format, ...) POCLU_PRINTF(2);

/* ---- print_expressions.c ---- */

void print_type(struct printer *p, type_id id);
void print_declarator(struct printer *p, type_id id, char prefix, unsigned number);
void print_variable(struct printer *p, unsigned id);
void print_expression(struct printer *p, const struct node *n);
/* For a place in which a uint may as well be a size_t or an int, so it needs no cast or suffix. */
void print_converted(struct printer *p, const struct node *n);
void print_children(struct printer *p, const struct node *n, const char *open, const char *close);

/* ---- print_statements.c ---- */

/* A statement that may also stand in the head of a loop, without its semicolon. */
void print_clause(struct printer *p, const struct node *n);
void print_nested(struct printer *p, const struct node *block, bool in_braces);

#endif
