/* Reads lists of known failures: `name,Status[,seconds]` lines and '#' comments, as in Mesa. */
#include "runner.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <strings.h>

struct list expected;

const char *const status_names[STATUS_COUNT] = {"Pass",  "Skip",    "Fail", "Blocked",
                                                "Crash", "Timeout", "Flake"};
const char *const field_names[MATCHED_FIELDS] = {"platform", "driver", "device", "type", "host"};

static char *trim(char *text)
{
    text += strspn(text, " \t\r");
    for (size_t end = strlen(text); end && strchr(" \t\r", text[end - 1]);)
        text[--end] = 0;
    return text;
}

/* A spreadsheet may put a cell in quotes. */
static char *next_cell(char **line)
{
    static char none[1];
    char *cell = *line ? trim(text_cut(line, ',')) : none;
    size_t length = strlen(cell);
    if (length < 2 || cell[0] != '"' || cell[length - 1] != '"')
        return cell;
    cell[length - 1] = 0;
    return trim(cell + 1);
}

static bool is_name(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!isgraph((unsigned char)*c) || strchr("=>\"", *c))
            return false;
    return strchr(name, '/') && strlen(name) < NAME_SIZE;
}

/* Leaves the entry without a name for a line that holds none. */
static const char *parse_line(char *line, struct list_entry *entry)
{
    char *cells = text_cut(&line, '#'), *end;
    if (!cells[strspn(cells, " \t\r,\"")])
        return NULL;
    const char *name = next_cell(&cells), *status = next_cell(&cells), *seconds = next_cell(&cells);
    if (!is_name(name) || !status[0])
        return "want a line like stage/name:case,Fail";
    for (entry->status = POCLU_SKIP; entry->status < STATUS_COUNT; entry->status++)
        if (strcasecmp(status, status_names[entry->status]) == 0)
            break;
    if (entry->status == STATUS_COUNT)
        return "the status must be Fail, Crash, Timeout, Blocked, Flake or Skip";
    entry->seconds = strtod(seconds, &end);
    if (entry->seconds < 0 || *end || (cells && cells[strspn(cells, " \t\r,")]))
        return "only a number of seconds may follow the status";
    entry->name = must(strdup(name));
    return NULL;
}

static int by_name(const void *a, const void *b)
{
    return strcasecmp(((const struct list_entry *)a)->name, ((const struct list_entry *)b)->name);
}

static char *sort_and_check(struct list *list)
{
    char *error = NULL;
    qsort(list->entries, list->count, sizeof *list->entries, by_name);
    for (size_t i = 1; i < list->count && !error; i++) {
        const struct list_entry *a = &list->entries[i - 1], *b = a + 1;
        if (by_name(a, b) == 0 && a->status != b->status)
            text_add(&error, "%s:%u: line %u gives %s another status", list->path,
                     a->line > b->line ? a->line : b->line, a->line > b->line ? b->line : a->line,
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

    char *copy = must(strndup(text, size));
    char *rest = copy + (strncmp(copy, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    for (unsigned number = 1; rest && !error; number++) {
        char *line = text_cut(&rest, '\n'),
             *shown = text_clean(line, strnlen(trim(line), 100), false);
        struct list_entry *entry = &list->entries[list->count];
        entry->line = number;
        /* With CR alone between them, one comment would swallow all later lines. */
        const char *complaint =
            strchr(trim(line), '\r') ? "lines must end in LF or CRLF" : parse_line(line, entry);
        if (complaint)
            text_add(&error, "%s:%u: %s, in '%s'", path, number, complaint, shown);
        list->count += entry->name != NULL;
        free(shown);
    }
    free(copy);
    return error ? error : sort_and_check(list);
}

char *list_load(struct list *list, const char *path)
{
    size_t size;
    char *text = poclu_read_binfile(path, &size);
    if (!text)
        die("cannot read %s: %s", path, strerror(errno));
    const char *error = list_parse(list, path, text, size);
    if (error)
        die("%s", error);
    return text;
}

struct list_entry *list_find(const struct list *list, const char *name)
{
    const struct list_entry key = {.name = (char *)name};
    return list->count ? bsearch(&key, list->entries, list->count, sizeof key, by_name) : NULL;
}

int list_status(const struct list *list, const char *name)
{
    const struct list_entry *entry = list_find(list, name);
    return entry ? entry->status : UNLISTED;
}

bool list_has_failing_case(const struct list *list, const char *program)
{
    size_t length = strlen(program);
    for (size_t i = 0; i < list->count; i++) {
        const struct list_entry *entry = &list->entries[i];
        if (entry->status >= POCLU_FAIL && strncasecmp(entry->name, program, length) == 0 &&
            entry->name[length] == ':')
            return true;
    }
    return false;
}

void list_free(struct list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->entries[i].name);
    free(list->entries);
    *list = (struct list){0};
}

/* A list names its driver in lines like "# match driver: 3.1". Every field must have one. */
bool list_matches(const char *text, const struct identity *who)
{
    bool matches = true;
    for (int i = 0; i < MATCHED_FIELDS && matches; i++) {
        char key[32], value[512];
        snprintf(key, sizeof key, "# match %s:", field_names[i]);
        const char *line = strstr(text, key);
        if (!line)
            return false;
        line += strlen(key);
        snprintf(value, sizeof value, "%.*s", (int)strcspn(line, "\n"), line);
        const char *wanted = trim(value);
        /* A device's name often holds the CPU's or the card's model, so it alone may be a glob. */
        matches = strcmp(wanted, who->field[i]) == 0 ||
                  (i == FIELD_DEVICE && fnmatch(wanted, who->field[i], 0) == 0);
    }
    return matches;
}

/* Undoes what scripts/embed_lists.sh did. */
static char *unpacked(const char *packed)
{
    char *text = NULL, line[2 * NAME_SIZE] = "";
    size_t size;
    FILE *out = must(open_memstream(&text, &size));
    for (int length; *packed; packed += length + 1) {
        size_t repeated = (size_t)(*packed++ - ' ');
        length = (int)strcspn(packed, "\n");
        snprintf(line + repeated, sizeof line - repeated, "%.*s", length, packed);
        fprintf(out, "%s\n", line);
    }
    fclose(out);
    return must(text);
}

void expect_use_shipped(void)
{
    for (const struct shipped_list *list = shipped_lists; list->path && !expected.path; list++) {
        char *text = unpacked(list->packed);
        const char *error = NULL;
        if (list_matches(text, &identity))
            error = list_parse(&expected, list->path, text, strlen(text));
        if (error)
            die("%s", error);
        free(text);
    }
}
