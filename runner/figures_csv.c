/* Figures as CSV. A reader finds its columns by name, so later versions may add some. */
#include "figures.h"

#define MOST_COLUMNS 64

void figures_print_csv_header(void)
{
    printf("name,unit,median,best,spread_percent,samples,size,quantiles,device%s\n",
           options.baseline ? ",ratio,change" : "");
}

void figure_print_csv(const struct figure *figure, const struct figure *before)
{
    size_t count = figure->count < FIGURE_QUANTILES ? figure->count : FIGURE_QUANTILES;
    printf("%s,%s,%.5g,%.5g,%.1f,%.0f,%.0f,", figure->name, figure->unit, figure_at(figure, 0.5),
           figure_best(figure), figure_spread(figure), figure->samples, figure->size);
    for (size_t i = 0; i < count; i++)
        printf("%s%.5g", i ? " " : "", figure_at(figure, i ? (double)i / (double)(count - 1) : 0));

    /* A spreadsheet would take a name that starts like a formula for one. */
    printf(",\"%s", strchr("=+-@", identity.banner[0]) ? "'" : "");
    for (const char *c = identity.banner; *c; c++)
        printf(*c == '"' ? "%c\"" : "%c", *c);
    printf("\"");
    if (before)
        printf(",%.3f,%s", figure_at(figure, 0.5) / figure_at(before, 0.5),
               figure_change(figure, before));
    printf(options.baseline && !before ? ",,\n" : "\n");
}

/* Cuts a line into cells, in place. Returns how many there are up to the last that is not empty. */
static int split(char *line, char separator, char **cells)
{
    int count = 0, filled = 0;
    for (bool more = true; more && count < MOST_COLUMNS; line++) {
        char *to = cells[count++] = line += strspn(line, " ");
        for (bool quoted = false; *line && (quoted || *line != separator); line++) {
            if (*line != '"' || (quoted && line[1] == '"' && line++))
                *to++ = *line;
            else
                quoted = !quoted;
        }
        more = *line;
        while (to > cells[count - 1] && strchr(" \r", to[-1]))
            to--;
        *to = 0;
        filled = *cells[count - 1] ? count : filled;
    }
    return filled;
}

enum { NAME, UNIT, QUANTILES, NEEDED };

static bool find_columns(const char *line, char *separator, int *columns)
{
    static const char *const needed[NEEDED] = {"name", "unit", "quantiles"};
    char *copy = must(strdup(line)), *cells[MOST_COLUMNS];
    int found = 0;
    *separator = line[strcspn(line, ",;\t")];
    for (int i = 0, count = split(copy, *separator, cells); i < count; i++)
        for (int column = 0; column < NEEDED; column++)
            if (!(found >> column & 1) && strcasecmp(cells[i], needed[column]) == 0) {
                columns[column] = i;
                found |= 1 << column;
            }
    free(copy);
    return found == (1 << NEEDED) - 1;
}

char *figures_parse_csv(struct figure **list, const char *path, char *text)
{
    char *error = NULL, separator = ',', *cells[MOST_COLUMNS];
    int columns[NEEDED] = {0};
    bool has_header = false;

    text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    for (unsigned number = 1; text && !error; number++) {
        char *line = text_cut(&text, '\n');
        /* What stands above the header, such as make's own output, is no part of the table. */
        if (!has_header) {
            has_header = find_columns(line, &separator, columns);
            continue;
        }
        struct figure part = {0};
        int count = split(line, separator, cells);
        bool whole = count > columns[NAME] && count > columns[UNIT] && count > columns[QUANTILES];
        if (whole) {
            snprintf(part.name, sizeof part.name, "%s", cells[columns[NAME]]);
            snprintf(part.unit, sizeof part.unit, "%s", cells[columns[UNIT]]);
        }
        if (count && (!whole || !figures_pool(list, &part, cells[columns[QUANTILES]])))
            text_add(&error, "%s:%u: want a name, a unit, and quantiles like '1.5 2 2.5'", path,
                     number);
    }
    if (!error && !*list)
        text_add(&error, "%s holds no figures; save some with 'clbringup bench --format csv'",
                 path);
    return error;
}
