/* Writes the lines of a journal as C. Variables and data are defined when they are first used. */
#include "script.h"

#define COLUMNS 100
#define SHORTEST_RUN 6
#define SMALL_VALUE 64

struct counter {
    struct counter *next;
    unsigned count;
    char stem[];
};

static void give_name(struct counter **list, struct line *line)
{
    struct counter *counter = *list;
    struct text name = {0};

    while (counter && strcmp(counter->stem, line->stem) != 0)
        counter = counter->next;
    if (!counter) {
        const size_t size = strlen(line->stem) + 1;
        counter = record_must(calloc(1, sizeof *counter + size));
        memcpy(counter->stem, line->stem, size);
        counter->next = *list;
        *list = counter;
    }
    counter->count++;
    record_add(&name, counter->count == 1 ? "%s" : "%s%u", line->stem, counter->count);
    line->name = name.data;
}

void print_forget_locals(struct printer *printer)
{
    while (printer->local_names) {
        struct counter *next = printer->local_names->next;
        free(printer->local_names);
        printer->local_names = next;
    }
}

/* Adds the code, with lines broken after commas, and empties it. */
static void add_wrapped(struct text *to, const char *indent, struct text *code)
{
    size_t column = strlen(indent);
    record_add(to, "%s", indent);
    for (const char *piece = code->data, *end; *piece; piece = end) {
        bool is_quoted = false;
        for (end = piece + 1; *end && (is_quoted || end[-1] != ',' || *end != ' '); end++)
            if (*end == '\\' && end[1])
                end++;
            else
                is_quoted ^= *end == '"';
        if (piece != code->data && column + (size_t)(end - piece) > COLUMNS) {
            record_add(to, "\n%s   ", indent);
            column = strlen(indent) + 3;
        }
        record_add(to, "%.*s", (int)(end - piece), piece);
        column += (size_t)(end - piece);
    }
    record_add(to, "\n");
    free(record_take(code));
}

static unsigned byte_at(const struct line *line, size_t index)
{
    const char digits[] = {line->text[2 * index], line->text[2 * index + 1], 0};
    return strtoul(digits, NULL, 16) & 255;
}

static cl_ulong element_at(const struct line *line, size_t index, size_t width)
{
    cl_ulong value = 0;
    for (size_t i = width; i--;)
        value = value << 8 | byte_at(line, index * width + i);
    return value;
}

static void define_bytes(struct printer *printer, const struct line *line)
{
    static const char *const types[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    const bool is_omitted =
        printer->omits_data && line->size > SMALL_VALUE && strcmp(line->stem, "module") != 0;
    const size_t width = printer->width && line->size % printer->width == 0 ? printer->width : 1;
    size_t count = is_omitted ? 0 : strlen(line->text) / 2 / width;
    struct text code = {0};

    while (count && !element_at(line, count - 1, width))
        count--;
    record_add(&code, "static cl_%s %s[%zu]", types[width], line->name,
               line->size ? line->size / width : 1);
    for (size_t i = 0, end; i < count; i = end) {
        const cl_ulong value = element_at(line, i, width);
        for (end = i + 1; end < count && element_at(line, end, width) == value;)
            end++;
        end = end - i < SHORTEST_RUN ? i + 1 : end;
        record_add(&code, i ? ", " : " = {");
        if (end > i + 1)
            record_add(&code, "[%zu ... %zu] = ", i, end - 1);
        record_add(&code, width == 1 && value < 100 ? "%llu" : "%#llx", (unsigned long long)value);
    }
    record_add(&code, count ? "};" : ";");
    add_wrapped(&printer->globals, "", &code);
}

static void define_text(struct printer *printer, const struct line *line)
{
    const size_t size = strlen(line->text) / 2;
    char *text = record_must(malloc(size + 1));

    for (size_t i = 0; i < size; i++)
        text[i] = (char)byte_at(line, i);
    record_add(&printer->globals, "static const char %s[] =%s", line->name, size ? "" : " \"\"");
    for (size_t at = 0, length; at < size; at += length) {
        const char *end = memchr(text + at, '\n', size - at);
        length = end ? (size_t)(end - text) + 1 - at : size - at;
        record_add(&printer->globals, "\n    ");
        record_add_string(&printer->globals, text + at, length);
    }
    record_add(&printer->globals, ";\n");
    free(text);
}

static void define(struct printer *printer, struct line *line)
{
    const bool is_local = script_is(line, "variable");
    give_name(is_local ? &printer->local_names : &printer->global_names, line);
    if (script_is(line, "bytes"))
        define_bytes(printer, line);
    else if (script_is(line, "text"))
        define_text(printer, line);
    else if (script_is(line, "stored"))
        record_add(&printer->globals, "#define %s STORED(%s) /* %zu bytes */\n", line->name,
                   line->text, line->size);
    else if (line->size)
        record_add(&printer->body, "%s%s %s[%zu] = {0};\n", printer->indent, line->type, line->name,
                   line->size);
    else
        record_add(&printer->body, "%s%s %s = %s;\n", printer->indent, line->type, line->name,
                   strcmp(line->type, "cl_event") == 0 ? "NULL" : "-1");
}

static void add_expanded(struct printer *printer, const struct script *script, struct text *code,
                         const char *text)
{
    for (char *end; *text; text = end) {
        const size_t length = strcspn(text, "$");
        record_add(code, "%.*s", (int)length, text);
        if (!text[length])
            return;
        const unsigned id = (unsigned)strtoul(text + length + 1, &end, 10);
        struct line *used = id < FIRST_ID ? NULL : script_find(script, id);
        if (used && !used->name)
            define(printer, used);
        record_add(code, "%s", used ? used->name : id < FIRST_ID ? printer->standing[id] : "NULL");
    }
}

static void add_statuses(struct text *code, const char *list)
{
    for (size_t length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        record_add(code, ", %.*s", length == 1 && *list == '0' ? 10 : (int)length,
                   length == 1 && *list == '0' ? "CL_SUCCESS" : list);
    }
}

static bool allows(const char *statuses, const char *status)
{
    const char *found = strstr(statuses, status);
    return found && (found == statuses || found[-1] == ' ') && strchr(" ", found[strlen(status)]);
}

/* The check that goes around a call: for what a test wanted, or else for the success that it had.
 */
static const char *check_for(const struct printer *printer, const struct line *line)
{
    const bool makes = line->stem[0];
    const char *want = line->want ? line->want : printer->checks_every_call ? "0" : line->status;

    if (!script_is(line, "call") || strcmp(line->type, "void") == 0 || !want)
        return NULL;
    if (strcmp(want, "0") == 0)
        return makes ? "MADE" : "CHECK_CL_ERROR";
    if (!line->want)
        return NULL;
    if (!makes)
        return "CHECK_STATUS";
    return allows(want, "0") || allows(want, "CL_LINK_PROGRAM_FAILURE") ? "CHECK_ERRCODE"
                                                                        : "CHECK_REFUSED";
}

void print_line(struct printer *printer, const struct script *script, struct line *line)
{
    const char *check = check_for(printer, line);
    const bool is_used = line->stem[0] && (line->first_user || script->outer);
    struct text code = {0}, call = {0};

    add_expanded(printer, script, &call, line->text);
    if (is_used) {
        give_name(&printer->local_names, line);
        record_add(&code, "%s%s%s = ", line->type, strchr(line->type, '*') ? "" : " ", line->name);
    }
    record_add(&code, "%s%s%s", check ? check : "", check ? "(" : "", record_string(&call));
    if (check && line->want && strcmp(line->want, "0") != 0)
        add_statuses(&code, line->want);
    record_add(&code, check ? ");" : ";");
    add_wrapped(&printer->body, printer->indent, &code);
    free(call.data);
}

static bool holds_any(const char *code, const char *words)
{
    bool found = *words == '\n';
    for (size_t length; !found && *words == ' '; words += 1 + length) {
        char word[64];
        length = strcspn(words + 1, " \n");
        snprintf(word, sizeof word, "%.*s", (int)length, words + 1);
        found = strstr(code, word);
    }
    return found;
}

void print_parts(FILE *file, const char *template, const char *code)
{
    bool is_wanted = true;
    for (size_t length; *template; template += length) {
        length = strcspn(template, "\n") + 1;
        if (strncmp(template, "//@", 3) == 0)
            is_wanted = holds_any(code, template + 3);
        else if (is_wanted)
            fwrite(template, 1, length, file);
    }
}

/* A space goes into whatever could end the comment, start another or continue a line. */
void print_comment(FILE *file, const char *text)
{
    fputs(" * ", file);
    for (const char *at = text; *at; at++) {
        const char pair[] = {at[0], at[1], 0};
        if (*at == '\n')
            fputs(at[1] ? "\n * " : "", file);
        else
            fputc(*at >= ' ' && *at <= '~' && *at != '\\' ? *at : '_', file);
        if (at[1] && strstr("*/*??", pair))
            fputc(' ', file);
    }
    fputc('\n', file);
}
