/* How a benchmark hands a figure to the runner, as a note:
 * "figure NAME UNIT SIZE SAMPLES VALUE...", the values being evenly spaced quantiles. */
#ifndef FIGURE_NOTE_H
#define FIGURE_NOTE_H

#define FIGURE_MARK "figure "
#define FIGURE_QUANTILES 21
/* The one unit in which more is better. */
#define FIGURE_RATE_UNIT "GB/s"

/* For qsort. */
static inline int figure_by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

#endif
