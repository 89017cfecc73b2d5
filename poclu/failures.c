/* The result that is being made, and the one way in which it becomes a failure. */
#include "internal.h"

static double start_time;
static char chosen_symptom[POCLU_SYMPTOM_SIZE], notes[POCLU_TEXT_SIZE / 2];

#define FORMAT_INTO(text, format)                         \
    do {                                                  \
        va_list arguments;                                \
        va_start(arguments, format);                      \
        vsnprintf(text, sizeof(text), format, arguments); \
        va_end(arguments);                                \
    } while (0)

void poclu_start_result(const char *name)
{
    memset(&poclu_result, 0, offsetof(struct poclu_news, message) + 1);
    snprintf(poclu_result.name, sizeof poclu_result.name, "%s", name);
    poclu_result.position = poclu_cases_seen;
    poclu_result.level = poclu_settings.program_level;
    chosen_symptom[0] = notes[0] = poclu_record->trying[0] = 0;
    start_time = poclu_now();
    POCLU_STORE(poclu_record->level, poclu_result.level);
    POCLU_STORE(poclu_record->progress, 0);
    POCLU_INCREMENT(poclu_record->epoch);
    poclu_loosen_subject();
    poclu_reseed(name);
}

void poclu_post_result(void)
{
    char *message = poclu_result.message;
    if (notes[0])
        poclu_append(message, POCLU_TEXT_SIZE, "%s%s", message[0] ? "\n" : "", notes);
    poclu_result.topic = POCLU_RESULT;
    poclu_result.position = poclu_cases_seen;
    poclu_result.seconds = poclu_now() - start_time;
    poclu_post(&poclu_result);
}

static void record_failure(const char *file, int line, const char *message)
{
    const bool in_subject = poclu_phase != POCLU_IN_SETUP || poclu_plain_program;
    const bool blocked = !in_subject || poclu_thread.setup_depth || poclu_making_fixture;
    char *text = poclu_result.message;

    poclu_result.verdict = blocked ? POCLU_BLOCKED : POCLU_FAIL;
    if (strcmp(poclu_result.symptom, POCLU_NO_DEVICE) == 0) {
        poclu_append(text, POCLU_TEXT_SIZE, "%s", message);
        return;
    }
    poclu_add_place(text, poclu_settings.source, POCLU_LOAD(poclu_record->own_line), file,
                    (unsigned)line);
    poclu_append(text, POCLU_TEXT_SIZE - sizeof poclu_record->trying - 256, "%s", message);
    if (!poclu_settings.subject_is_language)
        poclu_add_subject(&poclu_result, poclu_record->subject);
    if (poclu_record->trying[0])
        poclu_append(text, POCLU_TEXT_SIZE, "\nwhile trying %.*s", (int)sizeof poclu_record->trying,
                     poclu_record->trying);
}

/* After the first failure of a case, one that ends it or has a symptom of its own counts too. */
static void report(const char *file, int line, const char *symptom, const char *message, bool ends)
{
    char derived[POCLU_SYMPTOM_SIZE], *known = poclu_result.symptom;
    if (!file) {
        file = poclu_thread.here.file;
        line = poclu_thread.here.line;
    }
    poclu_lock();
    poclu_symptom_of(derived, message);
    if (chosen_symptom[0] && !(poclu_result.flags & POCLU_IN_CALL))
        symptom = chosen_symptom;
    else if (!symptom[0])
        symptom = derived;
    if (poclu_result.verdict < POCLU_FAIL) {
        snprintf(known, POCLU_SYMPTOM_SIZE, "%s", symptom);
        record_failure(file, line, message);
    } else if ((ends || symptom == chosen_symptom) && !strstr(known, symptom)) {
        poclu_append(known, POCLU_SYMPTOM_SIZE, " and then %s", symptom);
        poclu_append(poclu_result.message, POCLU_TEXT_SIZE, "\nand then: %s", message);
    }
    poclu_unlock();
}

void poclu_report(const char *file, int line, const char *symptom, const char *message)
{
    report(file, line, symptom, message, true);
}

void poclu_blame(enum poclu_id id, cl_uint query, unsigned flags)
{
    poclu_lock();
    if (poclu_result.verdict < POCLU_FAIL) {
        poclu_result.call = id;
        poclu_result.flags |= POCLU_IN_CALL | flags;
        poclu_set_anchor(&poclu_result, id, query);
    }
    poclu_unlock();
}

void poclu_symptom(const char *format, ...)
{
    poclu_lock();
    FORMAT_INTO(chosen_symptom, format);
    poclu_unlock();
}

void poclu_flag_at(const char *file, int line, const char *format, ...)
{
    char message[POCLU_TEXT_SIZE];
    FORMAT_INTO(message, format);
    report(file, line, "", message, false);
}

void poclu_fail_at(const char *file, int line, const char *format, ...)
{
    char message[POCLU_TEXT_SIZE];
    FORMAT_INTO(message, format);
    poclu_report(file, line, "", message);
    poclu_leave_failed();
}

void poclu_fail_with(const char *symptom, const char *format, ...)
{
    char message[POCLU_TEXT_SIZE];
    FORMAT_INTO(message, format);
    poclu_report(NULL, 0, symptom, message);
    poclu_leave_failed();
}

void poclu_block(const char *format, ...)
{
    char message[POCLU_TEXT_SIZE];
    FORMAT_INTO(message, format);
    POCLU_SETUP_BEGIN();
    poclu_fail_with("", "%s", message);
}

void poclu_fail_as(enum poclu_verdict verdict, const char *symptom, const char *format, ...)
{
    char message[POCLU_TEXT_SIZE];
    FORMAT_INTO(message, format);
    if (poclu_result.verdict == POCLU_PASS) {
        poclu_result.verdict = verdict;
        poclu_append(poclu_result.symptom, sizeof poclu_result.symptom, "%s", symptom);
        if (verdict != POCLU_SKIP && poclu_settings.source &&
            !strstr(message, poclu_settings.source))
            poclu_add_place(poclu_result.message, poclu_settings.source,
                            POCLU_LOAD(poclu_record->own_line), NULL, 0);
        poclu_append(poclu_result.message, POCLU_TEXT_SIZE, "%s", message);
    } else if (verdict != POCLU_SKIP) {
        poclu_report(NULL, 0, symptom, message);
    }
    poclu_leave_failed();
}

void poclu_avoid_if_broken(enum poclu_id id)
{
    const char *cause = poclu_settings.broken_by[id];
    if (!cause)
        return;
    if (poclu_result.verdict >= POCLU_FAIL)
        poclu_leave_failed();
    poclu_blame(id, 0, POCLU_NOT_RUN);
    poclu_block("not run: it needs %s, which fails in %s", poclu_entries[id].name, cause);
}

void poclu_skip(const char *missing)
{
    poclu_fail_as(POCLU_SKIP, "", "needs %s", missing);
}

void poclu_trying(const char *format, ...)
{
    poclu_lock();
    FORMAT_INTO(poclu_record->trying, format);
    poclu_unlock();
}

void poclu_note(const char *format, ...)
{
    char line[512];
    FORMAT_INTO(line, format);
    poclu_append(notes, sizeof notes, "%s%s", notes[0] ? "\n" : "", line);
}

void poclu_progress(cl_ulong done, cl_ulong total)
{
    POCLU_STORE(poclu_record->progress, (unsigned)(1e6 * (double)done / (double)(total + !total)));
    POCLU_INCREMENT(poclu_record->epoch);
}

cl_ulong poclu_inputs(void)
{
    return poclu_settings.inputs;
}
