/* One table of every command but the SVM ones, so that what holds for all is written once. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "command_buffers.h"
#include "hold.h"

/* What a row needs, and so the stage that runs it. A recorded command is one of the others, in a
 * command-buffer of its own. The last group holds the rows given to commands_set_own(). */
enum command_group {
    BUFFER_COMMANDS,
    IMAGE_COMMANDS,
    KERNEL_COMMANDS,
    RECORDED_COMMANDS,
    OWN_COMMANDS
};

/* Each command moves JOB_SIZE bytes from one place to another. */
#define JOB_SIZE 256
enum command_place { AT_NOTHING, AT_HOST, AT_PATTERN, AT_MAPPING, AT_BUFFER, AT_IMAGE };

/* Drivers have separate paths for these. Inside a buffer lies a sub-buffer or a 1D buffer image. */
enum command_storage { OWN_MEMORY, HOST_POINTER, HOST_ALLOCATION, INSIDE_BUFFER };

enum command_trait {
    CAN_BLOCK = 1,
    DISCARDS = 2,      /* what it gives the host is undefined */
    IS_OLD_MARKER = 4, /* it has no wait list, and must return an event */
    IS_NATIVE = 8,
    IS_KERNEL = 16,
    CAN_RECORD = 32,
    IS_RECORDED = 64,
    BORROWS_OBJECTS = 128, /* they must outlive its command-buffer */
};

struct job;
struct command {
    const char *name;
    int version;
    cl_command_type type;
    enum command_place from, to;
    cl_int (*enqueue)(struct job *job);
    unsigned traits;
    const struct command *recorded; /* the row that a command-buffer holds */
};

/* The arguments that every clCommand*KHR call has. */
struct recording {
    cl_command_buffer_khr commands;
    cl_command_queue queue;
    const cl_properties *properties;
    cl_uint waits;
    const cl_sync_point_khr *wait_list;
    cl_sync_point_khr *sync_point;
    cl_mutable_command_khr *handle;
};

/* One use of a command, with objects of its own. */
struct job {
    const struct command *command;
    cl_command_queue queue;
    cl_bool blocking;
    cl_uint waits;
    const cl_event *wait_list;
    cl_event *event_out, event;
    const struct recording *recording; /* if set, the call records and does not enqueue */

    cl_mem source, target;
    cl_kernel kernel;
    unsigned char *want, *host, *mapped;
    size_t pitch, image_size[3];
    /* What commands before and after it saw of the target. */
    unsigned char *seen_before, *seen_after;

    /* All that the call is given by pointer, and must copy. */
    struct job_arrays {
        size_t origin[3], region[3], items, group;
        cl_uint colour[4];
        cl_uchar pattern[4];
        cl_mem list[2], native_args[2];
        const void *places[2];
    } arrays;
};

/* The rows of a group. The last has no name. */
const struct command *commands_of(enum command_group group);
void commands_set_own(const struct command *rows);
bool command_is_supported(const struct command *command);
/* A buffer or an image that holds these JOB_SIZE bytes. */
cl_mem command_object(cl_context context, enum command_place place, enum command_storage storage,
                      const void *data);
/* Holds the kernel of the rows, and spin(global uint *value, uint rounds), which takes a while. */
cl_program command_program(void);

struct job *job_new(const struct command *command, cl_command_queue queue);
struct job *job_new_in(const struct command *command, cl_command_queue queue,
                       enum command_storage storage);
/* Makes the call, and leaves its event in job->event. */
void job_enqueue(struct job *job, cl_uint waits, const cl_event *wait_list);
/* For a job of RECORDED_COMMANDS: only records it. */
cl_int job_record(struct job *job, struct recording recording);
/* Overwrites the arrays and the kernel's arguments. */
void job_change_arguments(struct job *job);
/* Enqueues, behind the gate, a command whose data shows whether the job ran after it. */
cl_event job_precede(struct job *job, cl_command_queue queue, cl_event gate);
/* Enqueues a command whose data shows whether the job ran before it. `after` may be NULL. */
cl_event job_follow(struct job *job, cl_command_queue queue, cl_event after);
/* For a job that is complete, with those commands: checks the data, and ends any mapping. */
void job_check_effect(struct job *job);
/* For a job that must not have run. */
void job_check_no_effect(struct job *job);

/* The cases, for each row of the group. */
void commands_check_waiting(enum command_group group);
void commands_check_events(enum command_group group);
void commands_check_errors(enum command_group group);
/* Each of these cases ends its process. */
void commands_check_failure(enum command_group group);

/* What must hold of each command that has all of the traits `with` and none of `without`. */
struct command_rule {
    const char *name;
    void (*check)(const struct command *command);
    int version;
    unsigned with, without;
    bool needs_out_of_order;
};
/* Makes a case RULE.COMMAND of each pair. */
void commands_apply(const struct command_rule *rules, size_t count, enum command_group group);

#endif
