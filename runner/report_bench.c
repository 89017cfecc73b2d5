/* The figures of benchmarks: a table, CSV, or LAVA's measurements. */
#include "figures.h"

#include <errno.h>

static struct figure *figures, *baseline;
static const struct program *current;
static bool csv, lava;

static void begin(void)
{
    csv = strcmp(options.format, "csv") == 0;
    lava = strcmp(options.format, "lava") == 0;
    if (options.baseline) {
        char *text = poclu_read_file(options.baseline);
        if (!text)
            die("cannot read %s: %s", options.baseline, strerror(errno));
        const char *error = figures_parse_csv(&baseline, options.baseline, text);
        if (error)
            die("%s", error);
        free(text);
    }
    if (csv)
        figures_print_csv_header();
    else if (!lava)
        printf("%s\n%-48s %10s %10s %-7s %6s%s\n", identity.banner, "", "median", "best", "",
               "spread", baseline ? "  to baseline" : "");
}

static void print_row(const struct figure *figure, const struct figure *before)
{
    printf("%-48s %10.4g %10.4g %-7s %5.0f%%", figure->name, figure_at(figure, 0.5),
           figure_best(figure), figure->unit, figure_spread(figure));
    if (before)
        printf("  x%.2f %s", figure_at(figure, 0.5) / figure_at(before, 0.5),
               figure_change(figure, before));
    printf("\n");
}

static void print_figures(void)
{
    for (const struct figure *figure = figures; figure; figure = figure->next) {
        const struct figure *before = figures_find(baseline, figure->name);
        if (csv)
            figure_print_csv(figure, before);
        else if (lava)
            printf("<LAVA_SIGNAL_TESTCASE TEST_CASE_ID=%s RESULT=pass MEASUREMENT=%.9f UNITS=%s>\n",
                   figure->name, figure_at(figure, 0.5), figure->unit);
        else
            print_row(figure, before);
    }
    figures_free(figures);
    figures = NULL;
}

static void result(const struct result *result)
{
    /* Only figures go to stdout when a program reads it. */
    FILE *out = csv || lava ? stderr : stdout;
    bool passed = result->verdict == POCLU_PASS, named = false;
    char *copy = must(strdup(result->message));

    if (result->program != current && options.repeat == 1)
        print_figures();
    current = result->program;
    for (char *rest = copy[0] ? copy : NULL; rest;) {
        const char *line = text_cut(&rest, '\n');
        if (strncmp(line, FIGURE_MARK, strlen(FIGURE_MARK)) == 0) {
            if (passed)
                figures_add(&figures, result->program->name, line);
        } else if (!lava || result->outcome != UNEXPECTED) {
            if (!named)
                fprintf(out, "%s %s\n", result_word(result), result->name);
            fprintf(out, "  %s\n", line);
            named = true;
        }
    }
    free(copy);
    if (result->outcome == UNEXPECTED && lava)
        lava_reporter.result(result);
    else if (result->outcome == UNEXPECTED)
        fprintf(out, "  again: %s\n", result->command);
}

static void activity(const char *name, unsigned done, unsigned total, const char *progress)
{
    (void)done, (void)total, (void)progress;
    if (current && options.repeat == 1 && strncmp(name, current->name, strlen(current->name)) != 0)
        print_figures();
}

static void end(const struct tally *sum, const char *cut_short)
{
    print_figures();
    if (lava)
        lava_reporter.end(sum, cut_short);
    else if (!csv)
        print_summary("", sum, cut_short);
    else if (cut_short)
        fprintf(stderr, "%s\n", cut_short);
}

const struct reporter bench_reporter = {begin, result, activity, end};
