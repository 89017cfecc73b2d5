#include "parts.h"

#include <ctype.h>

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool has_call(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at + 1, name));)
        if (!is_in_name(at[-1]) && at[strlen(name)] == '(')
            return true;
    return false;
}

/* The line, before the brace at `body`, on which the function's definition starts. */
static char *start_of(const char *text, char *body)
{
    char *start = body;
    while (start > text && !(start[-1] == '\n' && is_in_name(*start)))
        start--;
    return start;
}

static const char *name_of(const char *start)
{
    const char *end = start + strcspn(start, "("), *name = end;
    while (name > start && is_in_name(name[-1]))
        name--;
    return poclu_format("%.*s", (int)(end - name), name);
}

/* Callers come later in a source, so they are removed first. Line numbers stay as they are. */
static void remove_unneeded(char *text, char *from, const char *kernel)
{
    char *body = strstr(from, "\n{\n"), *end = body ? strstr(body, "\n}\n") : NULL;
    if (!end)
        return;
    remove_unneeded(text, end, kernel);

    char *start = start_of(text, body);
    if (strcmp(name_of(start), kernel) != 0 && !has_call(end, name_of(start)))
        for (char *at = start; at <= end + 1; at++)
            *at = *at == '\n' ? '\n' : ' ';
}

cl_kernel parts_kernel(const char *source, const char *options, const char *name)
{
    cl_program program = poclu_try_build(source, options);
    if (!program) {
        char *part = poclu_format("%s", source);
        remove_unneeded(part, part, name);
        program = poclu_build(part, options);
    }
    return poclu_kernel(program, name);
}
