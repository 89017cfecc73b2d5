/* Puts the files that a kernel's source includes into the source. */
#include "layer.h"

#define DEEPEST 32
#define LARGEST (16 << 20)

struct expansion {
    struct text text;
    const char *options, *const *headers;
    size_t header_count;
    const char *open_files[DEEPEST];
    unsigned depth;
};

/* Where the rest of the line starts, if the line is this directive. */
static const char *directive(const char *line, const char *name)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    return strncmp(line, name, strlen(name)) == 0
               ? line + strlen(name) + strspn(line + strlen(name), " \t")
               : NULL;
}

static char *try_folder(struct text *path, const char *folder, size_t length, const char *name)
{
    path->size = 0;
    record_add(path, "%.*s%s%s", name[0] == '/' ? 0 : (int)length, folder,
               length && name[0] != '/' ? "/" : "", name);
    return record_read_file(path->data);
}

/* Beside the file that includes it, or in the current folder; then in the folders of -I. */
static char *find_file(const struct expansion *it, const char *name, struct text *path)
{
    const char *parent = it->depth ? it->open_files[it->depth - 1] : "";
    const char *slash = strrchr(parent, '/');
    char *text = try_folder(path, parent, slash ? (size_t)(slash - parent) : 0, name);

    for (const char *at = it->options; !text && (at = strstr(at, "-I")); at += 2) {
        const char *folder = at + 2 + strspn(at + 2, " ");
        const bool is_quoted = *folder == '"';
        text = try_folder(path, folder + is_quoted,
                          strcspn(folder + is_quoted, is_quoted ? "\"" : " "), name);
    }
    return text;
}

static void expand(struct expansion *it, const char *source);

static bool include(struct expansion *it, const char *quoted)
{
    char *name = record_must(strndup(quoted + 1, strcspn(quoted + 1, "\">\n")));
    struct text path = {0};
    bool is_given = false;
    for (size_t i = 0; i < it->header_count; i++)
        is_given |= strcmp(it->headers[i], name) == 0;
    char *text = !is_given && it->depth < DEEPEST && it->text.size < LARGEST
                     ? find_file(it, name, &path)
                     : NULL;
    const bool is_found = text;
    bool is_open = false;

    for (unsigned i = 0; text && i < it->depth; i++)
        is_open |= strcmp(it->open_files[i], path.data) == 0;
    if (text && !is_open) {
        const bool is_once = strstr(text, "#pragma once");
        const unsigned long long key = record_hash(0, text, strlen(text));
        if (is_once)
            record_add(&it->text, "#ifndef INCLUDED_%llx\n#define INCLUDED_%llx\n", key, key);
        it->open_files[it->depth++] = path.data;
        expand(it, text);
        it->depth--;
        record_add(&it->text, is_once ? "\n#endif\n" : "\n");
    }
    if (!text && !is_given)
        journal_note("not recorded: the included file %s, which was not found", name);
    free(text);
    free(path.data);
    free(name);
    return is_found;
}

static void expand(struct expansion *it, const char *source)
{
    for (size_t length; *source; source += length) {
        const char *file = directive(source, "include"), *pragma = directive(source, "pragma");
        length = strcspn(source, "\n");
        length += source[length] == '\n';
        if (it->depth && pragma && strncmp(pragma, "once", strlen("once")) == 0)
            continue;
        const char *rest = source;
        if (file && *file != '"' && *file != '<')
            journal_note("not recorded: an included file whose name comes from a macro");
        else if (file && include(it, file))
            rest = file + 1 + strcspn(file + 1, "\">\n");
        rest += rest != source && rest < source + length;
        record_add(&it->text, "%.*s", (int)(source + length - rest), rest);
    }
}

char *includes_expand(const char *source, const struct call *build)
{
    const char *options = ADDRESS(record_arg(build, "options"));
    struct expansion it = {.options = options ? options : "",
                           .headers = ADDRESS(record_arg(build, "header_include_names"))};
    it.header_count = it.headers ? record_arg(build, "num_input_headers") : 0;
    expand(&it, source);
    return record_take(&it.text);
}
