/* The one measuring loop. A case measures, checks its data, and reports; the runner shows no
 * figure of a case that fails. */
#ifndef MEASURE_H
#define MEASURE_H

#include "poclu.h"
#include "system.h"

#define MOST_SAMPLES 1024
#define MOST_SERIES 4

/* Seconds. A long measurement keeps a random choice of its samples. */
struct series {
    size_t count;
    double samples[MOST_SAMPLES];
};

/* Does the work once, and stores a time for each series. */
typedef void (*sampler)(void *work, double *seconds);

/* Warms up, then samples until the time budget is spent, or --inputs times. Returns the series. */
struct series *measure(sampler sample, void *work, double budget);
#define USUAL_BUDGET 0.04

/* A figure is called by its benchmark and this name. */
void report_time(const char *name, const struct series *series, const char *unit,
                 double per_second);
/* In GB/s: 10^9 of these bytes in a second. `size` places it in a plot. */
void report_rate(const char *name, const struct series *series, double bytes, double size);

/* Was a case chosen by a pattern that names cases? Some run only then. */
bool chosen_by_name(void);

#endif
