/* Writes and reads the lines of line.h. */
#include "line.h"
#include "config.h"

/* Changes with the form of any line, or with the meaning of a field. */
#define FORM 1
#define CHECKSUM_DIGITS 16

static const char digits[] = "0123456789abcdef";

static void put(struct line *line, char c)
{
    line->checksum = poclu_hash(line->checksum, &c, 1);
    line->put(c);
}

static void put_hex(struct line *line, cl_ulong value, int least_digits)
{
    for (int i = 15; i >= 0; i--)
        if (value >> 4 * i || i < least_digits)
            put(line, digits[value >> 4 * i & 15]);
}

static cl_ulong hex_value(const char *text, size_t most_digits)
{
    cl_ulong value = 0;
    for (; most_digits-- && *text && strchr(digits, *text); text++)
        value = value << 4 | (cl_ulong)(strchr(digits, *text) - digits);
    return value;
}

static char *next_field(struct line *line)
{
    char *field = line->rest;
    line->rest += strcspn(field, ",");
    if (*line->rest)
        *line->rest++ = 0;
    return field;
}

cl_ulong line_number(struct line *line, cl_ulong value)
{
    if (!line->put)
        return hex_value(next_field(line), 16);
    put(line, ',');
    put_hex(line, value, 0);
    return value;
}

static void put_text(struct line *line, const char *text, size_t size)
{
    put(line, ',');
    for (; size-- && *text; text++) {
        const unsigned char c = (unsigned char)*text;
        const bool is_plain = c >= ' ' && c <= '~' && !strchr("#%,;", c);
        put(line, is_plain ? (char)c : '%');
        if (!is_plain)
            put_hex(line, c, 2);
    }
}

static char *next_text(struct line *line)
{
    char *text = next_field(line), *end = text;
    for (const char *c = text; *c; c++) {
        const bool is_escape = *c == '%' && c[1] && c[2];
        *end++ = is_escape ? (char)hex_value(c + 1, 2) : *c;
        c += is_escape ? 2 : 0;
    }
    *end = 0;
    return text;
}

void line_string(struct line *line, const char **text)
{
    if (line->put)
        put_text(line, *text ? *text : "", SIZE_MAX);
    else if (!*(*text = next_text(line)))
        *text = NULL;
}

void line_array(struct line *line, char *text, size_t size)
{
    if (line->put)
        put_text(line, text, size - 1);
    else
        snprintf(text, size, "%s", next_text(line));
}

/* In millionths, since a small libc prints no floats. */
static void line_real(struct line *line, double *value)
{
    if (line->put)
        line_number(line, *value > 0 && *value < 1e12 ? (cl_ulong)(*value * 1e6 + 0.5) : 0);
    else
        *value = (double)line_number(line, 0) / 1e6;
}

static void line_head(struct line *line)
{
    LINE_NUMBER(line, line->kind);
    LINE_NUMBER(line, line->session);
    LINE_NUMBER(line, line->number);
}

void line_begin(struct line *line)
{
    line->checksum = POCLU_HASH_START;
    for (const char *c = LINE_MARK; *c; c++)
        put(line, *c);
    line_head(line);
}

void line_end(struct line *line)
{
    put(line, ',');
    put_hex(line, line->checksum, CHECKSUM_DIGITS);
    put(line, ';');
    put(line, '\n');
}

bool line_collect(struct line_inbox *inbox, char c)
{
    const bool ends = c == '\n' || c == '\r';
    if (c && !ends)
        inbox->text[inbox->size++] = c;
    if (!inbox->size || !(ends || inbox->size == inbox->room - 1))
        return false;
    inbox->text[inbox->size] = 0;
    inbox->size = 0;
    return true;
}

char *line_find(char *text)
{
    char *last = NULL;
    for (; (text = strstr(text, LINE_MARK ",")); text++)
        last = text;
    return last;
}

bool line_parse(struct line *line, char *start)
{
    char *end = strchr(start, ';');
    if (!end || (size_t)(end - start) <= strlen(LINE_MARK ",") + CHECKSUM_DIGITS)
        return false;
    char *checksum = end - CHECKSUM_DIGITS;
    if (strspn(checksum, digits) != CHECKSUM_DIGITS ||
        hex_value(checksum, CHECKSUM_DIGITS) !=
            poclu_hash(POCLU_HASH_START, start, (size_t)(checksum - start)))
        return false;
    *checksum = 0;
    *line = (struct line){.rest = start + strlen(LINE_MARK ",")};
    line_head(line);
    return line->kind >= LINE_WHO && line->kind < LINE_KINDS;
}

/* Entry points go by their numbers. */
cl_ulong line_build(void)
{
    cl_ulong hash = poclu_hash(FORM, CLBRINGUP_VERSION, strlen(CLBRINGUP_VERSION));
    for (int id = 0; id < POCLU_ENTRY_COUNT; id++)
        hash = poclu_hash(hash, poclu_entries[id].name, strlen(poclu_entries[id].name));
    return hash;
}

void line_greeting(struct line *line, struct greeting *greeting)
{
    LINE_NUMBER(line, greeting->build);
    LINE_NUMBER(line, greeting->sessions);
    LINE_NUMBER(line, greeting->room);
}

void line_start(struct line *line, struct poclu_settings *settings)
{
    line_real(line, &settings->time_scale);
    line_real(line, &settings->timeout);
    line_string(line, &settings->driver);
    line_string(line, &settings->device);
    line_string(line, &settings->kernels);
    line_string(line, &settings->record_kernels);
    LINE_NUMBER(line, settings->kernels_are_spirv);
    LINE_NUMBER(line, settings->is_small);
}

void line_order(struct line *line, struct order *order, struct poclu_settings *settings)
{
    line_string(line, &order->program);
    LINE_NUMBER(line, order->is_skipped);
    LINE_NUMBER(line, order->traces);
    LINE_NUMBER(line, order->chooses_cases);
    LINE_NUMBER(line, order->has_broken_calls);
    LINE_NUMBER(line, settings->seed);
    LINE_NUMBER(line, settings->inputs);
    LINE_NUMBER(line, settings->level);
    LINE_NUMBER(line, settings->resume_after);
    LINE_NUMBER(line, settings->program_level);
    LINE_NUMBER(line, settings->subject_is_language);
    LINE_NUMBER(line, settings->builds_are_setup);
    LINE_NUMBER(line, settings->hands_over);
    LINE_NUMBER(line, settings->detail);
}

#define LINE_ARRAY(line, field) line_array(line, field, sizeof(field))

void line_news(struct line *line, struct poclu_news *news, unsigned *compiled)
{
    LINE_NUMBER(line, *compiled);
    LINE_NUMBER(line, news->topic);
    LINE_NUMBER(line, news->next);
    LINE_NUMBER(line, news->verdict);
    LINE_NUMBER(line, news->level);
    LINE_NUMBER(line, news->position);
    LINE_NUMBER(line, news->flags);
    LINE_NUMBER(line, news->call);
    line_real(line, &news->seconds);
    LINE_ARRAY(line, news->name);
    LINE_ARRAY(line, news->symptom);
    LINE_ARRAY(line, news->anchor);
    LINE_ARRAY(line, news->covers);
    LINE_ARRAY(line, news->message);
}

static void line_call(struct line *line, struct poclu_noted_call *call)
{
    cl_uint *status = (cl_uint *)&call->status;
    LINE_NUMBER(line, call->number);
    LINE_NUMBER(line, call->blocking);
    LINE_NUMBER(line, *status);
    LINE_NUMBER(line, call->query);
}

static void line_thread(struct line *line, struct poclu_noted_thread *thread)
{
    line_call(line, &thread->call);
    LINE_NUMBER(line, thread->line);
    LINE_ARRAY(line, thread->file);
}

void line_state(struct line *line, struct poclu_record *record, char *ending)
{
    line_array(line, ending, LINE_ENDING_SIZE);
    LINE_NUMBER(line, record->main_returned);
    LINE_NUMBER(line, record->compiled);
    LINE_NUMBER(line, record->epoch);
    LINE_NUMBER(line, record->calls);
    LINE_NUMBER(line, record->progress);
    LINE_NUMBER(line, record->level);
    LINE_NUMBER(line, record->own_line);
    LINE_NUMBER(line, record->crashed_elsewhere);
    LINE_ARRAY(line, record->trying);
    line_call(line, &record->subject);
    for (int i = 0; i < POCLU_RECENT_CALLS; i++)
        line_call(line, &record->recent[i]);

    /* An explanation names only one call, so one more thread is enough. */
    int other = 1;
    while (line->put && other + 1 < POCLU_THREADS && !record->threads[other].call.number)
        other++;
    line_thread(line, &record->threads[0]);
    line_thread(line, &record->threads[other]);
}
