#include "name_lists.h"

#include <ctype.h>
#include <stdio.h>

#define SEPARATORS " ;"

int version_of_text(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    CHECK(strncmp(text, prefix, length) == 0, "\"%s\" does not start with \"%s\"", text, prefix);
    const unsigned char *at = (const unsigned char *)text + length;
    CHECK(isdigit(at[0]) && at[1] == '.' && isdigit(at[2]) && (at[3] == ' ' || !at[3]),
          "\"%s\" is not \"%sMAJOR.MINOR ...\"", text, prefix);
    int major = at[0] - '0', minor = at[2] - '0';
    CHECK(major >= 3 || (major >= 1 && minor <= 2), "\"%s\" names no version of OpenCL", text);
    return major * 100 + minor * 10;
}

int version_of_number(cl_version number)
{
    return (int)(CL_VERSION_MAJOR(number) * 100 + CL_VERSION_MINOR(number) * 10);
}

/* Returns the length of the next name, and moves to its start. */
static size_t next_name(const char **at)
{
    *at += strspn(*at, SEPARATORS);
    return strcspn(*at, SEPARATORS);
}

bool names_include(const char *names, const char *name)
{
    for (size_t length; (length = next_name(&names)); names += length)
        if (length == strlen(name) && strncmp(names, name, length) == 0)
            return true;
    return false;
}

void names_check_within(const char *names, const char *others, const char *what_others_are)
{
    for (size_t length; (length = next_name(&names)); names += length) {
        const char *name = poclu_format("%.*s", (int)length, names);
        CHECK(names_include(others, name), "%s lacks %s", what_others_are, name);
    }
}

const char *names_of_array(struct queried subject, cl_uint query, bool with_versions)
{
    enum { ROOM = CL_NAME_VERSION_MAX_NAME_SIZE + 16 };
    size_t count;
    const cl_name_version *entries = query_array(subject, query, sizeof *entries, &count);
    char *names = poclu_alloc(count * ROOM + 1), *end = names;

    *end = 0;
    for (const cl_name_version *entry = entries; entry < entries + count; entry++) {
        CHECK(entry->name[0] && memchr(entry->name, 0, sizeof entry->name),
              "a name in %s is empty, or has no NUL", poclu_name(query));
        const char *name =
            !with_versions ? entry->name
                           : poclu_format("%s_%u.%u", entry->name, CL_VERSION_MAJOR(entry->version),
                                          CL_VERSION_MINOR(entry->version));
        CHECK(!names_include(names, name), "%s has %s twice", poclu_name(query), name);
        end += snprintf(end, ROOM, "%s ", name);
    }
    return names;
}

void names_check_agree(struct queried subject, cl_uint text_query, cl_uint array_query,
                       bool with_versions)
{
    const char *text = query_text(subject, text_query);
    const char *array = names_of_array(subject, array_query, with_versions);
    names_check_within(text, array, poclu_name(array_query));
    names_check_within(array, text, poclu_name(text_query));
}
