/* An OpenCL 3.0 driver of the embedded profile, whose device is the host's own processor.
 * README.md gives the plan. */
#ifndef EXAMPLE_DRIVER_H
#define EXAMPLE_DRIVER_H

#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
/* The library exports the API and nothing else. */
#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "code.h"

/* The API dictates the parameters. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

/* All buffers together hold at most this many bytes. */
#ifndef EXAMPLE_MEMORY
#ifdef __unix__
#define EXAMPLE_MEMORY (128UL << 20)
#else
#define EXAMPLE_MEMORY (64UL << 10)
#endif
#endif
#define MAX_BUFFER_SIZE (EXAMPLE_MEMORY / 4)
#define LOCAL_MEMORY_SIZE 1024
#define ALIGNMENT sizeof(cl_long16)
#define QUEUE_FLAGS (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)

/* Returns from the calling function if a step fails. */
#define TRY(step)               \
    do {                        \
        cl_int error_ = (step); \
        if (error_)             \
            return error_;      \
    } while (0)

/* object.c: what all handles have in common. */

enum kind { CONTEXT = 0x6578616d, QUEUE, BUFFER, EVENT, PROGRAM, KERNEL };

struct object {
    enum kind kind;
    cl_uint references;
    cl_context context;            /* retained; NULL in a context */
    void (*destroy)(void *object); /* frees what the object owns */
    struct callback *callbacks;    /* the latest first */
};

struct callback {
    struct callback *next;
    void (*function)(void); /* its true type depends on the object's kind */
    void *user_data;
    cl_int status; /* that an event must reach */
};

bool is(const void *handle, enum kind kind);
void *new_object(size_t size, enum kind kind, cl_context context, void (*destroy)(void *));
void *retain(void *handle);
void release(void *handle);
cl_uint references(const void *handle);
cl_int add_callback(void *handle, void (*function)(void), void *user_data, cl_int status);
struct callback *take_callback(void *handle, cl_int status);

/* The two ends of a function that has an errcode_ret. A NULL handle means that memory ran out. */
void *created(void *handle, cl_int *errcode_ret);
void *refused(cl_int error, cl_int *errcode_ret);

/* The ends of a clGet*Info function, whose last parameters are size, value and size_ret. */
cl_int answer(const void *data, size_t data_size, size_t size, void *value, size_t *size_ret);
#define ANSWER_BYTES(data, data_size) answer(data, data_size, size, value, size_ret)
#define ANSWER(type, ...) ANSWER_BYTES(((type[]){__VA_ARGS__}), sizeof((type[]){__VA_ARGS__}))
#define ANSWER_TEXT(text) ANSWER_BYTES(text, strlen(text) + 1)

static inline char *aligned(char *memory)
{
    return memory + -(uintptr_t)memory % ALIGNMENT;
}

/* platform.c */

extern struct _cl_platform_id the_platform;
extern struct _cl_device_id the_device;
cl_int check_device_type(cl_device_type type);
cl_int check_devices(cl_uint count, const cl_device_id *devices);

/* queue.c and scheduler.c */

struct _cl_command_queue {
    struct object object;
    cl_command_queue_properties flags;
    cl_queue_properties properties[3];
    size_t properties_size;
    struct pending *first, *last;
    cl_command_queue next_busy;
};

/* enqueue() copies the arguments, and retains the objects until the command has ended. */
struct command {
    cl_command_type type;
    cl_bool blocking;
    void (*run)(const void *arguments); /* NULL if there is nothing to do */
    const void *arguments;
    size_t arguments_size;
    void *const *objects;
    cl_uint num_objects;
};

cl_int enqueue(cl_command_queue queue, const struct command *command, cl_uint num_waits,
               const cl_event *waits, cl_event *event);
void run_ready_commands(void);

/* event.c */

struct _cl_event {
    struct object object;
    cl_command_queue queue; /* retained; NULL in a user event */
    cl_command_type type;
    cl_int status;
    cl_ulong times[CL_QUEUED + 1]; /* when it reached each status */
};

cl_event new_event(cl_context context, cl_command_queue queue, cl_command_type type);
bool advance_event(cl_event event, cl_int status);
cl_int wait_for(cl_event event);
cl_int check_events(cl_context context, cl_uint count, const cl_event *events, cl_int if_invalid);

/* buffer.c */

struct _cl_mem {
    struct object object;
    cl_mem_flags flags;
    char *data;
    size_t size;
    cl_mem parent; /* retained; NULL but in a sub-buffer */
    void *allocation;
    size_t reserved; /* of the device's memory */
    bool has_properties;
};

static inline cl_mem root_of(cl_mem buffer)
{
    return buffer->parent ? buffer->parent : buffer;
}

cl_int check_buffer(cl_command_queue queue, cl_mem buffer);
cl_int check_range(cl_mem buffer, size_t offset, size_t size);
cl_int check_host_access(cl_mem buffer, bool reads, bool writes);

/* map.c */

cl_uint count_mappings(cl_mem buffer);
void forget_mappings(cl_mem buffer);

/* program.c */

struct _cl_program {
    struct object object;
    char *source, *options;
    unsigned char *binary;
    size_t binary_size;
    cl_build_status status;
    void *code;
    size_t code_size;
    struct kernel_code *kernels;
    cl_uint num_kernels, num_attached;
};

cl_int check_executable(cl_program program);

/* binary.c */

cl_int load_binary(cl_program program, const unsigned char *binary, size_t size);

/* system.c: all that the driver needs beyond C99. */

void lock(void); /* guards what can change in an object, and is never held during a callback */
void unlock(void);
void sleep_until_woken(void); /* gives up the lock meanwhile */
void wake_all(void);
cl_ulong nanoseconds(void);
cl_ulong timer_resolution(void);
void *copy_code(const void *code, size_t size); /* to memory that can be written and executed */
void free_code(void *code, size_t size);

#endif
