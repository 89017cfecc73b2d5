/* The steps of making a program, each checked, for the tests whose subject is another step. */
#ifndef PROGRAMS_H
#define PROGRAMS_H

#include "lib/devices.h"

/* A kernel named answer that stores ANSWER, which is 42 unless an option defines it. Tests share
 * this source where they can, since drivers keep what they have compiled. */
extern const char program_answer_source[];
/* The same kernel, but it stores helper(); and a helper() that returns ANSWER. */
extern const char program_caller_source[], program_helper_source[];
/* No compiler accepts this, and its diagnostic must hold PROGRAM_ERROR_TEXT. */
#define PROGRAM_ERROR_TEXT "deliberate_mistake"
#define PROGRAM_BAD_SOURCE "#error " PROGRAM_ERROR_TEXT "\n"

void program_require_compiler(void);
void program_require_linker(void);

cl_program program_with_source(const char *source);
cl_program program_with_source_in(cl_context context, const char *source);
/* These show the log when they fail. */
void program_check_build(cl_program program, cl_int status);
void program_build(cl_program program, const char *options);
cl_program program_built(const char *source, const char *options);
cl_program program_compiled(const char *source, const char *options);
/* The inputs are one program or more, then NULL. */
cl_program program_link(const char *options, const cl_program *inputs);
#define PROGRAM_LINKED(options, ...) program_link(options, (const cl_program[]){__VA_ARGS__, NULL})
/* A program whose build has failed. */
cl_program program_broken(void);
/* One program for all the cases that leave it as it is, made when the first needs it. */
#define PROGRAM_ONCE(kept, make) ((kept) ? program_reused(kept) : ((kept) = poclu_keep(make)))
cl_program program_reused(cl_program program);

unsigned char *program_binary(cl_program program, size_t *size);
/* A new program from this one's binary, not yet built. */
cl_program program_reloaded(cl_context context, cl_program program);

/* Runs a kernel that stores one int, and returns that. No kernel object is left. */
cl_int program_run(cl_program program, const char *name);
cl_int program_run_in(cl_context context, cl_program program, const char *name);
#define CHECK_ANSWER(program, want) \
    CHECK_EQUAL(program_run(program, "answer"), want, "the value that the kernel stored")

#define CHECK_BUILD_STATUS(program, want)                                                         \
    CHECK_NAMED(                                                                                  \
        QUERY(cl_build_status, of_build(program, poclu_device()), CL_PROGRAM_BUILD_STATUS), want, \
        program_status_name, "CL_PROGRAM_BUILD_STATUS")
#define CHECK_BINARY_TYPE(program, want)                                                         \
    CHECK_NAMED(QUERY(cl_uint, of_build(program, poclu_device()), CL_PROGRAM_BINARY_TYPE), want, \
                program_type_name, "CL_PROGRAM_BINARY_TYPE")
const char *program_status_name(cl_build_status status);
const char *program_type_name(cl_program_binary_type type);
const char *program_log(cl_program program);
const char *program_options(cl_program program);
/* Sleeps for a millisecond. */
void program_pause(void);

#endif
