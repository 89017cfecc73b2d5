/* Writes an application's journals as a test, with a case for each launch that was kept. */
#include "recent.h"
#include "script.h"

#include <dirent.h>

#include "numbers.c.in.h"
#include "test.c.in.h"

#define CASE_SIZE 128

static struct printer printer = {.standing = {"NULL", "poclu_err", "poclu_platform()",
                                              "poclu_device()", "poclu_context()", "poclu_queue()"},
                                 .indent = "        ",
                                 .checks_every_call = true};
static struct text notes;
static size_t case_count;
static unsigned long long launch_count;
static struct recent recent;

static void note(const char *text)
{
    struct text line = {0};
    record_add(&line, "%s\n", text);
    if (!strstr(record_string(&notes), line.data)) {
        record_add(&notes, "%s", line.data);
        fputs("clbringup-record: ", stderr);
        for (const char *at = line.data; *at; at++)
            fputc((*at >= ' ' && *at <= '~') || *at == '\n' ? *at : '_', stderr);
    }
    free(line.data);
}

/* Several processes may have launched the same kernel. */
static void open_case(const char *wanted, unsigned process)
{
    char name[CASE_SIZE];
    snprintf(name, sizeof name, process ? "%.104s.process%u" : "%.104s", wanted, process + 1);
    for (char *at = name; *at; at++)
        if (*at != '.' && !(*at >= '0' && *at <= '9') && !((*at | 32) >= 'a' && (*at | 32) <= 'z'))
            *at = '_';
    record_add(&printer.body, "    CASE(\"%s\") {\n", name);
    case_count++;
}

static void print_case(const char *name, unsigned process, struct script *script, const char *end)
{
    open_case(name, process);
    for (size_t i = 0; i < script->count; i++) {
        struct line *line = script->lines[i];
        const bool is_code = script_is(line, "call") || script_is(line, "statement");
        if (is_code && line->is_inexact) {
            struct text text = {0};
            record_add(&text, "%s lacks a call of %.*s, whose arguments were not recorded", name,
                       (int)strcspn(line->text, "("), line->text);
            note(text.data);
            free(text.data);
        } else if (is_code) {
            print_line(&printer, script, line);
        }
    }
    record_add(&printer.body, "%s    }\n", end);
    print_forget_locals(&printer);
    script_free(script);
}

static int by_number(const void *a, const void *b)
{
    const uint64_t left = ((const struct recent_call *)a)->number,
                   right = ((const struct recent_call *)b)->number;
    return (left > right) - (left < right);
}

static bool is_wait(const struct recent_call *call)
{
    return strcmp(call->name, "clFinish") == 0 || strcmp(call->name, "clWaitForEvents") == 0;
}

static void add_recent(struct script *script, struct recent_call *call)
{
    struct line parsed;
    call->lines[sizeof call->lines - 1] = 0;
    if (!call->lines[0])
        note("not recorded: one of the last calls, whose objects take too much text");
    for (char *at = call->lines, *end; (end = strchr(at, '\n')); at = end + 1)
        if (script_parse(at, &parsed))
            script_add(script, &parsed);
}

/* The calls that were in flight when the application ended, after the commands still queued. */
static void print_last_calls(unsigned process, struct script *script, bool ended_badly)
{
    struct recent_call *calls = recent.calls;
    const char *name = NULL, *in_flight = NULL;
    struct text text = {0};

    qsort(calls, RECENT_CALLS, sizeof *calls, by_number);
    for (struct recent_call *call = calls; call < calls + RECENT_CALLS; call++) {
        call->name[sizeof call->name - 1] = 0;
        in_flight = call->number && call->is_in_flight ? call->name : in_flight;
        if (call->number && !is_wait(call)) {
            name = call->name;
            add_recent(script, call);
        }
    }
    if (in_flight || (name && ended_badly)) {
        char case_name[CASE_SIZE];
        snprintf(case_name, sizeof case_name, "%.96s.last", name ? name : in_flight);
        record_add(&text,
                   "the application ended %s%s. The last case, %s, has the calls since its "
                   "last wait, but not the contents of their memory",
                   in_flight ? "in " : "with commands queued", in_flight ? in_flight : "",
                   case_name);
        if (name && strchr(name, '.'))
            record_add(&text, "; record again with --keep %s to have those", name);
        note(text.data);
        print_case(case_name, process, script,
                   "        CHECK_CL_ERROR(clFinish(poclu_queue()));\n");
    }
    script_free(script);
    free(text.data);
}

static void read_recent(const char *journal)
{
    struct text path = {0};
    record_add(&path, "%s" RECENT_ENDING, journal);
    FILE *file = fopen(path.data, "rb");
    if (!file || fread(&recent, sizeof recent, 1, file) != 1)
        memset(&recent, 0, sizeof recent);
    if (file)
        fclose(file);
    launch_count += recent.launches;
    free(path.data);
}

static void print_journal(const char *path, unsigned process, bool ended_badly)
{
    struct script globals = {0}, script = {.outer = &globals};
    char name[CASE_SIZE] = "", *text = NULL;
    struct line parsed;
    size_t room = 0;
    FILE *file = fopen(path, "r");

    while (file && getline(&text, &room, file) > 0) {
        if (!script_parse(text, &parsed))
            continue;
        if (script_is(&parsed, "note")) {
            note(parsed.text);
        } else if (script_is(&parsed, "text") || script_is(&parsed, "stored")) {
            script_add(&globals, &parsed);
        } else if (script_is(&parsed, "case")) {
            snprintf(name, sizeof name, "%s", parsed.text);
        } else if (script_is(&parsed, "end") || script_is(&parsed, "drop")) {
            if (script_is(&parsed, "end"))
                print_case(name, process, &script, "");
            script_free(&script);
            name[0] = 0;
        } else {
            script_add(&script, &parsed);
        }
    }
    if (name[0]) {
        struct text message = {0};
        record_add(&message, "the application ended in the launch %s, which is the last case",
                   name);
        note(message.data);
        free(message.data);
        print_case(name, process, &script, "");
    } else {
        print_last_calls(process, &script, ended_badly);
    }
    script_free(&globals);
    free(text);
    if (file)
        fclose(file);
}

static int is_journal(const struct dirent *entry)
{
    return !strchr(entry->d_name, '.');
}

static void print_opening(FILE *file, char **command)
{
    struct text text = {0};
    fputs("/*\n * The kernels of an application give the results that clbringup-record saw.\n"
          " * A case is one launch. Other commands show only in the contents of its arguments.\n",
          file);
    record_add(&text, "The application:");
    for (; *command; command++)
        record_add(&text, " %s", *command);
    print_comment(file, text.data);
    if (notes.size)
        print_comment(file, notes.data);
    fputs(" */\n#include \"poclu.h\"\n\n#include <math.h>\n\n", file);
    free(text.data);
}

size_t write_test(FILE *file, const char *folder, char **command, bool ended_badly, bool *uses_data)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_journal, alphasort);
    unsigned process = 0;

    if (count <= 0)
        note("no OpenCL call was seen. The application has to use an ICD loader with layers: "
             "ocl-icd 2.3 or later, or the Khronos loader");
    for (int i = 0; i < count; i++) {
        const size_t cases_before = case_count;
        struct text path = {0};
        record_add(&path, "%s/%s", folder, entries[i]->d_name);
        read_recent(path.data);
        print_journal(path.data, process, ended_badly);
        process += case_count > cases_before;
        free(path.data);
        free(entries[i]);
    }
    free((void *)entries);
    if (case_count && launch_count > case_count) {
        char text[128];
        snprintf(text, sizeof text,
                 "%zu cases stand for %llu launches; --keep PATTERN keeps others", case_count,
                 launch_count);
        note(text);
    }

    const char *body = record_string(&printer.body);
    *uses_data = strstr(record_string(&printer.globals), " STORED(");
    print_opening(file, command);
    if (strstr(body, "CHECK_OUTPUT("))
        fprintf(file, "%s\n", numbers_c_in);
    print_parts(file, test_c_in, *uses_data ? "STORED" : "");
    print_parts(file, test_c_in, body);
    fprintf(file,
            "%s\nint main(void)\n{\n"
            "    REQUIRE(%spoclu_device_number(CL_DEVICE_ENDIAN_LITTLE), \"the recording's byte "
            "order\");\n%s    return poclu_done();\n}\n",
            record_string(&printer.globals), *(const char *)&(const int){1} ? "" : "!", body);
    return case_count;
}
