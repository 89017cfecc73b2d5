/* Words for a failure: its place, its call, its symptom, and what a dead process was doing. */
#include "internal.h"

#include <ctype.h>

void poclu_append(char *text, size_t size, const char *format, ...)
{
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    if (length < size)
        vsnprintf(text + length, size - length, format, arguments);
    va_end(arguments);
}

#define SAY(text, ...) poclu_append(text, POCLU_TEXT_SIZE, __VA_ARGS__)

void poclu_add_place(char *text, const char *source, unsigned own_line, const char *file,
                     unsigned line)
{
    if (source && (!file || strcmp(file, source) != 0))
        SAY(text, file ? "%s:%u (in %s:%u): " : "%s:%u: ", source, own_line, file, line);
    else if (file)
        SAY(text, "%s:%u: ", file, line);
}

void poclu_add_call(char *text, size_t size, enum poclu_id id, cl_uint query)
{
    poclu_append(text, size, query ? "%s(%s)" : "%s", poclu_entries[id].name, poclu_name(query));
}

/* The driver shares the process with the record, and may have written over it. */
static bool is_call(struct poclu_noted_call call)
{
    return call.number && call.number <= POCLU_ENTRY_COUNT;
}

void poclu_set_anchor(struct poclu_news *news, enum poclu_id id, cl_uint query)
{
    const char *name = poclu_name(query);
    snprintf(news->anchor, sizeof news->anchor, "%s",
             query && name[0] == 'C' ? name : poclu_entries[id].name);
}

void poclu_add_subject(struct poclu_news *news, struct poclu_noted_call subject)
{
    char call[POCLU_NAME_SIZE] = "";
    if (news->anchor[0] || !is_call(subject))
        return;
    poclu_set_anchor(news, subject.number - 1, subject.query);
    poclu_add_call(call, sizeof call, subject.number - 1, subject.query);
    if (!strstr(news->message, call))
        SAY(news->message, "\nafter %s", call);
}

static size_t number_length(const char *text)
{
    size_t length = *text == '-' || *text == '+';
    if (!isdigit((unsigned char)text[length]) && strncmp(text + length, "nan", 3) != 0 &&
        strncmp(text + length, "inf", 3) != 0)
        return strncmp(text, "(nil)", 5) == 0 ? 5 : 0;
    if (!isdigit((unsigned char)text[length]))
        return isalpha((unsigned char)text[length + 3]) ? 0 : length + 3;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr(".+-", text[length]) &&
                                                    isalnum((unsigned char)text[length + 1])))
        length++;
    return length;
}

/* Numbers and quoted text depend on the seed and the machine. */
void poclu_symptom_of(char *symptom, const char *message)
{
    symptom[0] = 0;
    for (const char *c = message; *c && *c != '\n' && *c != ';';) {
        const bool starts_word = c == message || !(isalnum((unsigned char)c[-1]) || c[-1] == '_');
        const size_t number = starts_word ? number_length(c) : 0;
        if (*c == '"') {
            poclu_append(symptom, POCLU_SYMPTOM_SIZE, "TEXT");
            c += 1 + strcspn(c + 1, "\"");
            c += *c == '"';
        } else {
            poclu_append(symptom, POCLU_SYMPTOM_SIZE, "%c", number ? 'N' : *c);
            c += number ? number : 1;
        }
    }
}

static const struct poclu_noted_thread *thread_in_call(const struct poclu_record *record)
{
    for (size_t i = 0; i < POCLU_THREADS; i++)
        if (is_call(record->threads[i].call))
            return &record->threads[i];
    return NULL;
}

enum poclu_id poclu_call_in_flight(const struct poclu_record *record)
{
    for (size_t i = 0; i < POCLU_THREADS; i++) {
        const unsigned number = POCLU_LOAD(record->threads[i].call.number);
        if (number && number <= POCLU_ENTRY_COUNT)
            return number - 1;
    }
    return POCLU_ENTRY_COUNT;
}

static void add_recent_calls(char *message, const struct poclu_record *record)
{
    const char *separator = "\nlast calls: ";
    for (unsigned i = 0; i < POCLU_RECENT_CALLS; i++) {
        const struct poclu_noted_call call =
            record->recent[(record->calls + i) % POCLU_RECENT_CALLS];
        if (!is_call(call))
            continue;
        SAY(message, "%s%s", separator, poclu_entries[call.number - 1].name);
        if (call.status != CL_SUCCESS)
            SAY(message, " (%s)", poclu_name(call.status));
        separator = ", ";
    }
}

/* Where the test stands when a command crashes is chance, so that stays out of the symptom. */
static void explain_call(const struct poclu_record *record, struct poclu_noted_call call,
                         struct poclu_news *news)
{
    const enum poclu_id id = call.number - 1;
    const bool waits = id == POCLU_ID_clFinish || id == POCLU_ID_clWaitForEvents;
    const bool hangs = news->verdict == POCLU_TIMEOUT;

    SAY(news->message, " during ");
    poclu_add_call(news->message, sizeof news->message, id, call.query);
    if (!hangs && (waits || record->crashed_elsewhere))
        return;
    snprintf(news->symptom, sizeof news->symptom, "a %s during ", hangs ? "hang" : "crash");
    poclu_add_call(news->symptom, sizeof news->symptom, id, call.query);
    news->flags = POCLU_IN_CALL;
    news->call = id;
    if (!waits)
        poclu_set_anchor(news, id, call.query);
    if (hangs && poclu_entries[id].role == POCLU_ENQUEUES && !call.blocking) {
        SAY(news->message, "\nthis call is not blocking: it must return without waiting for the "
                           "events in its wait list or for earlier commands");
        /* A launch may just be compiling, and then more time does help. */
        if (id != POCLU_ID_clEnqueueNDRangeKernel && id != POCLU_ID_clEnqueueTask)
            news->flags |= POCLU_MUST_NOT_WAIT;
    }
}

void poclu_explain(struct poclu_record record, enum poclu_verdict verdict, const char *event,
                   const char *source, struct poclu_news *news)
{
    const struct poclu_noted_thread *in_call = thread_in_call(&record);
    const struct poclu_noted_call last = record.recent[(record.calls - 1) % POCLU_RECENT_CALLS];
    struct poclu_noted_thread place = in_call ? *in_call : record.threads[0];
    char *message = news->message;

    *news = (struct poclu_news){.topic = POCLU_RESULT, .verdict = verdict};
    news->level = record.level < POCLU_LEVELS ? record.level : POCLU_VALID;
    snprintf(news->symptom, sizeof news->symptom, "a %s %s",
             verdict == POCLU_TIMEOUT ? "hang" : "crash",
             record.main_returned       ? "at exit"
             : verdict == POCLU_TIMEOUT ? "outside any call"
                                        : "while commands ran");

    place.file[sizeof place.file - 1] = 0;
    poclu_add_place(message, source, record.own_line, place.file[0] ? place.file : NULL,
                    place.line);
    SAY(message, "%s", event);
    if (in_call)
        explain_call(&record, in_call->call, news);
    else if (record.main_returned)
        SAY(message, " after main returned");
    else if (is_call(last))
        SAY(message, " after %s returned (on a thread of the driver, or in the test)",
            poclu_entries[last.number - 1].name);
    else if (!record.calls)
        SAY(message, " before any call");
    poclu_add_subject(news, record.subject);
    if (record.trying[0])
        SAY(message, "\nwhile trying %.*s", (int)sizeof record.trying, record.trying);
    if (!record.main_returned)
        add_recent_calls(message, &record);
}
