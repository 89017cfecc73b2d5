#include "measure.h"
#include "figure_note.h"
#include "record.h"

#define FEWEST_SAMPLES 5
/* On a device so slow that the fewest would take this many budgets, one must do. */
#define SLOW_BUDGETS 100

struct series *measure(sampler sample, void *work, double budget)
{
    struct series *series =
        memset(poclu_alloc(MOST_SERIES * sizeof *series), 0, MOST_SERIES * sizeof *series);
    double seconds[MOST_SERIES] = {0};

    /* The first use may compile or allocate; the next ones wake the device and fill its caches. */
    sample(work, seconds);
    for (double start = poclu_now(); poclu_now() - start < budget / 4;)
        sample(work, seconds);

    double start = poclu_now();
    for (cl_ulong taken = 0, wanted = poclu_inputs();; taken++) {
        double spent = poclu_now() - start;
        if (wanted ? taken == wanted
                   : taken && spent > budget * (taken < FEWEST_SAMPLES ? SLOW_BUDGETS : 1))
            return series;
        sample(work, seconds);
        cl_ulong slot = taken < MOST_SAMPLES ? taken : poclu_random() % (taken + 1);
        for (int i = 0; i < MOST_SERIES && slot < MOST_SAMPLES; i++) {
            series[i].samples[slot] = seconds[i];
            series[i].count += taken < MOST_SAMPLES;
        }
        if (wanted)
            poclu_progress(taken, wanted);
    }
}

static void report(const char *name, const struct series *series, const char *unit, double size,
                   double factor, bool is_rate)
{
    struct series sorted = *series;
    size_t count = sorted.count < FIGURE_QUANTILES ? sorted.count : FIGURE_QUANTILES;
    char values[FIGURE_QUANTILES * 16] = "";

    qsort(sorted.samples, sorted.count, sizeof *sorted.samples, figure_by_value);
    for (size_t i = 0; i < count; i++) {
        size_t rank = count > 1 ? (i * (sorted.count - 1) + (count - 1) / 2) / (count - 1) : 0;
        double seconds = sorted.samples[rank];
        poclu_append(values, sizeof values, " %.5g", is_rate ? factor / seconds : factor * seconds);
    }
    poclu_note(FIGURE_MARK "%s %s %.0f %zu%s", name, unit, size, sorted.count, values);
}

void report_time(const char *name, const struct series *series, const char *unit, double per_second)
{
    report(name, series, unit, 0, per_second, false);
}

void report_rate(const char *name, const struct series *series, double bytes, double size)
{
    report(name, series, FIGURE_RATE_UNIT, size, 1e-9 * bytes, true);
}

bool chosen_by_name(void)
{
    return poclu_settings.wants_case != NULL;
}
