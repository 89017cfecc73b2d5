/* Says what a process was doing when it died. */
#include "internal.h"

#include <signal.h>

void poclu_append(char *text, size_t size, const char *format, ...)
{
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    if (length < size)
        vsnprintf(text + length, size - length, format, arguments);
    va_end(arguments);
}

/* The driver shares the process with the record, and may have written over it. */
static bool is_call(const struct poclu_call_site *site)
{
    return site->file && (unsigned)site->id < POCLU_ENTRY_COUNT;
}

const struct poclu_call_site *poclu_call_in_flight(const struct poclu_record *record)
{
    for (size_t i = 0; i < POCLU_THREADS; i++)
        if (is_call(&record->in_flight[i]))
            return &record->in_flight[i];
    return NULL;
}

#define SAY(text, ...) poclu_append(text, POCLU_TEXT_SIZE, __VA_ARGS__)

void poclu_explain(const struct poclu_record *record, const char *event, char *symptom,
                   char *message)
{
    const struct poclu_call_site *call = poclu_call_in_flight(record);
    const struct poclu_call_site *last = &record->recent[(record->calls - 1) % POCLU_RECENT_CALLS];
    const struct poclu_call_site *place = call ? call : &record->last_line;

    symptom[0] = message[0] = 0;
    if (call)
        SAY(symptom, "%s during %s", event, poclu_entries[call->id].name);
    else if (record->main_returned)
        SAY(symptom, "%s after main returned", event);
    else if (is_call(last))
        SAY(symptom, "%s after %s returned", event, poclu_entries[last->id].name);
    else
        SAY(symptom, "%s before any call", event);

    if (place->file)
        SAY(message, "%s:%d: ", place->file, place->line);
    SAY(message, "%s", symptom);
    if (!call && !record->main_returned)
        SAY(message, " (on a thread of the driver, or in the test)");
    if (record->trying[0])
        SAY(message, "\nwhile trying %.*s", (int)sizeof record->trying, record->trying);

    const char *separator = "\nlast calls: ";
    for (unsigned i = 0; i < POCLU_RECENT_CALLS && !record->main_returned; i++) {
        const struct poclu_call_site *site =
            &record->recent[(record->calls + i) % POCLU_RECENT_CALLS];
        if (!is_call(site))
            continue;
        SAY(message, "%s%s", separator, poclu_entries[site->id].name);
        if (site->status != CL_SUCCESS)
            SAY(message, " (%s)", poclu_name(site->status));
        separator = ", ";
    }
}

const char *poclu_signal_name(int number)
{
    static char unknown[32];
#define NAME(signal)    \
    {                   \
        signal, #signal \
    }
    static const struct {
        int number;
        const char *name;
    } names[] = {NAME(SIGSEGV), NAME(SIGABRT), NAME(SIGBUS),  NAME(SIGFPE),  NAME(SIGILL),
                 NAME(SIGTRAP), NAME(SIGKILL), NAME(SIGTERM), NAME(SIGPIPE), NAME(SIGINT)};
    for (size_t i = 0; i < POCLU_COUNT(names); i++)
        if (names[i].number == number)
            return names[i].name;
    snprintf(unknown, sizeof unknown, "signal %d", number);
    return unknown;
}
