/* The figures of benchmarks: gathered from notes, saved as CSV, and compared with saved ones. */
#ifndef FIGURES_H
#define FIGURES_H

#include "runner.h"
#include "figure_note.h"

struct figure {
    struct figure *next;
    char name[NAME_SIZE], unit[16];
    double size, samples;
    double *values; /* sorted; those of repeats and of other processes are pooled */
    size_t count;
};

/* Adds a note's figure to the list, or to one of its name. False if the note is no figure. */
bool figures_add(struct figure **list, const char *program, const char *note);
/* The same, from its parts. False unless the values are numbers with spaces between them. */
bool figures_pool(struct figure **list, const struct figure *part, const char *values);
struct figure *figures_find(struct figure *list, const char *name);
void figures_free(struct figure *list);
/* From 0 for the least value to 1 for the greatest. */
double figure_at(const struct figure *figure, double quantile);
double figure_best(const struct figure *figure);
/* Half the distance between the quartiles, in percent of the median. */
double figure_spread(const struct figure *figure);
/* "better", "worse", or "" within the noise. */
const char *figure_change(const struct figure *now, const struct figure *before);

void figures_print_csv_header(void);
void figure_print_csv(const struct figure *figure, const struct figure *before);
/* Returns NULL, or what is wrong, from malloc. It cuts up the text. */
char *figures_parse_csv(struct figure **list, const char *path, char *text);

#endif
