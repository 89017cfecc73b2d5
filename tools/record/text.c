/* Text that grows, and the lines of the journal. */
#include "recorder.h"

#include <stdarg.h>

void *record_must(void *allocated)
{
    if (allocated)
        return allocated;
    fputs("clbringup-record: out of memory\n", stderr);
    abort();
}

static char *make_room(struct text *text, size_t size)
{
    if (text->size + size >= text->room) {
        text->room = 2 * text->size + size + 256;
        text->data = record_must(realloc(text->data, text->room));
    }
    return text->data + text->size;
}

void record_append(struct text *text, const char *string)
{
    const size_t size = strlen(string);
    memcpy(make_room(text, size), string, size + 1);
    text->size += size;
}

void record_append_number(struct text *text, const char *before, cl_ulong number)
{
    char digits[24] = "", *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    record_append(text, before);
    record_append(text, first);
}

void record_add(struct text *text, const char *format, ...)
{
    if (!strchr(format, '%')) {
        record_append(text, format);
        return;
    }
    for (size_t size = 0;;) {
        char *end = make_room(text, size);
        va_list arguments;
        va_start(arguments, format);
        size = (size_t)vsnprintf(end, text->room - text->size, format, arguments);
        va_end(arguments);
        if (size < text->room - text->size) {
            text->size += size;
            return;
        }
    }
}

void record_add_string(struct text *text, const char *string, size_t length)
{
    record_add(text, "\"");
    for (size_t i = 0; i < length; i++) {
        const unsigned char c = (unsigned char)string[i];
        const bool is_trigraph = c == '?' && i && string[i - 1] == '?';
        if (c == '\n' || c == '\t')
            record_add(text, c == '\n' ? "\\n" : "\\t");
        else if (c < ' ' || c > '~' || c == '$')
            record_add(text, "\\%03o", c);
        else
            record_append(text,
                          (char[]){'\\', (char)c, 0} + !(c == '"' || c == '\\' || is_trigraph));
    }
    record_add(text, "\"");
}

void record_add_line(struct text *text, const char *kind, unsigned id, const char *type,
                     const char *stem, size_t size, const char *rest)
{
    record_append(text, "@");
    record_append(text, kind);
    record_append_number(text, "\t", id);
    record_append(text, "\t");
    record_append(text, type);
    record_append(text, "\t");
    record_append(text, stem);
    record_append_number(text, "\t", size);
    record_append(text, "\t");
    record_append(text, rest);
    record_append(text, "\n");
}

void record_add_hex_line(struct text *text, const char *kind, unsigned id, const char *stem,
                         const void *data, size_t size)
{
    record_add_line(text, kind, id, "", stem, size, "");
    if (!data)
        return;
    text->size--;
    char *hex = make_room(text, 2 * size + 1);
    for (size_t i = 0; i < 2 * size; i++)
        hex[i] = "0123456789abcdef"[((const unsigned char *)data)[i / 2] >> (i % 2 ? 0 : 4) & 15];
    text->size += 2 * size;
    record_add(text, "\n");
}

const char *record_string(const struct text *text)
{
    return text->size ? text->data : "";
}

char *record_take(struct text *text)
{
    *make_room(text, 0) = 0;
    char *data = text->data;
    *text = (struct text){0};
    return data;
}

char *record_read_file(const char *path)
{
    enum { STEP = 1 << 16 };
    struct text text = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    while (!feof(file) && !ferror(file))
        text.size += fread(make_room(&text, STEP), 1, STEP, file);
    char *data = record_take(&text);
    if (ferror(file)) {
        free(data);
        data = NULL;
    }
    fclose(file);
    return data;
}

/* Eight bytes at a time, since whole buffers go through it. */
cl_ulong record_hash(cl_ulong hash, const void *data, size_t size)
{
    for (size_t at = 0; at <= size; at += sizeof(cl_ulong)) {
        cl_ulong word = 0;
        if (at < size)
            memcpy(&word, (const char *)data + at,
                   size - at < sizeof word ? size - at : sizeof word);
        hash = (hash ^ word ^ size) * 0x9e3779b97f4a7c15u;
        hash = (hash ^ hash >> 32) * 0xbf58476d1ce4e5b9u;
        hash ^= hash >> 29;
    }
    return hash;
}

/* The name of a status or of a constant from cl.h, else its number. */
const char *record_constant(cl_long value)
{
    static const struct {
        int value;
        const char *name;
    } names[] = {
#include "poclu_names.inc"
    };
    static POCLU_THREAD_LOCAL char number[24];

    for (size_t i = 0; value && i < POCLU_COUNT(names); i++)
        if (names[i].value == value)
            return names[i].name;
    snprintf(number, sizeof number, value < 256 ? "%lld" : "%#llx", (long long)value);
    return number;
}
