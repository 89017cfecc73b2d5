/* Which programs and cases run: patterns, --from and --shard. Letter case does not matter. */
#include "runner.h"

static bool *pattern_met; /* and after the patterns, --from */
const struct program *all_programs;
static const struct program **chosen, *from_program, *running;
static bool from_case_reached;

/* The part before any ':' may be the whole name, the stage, or the name without its stage. */
static bool matches_program(const char *pattern, const struct program *program)
{
    size_t length = strcspn(pattern, ":"), stage = strcspn(program->name, "/");
    const char *name = program->name, *base = name + stage + 1;
    length -= length && pattern[length - 1] == '/';
    if (text_matches(pattern, length, name, strlen(name)) ||
        text_matches(pattern, length, name, stage))
        return true;
    /* A word that is a stage means that stage alone. */
    for (const struct program *other = all_programs; other->name; other++)
        if (text_matches(pattern, length, other->name, strcspn(other->name, "/")))
            return false;
    return text_matches(pattern, length, base, strlen(base));
}

/* NULL when the pattern takes whole programs. It takes all cases to reach the teardown. */
static const char *case_part(const char *pattern)
{
    const char *colon = strchr(pattern, ':');
    return colon && strcmp(colon + 1, POCLU_TEARDOWN) != 0 ? colon + 1 : NULL;
}

static bool matches_case(const char *pattern, const char *name)
{
    const char *glob = case_part(pattern);
    return !glob || text_matches(glob, strlen(glob), name, strlen(name));
}

static bool is_chosen(const struct program *program)
{
    bool matched = !options.pattern_count;
    for (int i = 0; i < options.pattern_count; i++)
        if (matches_program(options.patterns[i], program))
            matched = pattern_met[i] = true;
    return matched;
}

enum poclu_level level_of(const struct program *program)
{
    if (text_matches("*/basics", SIZE_MAX, program->name, SIZE_MAX))
        return POCLU_BASICS;
    return text_matches("*errors", SIZE_MAX, program->name, SIZE_MAX) ? POCLU_INVALID : POCLU_VALID;
}

static const struct program *as_prerequisite(const struct program *program)
{
    struct program *copy = must(malloc(sizeof *copy));
    *copy = *program;
    copy->only_case = prerequisite_in(program);
    return copy;
}

const struct program **select_programs(const struct program *table)
{
    const struct program *last = table;
    size_t total = 0, count = 0, position = 0, matched = 0;

    pattern_met = must(calloc((size_t)options.pattern_count + 1, sizeof *pattern_met));
    all_programs = table;
    for (; table[total].name; total++)
        if (is_chosen(&table[total]))
            last = &table[total], matched++;
    chosen = must(calloc(total + 1, sizeof(const struct program *)));

    for (size_t i = 0; i < 2 * total; i++) {
        const struct program *program = &table[i % total];
        if ((level_of(program) == POCLU_BASICS) != (i < total))
            continue;
        if (options.from && !from_program && matches_program(options.from, program))
            from_program = program;
        /* Shards are assigned before --from cuts, so that a shard resumes as the same shard. */
        if (is_chosen(program) && level_of(program) <= poclu_settings.level &&
            (!options.shards || position++ % options.shards + 1 == options.shard) &&
            (!options.from || from_program))
            chosen[count++] = program;
        else if (prerequisite_in(program) && matched > 1 && program <= last && !options.list)
            chosen[count++] = as_prerequisite(program);
    }
    bool starts_at_from = false;
    for (size_t i = 0; i < count; i++)
        starts_at_from |= chosen[i] == from_program;
    for (int i = 0; i < options.pattern_count; i++) {
        if (!pattern_met[i])
            die("nothing matches '%s'; --list shows the names", options.patterns[i]);
        /* Cases are known only once their program runs, which may be in another part of the run. */
        pattern_met[i] = !case_part(options.patterns[i]) || options.shards || options.from;
    }
    if (options.from && !from_program)
        die("nothing matches --from '%s'; --list shows the names", options.from);
    pattern_met[options.pattern_count] =
        !options.from || !case_part(options.from) || !starts_at_from;
    return chosen;
}

static bool wants_case(const char *name)
{
    if (running->only_case)
        return strcmp(name, running->only_case) == 0;
    if (running == from_program && !from_case_reached) {
        from_case_reached = matches_case(options.from, name);
        if (!from_case_reached)
            return false;
    }
    for (int i = 0; i < options.pattern_count; i++)
        if (matches_case(options.patterns[i], name) &&
            matches_program(options.patterns[i], running))
            return true;
    return !options.pattern_count;
}

bool selects_every_case(const struct program *program)
{
    if (!all_programs)
        return true; /* the program that asks a target for them */
    if (program->only_case)
        return false;
    if (program == from_program && case_part(options.from))
        return false;
    for (int i = 0; i < options.pattern_count; i++)
        if (!case_part(options.patterns[i]) && matches_program(options.patterns[i], program))
            return true;
    return !options.pattern_count;
}

bool selects_whole_run(void)
{
    return !options.pattern_count && !options.from && !options.shards && !options.bench &&
           poclu_settings.level == POCLU_INVALID;
}

void select_cases_of(const struct program *program, unsigned resume_after)
{
    running = program;
    from_case_reached = resume_after > 0;
    poclu_settings.wants_case = selects_every_case(program) ? NULL : wants_case;
    poclu_settings.resume_after = resume_after;
    poclu_settings.source = program->source;
    poclu_settings.main_line = program->main_line;
    poclu_settings.program_level = level_of(program);
    poclu_settings.builds_are_setup = program->builds_are_setup;
    poclu_settings.subject_is_language = program->link && strstr(program->link, "OpenCL_C.");
    poclu_settings.detail = poclu_settings.wants_case ? POCLU_ALL_DETAIL
                            : options.repeat > 1      ? POCLU_SOME_DETAIL
                                                      : POCLU_NO_DETAIL;
}

void select_note_result(const struct program *program, const char *case_name, bool passed)
{
    /* A program that stops in its set-up might have had the case. */
    bool might_have = !case_name[0] && !passed;
    for (int i = 0; i <= options.pattern_count; i++) {
        const char *pattern = i < options.pattern_count ? options.patterns[i] : options.from;
        if (!pattern_met[i] && (might_have || (case_name[0] && matches_case(pattern, case_name))))
            pattern_met[i] = matches_program(pattern, program);
    }
}

const char *select_unmatched(void)
{
    static char *complaint;
    for (int i = 0; i <= options.pattern_count && !complaint; i++)
        if (!pattern_met[i])
            text_add(&complaint, "no case matches '%s'; --verbose shows a program's cases",
                     i < options.pattern_count ? options.patterns[i] : options.from);
    return complaint;
}
