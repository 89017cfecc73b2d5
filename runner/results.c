/* A result, and counts of results. */
#include "runner.h"

void result_name(char *name, const struct program *program, const char *case_name)
{
    snprintf(name, NAME_SIZE, "%s%s%s", program->name, case_name[0] ? ":" : "", case_name);
}

static char *clean_line(const char *text)
{
    return text_clean(text, strlen(text), false);
}

/* It has to fit into a comment of a list, also one that a spreadsheet has saved. */
static char *clean_symptom(const char *text)
{
    char *symptom = clean_line(text), *end = symptom;
    for (const char *c = symptom; *c; c++)
        if (!strchr(",\"#", *c) && (*c != ' ' || (end > symptom && end[-1] != ' ')))
            *end++ = *c == '|' ? '/' : *c;
    end -= end > symptom && end[-1] == ' ';
    *end = 0;
    return symptom;
}

struct result *result_new(const struct program *program, const struct poclu_news *news)
{
    struct result *result = must(malloc(sizeof *result));
    char *case_name = clean_line(news->name);
    *result = (struct result){.program = program,
                              .verdict = news->verdict,
                              .level = news->level,
                              .flags = news->flags,
                              .seconds = news->seconds,
                              .symptom = clean_symptom(news->symptom),
                              .anchor = clean_line(news->anchor),
                              .covers = clean_line(news->covers),
                              .message = text_clean(news->message, strlen(news->message), true)};
    result_name(result->name, program, case_name);
    result->case_name = result->name + strlen(program->name) + (case_name[0] != 0);
    free(case_name);
    return result;
}

#define TEXTS_OF(result)                                                              \
    {                                                                                 \
        &(result)->came_in, &(result)->symptom, &(result)->anchor, &(result)->covers, \
            &(result)->message, &(result)->command                                    \
    }

struct result *result_copy(const struct result *result)
{
    static struct result *copies; /* they last as long as the run */
    struct result *copy = must(malloc(sizeof *copy));
    char **texts[] = TEXTS_OF(copy);

    *copy = *result;
    copy->case_name = copy->name + (result->case_name - result->name);
    for (size_t i = 0; i < POCLU_COUNT(texts); i++)
        *texts[i] = *texts[i] ? must(strdup(*texts[i])) : NULL;
    copy->next = copies;
    return copies = copy;
}

void result_free(struct result *result)
{
    char **texts[] = TEXTS_OF(result);
    for (size_t i = 0; i < POCLU_COUNT(texts); i++)
        free(*texts[i]);
    free(result);
}

void tally_add(struct tally *sum, const struct result *result)
{
    sum->ran_at[result->level] += result->verdict != POCLU_SKIP;
    sum->passed_at[result->level] += result->verdict == POCLU_PASS;
    if (result->outcome == UNEXPECTED) {
        sum->unexpected++;
        sum->by_verdict[result->verdict]++;
        sum->changed += result->is_listed && result->verdict != POCLU_PASS;
    } else if (result->outcome == KNOWN_FAILURE) {
        sum->known++;
    } else if (result->verdict == POCLU_SKIP) {
        sum->skipped++;
    } else {
        sum->passed++;
    }
}

const char *result_word(const struct result *result)
{
    if (result->outcome == KNOWN_FAILURE)
        return "known";
    if (result->outcome == UNEXPECTED && result->verdict == POCLU_PASS)
        return "UNEXPECTED PASS";
    return poclu_verdict_words[result->verdict];
}

char *result_command(const struct result *result)
{
    char *command = NULL;
    cl_ulong seed = poclu_settings.seed + result->round;
    text_add(&command, "%s%s", options.command, options.again);
    if (seed != POCLU_DEFAULT_SEED)
        text_add(&command, " --seed %llu", (unsigned long long)seed);
    return command;
}
