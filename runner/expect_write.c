/* --write-expect: brings a list up to date. Its comments stay, and so do the lines of tests that
 * did not run. The file is replaced in one step, and only after a whole run. */
#include "runner.h"

#include <errno.h>

#define BUCKETS 4096

/* What a case has done, in all rounds of the run. */
static struct observation {
    struct observation *next, *same_bucket;
    struct list_entry seen;
    bool is_written;
} * observations, **after_last = &observations, *buckets[BUCKETS];

static char *target, *temporary;

static struct observation **link_to(const char *name)
{
    size_t hash = 0;
    for (const char *c = name; *c; c++)
        hash = 31 * hash + (size_t)(*c | ' ');
    struct observation **link = &buckets[hash % BUCKETS];
    while (*link && strcasecmp((*link)->seen.name, name) != 0)
        link = &(*link)->same_bucket;
    return link;
}

void expect_write_load(struct list *list)
{
    if (poclu_file_kind(options.write_expect) > POCLU_PLAIN_FILE)
        die("cannot write the list to %s: it is not a plain file", options.write_expect);
    list_load(list, options.write_expect);
}

static FILE *open_temporary(void)
{
    FILE *file = poclu_open(temporary, "wb");
    if (!file)
        die("cannot write beside %s: %s", options.write_expect, strerror(errno));
    return file;
}

static void remove_temporary(void)
{
    poclu_remove(temporary);
}

static void begin(void)
{
    /* A link stays a link. */
    target =
        must(rewritten.path ? poclu_real_path(options.write_expect) : strdup(options.write_expect));
    text_add(&temporary, "%s.%lu.tmp", target, poclu_process_number());
    fclose(open_temporary());
    remove_temporary();
}

static void result(const struct result *result)
{
    const struct list_entry *line = list_find(&rewritten, result->name);
    if (result->verdict == POCLU_SKIP || result->cause || result->program == &abilities_program ||
        (result->verdict == POCLU_PASS && result->flags & POCLU_PARTIAL) ||
        (result->implied && (!line || list_is_glob(&rewritten, line))))
        return;
    struct observation **link = link_to(result->name);
    if (!*link) {
        *link = *after_last = must(calloc(1, sizeof **link));
        after_last = &(*link)->next;
        (*link)->seen.name = must(strdup(result->name));
    }
    struct list_entry *seen = &(*link)->seen;
    seen->verdicts |=
        VERDICT_BIT(result->verdict) | (result->came_in ? VERDICT_BIT(POCLU_PASS) : 0);
    if (result->verdict != POCLU_PASS &&
        !(seen->symptoms && list_accepts(seen, result->verdict, result->symptom)))
        text_add(&seen->symptoms, "%s %.*s", seen->symptoms ? " |" : "",
                 (int)strcspn(result->symptom, ";"), result->symptom);
}

static bool covers(const struct list_entry *line, const struct list_entry *seen)
{
    bool covered =
        line ? !(seen->verdicts & ~line->verdicts) : seen->verdicts == VERDICT_BIT(POCLU_PASS);
    char *copy = must(strdup(seen->symptoms ? seen->symptoms : ""));
    for (char *rest = seen->symptoms ? copy : NULL; rest && covered && line && line->symptoms;)
        covered = list_has_symptom(line, text_trim(text_cut(&rest, '|'), " "));
    free(copy);
    return covered;
}

/* One run cannot show that a case may also do something else. */
static bool needs_many_runs(const struct list_entry *line)
{
    return line->verdicts & (line->verdicts - 1) || line->verdicts == VERDICT_BIT(POCLU_SKIP);
}

static void add_line(char **text, const struct list_entry *entry, double seconds)
{
    text_add(text, "%s,", entry->name);
    list_add_status(text, entry->verdicts);
    if (seconds > 0)
        text_add(text, ",%g", seconds);
    if (entry->symptoms)
        text_add(text, " # " SYMPTOM_MARK "%s", entry->symptoms);
}

static void write_old_line(FILE *file, char *line, const struct list *old,
                           const struct list_entry *entry)
{
    struct observation *observation =
        entry && !list_is_glob(old, entry) ? *link_to(entry->name) : NULL;
    const struct list_entry *seen = observation ? &observation->seen : NULL;
    if (observation)
        observation->is_written = true;
    if (!seen ||
        (covers(entry, seen) && (entry->symptoms || !seen->symptoms || needs_many_runs(entry)))) {
        fprintf(file, "%s\n", line);
        return;
    }

    const char *line_end = line[0] && line[strlen(line) - 1] == '\r' ? "\r\n" : "\n";
    char *text = NULL, *comment = strchr(text_trim(line, "\r"), '#');
    if (comment && entry->symptoms)
        comment = strchr(comment + 1, '#');
    if (seen->verdicts != VERDICT_BIT(POCLU_PASS))
        add_line(&text,
                 &(struct list_entry){entry->name, seen->verdicts, .symptoms = seen->symptoms},
                 seen->verdicts & VERDICT_BIT(POCLU_TIMEOUT) ? entry->seconds : 0);
    else
        observation->is_written = false; /* a glob may still need an exception */
    if (comment)
        text_add(&text, "%s%s", text ? " " : "", comment);
    if (text)
        fprintf(file, "%s%s", text, line_end);
    free(text);
}

/* A new file takes over from the run's list what the run cannot find out. */
static char *first_text(void)
{
    char *text = NULL;
    for (int i = 0; i < MATCHED_FIELDS; i++)
        text_add(&text, "# match %s: %s\n", field_names[i], identity.field[i]);
    for (const struct list_entry *entry = expected.entries;
         entry < expected.entries + expected.count; entry++) {
        const bool varies = entry->symptoms && strpbrk(entry->symptoms, "|*");
        if (needs_many_runs(entry) || entry->seconds > 0 || varies) {
            add_line(&text, entry, entry->seconds);
            text_add(&text, "\n");
        }
    }
    return text;
}

static void write_list(FILE *file, struct list *old)
{
    char *abilities = abilities_as_lines(), *unwritten = abilities;
    const char *separator = "\n";
    char *rest = old->text[0] ? old->text : NULL;

    for (unsigned number = 1; rest && *rest; number++) {
        char *line = text_cut(&rest, '\n');
        const struct list_entry *entry = old->entries;
        while (entry < old->entries + old->count && entry->line != number)
            entry++;
        const bool is_ability =
            strncasecmp(line, HAS_MARK, strlen(HAS_MARK)) == 0 && strchr(line, ':');
        if (unwritten && is_ability)
            fputs(unwritten, file), unwritten = NULL;
        if (!abilities || !is_ability)
            write_old_line(file, line, old, entry < old->entries + old->count ? entry : NULL);
    }
    for (const struct observation *each = observations; each; each = each->next) {
        const struct list globs = {
            .entries = old->entries, .count = old->globs, .globs = old->globs};
        char *text = NULL;
        if (each->is_written || covers(list_find(&globs, each->seen.name), &each->seen))
            continue;
        add_line(&text, &each->seen, 0);
        fprintf(file, "%s%s\n", separator, text);
        separator = "";
        free(text);
    }
    if (unwritten)
        fprintf(file, "\n%s", unwritten);
    free(abilities);
}

/* Shards may write one file at the same time, so it is read again under a lock. */
static void end(const struct tally *sum, const char *cut_short)
{
    struct list old;
    (void)sum;
    if (cut_short) {
        fprintf(stderr, "clbringup: %s stays as it was, since the run was cut short\n",
                options.write_expect);
        return;
    }

    if (!poclu_lock_file(target))
        fprintf(stderr, "clbringup: cannot lock the folder of %s: %s\n", target, strerror(errno));
    const bool exists = poclu_file_kind(target);
    char *text = exists ? NULL : first_text();
    if (exists)
        expect_write_load(&old);
    else
        free(list_parse(&old, target, text, strlen(text)));

    FILE *file = open_temporary();
    atexit(remove_temporary);
    write_list(file, &old);
    close_written(file, options.write_expect);
    if (!poclu_replace_file(temporary, target))
        die("cannot replace %s: %s", options.write_expect, strerror(errno));
    poclu_lock_file(NULL);
    list_free(&old), free(text);
}

const struct reporter expect_writer = {begin, result, NULL, end};
