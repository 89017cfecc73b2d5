/* Reads lists of known failures: `name,Status[,seconds]` lines and '#' comments, as in Mesa. */
#include "runner.h"

#include <ctype.h>
#include <errno.h>

const char *const field_names[MATCHED_FIELDS] = {"platform", "driver", "device", "type", "host"};

#define BIT(verdict) VERDICT_BIT(POCLU_##verdict)
#define ANY_FAILURE (ANY_VERDICT & ~BIT(PASS))

/* The first are those of enum poclu_verdict. After Flake come the rest of deqp-runner's. */
static const struct {
    const char *name;
    unsigned verdicts;
} statuses[] = {
    {"Pass", BIT(PASS)},
    {"Skip", BIT(SKIP)},
    {"Fail", BIT(FAIL)},
    {"Blocked", BIT(BLOCKED)},
    {"Crash", BIT(CRASH)},
    {"Timeout", BIT(TIMEOUT)},
    {"Flake", ANY_VERDICT},
    {"KnownFlake", ANY_VERDICT},
    {"ExpectedFail", ANY_FAILURE},
    {"Missing", ANY_FAILURE},
    {"Warn", BIT(PASS)},
    {"UnexpectedPass", BIT(PASS)},
    {"UnexpectedImprovement", BIT(PASS)},
    {"UnexpectedImprovement(Pass)", BIT(PASS)},
    {"UnexpectedImprovement(Warn)", BIT(PASS)},
    {"UnexpectedImprovement(Skip)", BIT(PASS)},
    {"UnexpectedImprovement(Fail)", BIT(FAIL)},
};

void list_add_status(char **text, unsigned verdicts)
{
    const char *separator = "";
    if (verdicts == ANY_VERDICT)
        text_add(text, "Flake");
    for (int i = 0; i < POCLU_VERDICTS && verdicts != ANY_VERDICT; i++)
        if (verdicts & VERDICT_BIT(i)) {
            text_add(text, "%s%s", separator, statuses[i].name);
            separator = "|";
        }
}

/* A spreadsheet may put a cell in quotes. */
static char *next_cell(char **line)
{
    static char none[1];
    char *cell = *line ? text_trim(text_cut(line, ','), " \t\r") : none;
    size_t length = strlen(cell);
    if (length < 2 || cell[0] != '"' || cell[length - 1] != '"')
        return cell;
    cell[length - 1] = 0;
    return text_trim(cell + 1, " \t\r");
}

static bool is_name(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!isgraph((unsigned char)*c) || strchr("=>\"", *c))
            return false;
    return strpbrk(name, "/*") && strlen(name) < NAME_SIZE;
}

static bool has_wildcard(const char *name)
{
    return strpbrk(name, "*?[");
}

static unsigned parse_status(char *text)
{
    unsigned verdicts = 0;
    while (text) {
        const char *word = text_trim(text_cut(&text, '|'), " \t");
        size_t i = 0;
        while (i < POCLU_COUNT(statuses) && strcasecmp(word, statuses[i].name) != 0)
            i++;
        if (i == POCLU_COUNT(statuses))
            return 0;
        verdicts |= statuses[i].verdicts;
    }
    return verdicts & BIT(SKIP) && verdicts != BIT(SKIP) ? 0 : verdicts;
}

/* Leaves the entry without a name for a line that holds none. */
static const char *parse_line(char *line, struct list_entry *entry)
{
    char *cells = text_cut(&line, '#'), *end;
    if (!cells[strspn(cells, " \t\r,\"")])
        return NULL;
    /* The quote that opens the cell with the comment has lost its partner. */
    char *quote = strrchr(cells, '"');
    if (line && quote && strchr(line, '"') && (quote == cells || quote[-1] == ','))
        *quote = ' ';

    char *name = next_cell(&cells), *status = next_cell(&cells), *seconds = next_cell(&cells);
    if (!is_name(name) || !status[0])
        return "want a line like stage/name:case,Fail";
    if (!(entry->verdicts = parse_status(status)))
        return "the status must be Fail, Crash, Timeout, Blocked, Pass, several of those with '|' "
               "between them, Flake or Skip";
    entry->seconds = strtod(seconds, &end);
    if (!(entry->seconds >= 0) || *end || (cells && cells[strspn(cells, " \t\r,")]))
        return "only a number of seconds may follow the status";
    entry->name = must(strdup(name));

    const char *comment = line ? text_trim(text_cut(&line, '#'), " \t\r,\"") : "";
    if (strncasecmp(comment, SYMPTOM_MARK, strlen(SYMPTOM_MARK)) == 0)
        entry->symptoms = must(strdup(comment + strlen(SYMPTOM_MARK)));
    return NULL;
}

static int by_name(const void *a, const void *b)
{
    return strcasecmp(((const struct list_entry *)a)->name, ((const struct list_entry *)b)->name);
}

static int globs_first(const void *first, const void *second)
{
    const struct list_entry *a = first, *b = second;
    const int order = has_wildcard(a->name) || has_wildcard(b->name)
                          ? has_wildcard(b->name) - has_wildcard(a->name)
                          : by_name(a, b);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static char *sort_and_check(struct list *list)
{
    char *error = NULL;
    qsort(list->entries, list->count, sizeof *list->entries, globs_first);
    while (list->globs < list->count && has_wildcard(list->entries[list->globs].name))
        list->globs++;
    for (size_t i = list->globs + 1; i < list->count && !error; i++) {
        const struct list_entry *a = &list->entries[i - 1], *b = a + 1;
        if (by_name(a, b) == 0 && a->verdicts != b->verdicts)
            text_add(&error, "%s:%u: line %u gives %s another status", list->path, b->line, a->line,
                     a->name);
    }
    return error;
}

char *list_parse(struct list *list, const char *path, const char *text, size_t size)
{
    char *error = NULL;
    size_t lines = 1;

    *list = (struct list){.path = path};
    if (memchr(text, 0, size)) {
        text_add(&error, "%s:1: this is not ASCII or UTF-8 text", path);
        return error;
    }
    for (size_t i = 0; i < size; i++)
        lines += text[i] == '\n';
    list->entries = must(calloc(lines, sizeof *list->entries));
    list->text = memcpy(must(calloc(size + 1, 1)), text, size);

    char *copy = must(strdup(list->text));
    char *rest = copy + (strncmp(copy, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    for (unsigned number = 1; rest && !error; number++) {
        char *line = text_trim(text_cut(&rest, '\n'), " \t\r");
        char *shown = text_clean(line, strnlen(line, 100), false);
        struct list_entry *entry = &list->entries[list->count];
        entry->line = number;
        /* With CR alone between them, one comment would swallow all later lines. */
        const char *complaint =
            strchr(line, '\r') ? "lines must end in LF or CRLF" : parse_line(line, entry);
        if (complaint)
            text_add(&error, "%s:%u: %s, in '%s'", path, number, complaint, shown);
        list->count += entry->name != NULL;
        free(shown);
    }
    free(copy);
    return error ? error : sort_and_check(list);
}

void list_load(struct list *list, const char *path)
{
    size_t size;
    char *text = poclu_read_binfile(path, &size);
    if (!text)
        die("cannot read %s: %s", path, strerror(errno));
    const char *error = list_parse(list, path, text, size);
    if (error)
        die("%s", error);
    free(text);
}

void list_free(struct list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->entries[i].name), free(list->entries[i].symptoms);
    free(list->entries), free(list->text);
    *list = (struct list){0};
}

bool list_is_glob(const struct list *list, const struct list_entry *entry)
{
    return entry < list->entries + list->globs;
}

struct list_entry *list_find(const struct list *list, const char *name)
{
    const struct list_entry key = {.name = (char *)name};
    struct list_entry *entry = NULL;
    if (list->count > list->globs)
        entry = bsearch(&key, list->entries + list->globs, list->count - list->globs, sizeof key,
                        by_name);
    while (entry && entry > list->entries + list->globs && by_name(entry - 1, &key) == 0)
        entry--;
    for (size_t i = 0; i < list->globs && !entry; i++)
        if (text_matches(list->entries[i].name, SIZE_MAX, name, SIZE_MAX))
            entry = &list->entries[i];
    return entry;
}

/* A command may run on a thread of the driver, and the thread of a crash is not always known: no
 * handler sees a stack overflow, and a compiler may take the handler away. Which of these calls
 * was in flight is then a matter of timing. */
static bool is_crash_among_commands(const char *symptom)
{
    static const char *const globs[] = {"a crash while commands ran", "a crash during clEnqueue*",
                                        "a crash during clFlush", "a crash during clRelease*",
                                        "a crash during clSetUserEventStatus"};
    bool found = false;
    for (size_t i = 0; i < POCLU_COUNT(globs); i++)
        found |= text_matches(globs[i], SIZE_MAX, symptom, strcspn(symptom, ";"));
    return found;
}

bool list_has_symptom(const struct list_entry *entry, const char *symptom)
{
    bool found = false;
    char *copy = must(strdup(entry->symptoms));
    for (char *rest = copy; rest && !found;) {
        const char *listed = text_trim(text_cut(&rest, '|'), " \t");
        found = text_matches(listed, SIZE_MAX, symptom, strcspn(symptom, ";")) ||
                (is_crash_among_commands(listed) && is_crash_among_commands(symptom));
    }
    free(copy);
    return found;
}

bool list_accepts(const struct list_entry *entry, enum poclu_verdict verdict, const char *symptom)
{
    if (!entry || entry->verdicts == BIT(SKIP))
        return verdict == POCLU_PASS;
    /* In the lists of 0.1, a refused build is a Fail in every stage. */
    if (verdict == POCLU_BLOCKED && !entry->symptoms && entry->verdicts & BIT(FAIL) &&
        strcmp(symptom, POCLU_REFUSED_BUILD) == 0)
        return true;
    return entry->verdicts & VERDICT_BIT(verdict) &&
           (verdict == POCLU_PASS || !entry->symptoms || list_has_symptom(entry, symptom));
}
