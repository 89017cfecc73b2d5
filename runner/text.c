/* Text that grows, and text from outside made safe to show. */
#include "runner.h"

#include <ctype.h>
#include <stdarg.h>

void announce_end(int code)
{
    if (options.announce)
        fprintf(stderr, "clbringup: finished %d\n", code);
}

static POCLU_NORETURN void leave(int code)
{
    announce_end(code);
    /* With no fork, this may come in the middle of a test, and is not a driver's exit(). */
    if (!POCLU_HAS_PROCESSES)
        *poclu_record = (struct poclu_record){.main_returned = true};
    exit(code);
}

void die(const char *format, ...)
{
    char message[POCLU_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "clbringup: %s\n", message);
    leave(options.bisect ? BISECT_ABORT : POCLU_EXIT_USAGE);
}

void die_without_device(const char *message)
{
    fprintf(stderr, "clbringup: %s\n", message);
    leave(options.bisect ? BISECT_SKIP_COMMIT : POCLU_EXIT_USAGE);
}

void *must(void *allocated)
{
    if (!allocated)
        die("out of memory");
    return allocated;
}

void text_add(char **text, const char *format, ...)
{
    size_t length = *text ? strlen(*text) : 0;
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    *text = must(realloc(*text, length + size));
    va_start(arguments, format);
    vsnprintf(*text + length, size, format, arguments);
    va_end(arguments);
}

void text_add_word(char **text, const char *word)
{
    static const char harmless[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                   "0123456789_-+./:,@%";
    const char *space = *text ? " " : "";
    if (word[0] && !word[strspn(word, harmless)]) {
        text_add(text, "%s%s", space, word);
        return;
    }
    text_add(text, "%s'", space);
    for (; *word; word++)
        text_add(text, *word == '\'' ? "'\\%c'" : "%c", *word);
    text_add(text, "'");
}

/* The length of the printable character at the start, or 0. XML has no U+FFFE or U+FFFF. */
static size_t printable_length(const unsigned char *bytes, size_t size)
{
    static const unsigned long least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return bytes[0] >= ' ' && bytes[0] != 0x7f;
    size_t length = bytes[0] >= 0xf8 ? 0 : bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || !length || length > size)
        return 0;

    unsigned long code = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code < least[length] || code > 0x10ffff || surrogate || (code | 1) == 0xffff ? 0
                                                                                        : length;
}

char *text_clean(const char *bytes, size_t size, bool keep_newlines)
{
    char *clean = must(malloc(4 * size + 1)), *end = clean;
    for (size_t i = 0; i < size;) {
        size_t length = printable_length((const unsigned char *)bytes + i, size - i);
        if (keep_newlines && (bytes[i] == '\n' || bytes[i] == '\t'))
            length = 1;
        memcpy(end, bytes + i, length);
        end += length ? length : (size_t)sprintf(end, "\\x%02x", (unsigned char)bytes[i]);
        i += length ? length : 1;
    }
    *end = 0;
    return must(realloc(clean, (size_t)(end - clean) + 1));
}

char *text_cut(char **text, char separator)
{
    char *part = *text, *end = part ? strchr(part, separator) : NULL;
    if (end)
        *end++ = 0;
    *text = end;
    return part;
}

char *text_trim(char *text, const char *characters)
{
    text += strspn(text, characters);
    for (size_t end = strlen(text); end && strchr(characters, text[end - 1]);)
        text[--end] = 0;
    return text;
}

static void copy_lower(char *copy, const char *text, size_t length)
{
    size_t i = 0;
    for (; i < length && i < NAME_SIZE - 1 && text[i]; i++)
        copy[i] = (char)tolower((unsigned char)text[i]);
    copy[i] = 0;
}

/* What follows the pattern's first element, if that matches the character; else NULL. */
static const char *after_match(const char *pattern, char c)
{
    const bool negates = *pattern == '[' && (pattern[1] == '!' || pattern[1] == '^');
    const char *set = pattern + 1 + negates;
    const char *end = *pattern == '[' && *set ? strchr(set + 1, ']') : NULL;
    bool is_in = false;

    if (*pattern == '\\')
        return pattern[1] == c ? pattern + 2 : NULL;
    if (!end)
        return *pattern == c || *pattern == '?' ? pattern + 1 : NULL;
    for (size_t i = 0, length = (size_t)(end - set); i < length; i++) {
        const char first = set[i];
        if (i + 2 < length && set[i + 1] == '-')
            i += 2;
        is_in |= first <= c && c <= set[i];
    }
    return is_in != negates ? end + 1 : NULL;
}

/* Only the last '*' so far ever needs to take more. */
static bool matches_glob(const char *pattern, const char *text)
{
    const char *after_star = NULL, *taken_to = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            taken_to = text;
        } else if (*pattern && (pattern = after_match(pattern, *text))) {
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++taken_to;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

bool text_matches(const char *pattern, size_t pattern_length, const char *text, size_t length)
{
    char lower_pattern[NAME_SIZE] = "", lower_text[NAME_SIZE] = "";
    copy_lower(lower_pattern, pattern, pattern_length);
    copy_lower(lower_text, text, length);
    return strcmp(lower_pattern, lower_text) == 0 || matches_glob(lower_pattern, lower_text);
}

void print_prefixed(FILE *out, const char *prefix, const char *lines)
{
    while (*lines) {
        int length = (int)strcspn(lines, "\n");
        fprintf(out, "%s%.*s\n", prefix, length, lines);
        lines += length + (lines[length] == '\n');
    }
}
