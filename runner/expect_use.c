/* The list of this run: which one it is, and how it judges. */
#include "runner.h"

#define UNMET_SHOWN 5

struct list expected, rewritten;
static char *whole_programs; /* those that have run all their cases, each between spaces */

void expect_load(void)
{
    const bool rewrites =
        POCLU_HAS_FILES && options.write_expect && poclu_file_kind(options.write_expect);
    if (rewrites)
        expect_write_load(&rewritten);
    if (options.expect && strcasecmp(options.expect, "none") != 0)
        list_load(&expected, options.expect);
    else if (rewrites && !options.expect)
        list_load(&expected, options.write_expect);
}

/* A list names its driver in lines like "# match driver: 3.1*". Every field must have one. */
static bool is_for_this_driver(const char *text)
{
    for (int i = 0; i < MATCHED_FIELDS; i++) {
        char key[32];
        snprintf(key, sizeof key, "# match %s: ", field_names[i]);
        const char *line = strstr(text, key);
        if (!line || !text_matches(line + strlen(key), strcspn(line + strlen(key), "\r\n"),
                                   identity.field[i], SIZE_MAX))
            return false;
    }
    return true;
}

void expect_use_shipped(void)
{
    for (const struct shipped_list *list = shipped_lists; list->path && !expected.path; list++) {
        const char *error = is_for_this_driver(list->text)
                                ? list_parse(&expected, list->path, list->text, strlen(list->text))
                                : NULL;
        if (error)
            die("%s", error);
    }
}

static bool says_skip(const struct list *list, const char *name)
{
    const struct list_entry *entry = list_find(list, name);
    return entry && entry->verdicts == VERDICT_BIT(POCLU_SKIP);
}

bool expect_skips(const char *name)
{
    return strncmp(name, "runner/", strlen("runner/")) != 0 &&
           (says_skip(&expected, name) || says_skip(&rewritten, name));
}

static void note_lines_met(const struct result *result)
{
    struct list_entry *entry = list_find(&expected, result->name);
    if (entry)
        entry->was_met = true;
    for (entry = expected.entries; entry < expected.entries + expected.globs; entry++)
        entry->was_met |= text_matches(entry->name, SIZE_MAX, result->name, SIZE_MAX);
    if (result->implied && !result->case_name[0] && !result->round)
        text_add(&whole_programs, " %s ", result->program->name);
}

static bool is_accepted(const char *name, const struct result *result)
{
    return list_accepts(list_find(&expected, name), result->verdict, result->symptom);
}

void expect_judge(struct result *result)
{
    const struct list_entry *entry = list_find(&expected, result->name);
    /* The shipped lists are of full sizes, which a bug may need. */
    const bool is_below_list = poclu_small() && !options.expect && !options.write_expect;
    /* A glob speaks of cases, and a case that --level has ended may have failed later. */
    const bool has_no_say =
        result->verdict == POCLU_SKIP ||
        (result->verdict == POCLU_PASS && (result->flags & POCLU_PARTIAL || is_below_list)) ||
        (result->implied && entry && list_is_glob(&expected, entry));
    note_lines_met(result);
    if (has_no_say)
        return;
    /* What was not run is as much known as the failure that kept it from running. */
    const bool accepted = result->cause
                              ? is_accepted(result->cause->name, result->cause)
                              : is_accepted(result->name, result) ||
                                    (result->came_in && is_accepted(result->came_in, result));
    result->outcome = !accepted                       ? UNEXPECTED
                      : result->verdict == POCLU_PASS ? AS_EXPECTED
                                                      : KNOWN_FAILURE;
    result->is_listed = entry && entry->verdicts != VERDICT_BIT(POCLU_PASS) && !result->cause;
    if (accepted || !result->is_listed)
        return;
    text_add(&result->message, "%s%s lists it as ", result->message[0] ? "\n" : "", expected.path);
    list_add_status(&result->message, entry->verdicts);
    if (entry->symptoms && result->verdict != POCLU_PASS) {
        char *clean = text_clean(entry->symptoms, strlen(entry->symptoms), false);
        text_add(&result->message, " with another symptom:%s\nthe symptom is now: %s", clean,
                 result->symptom);
        free(clean);
    }
}

/* Whether each program that the line may speak of has run whole. */
static bool should_be_met(const struct list_entry *entry)
{
    const size_t stage = strcspn(entry->name, "/"), length = strcspn(entry->name, ":");
    bool stage_is_here = false;
    for (const struct program *program = all_programs; program->name; program++) {
        stage_is_here |=
            text_matches(entry->name, stage, program->name, strcspn(program->name, "/"));
        if (text_matches(entry->name, length, program->name, SIZE_MAX) &&
            !poclu_has_word(whole_programs, program->name))
            return false;
    }
    return stage_is_here && !strstr(entry->name, "/" SHARED_PROCESS ":") &&
           !strstr(entry->name, ":" POCLU_TEARDOWN);
}

char *expect_unmet_lines(void)
{
    char *text = NULL;
    unsigned count = 0;
    if (!whole_programs || poclu_settings.level != POCLU_INVALID || options.bench)
        return NULL;
    for (const struct list_entry *entry = expected.entries;
         entry < expected.entries + expected.count; entry++)
        if (!entry->was_met && entry == list_find(&expected, entry->name) && should_be_met(entry) &&
            count++ < UNMET_SHOWN)
            text_add(&text, "%s:%u: no case matches %s\n", expected.path, entry->line, entry->name);
    if (count > UNMET_SHOWN)
        text_add(&text, "%s: %u more lines match no case\n", expected.path, count - UNMET_SHOWN);
    return text;
}
