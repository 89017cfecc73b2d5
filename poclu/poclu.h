/*
 * poclu: all that a test needs beside plain OpenCL.
 *
 * A failed check reports its file and line and ends the process, so tests hold no error paths; the
 * runner goes on from the next case in a new one. Cases must therefore not depend on one another.
 *
 * After a skip inside a case, main is entered again in the same process, with no arguments, and
 * passes over the cases that have run. So it is after a failure, in a build with no fork. What was
 * made outside a case or given to poclu_keep() lives on, so static variables may point to it.
 *
 * What poclu returns, and what goes through MADE() or AUTO(), is released when the case that asked
 * for it ends (the program, if it was outside a case). Any other object left over is a failure.
 */
#ifndef POCLU_H
#define POCLU_H

#include "poclu_support.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Cases. A name is a printf format, and holds no space, comma, '#', '=', '>' or ':'. ---- */

#define CASE(...) POCLU_CASE(POCLU_OPEN(__VA_ARGS__))
/* A case that is skipped unless the device says that it has something optional. The report takes
 * its words from the poclu_has(), poclu_since() or poclu_needs() that was false. */
#define CASE_IF(supported, ...) \
    CASE_UNLESS((supported) ? NULL : poclu_unmet_need(#supported), __VA_ARGS__)
/* The same, for a reason that is worked out at run time. NULL runs the case. */
#define CASE_UNLESS(skip_reason, ...) POCLU_CASE(POCLU_OPEN_UNLESS(skip_reason, __VA_ARGS__))
/* A whole case: this call returns this error. */
#define REJECTS(name, error, call) \
    CASE("%s", name)               \
    CHECK_STATUS(call, error)
#define REJECTS_IF(supported, name, error, call) \
    CASE_IF(supported, "%s", name)               \
    CHECK_STATUS(call, error)
/* Skips the rest of the program, or inside a case that case: REQUIRE(has_images, "images"). */
#define REQUIRE(supported, what) ((supported) ? (void)0 : poclu_skip(what))
/* The case cannot reach its subject, for want of something on the host: it ends as blocked. */
void poclu_block(const char *format, ...) POCLU_PRINTF(1) POCLU_NORETURN;
/* Every test ends with `return poclu_done();`. */
int poclu_done(void);

/* Says where a loop is. It is shown if the case fails, crashes or hangs. */
void poclu_trying(const char *format, ...) POCLU_PRINTF(1);
/* Gives the next case a new process, with no clean-up: for a case that may ruin the context. As the
 * first line of main, it asks for a process in which no other program runs. */
void poclu_abandon_process(void);
/* The rest of the case, or outside a case of the program, breaks a rule on purpose, so --level
 * valid leaves it out. A CHECK_STATUS that allows a CL_INVALID_* code says this by itself. */
void poclu_invalid_use(void);
/* The case, or outside a case those that follow, tests this extension. */
void poclu_covers(const char *extension);

/* ---- Checks ---- */

#define CHECK_CL_ERROR(status) POCLU_STATUS(status, CL_SUCCESS)
/* The call gives one of these codes. To a call with an errcode_ret, pass &poclu_err. */
#define CHECK_STATUS(call, ...) \
    (poclu_expect(__VA_ARGS__, POCLU_END_OF_CODES), POCLU_STATUS(call, __VA_ARGS__))
/* Checks a call that makes an object or a mapping, and returns it: MADE(clCreateX(&poclu_err)). */
#define MADE(call) poclu_check_made(call, POCLU_HERE)
/* For a command's last argument: clEnqueueX(..., AUTO(&event)). */
#define AUTO(event_pointer) poclu_auto_event(event_pointer)
extern POCLU_THREAD_LOCAL cl_int poclu_err;

#define FAIL(...) poclu_fail_at(POCLU_HERE, __VA_ARGS__)
#define CHECK(condition, ...) ((condition) ? POCLU_COUNT_CHECK : FAIL(__VA_ARGS__))
#define TEST_ASSERT(condition) CHECK(condition, "%s is false", #condition)
/* After the two values may come words for the first: CHECK_EQUAL(n, 3, "the number of events").
 * The first two are for integers. */
#define CHECK_EQUAL(got, ...) POCLU_INTEGERS(equal, got, __VA_ARGS__, #got, 0)
#define CHECK_AT_LEAST(got, ...) POCLU_INTEGERS(at_least, got, __VA_ARGS__, #got, 0)
#define CHECK_POINTER(got, ...) POCLU_COMPARE(pointer, got, __VA_ARGS__, #got, 0)
#define CHECK_TEXT(got, ...) POCLU_COMPARE(text, got, __VA_ARGS__, #got, 0)
/* These compare bits, and say how many elements differ, where, and how. */
#define CHECK_BYTES(got, want, size) poclu_check_data(POCLU_HERE, got, want, size, 1)
#define CHECK_ARRAY(got, want, count) \
    poclu_check_data(POCLU_HERE, got, want, count, POCLU_ELEMENT_SIZE(got, want))
#define CHECK_BUFFER(buffer, want, size) CHECK_BYTES(poclu_read(buffer, size), want, size)
#define CHECK_UNTOUCHED(poisoned, size) CHECK_BYTES(poisoned, poclu_alloc(size), size)
/* Floats or doubles that are within this many ULP of those wanted. Any NaN matches any other. */
#define CHECK_FLOATS(got, want, count, ulps) \
    poclu_check_floats(POCLU_HERE, got, want, count, POCLU_FLOAT_SIZE(got, want), ulps)
/* A list of known failures tells one failure from another by its symptom, which is the message
 * without its numbers. Where that depends on the seed or says too little, set it before failing.
 * What follows a ';' tells causes apart in the report, and a list does not see it. */
void poclu_symptom(const char *format, ...) POCLU_PRINTF(1);

/* ---- The device under test. Each is made on first use and is never the test's to release. ---- */

cl_platform_id poclu_platform(void);
cl_device_id poclu_device(void);
cl_context poclu_context(void);
/* A second context on the device, for objects that the first must refuse. */
cl_context poclu_other_context(void);
cl_command_queue poclu_queue(void);
/* Another queue in the first context. */
cl_command_queue poclu_new_queue(cl_command_queue_properties properties);

/* The device's OpenCL version, as in 120 or 300. */
int poclu_version(void);
bool poclu_since(int version);
/* The newest OpenCL C that it compiles, and the "-cl-std=..." option that asks for it. */
int poclu_c_version(void);
const char *poclu_c_option(void);
/* Has the device this extension ("cl_khr_fp16") or OpenCL C feature ("__opencl_c_pipes")?
 * Before 3.0, features are worked out from the version and the other queries. */
bool poclu_has(const char *name);
/* Returns its condition, and gives CASE_IF words for it: poclu_needs(units > 1, "two units"). */
bool poclu_needs(bool supported, const char *what);
bool poclu_embedded(void);
/* Any device query whose answer is a number or a set of flags, or a string. */
cl_ulong poclu_device_number(cl_device_info query);
const char *poclu_device_text(cl_device_info query);

/* ---- Data ---- */

/* --small: a case uses the least data, work-items and repeats that still show its subject. */
bool poclu_small(void);

#define POCLU_POISON 0xa5
/* Host memory full of poison, aligned for any OpenCL type. */
void *poclu_alloc(size_t size);
/* Host memory in which nearby bytes all differ and none is 0 or poison. Variants differ too. */
void *poclu_pattern(size_t size, unsigned variant);
char *poclu_format(const char *format, ...) POCLU_PRINTF(1);
/* Depends only on --seed and the case's name, so a case that runs alone sees the same numbers. */
cl_ulong poclu_random(void);

cl_mem poclu_buffer(const void *data, size_t size);
cl_mem poclu_poisoned_buffer(size_t size);
/* A copy of the start of the buffer, by a blocking read on poclu_queue(). */
void *poclu_read(cl_mem buffer, size_t size);
/* Makes an object of the current case, or memory from poclu, last for the whole program. */
void *poclu_keep(void *object);
/* The name of an error code or of a constant from cl.h, else its number. */
const char *poclu_name(cl_long value);

/* ---- Events and callbacks ---- */

/* A user event to hold commands behind. The end of the case completes it if the test has not. */
cl_event poclu_gate(void);
cl_int poclu_event_status(cl_event event);
/* Waits, and checks that the command ended as CL_COMPLETE. */
void poclu_wait(cl_event event);

/* Callbacks run on any thread, so they only record: what they write before poclu_tick() is there
 * for the main thread after poclu_await(), which fails if the count is not reached in time. Keep
 * both in static storage. */
typedef struct {
    unsigned ticks;
} poclu_counter;
unsigned poclu_tick(poclu_counter *counter); /* returns the count before this tick */
unsigned poclu_ticks(poclu_counter *counter);
void poclu_await(poclu_counter *counter, unsigned ticks);
/* How long a loop may poll for what a working driver does within this many seconds. */
double poclu_patience(double seconds);

/* ---- Kernels ---- */

/* Builds once for each source and options (which may be NULL), and keeps the program. A failure
 * shows the log. Skips on a device with no compiler, unless --kernels has the program. */
cl_program poclu_build(const char *source, const char *options);
/* The same, but NULL if the compiler refuses the source: then try it in smaller parts. */
cl_program poclu_try_build(const char *source, const char *options);
cl_kernel poclu_kernel(cl_program program, const char *name);

/* Sets the arguments, launches on poclu_queue(), waits, checks the event and reads the outputs.
 * RUN_KERNEL(source, "add", 64, ARG_OUT(sum, 64), ARG_IN(x, 64), ARG_VALUE(y));
 * LAUNCH(kernel, RANGE(.global = {8, 8}, .local = {4, 2}), ARG_VALUE(image), ARG_LOCAL(32)); */
#define RUN_KERNEL(source, name, items, ...) \
    LAUNCH(poclu_kernel(poclu_build(source, NULL), name), RANGE(.global = {items}), __VA_ARGS__)
#define LAUNCH(kernel, range, ...) \
    poclu_launch(kernel, range, (const struct poclu_arg[]){__VA_ARGS__, {0}})
/* It has as many dimensions as .global has sizes. With no .local, the driver chooses. */
#define RANGE(...) (&(const struct poclu_range){__VA_ARGS__})

/* Arrays, counted in elements. Outputs start as poison, and a write just past one is a failure. */
#define ARG_IN(array, count) POCLU_ARG(POCLU_ARG_IN, array, (count) * sizeof *(array))
#define ARG_OUT(array, count) POCLU_ARG(POCLU_ARG_OUT, array, (count) * sizeof *(array))
#define ARG_INOUT(array, count) POCLU_ARG(POCLU_ARG_INOUT, array, (count) * sizeof *(array))
/* A variable that holds a number, a struct, a cl_mem or a cl_sampler. */
#define ARG_VALUE(variable) POCLU_ARG(POCLU_ARG_VALUE, &(variable), sizeof(variable))
#define ARG_LOCAL(size) POCLU_ARG(POCLU_ARG_VALUE, NULL, size)
void poclu_launch(cl_kernel kernel, const struct poclu_range *range, const struct poclu_arg *args);

/* ---- Long sweeps ---- */

/* Fails the case but lets it go on. Only for wrong numbers, which cannot harm the next case. */
#define FAIL_AND_CONTINUE(...) poclu_flag_at(POCLU_HERE, __VA_ARGS__)
/* A line that is reported with the case, whatever its verdict. */
void poclu_note(const char *format, ...) POCLU_PRINTF(1);
/* Restarts the case's time limit, and lets the runner show the time left. */
void poclu_progress(cl_ulong done, cl_ulong total);
/* --inputs: 0 when not given, or POCLU_ALL_INPUTS. */
cl_ulong poclu_inputs(void);
#define POCLU_ALL_INPUTS CL_ULONG_MAX

#ifdef __cplusplus
}
#endif

#include "poclu_pocl.h"
#include "poclu_calls.h"

#endif
