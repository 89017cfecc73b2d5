/* Statistics of figures. */
#include "figures.h"

#include <math.h>

/* Samples of one process agree better than two processes do, so a change must clear this too. */
#define NOISE_BETWEEN_RUNS 1.5

struct figure *figures_find(struct figure *list, const char *name)
{
    while (list && strcasecmp(list->name, name) != 0)
        list = list->next;
    return list;
}

bool figures_pool(struct figure **list, const struct figure *part, const char *values)
{
    struct figure *figure = figures_find(*list, part->name);
    while (!figure && *list)
        list = &(*list)->next;
    if (!figure) {
        figure = *list = must(malloc(sizeof *figure));
        *figure = *part;
        figure->samples = 0;
    }
    figure->samples += part->samples;
    for (char *end; values += strspn(values, " "), *values; values = end) {
        double value = strtod(values, &end);
        if (end == values || !(value >= 0))
            return false;
        figure->values = must(realloc(figure->values, (figure->count + 1) * sizeof value));
        figure->values[figure->count++] = value;
    }
    if (figure->count)
        qsort(figure->values, figure->count, sizeof *figure->values, figure_by_value);
    return figure->count > 0;
}

bool figures_add(struct figure **list, const char *program, const char *note)
{
    struct figure part = {0};
    char name[POCLU_NAME_SIZE];
    int used = 0;
    if (sscanf(note, FIGURE_MARK "%127s %15s %lf %lf%n", name, part.unit, &part.size, &part.samples,
               &used) != 4)
        return false;
    snprintf(part.name, sizeof part.name, "%s:%s", strchr(program, '/') + 1, name);
    return figures_pool(list, &part, note + used);
}

void figures_free(struct figure *list)
{
    for (struct figure *next; list; list = next) {
        next = list->next;
        free(list->values);
        free(list);
    }
}

double figure_at(const struct figure *figure, double quantile)
{
    return figure->values[lround(quantile * (double)(figure->count - 1))];
}

static bool more_is_better(const struct figure *figure)
{
    return strcasecmp(figure->unit, FIGURE_RATE_UNIT) == 0;
}

double figure_best(const struct figure *figure)
{
    return figure_at(figure, more_is_better(figure));
}

double figure_spread(const struct figure *figure)
{
    double median = figure_at(figure, 0.5);
    return median > 0 ? 50 * (figure_at(figure, 0.75) - figure_at(figure, 0.25)) / median : 0;
}

/* Nearly all samples of the one lie clearly above nearly all of the other. */
static bool is_above(const struct figure *a, const struct figure *b)
{
    return figure_at(a, 0.05) > figure_at(b, 0.95) * NOISE_BETWEEN_RUNS;
}

const char *figure_change(const struct figure *now, const struct figure *before)
{
    if (!is_above(now, before) && !is_above(before, now))
        return "";
    return is_above(now, before) == more_is_better(now) ? "better" : "worse";
}
