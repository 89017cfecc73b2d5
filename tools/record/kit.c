/* Records one program of the kit, for `make repro`. The linker's --wrap puts these functions in
 * front of poclu's. The journal goes to standard output, so that it comes back from a board too. */
#define POCLU_UNROUTED
#include "internal.h"
#include "lib/sweep.h"
#include "recorder.h"

#include <fcntl.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <unistd.h>

#define SHORT_DATA 64
#define LARGEST_DATA (32 << 10)
#define LARGEST_JOURNAL (64 << 20)
#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name

WRAP(poclu_run_main);
WRAP(poclu_platform);
WRAP(poclu_device);
WRAP(poclu_launch);
WRAP(poclu_count_check);
WRAP(poclu_check_status);
WRAP(poclu_check_made);
WRAP(poclu_check_equal);
WRAP(poclu_check_at_least);
WRAP(poclu_check_pointer);
WRAP(poclu_check_text);
WRAP(poclu_check_data);
WRAP(poclu_check_floats);
WRAP(sweep_reproduce);
int __real_main(int argc, char **argv), __wrap_main(int argc, char **argv);

const bool record_runs_alone = false;

static const char *pattern;
static int journal, probe[2];
static pid_t *recorded_process; /* shared among all processes */
static POCLU_THREAD_LOCAL bool is_first_thread, is_inside_check;
static bool is_recording;
static struct call last;
static unsigned last_data_check;

/* Host memory that a call has written, or will write. */
static struct output {
    const char *address, *copy; /* the copy is NULL unless the call waited for the data */
    size_t size;
    unsigned id, call;
    bool is_variable, is_answer;
} outputs[256];
static size_t output_count;

static bool records(void)
{
    return is_recording && !is_inside_check && *recorded_process == getpid();
}

static void send(struct text *lines)
{
    static size_t total;
    total += lines->size;
    if (total > LARGEST_JOURNAL) {
        lines->size = 0;
        record_add_line(lines, "inexact", 0, "", "", 0, "makes too many calls");
        is_recording = false;
    }
    for (size_t done = 0; done < lines->size;) {
        const ssize_t count = write(journal, lines->data + done, lines->size - done);
        done = count < 0 ? lines->size : done + (size_t)count;
    }
    free(record_take(lines));
}

static void send_line(const char *kind, unsigned id, const char *rest)
{
    struct text line = {0};
    record_add_line(&line, kind, id, "", "", 0, rest);
    send(&line);
}

static void give_up(const char *reason)
{
    record_lock();
    if (records())
        send_line("inexact", 0, reason);
    is_recording = false;
    record_unlock();
}

/* A test of an invalid size may name more memory than there is. write() tells without a crash. */
static bool is_readable(const char *byte)
{
    char copy;
    return write(probe[1], byte, 1) == 1 && read(probe[0], &copy, 1) == 1;
}

unsigned record_host_data(struct call *call, const char *stem, const void *data, size_t size,
                          bool is_code)
{
    const unsigned id = record_new_id();
    bool is_whole = size < 1u << 30;
    for (size_t at = 0; data && is_whole && size && at < size + 4096 && at < 1u << 20; at += 4096)
        is_whole = is_readable((const char *)data + (at < size ? at : size - 1));

    if (!is_whole || !size)
        record_add_hex_line(&call->lines, "bytes", id, stem, NULL, LARGEST_DATA);
    else
        record_add_hex_line(&call->lines, "bytes", id, is_code ? "module" : stem,
                            size <= LARGEST_DATA ? data : NULL, size);
    if (data && is_whole && size > LARGEST_DATA)
        record_mark(call, "approximate");
    return id;
}

unsigned record_source(struct call *call, const char *source, size_t length)
{
    const unsigned id = record_new_id();
    record_add_hex_line(&call->lines, "text", id, "source", source, length);
    return id;
}

void record_begin(struct call *call)
{
    if (!is_first_thread)
        give_up("uses threads or callbacks");
    if (!records())
        return;
    record_lock();
    record_describe(call);
    if (record_is(call, "*SVM*") || record_arg(call, "map_flags") & ~CL_MAP_READ ||
        (record_is(call, "clCreate*") && record_arg(call, "flags") & CL_MEM_USE_HOST_PTR))
        record_mark(call, "approximate");
    send(&call->lines);
    record_unlock();
}

static void add_output(const struct call *call, const void *address, size_t size, unsigned id,
                       bool is_variable)
{
    const bool is_answer = is_variable || !record_is(call, "clEnqueue*");
    const bool is_copied = (is_answer || record_blocks(call)) && size <= 1u << 16 &&
                           (call->status == CL_SUCCESS || is_variable);
    struct output *output = &outputs[output_count++ % POCLU_COUNT(outputs)];

    free((void *)output->copy);
    *output = (struct output){address, NULL, size, id, call->id, is_variable, is_answer};
    if (is_copied && size && is_readable((const char *)address + size - 1))
        output->copy = memcpy(record_must(malloc(size)), address, size);
}

void record_end(struct call *call)
{
    record_lock();
    if (records() && call->id) {
        record_describe_result(call);
        send_line("done", call->id, record_constant(call->status));
        for (unsigned i = 0; i < MOST_PARAMETERS; i++)
            if (call->outputs[i].size)
                add_output(call, ADDRESS(call->args[i]), call->outputs[i].size, call->outputs[i].id,
                           !strstr(call->entry->parameters[i].type, "void"));
        if (call->entry->id == POCLU_ID_clEnqueueMapBuffer && call->result)
            add_output(call, ADDRESS(call->result), record_arg(call, "size"), call->id, false);
        struct object *gone = record_find(ADDRESS(record_arg(call, "mapped_ptr")));
        if (gone && call->status == CL_SUCCESS)
            record_forget(gone);
        last = *call;
    }
    record_unlock();
    record_free_call(call);
}

#define RECORDED(name) __wrap_poclu_##name
#define REAL(name) __real_poclu_##name
#define DECLARE_REAL(name) __typeof__(poclu_##name) REAL(name);
/* NOLINTBEGIN(bugprone-macro-parentheses): these are lists of parameters */
#define UNRECORDED(type, name, parameters, arguments) \
    type REAL(name) parameters;                       \
    type RECORDED(name) parameters;                   \
    type RECORDED(name) parameters                    \
    {                                                 \
        give_up("calls an extension");                \
        return REAL(name) arguments;                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#include "record_calls.inc"

/* ---- Checks ---- */

static bool sees_check(void)
{
    return records() && is_first_thread;
}

/* The check works on what the test has computed, which a list of calls does not show. */
static void check_is_opaque(void)
{
    if (sees_check())
        send_line("note", 0, "checks values that it computes");
}

/* A check that fails does not come back. One that passes has counted itself meanwhile, which must
 * not be taken for a CHECK(). */
#define FORWARD(call)                       \
    do {                                    \
        const bool outer = is_inside_check; \
        is_inside_check = true;             \
        __real_##call;                      \
        is_inside_check = outer;            \
        if (sees_check())                   \
            send_line("passed", 0, "");     \
    } while (0)

void __wrap_poclu_count_check(void)
{
    check_is_opaque();
    __real_poclu_count_check();
}

static void record_status_check(bool made, intptr_t result, const cl_int *codes)
{
    struct text names = {0};

    if (!sees_check())
        return;
    if (!last.id || (made ? result != (intptr_t)last.result : (cl_int)result != last.status)) {
        check_is_opaque();
        return;
    }
    for (; *codes != POCLU_END_OF_CODES; codes++)
        record_add(&names, "%s%s", names.size ? " " : "", record_constant(*codes));
    send_line("want", last.id, record_string(&names));
    free(names.data);
}

void __wrap_poclu_check_status(const char *file, int line, bool made, intptr_t result, ...)
{
    cl_int c[12];
    va_list codes;
    va_start(codes, result);
    for (size_t i = 0; i < POCLU_COUNT(c); i++) {
        const bool is_over = i == POCLU_COUNT(c) - 1 || (i && c[i - 1] == POCLU_END_OF_CODES);
        c[i] = is_over ? POCLU_END_OF_CODES : va_arg(codes, cl_int);
    }
    va_end(codes);
    record_status_check(made, result, c);
    FORWARD(poclu_check_status(file, line, made, result, c[0], c[1], c[2], c[3], c[4], c[5], c[6],
                               c[7], c[8], c[9], c[10], c[11]));
}

void *__wrap_poclu_check_made(void *object, const char *file, int line)
{
    record_status_check(true, (intptr_t)object, (const cl_int[]){CL_SUCCESS, POCLU_END_OF_CODES});
    FORWARD(poclu_check_made(object, file, line));
    return object;
}

static struct output *output_before(size_t back)
{
    return back < output_count && back < POCLU_COUNT(outputs)
               ? &outputs[(output_count - 1 - back) % POCLU_COUNT(outputs)]
               : NULL;
}

/* It reads each output in turn and copies it to the test's array, where the checks will look. */
void __wrap_poclu_launch(cl_kernel kernel, const struct poclu_range *range,
                         const struct poclu_arg *args)
{
    size_t count = 0, back = 0;
    __real_poclu_launch(kernel, range, args);
    while (args[count].kind != POCLU_ARG_END)
        count++;
    while (count-- && sees_check())
        if (args[count].kind == POCLU_ARG_OUT || args[count].kind == POCLU_ARG_INOUT) {
            struct output *output = output_before(back++);
            output->address = args[count].data;
            output->size = args[count].size;
        }
}

static const struct output *newest_output_at(const char *byte)
{
    const struct output *output;
    size_t back = 0;
    while ((output = output_before(back)) &&
           (uintptr_t)byte - (uintptr_t)output->address >= output->size)
        back++;
    return output;
}

/* The output that holds these bytes, if the test has left them as they came. */
static const struct output *find_output(const char *got, size_t size, size_t *offset)
{
    const struct output *output = newest_output_at(got);
    *offset = output ? (size_t)(got - output->address) : 0;
    return output && size <= output->size - *offset && !output->is_variable &&
                   (!output->copy || memcmp(output->copy + *offset, got, size) == 0)
               ? output
               : NULL;
}

static void record_data_check(const void *got, const void *want, size_t size, size_t width,
                              const char *function, const char *more)
{
    size_t offset;
    const struct output *output = sees_check() ? find_output(got, size, &offset) : NULL;
    if (!output || size > LARGEST_DATA) {
        check_is_opaque();
        return;
    }
    const unsigned id = last_data_check = record_new_id(), wanted = record_new_id();
    struct text lines = {0}, code = {0};
    record_add(&code, offset ? "%s((char *)$%u + %zu" : "%s($%u", function, output->id, offset);
    record_add(&code, ", $%u, %zu%s)", wanted, size, more);
    record_add_hex_line(&lines, "bytes", wanted, "want", want, size);
    record_add_line(&lines, "check", id, "", "", width, code.data);
    free(code.data);
    send(&lines);
}

void __wrap_poclu_check_data(const char *file, int line, const void *got, const void *want,
                             size_t count, size_t width)
{
    const char *is = got, *should = want;
    size_t size = count * width, first = 0, offset;
    while (first < size && memcmp(is + first, should + first, width) == 0)
        first += width;

    /* Of wrong data that is long, or that several calls wrote, the first wrong element will do. */
    if (first < size && sees_check() && (size > SHORT_DATA || !find_output(is, size, &offset)))
        record_data_check(is + first, should + first, width, width, "CHECK_BYTES", "");
    else if (size)
        record_data_check(got, want, size, width, "CHECK_BYTES", "");
    FORWARD(poclu_check_data(file, line, got, want, count, width));
}

void __wrap_poclu_check_floats(const char *file, int line, const void *got, const void *want,
                               size_t count, size_t width, double ulps)
{
    char more[64];
    snprintf(more, sizeof more, ", %s, %.9g", width == sizeof(float) ? "float" : "double", ulps);
    record_data_check(got, want, count * width, width, "CHECK_ULP", more);
    FORWARD(poclu_check_floats(file, line, got, want, count, width, ulps));
}

void __wrap_poclu_check_text(const char *file, int line, const char *what, const char *got,
                             const char *want)
{
    size_t offset;
    const struct output *output = sees_check() ? find_output(got, strlen(got) + 1, &offset) : NULL;
    if (output && output->is_answer && !offset && strlen(want) < output->size)
        record_data_check(got, want, strlen(want) + 1, 1, "CHECK_BYTES", "");
    else
        check_is_opaque();
    FORWARD(poclu_check_text(file, line, what, got, want));
}

/* A number counts as a query's answer only if that query was the last call. */
static void record_number_check(cl_ulong got, const char *relation, cl_long want)
{
    const struct output *output;
    for (size_t back = 0; sees_check() && (output = output_before(back)); back++) {
        if (output->call != last.id || !output->is_answer || !output->copy)
            break;
        const bool is_word = output->size == sizeof(cl_uint);
        if (is_word ? *(const cl_uint *)output->copy != (cl_uint)got
                    : output->size != sizeof got || *(const cl_ulong *)output->copy != got)
            continue;
        const unsigned id = record_new_id();
        char code[128];
        snprintf(code, sizeof code, "CHECK_NUMBER(%s$%u, %s, %s)",
                 output->is_variable ? ""
                 : is_word           ? "*(cl_int *)"
                                     : "*(cl_long *)",
                 output->id, relation, record_constant(is_word ? (cl_int)want : want));
        send_line("check", id, code);
        return;
    }
    check_is_opaque();
}

void __wrap_poclu_check_equal(const char *file, int line, const char *what, bool got_is_signed,
                              cl_ulong got, bool want_is_signed, cl_ulong want)
{
    record_number_check(got, "==", (cl_long)want);
    FORWARD(poclu_check_equal(file, line, what, got_is_signed, got, want_is_signed, want));
}

void __wrap_poclu_check_at_least(const char *file, int line, const char *what, bool got_is_signed,
                                 cl_ulong got, bool least_is_signed, cl_ulong least)
{
    record_number_check(got, ">=", (cl_long)least);
    FORWARD(poclu_check_at_least(file, line, what, got_is_signed, got, least_is_signed, least));
}

void __wrap_poclu_check_pointer(const char *file, int line, const char *what, const void *got,
                                const void *want)
{
    check_is_opaque();
    FORWARD(poclu_check_pointer(file, line, what, got, want));
}

void __wrap_sweep_reproduce(const struct sweep *sweep, const struct sweep_sample *sample)
{
    last_data_check = 0;
    __real_sweep_reproduce(sweep, sample);
    if (sees_check() && last_data_check)
        send_line("sample", last_data_check, "");
}

/* ---- The program ---- */

static void *named(void *handle, unsigned id)
{
    record_lock();
    if (records())
        record_name(handle, id);
    record_unlock();
    return handle;
}

cl_platform_id __wrap_poclu_platform(void)
{
    return named(__real_poclu_platform(), ID_PLATFORM);
}

cl_device_id __wrap_poclu_device(void)
{
    return named(__real_poclu_device(), ID_DEVICE);
}

/* Only the first process that enters the program records: later ones go on after a failure. */
int __wrap_poclu_run_main(int (*test_main)(int, char **), const char *name)
{
    const size_t length = strcspn(pattern, ":");
    is_first_thread = true;
    is_recording = strlen(name) == length && strncmp(name, pattern, length) == 0 &&
                   __sync_bool_compare_and_swap(recorded_process, 0, getpid());
    if (is_recording)
        send_line("case", poclu_host_is_little_endian(), name);
    return __real_poclu_run_main(test_main, name);
}

/* The case is the last argument. */
int __wrap_main(int argc, char **argv)
{
    const int zeros = open("/dev/zero", O_RDWR);
    recorded_process = mmap(NULL, sizeof(pid_t), PROT_READ | PROT_WRITE, MAP_SHARED, zeros, 0);
    journal = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (recorded_process == MAP_FAILED || journal < 0 || pipe(probe) != 0 ||
        setenv("POCLU_REPRODUCER", "1", 1) != 0) {
        perror("clbringup: cannot record");
        return POCLU_EXIT_USAGE;
    }
    pattern = argv[argc - 1];
    return __real_main(argc, argv);
}
