/* Seeded property tests of what the recorder reads and quotes. The argument names one. */
#include "../../tools/record/layer.h"
#include "../../tools/record/script.h"

#define HOLDS(condition) \
    ((condition) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define PICK(...) \
    ((const char *[]){__VA_ARGS__})[below(POCLU_COUNT(((const char *[]){__VA_ARGS__})))]

static unsigned below(size_t limit)
{
    static cl_ulong round;
    return (unsigned)(record_hash(++round, NULL, 0) % limit);
}

/* An exact copy on the heap, so that ASan sees a read past the end. */
static char *exactly(struct text *text)
{
    char *whole = record_take(text), *copy = record_must(strdup(whole));
    free(whole);
    return copy;
}

static char *awkward_text(void)
{
    struct text text = {0};
    for (unsigned n = below(16); n; n--)
        if (below(4))
            record_add(&text, "%s",
                       PICK("*", "/", "?", "\\", "\"", "\n", "\r", "\t", "$5", "%n", "7"));
        else
            record_add(&text, "%c", 1 + below(255));
    return exactly(&text);
}

static void literal(void)
{
    char *text = awkward_text(), *end;
    struct text code = {0}, again = {0};
    record_add_string(&code, text, strlen(text));
    HOLDS(!strpbrk(code.data, "$\r\n\t") && !strstr(code.data, "??"));
    const char *at = code.data + 1;
    for (; *at != '"'; at++) {
        int byte = *at == '\\' ? at[1] == 'n' ? '\n' : at[1] == 't' ? '\t' : at[1] : *at;
        if (*at == '\\' && *++at >= '0' && *at <= '7') {
            byte = (int)strtol((char[]){at[0], at[1], at[2], 0}, &end, 8);
            at += 2;
        }
        record_add(&again, "%c", byte);
    }
    HOLDS(!at[1] && strcmp(record_string(&again), text) == 0);
    free(again.data);
    free(code.data);
    free(text);
}

static void comment(void)
{
    char *text = awkward_text(), *written;
    size_t size;
    FILE *file = record_must(open_memstream(&written, &size));
    print_comment(file, text);
    fclose(file);
    HOLDS(!strstr(written, "*/") && !strstr(written, "/*") && !strstr(written, "??") &&
          !strpbrk(written, "\\\r"));
    free(written);
    free(text);
}

/* What was written reads back. With bytes damaged or the end cut off, the rest is still printed. */
static void journal(void)
{
    static struct printer printer = {.standing = {"NULL", "err", "p", "d", "c", "q"}, .indent = ""};
    struct script script = {0};
    struct text lines = {0};
    struct line parsed;
    char *data = awkward_text();
    const bool is_damaged = below(2);

    record_add_hex_line(&lines, PICK("bytes", "text"), 7, "data", data, strlen(data));
    record_add_line(&lines, "variable", 8, "cl_event", "event", below(2), "");
    record_add_line(&lines, "call", 9, "cl_int", "", 0, "clCall($5, $7, \"a, b\", &$8)");
    record_add_line(&lines, "want", 9, "", "", 0, "0 CL_INVALID_VALUE");
    for (unsigned n = is_damaged ? 4 : 0; n; n--)
        lines.data[below(lines.size)] = "\t\n@$0\"\\9x"[below(10)];
    char *text = exactly(&lines);
    for (char *at = text, *end; (end = strchr(at, '\n')); at = end + 1)
        if (script_parse(at, &parsed))
            script_add(&script, &parsed);
    for (size_t i = 0; i < script.count; i++)
        if (script_is(script.lines[i], "call"))
            print_line(&printer, &script, script.lines[i]);
    HOLDS(is_damaged ||
          (script_find(&script, 7)->size == strlen(data) &&
           strstr(record_string(&printer.body), "CHECK_STATUS(clCall(q, data") &&
           strstr(record_string(&printer.body), "&event), CL_SUCCESS, CL_INVALID_VALUE);")));
    printer.body.size = printer.globals.size = 0;
    print_forget_locals(&printer);
    script_free(&script);
    free(text);
    free(data);
}

static const char *options;
static unsigned notes;

cl_ulong record_arg(const struct call *call, const char *name)
{
    (void)call;
    return strcmp(name, "options") == 0 ? (uintptr_t)options : 0;
}

void journal_note(const char *format, ...)
{
    (void)format;
    notes++;
}

/* The current folder has include/loop.h, which includes itself and holds "inside". */
static void includes(void)
{
    struct text source = {0}, noise = {0};
    const char *name = PICK("loop.h", "absent.h");
    options = PICK("-I include", "-Iinclude -I", "-I a -I \"include\"");
    record_add(&source, "before\n%s#%sinclude%s\"%s\"%safter", PICK("", " \t"), PICK("", " "),
               PICK("", " "), name, PICK("\n", "\r\n", " // x\n"));
    notes = 0;
    char *expanded = includes_expand(source.data, NULL);
    HOLDS(strncmp(expanded, "before\n", 7) == 0 && strstr(expanded, "\nafter"));
    HOLDS(name[0] == 'l' ? strstr(expanded, "inside") && !strstr(expanded, "#include") && !notes
                         : strcmp(expanded, source.data) == 0 && notes == 1);
    free(expanded);
    free(source.data);

    for (unsigned n = below(10); n; n--)
        record_add(&noise, "%s",
                   PICK("#", "#include", "#pragma once", "\"", "<", ">", "\n", "loop.h", "."));
    options = PICK("-I", "-I \"", "-Iinclude", "");
    char *text = exactly(&noise);
    free(includes_expand(text, NULL));
    free(text);
}

static void spirv(void)
{
    const cl_uint module[] = {0x07230203,   0, 0, 0, 0,  3 << 16 | 14, 1, 2,
                              5 << 16 | 12, 0, 0, 0, 184};
    const size_t size = below(2) ? sizeof module : 1 + below(sizeof module - 1);
    unsigned char *bytes = memcpy(record_must(malloc(size)), module, size);
    unsigned traits = 0;
    for (size_t n = size < sizeof module ? 3 : 0; n; n--)
        bytes[below(size)] = (unsigned char)below(256);
    const unsigned bits = traits_of_spirv(bytes, size, &traits);
    HOLDS(size < sizeof module || (bits == 32 && traits == PRINTS));
    free(bytes);
}

int main(int argc, char **argv)
{
    enum { ROUNDS = 3000 };
    static const struct {
        const char *name;
        void (*round)(void);
    } tests[] = {{"literal", literal},
                 {"comment", comment},
                 {"journal", journal},
                 {"includes", includes},
                 {"spirv", spirv}};
    for (size_t i = 0; argc == 2 && i < POCLU_COUNT(tests); i++) {
        if (strcmp(argv[1], tests[i].name) != 0)
            continue;
        for (int round = 0; round < ROUNDS; round++)
            tests[i].round();
        printf("%s: %d rounds\n", tests[i].name, ROUNDS);
    }
    return 0;
}
