/* The rules that all clGet*Info functions share, checked for each query that goes through here. */
#ifndef QUERY_H
#define QUERY_H

#include "lib/small.h"

/* One clGet*Info, with all that comes before the query's name fixed by `subject`. */
struct queried {
    cl_int (*get)(const struct queried *subject, cl_uint query, size_t size, void *value,
                  size_t *size_ret);
    void *object;
    cl_device_id device;
    cl_uint index;
};

struct queried of_platform(cl_platform_id platform);
struct queried of_device(cl_device_id device);
struct queried of_context(cl_context context);
struct queried of_queue(cl_command_queue queue);
struct queried of_mem(cl_mem mem);
struct queried of_image(cl_mem image);
struct queried of_pipe(cl_mem pipe);
struct queried of_sampler(cl_sampler sampler);
struct queried of_program(cl_program program);
struct queried of_build(cl_program program, cl_device_id device);
struct queried of_kernel(cl_kernel kernel);
struct queried of_work_group(cl_kernel kernel, cl_device_id device);
struct queried of_kernel_arg(cl_kernel kernel, cl_uint index);
struct queried of_event(cl_event event);
struct queried of_profiling(cl_event event);

/* These ask in each legal way, and check that the sizes agree and that nothing lies past the
 * answer. The answer must not change between calls. */
void *query_array(struct queried subject, cl_uint query, size_t element_size, size_t *count);
const char *query_text(struct queried subject, cl_uint query);
cl_ulong query_sized(struct queried subject, cl_uint query, size_t size);
#define QUERY(type, subject, query) ((type)query_sized(subject, query, sizeof(type)))
#define QUERY_POINTER(subject, query) ((void *)QUERY(uintptr_t, subject, query))

/* The same with a check of the answer, whose message names the query. */
#define CHECK_QUERY(type, subject, query, want) \
    CHECK_EQUAL(QUERY(type, subject, query), want, poclu_name(query))
#define CHECK_QUERY_AT_LEAST(type, subject, query, least) \
    CHECK_AT_LEAST(QUERY(type, subject, query), least, poclu_name(query))
#define CHECK_QUERY_POINTER(subject, query, want) \
    CHECK_POINTER(QUERY_POINTER(subject, query), want, poclu_name(query))
#define CHECK_QUERY_TEXT(subject, query, want) \
    CHECK_TEXT(query_text(subject, query), want, poclu_name(query))

/* For constants whose numbers have other meanings too. name_of() gives their names. */
#define CHECK_NAMED(got, want, name_of, what) \
    query_check_named(POCLU_HERE, name_of(got), name_of(want), what)
void query_check_named(const char *file, int line, const char *got, const char *want,
                       const char *what);

/* A param_value_size that is one byte too small gives CL_INVALID_VALUE, and is not overrun. This
 * is invalid use, so it belongs after the valid checks of a case. */
void query_check_short_room(struct queried subject, cl_uint query);
/* If param_value is NULL, param_value_size is ignored and param_value_size_ret may be NULL too. */
void query_check_no_place(struct queried subject, cl_uint query);
/* The status of a query with a large param_value_size. */
cl_int query_status(struct queried subject, cl_uint query);
/* A map count may be stale, so it gets a second to come to the right value. */
#define CHECK_MAP_COUNT(mem, want) CHECK_EQUAL(query_map_count(mem, want), want, "CL_MEM_MAP_COUNT")
cl_uint query_map_count(cl_mem mem, cl_uint awaited);
/* For the message of a failed build: its log, from shortly before the first error. */
const char *query_failure_log(cl_program program);
/* No call knows this query. */
#define NO_SUCH_QUERY 0x0fff

#endif
