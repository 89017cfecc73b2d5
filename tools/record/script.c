/* Reads a journal back. */
#include "script.h"

#include <search.h>

bool script_parse(char *text, struct line *parsed)
{
    char *fields[6], *end = strchr(text, '\n');
    if (text[0] != '@' || !end) /* a crash may have cut the last one short */
        return false;
    *end = 0;
    fields[0] = text + 1;
    for (size_t i = 1; i < POCLU_COUNT(fields); i++) {
        if (!(fields[i] = strchr(fields[i - 1], '\t')))
            return false;
        *fields[i]++ = 0;
    }
    *parsed = (struct line){.kind = fields[0],
                            .id = (unsigned)strtoul(fields[1], NULL, 10),
                            .type = fields[2],
                            .stem = fields[3],
                            .size = (size_t)strtoull(fields[4], NULL, 10),
                            .text = fields[5]};
    return true;
}

static int by_id(const void *a, const void *b)
{
    const unsigned left = ((const struct line *)a)->id, right = ((const struct line *)b)->id;
    return (left > right) - (left < right);
}

struct line *script_find(const struct script *script, unsigned id)
{
    const struct line key = {.id = id};
    struct line **found = (struct line **)tfind(&key, &script->tree, by_id);
    if (found && (*found)->kind)
        return *found;
    return script->outer ? script_find(script->outer, id) : NULL;
}

bool script_is(const struct line *line, const char *kind)
{
    return strcmp(line->kind, kind) == 0;
}

bool script_next_use(const struct script *script, const char **at, struct line **used)
{
    for (char *end; (*at = strchr(*at, '$')); *at = end) {
        const unsigned long id = strtoul(*at + 1, &end, 10);
        if (!id || id >= FIRST_ID) {
            *used = script_find(script, (unsigned)id);
            *at = end;
            return true;
        }
    }
    return false;
}

static void replace(char **field, const char *text)
{
    free(*field);
    *field = record_must(strdup(text));
}

static void define(struct script *script, struct line *line, const struct line *parsed)
{
    replace(&line->kind, parsed->kind);
    replace(&line->type, parsed->type);
    replace(&line->stem, parsed->stem);
    replace(&line->text, parsed->text);
    line->size = parsed->size;
    if ((script->count & (script->count - 1)) == 0)
        script->lines = (struct line **)record_must(
            realloc((void *)script->lines, (2 * script->count + 1) * sizeof(struct line *)));
    script->lines[script->count++] = line;

    struct line *used;
    for (const char *at = line->text; script_next_use(script, &at, &used);)
        if (!used || (used->is_inexact && script->outer))
            line->is_inexact = true;
        else if (!used->first_user && !script->outer)
            used->first_user = line;
}

struct line *script_add(struct script *script, const struct line *parsed)
{
    struct line *fresh = record_must(calloc(1, sizeof *fresh));
    fresh->id = parsed->id;
    struct line *line = *(struct line **)record_must(tsearch(fresh, &script->tree, by_id));
    if (line != fresh)
        free(fresh);

    if (script_is(parsed, "done"))
        replace(&line->status, parsed->text);
    else if (script_is(parsed, "want"))
        replace(&line->want, parsed->text);
    else if (script_is(parsed, "inexact"))
        line->is_inexact = true;
    else if (script_is(parsed, "approximate"))
        line->is_approximate = true;
    else if (!line->kind)
        define(script, line, parsed);
    return line;
}

void script_free(struct script *script)
{
    while (script->tree) {
        struct line *line = *(struct line **)script->tree;
        char *const strings[] = {line->kind,   line->type, line->stem, line->text,
                                 line->status, line->want, line->name};
        tdelete(line, &script->tree, by_id);
        for (size_t i = 0; i < POCLU_COUNT(strings); i++)
            free(strings[i]);
        free(line);
    }
    free((void *)script->lines);
    script->lines = NULL;
    script->count = 0;
}
