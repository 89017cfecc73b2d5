/* --write-expect: brings a list up to date. Its comments stay, and so do the lines of tests that
 * did not run. The file is replaced in one step, and only after a whole run. */
#include "runner.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static struct list old;
static char *old_text, *target, *temporary, *additions;
static int *observed; /* for each old entry: its status now, or -1 */

static FILE *open_temporary(void)
{
    FILE *file = fopen(temporary, "wb");
    if (!file)
        die("cannot write beside %s: %s", options.write_expect, strerror(errno));
    return file;
}

static void remove_temporary(void)
{
    remove(temporary);
}

static void begin(void)
{
    struct stat status;
    bool exists = stat(options.write_expect, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        die("cannot write the list to %s: it is not a plain file", options.write_expect);
    if (exists)
        old_text = list_load(&old, options.write_expect);
    observed =
        memset(must(malloc((old.count + 1) * sizeof(int))), -1, (old.count + 1) * sizeof(int));

    /* A link stays a link. */
    target = must(exists ? realpath(options.write_expect, NULL) : strdup(options.write_expect));
    text_add(&temporary, "%s.%ld.tmp", target, (long)getpid());
    fclose(open_temporary());
    remove_temporary();
}

static void result(const struct result *result)
{
    const struct list_entry *entry = list_find(&old, result->name);
    const int seen = result->depends_on_others ? FLAKE : (int)result->verdict;
    if (result->verdict == POCLU_SKIP)
        return;
    if (entry) {
        int *status = &observed[entry - old.entries];
        *status = *status < 0 || *status == seen ? seen : FLAKE;
        return;
    }
    char key[NAME_SIZE + 2];
    snprintf(key, sizeof key, "\n%s,", result->name);
    if (result->verdict != POCLU_PASS && !(additions && strstr(additions, key)))
        text_add(&additions, "%s%s", key, status_names[seen]);
}

static void write_old_line(FILE *file, const char *line, int length, unsigned number)
{
    const struct list_entry *entry = old.entries;
    while (entry < old.entries + old.count && entry->line != number)
        entry++;
    int status = -1;
    if (entry < old.entries + old.count && entry->status != FLAKE && entry->status != POCLU_SKIP)
        status = observed[list_find(&old, entry->name) - old.entries];
    if (status < 0 || status == entry->status) {
        fprintf(file, "%.*s\n", length, line);
        return;
    }

    const char *comment = memchr(line, '#', (size_t)length);
    if (status != POCLU_PASS)
        fprintf(file, "%s,%s%s", entry->name, status_names[status], comment ? " " : "\n");
    if (comment)
        fprintf(file, "%.*s\n", (int)(line + length - comment), comment);
}

static void end(const struct tally *sum, const char *cut_short)
{
    struct stat status;
    (void)sum;
    if (cut_short) {
        fprintf(stderr, "clbringup: %s stays as it was, since the run was cut short\n",
                options.write_expect);
        return;
    }

    FILE *file = open_temporary();
    atexit(remove_temporary);
    for (int i = 0; !old_text && i < MATCHED_FIELDS; i++)
        fprintf(file, "# match %s: %s\n", field_names[i], identity.field[i]);
    unsigned number = 1;
    for (const char *line = old_text; line && *line; number++) {
        int length = (int)strcspn(line, "\n");
        write_old_line(file, line, length, number);
        line += length + (line[length] == '\n');
    }
    if (additions)
        fprintf(file, "%s\n", additions);
    if (stat(target, &status) == 0)
        fchmod(fileno(file), status.st_mode & 07777);
    if (fflush(file) == 0)
        fsync(fileno(file));
    close_written(file, options.write_expect);
    if (rename(temporary, target) != 0)
        die("cannot replace %s: %s", options.write_expect, strerror(errno));
}

const struct reporter expect_writer = {begin, result, NULL, end};
