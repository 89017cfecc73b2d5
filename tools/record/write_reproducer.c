/*
 * write-reproducer EXTENT COMMENT <JOURNAL: prints the recording of a case as a C program. For a
 * case that failed, EXTENT is "calls" (those that the failure depends on), "data" (with their data)
 * or "all". For one that passed, it is "passed". Exit code 1, with the reason, if C cannot show it.
 */
#include "script.h"

#include <fnmatch.h>

#include "reproducer.c.in.h"

#define MOST_LINES 4000

static struct script script;
static struct line *failure; /* the call or check at which the recording ends */
static struct line *sample;
static bool is_little_endian, has_inexact_call;
static char *gap, *opaque_check; /* why the recording is not whole, and not all of the checks */

static POCLU_NORETURN void refuse(const char *reason)
{
    fprintf(stderr, "the case %s\n", reason);
    exit(1);
}

static void keep_first(char **first, const char *text)
{
    *first = *first ? *first : record_must(strdup(text));
}

static void read_journal(void)
{
    struct line parsed;
    char *text = NULL;
    size_t room = 0;

    while (getline(&text, &room, stdin) > 0) {
        if (!script_parse(text, &parsed))
            continue;
        if (script_is(&parsed, "case")) {
            is_little_endian = parsed.id;
        } else if (script_is(&parsed, "note")) {
            keep_first(&opaque_check, parsed.text);
        } else if (script_is(&parsed, "inexact") && !parsed.id) {
            keep_first(&gap, parsed.text);
        } else if (script_is(&parsed, "sample")) {
            sample = script_find(&script, parsed.id);
        } else if (script_is(&parsed, "passed")) {
            failure = NULL;
        } else {
            struct line *line = script_add(&script, &parsed);
            has_inexact_call |= line->is_inexact;
            if (script_is(&parsed, "call") || script_is(&parsed, "want") ||
                script_is(&parsed, "check"))
                failure = line;
            else if (script_is(&parsed, "done"))
                failure = NULL;
        }
    }
    free(text);
}

static bool reads(const struct line *line, const char *pattern)
{
    return fnmatch(pattern, line->text, 0) == 0;
}

static bool is_a(const struct line *line, const char *type)
{
    return strcmp(line->type, type) == 0;
}

static bool uses(const struct line *line, const struct line *object)
{
    struct line *used;
    for (const char *at = line->text; script_next_use(&script, &at, &used);)
        if (used == object)
            return true;
    return false;
}

/* Whether the order of commands depends on more than the objects that they share. */
static bool order_matters(void)
{
    size_t queues = 0;
    for (size_t i = 0; i < script.count; i++) {
        const struct line *line = script.lines[i];
        queues += line->is_needed && is_a(line, "cl_command_queue");
        if (line->is_needed &&
            (reads(line, "clEnqueueRead*CL_FALSE*") || reads(line, "clEnqueueMap*CL_FALSE*") ||
             reads(line, "clCreateUserEvent*")))
            return true;
    }
    return queues > 1;
}

static bool follows_command(const struct line *call)
{
    for (size_t i = 0; script.lines[i] != call; i++)
        if (script.lines[i]->is_needed && reads(script.lines[i], "clEnqueue*"))
            return true;
    return false;
}

/* Whether a call that names an object can change what later calls see of it. */
static bool affects(const struct line *call, const struct line *object, bool keeps_order)
{
    if (!script_is(object, "call") && object->first_user == call)
        return true;
    if (reads(call, "clGet*") || !call->status || strcmp(call->status, "0") != 0)
        return false;
    if (reads(call, "clRetain*") || reads(call, "clRelease*"))
        return true;
    if (is_a(object, "cl_command_queue"))
        return keeps_order || (reads(call, "clFinish*") && follows_command(call)) ||
               reads(call, "clSetCommandQueue*") || reads(call, "clEnqueueBarrier*") ||
               reads(call, "*(cl_event*");
    if (is_a(object, "cl_program"))
        return !reads(call, "clCreateKernel*") || uses(failure, object);
    return is_a(object, "cl_mem") || is_a(object, "cl_kernel") || is_a(object, "cl_event") ||
           is_a(object, "void *");
}

/* Marks what the marked lines use and, for a slice, the calls that affect those objects. */
static void mark_dependencies(bool slices)
{
    for (bool has_grown = true; has_grown;) {
        const bool keeps_order = order_matters();
        has_grown = false;
        for (size_t i = script.count; i--;) {
            struct line *line = script.lines[i], *used;
            for (const char *at = line->text; script_next_use(&script, &at, &used);) {
                if (!used || line->is_needed == used->is_needed)
                    continue;
                if (line->is_needed)
                    has_grown = used->is_needed = true;
                else if (script_is(line, "call") &&
                         (slices ? affects(line, used, keeps_order) : used->first_user == line))
                    has_grown = line->is_needed = true;
            }
        }
    }
}

/* poclu's questions about the platform and the device are left out, unless a check reads them. */
static bool is_routine(const struct line *call)
{
    return (reads(call, "clGetPlatformI*") || reads(call, "clGetDeviceI*") ||
            reads(call, "clGetExtension*")) &&
           !(call->want && strcmp(call->want, "0") != 0);
}

static void choose_lines(const char *extent)
{
    const bool passed = strcmp(extent, "passed") == 0,
               slices = !passed && strcmp(extent, "all") != 0;
    if (gap)
        refuse(gap);
    if (passed && (opaque_check || failure))
        refuse(opaque_check ? opaque_check : "did not end");
    if (!passed && !failure)
        refuse("fails in a check of values that it computes");

    for (size_t i = 0; i < script.count; i++) {
        struct line *line = script.lines[i];
        line->is_needed = (failure && line == failure) || (passed && script_is(line, "check")) ||
                          (!slices && script_is(line, "call") && !is_routine(line));
    }
    mark_dependencies(slices);

    const bool compares = passed || script_is(failure, "check");
    for (size_t i = 0; i < script.count; i++) {
        const struct line *line = script.lines[i];
        if ((line->is_needed && line->is_inexact) || (compares && has_inexact_call))
            refuse("uses callbacks, binaries or handles that it made up");
        if (line->is_needed && line->is_approximate && compares && !(failure && !failure->size))
            refuse("compares large data, or memory that the host and the device share");
    }
}

static size_t count_lines(const struct text *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->size; i++)
        count += text->data[i] == '\n';
    return count;
}

int main(int argc, char **argv)
{
    struct printer printer = {.standing = {"NULL", "err", "platform", "device"}, .indent = "    "};
    if (argc != 3)
        return 2;
    read_journal();
    const bool shows_sample = sample && !failure && strcmp(argv[1], "passed") == 0;
    failure = shows_sample ? sample : failure;
    choose_lines(shows_sample ? "data" : argv[1]);
    printer.omits_data = strcmp(argv[1], "calls") == 0 && !script_is(failure, "check");
    if (failure && is_little_endian && failure->size <= 8 && !(failure->size & (failure->size - 1)))
        printer.width = failure->size;

    for (size_t i = 0; i < script.count; i++) {
        struct line *line = script.lines[i];
        const bool is_failure = failure && line == failure;
        if (is_failure && shows_sample)
            record_add(
                &printer.body,
                "    /* No input was wrong. This is only the one with the largest error. */\n");
        else if (is_failure)
            record_add(&printer.body, "    /* This %s. */\n",
                       line->status || script_is(line, "check") ? "fails" : "does not return");
        if (line->is_needed && (script_is(line, "call") || script_is(line, "check")))
            print_line(&printer, &script, line);
        if (is_failure && shows_sample)
            break;
    }
    if (!printer.body.size ||
        count_lines(&printer.body) + count_lines(&printer.globals) > MOST_LINES)
        refuse(printer.body.size ? "makes too many calls" : "makes no call of its own");

    puts("/*");
    print_comment(stdout, argv[2]);
    puts(" */");
    print_parts(stdout, reproducer_c_in, printer.body.data);
    printf("%s%sint main(void)\n{\n"
           "    cl_platform_id platform;\n    cl_device_id device;\n    atexit(require_end);\n"
           "    CHECK_CL_ERROR(clGetPlatformIDs(1, &platform, NULL));\n"
           "    CHECK_CL_ERROR(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));\n"
           "%s    has_ended = 1;\n    return puts(\"ok\") < 0;\n}\n",
           record_string(&printer.globals), printer.globals.size ? "\n" : "", printer.body.data);
    return ferror(stdout) | fclose(stdout) ? 2 : 0;
}
