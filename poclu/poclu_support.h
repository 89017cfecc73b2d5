/* What the macros in poclu.h expand to. A test's author need not read this. */
#ifndef POCLU_SUPPORT_H
#define POCLU_SUPPORT_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_1_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __clang__
#define POCLU_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))
#else /* where plain printf is Microsoft's, which has no %zu */
#define POCLU_PRINTF(position) __attribute__((format(gnu_printf, position, (position) + 1)))
#endif
#define POCLU_NORETURN __attribute__((noreturn))
#ifndef POCLU_THREAD_LOCAL
#define POCLU_THREAD_LOCAL __thread
#endif
#define POCLU_COUNT(array) (sizeof(array) / sizeof *(array))

#ifdef POCLU_TEST_ID
/* In the one-file link each test's main has a name of its own, and all have one type. */
int POCLU_TEST_ID(int argc, char **argv);
#define main(...) \
    POCLU_TEST_ID(__attribute__((unused)) int argc, __attribute__((unused)) char **argv)
#define POCLU_MUST_USE __attribute__((warn_unused_result))
#else
#define POCLU_MUST_USE
#endif

/* poclu's own calls and checks are reported at the line of the test that called poclu, and they
 * prove nothing for the test. */
#ifdef POCLU_LIBRARY
#define POCLU_HERE NULL, 0
#define POCLU_AT poclu_inside()
#define POCLU_COUNT_CHECK (void)0
#else
#define POCLU_HERE __FILE__, __LINE__
#define POCLU_AT poclu_at(POCLU_HERE)
#define POCLU_COUNT_CHECK poclu_count_check()
#endif

#define POCLU_CASE(opening) \
    for (bool poclu_open = opening; poclu_open; poclu_open = poclu_case_end())
#define POCLU_OPEN(...) poclu_case_open(POCLU_HERE, true, __VA_ARGS__)
/* The reason is worked out only for a case that was chosen. */
#define POCLU_OPEN_UNLESS(skip_reason, ...) \
    (poclu_case_open(POCLU_HERE, false, __VA_ARGS__) && poclu_case_runs(skip_reason))
#define POCLU_END_OF_CODES 0x7fffffff
#define POCLU_IS_LIKE(value, example) \
    (__builtin_classify_type(value) == __builtin_classify_type(example))
#define POCLU_STATUS(call, ...)                                                                   \
    poclu_check_status(POCLU_HERE, POCLU_IS_LIKE(call, (void *)0), (intptr_t)(call), __VA_ARGS__, \
                       POCLU_END_OF_CODES)
#define POCLU_COMPARE(kind, got, want, what, ...) poclu_check_##kind(POCLU_HERE, what, got, want)

/* A comparison that could pass wrongly does not compile, or with an old compiler does not link. */
#if __has_attribute(error)
#define POCLU_REFUSED(why) __attribute__((error(why)))
#else
#define POCLU_REFUSED(why)
#endif
bool poclu_this_check_takes_integers(void)
    POCLU_REFUSED("this check is for integers; compare floats with CHECK_FLOATS");
size_t poclu_this_check_takes_arrays_of_one_type(void)
    POCLU_REFUSED("CHECK_ARRAY needs elements of one known size; CHECK_BYTES counts bytes");
size_t poclu_this_check_takes_floats(void)
    POCLU_REFUSED("CHECK_FLOATS is for arrays of float or double");

#define POCLU_FLOAT_SIZE(got, want)                                                            \
    (POCLU_IS_LIKE(*(got), 0.0) && POCLU_IS_LIKE(*(want), 0.0) ? POCLU_ELEMENT_SIZE(got, want) \
                                                               : poclu_this_check_takes_floats())
#define POCLU_INTEGER(value)                                                                \
    (POCLU_IS_LIKE(value, 0.0) ? poclu_this_check_takes_integers()                          \
                               : (__typeof__((value) + 0))-1 < (__typeof__((value) + 0))1), \
        (cl_ulong)(value)
#define POCLU_INTEGERS(kind, got, want, what, ...) \
    poclu_check_##kind(POCLU_HERE, what, POCLU_INTEGER(got), POCLU_INTEGER(want))
#ifdef __cplusplus
#define POCLU_ELEMENT_SIZE(got, want) sizeof *(got)
#else
#define POCLU_SIZE_AT(array) \
    (__builtin_types_compatible_p(__typeof__(*(array)), void) ? 0 : sizeof *(array))
/* Either may be a void pointer, whose size counts as 0 here. */
#define POCLU_ELEMENT_SIZE(got, want) POCLU_ONE_SIZE(POCLU_SIZE_AT(got), POCLU_SIZE_AT(want))
#define POCLU_ONE_SIZE(a, b) \
    (!(a) != !(b) || ((a) && (a) == (b)) ? (a) | (b) : poclu_this_check_takes_arrays_of_one_type())
#endif
#define POCLU_ARG(kind, data, size) ((struct poclu_arg){kind, data, size})

struct poclu_range {
    size_t global[3], local[3], offset[3];
};

struct poclu_arg {
    enum { POCLU_ARG_END, POCLU_ARG_VALUE, POCLU_ARG_IN, POCLU_ARG_OUT, POCLU_ARG_INOUT } kind;
    const void *data;
    size_t size;
};

typedef void(CL_CALLBACK *poclu_notify_fn)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *poclu_context_fn)(cl_context, void *);
typedef void(CL_CALLBACK *poclu_mem_fn)(cl_mem, void *);
typedef void(CL_CALLBACK *poclu_program_fn)(cl_program, void *);
typedef void(CL_CALLBACK *poclu_event_fn)(cl_event, cl_int, void *);
typedef void(CL_CALLBACK *poclu_native_fn)(void *);
typedef void(CL_CALLBACK *poclu_svm_free_fn)(cl_command_queue, cl_uint, void **, void *);

void poclu_at(const char *file, int line);
void poclu_inside(void);
bool poclu_case_open(const char *file, int line, bool is_unconditional, const char *format, ...)
    POCLU_PRINTF(4);
bool poclu_case_runs(const char *skip_reason);
const char *poclu_unmet_need(const char *expression);
bool poclu_case_end(void);
void poclu_skip(const char *missing) POCLU_NORETURN;
void poclu_fail_at(const char *file, int line, const char *format, ...)
    POCLU_PRINTF(3) POCLU_NORETURN;
void poclu_flag_at(const char *file, int line, const char *format, ...) POCLU_PRINTF(3);
void poclu_count_check(void);
void poclu_check_status(const char *file, int line, bool made, intptr_t result, ...);
void poclu_expect(cl_int code, ...);
void *poclu_check_made(void *object, const char *file, int line);
cl_event *poclu_auto_event(cl_event *event);
void poclu_check_equal(const char *file, int line, const char *what, bool got_is_signed,
                       cl_ulong got, bool want_is_signed, cl_ulong want);
void poclu_check_at_least(const char *file, int line, const char *what, bool got_is_signed,
                          cl_ulong got, bool least_is_signed, cl_ulong least);
void poclu_check_pointer(const char *file, int line, const char *what, const void *got,
                         const void *want);
void poclu_check_text(const char *file, int line, const char *what, const char *got,
                      const char *want);
void poclu_check_floats(const char *file, int line, const void *got, const void *want, size_t count,
                        size_t element_size, double ulps);
void poclu_check_data(const char *file, int line, const void *got, const void *want, size_t count,
                      size_t element_size);

#ifdef __cplusplus
}
#endif

#endif
