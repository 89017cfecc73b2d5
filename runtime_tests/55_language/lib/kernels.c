#include "kernels.h"

cl_kernel lang_kernel(const char *source, const char *options, const char *name)
{
    struct code alone = {0};
    const char *mention = poclu_format("void %s(", name), *start, *end;
    for (; (start = strstr(source, "\nkernel ")) && (end = strstr(start, "\n}\n")); source = end) {
        const char *mine = strstr(start, mention);
        end += 2;
        code_append(&alone, "%.*s", (int)((mine && mine < end ? end : start) - source), source);
    }
    code_append(&alone, "%s", source);
    return poclu_kernel(poclu_build(alone.text, options), name);
}
