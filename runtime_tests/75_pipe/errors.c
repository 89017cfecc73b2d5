/* clCreatePipe and clGetPipeInfo return their listed errors, and no command takes a pipe. */
#include "lib/commands.h"
#include "lib/pipes.h"
#include "lib/query.h"

// clang-format off
#define FLAG(name) {#name, CL_MEM_##name}
// clang-format on

static const struct {
    const char *name;
    cl_mem_flags flag;
} bad_flags[] = {FLAG(READ_ONLY),      FLAG(WRITE_ONLY),    FLAG(USE_HOST_PTR),
                 FLAG(ALLOC_HOST_PTR), FLAG(COPY_HOST_PTR), FLAG(HOST_READ_ONLY),
                 FLAG(HOST_WRITE_ONLY)};

int main(void)
{
    pipes_require();
    cl_context context = poclu_context();
    cl_uint largest = (cl_uint)poclu_device_number(CL_DEVICE_PIPE_MAX_PACKET_SIZE);
    cl_mem pipe = pipes_new(4, JOB_SIZE), buffer = poclu_poisoned_buffer(64);

    REJECTS("create.null_context", CL_INVALID_CONTEXT,
            clCreatePipe(NULL, 0, 4, 8, NULL, &poclu_err));
    for (size_t i = 0; i < POCLU_COUNT(bad_flags); i++)
        CASE("create.%s", bad_flags[i].name)
            CHECK_STATUS(clCreatePipe(context, bad_flags[i].flag, 4, 8, NULL, &poclu_err),
                         CL_INVALID_VALUE);
    REJECTS(
        "create.properties", CL_INVALID_VALUE,
        clCreatePipe(context, 0, 4, 8, (cl_pipe_properties[]){NO_SUCH_QUERY, 1, 0}, &poclu_err));
    REJECTS("create.empty_packet", CL_INVALID_PIPE_SIZE,
            clCreatePipe(context, 0, 0, 8, NULL, &poclu_err));
    REJECTS("create.no_packets", CL_INVALID_PIPE_SIZE,
            clCreatePipe(context, 0, 4, 0, NULL, &poclu_err));
    CASE_IF(poclu_needs(largest < CL_UINT_MAX, "a limit on the packet size"), "create.large_packet")
        CHECK_STATUS(clCreatePipe(context, 0, largest + 1, 1, NULL, &poclu_err),
                     CL_INVALID_PIPE_SIZE);

    REJECTS("info.null", CL_INVALID_MEM_OBJECT, query_status(of_pipe(NULL), CL_PIPE_PACKET_SIZE));
    REJECTS("info.buffer", CL_INVALID_MEM_OBJECT,
            query_status(of_pipe(buffer), CL_PIPE_PACKET_SIZE));
    REJECTS("info.unknown_query", CL_INVALID_VALUE, query_status(of_pipe(pipe), NO_SUCH_QUERY));
    CASE("info.short_room") {
        query_check_short_room(of_pipe(pipe), CL_PIPE_PACKET_SIZE);
        query_check_short_room(of_pipe(pipe), CL_PIPE_MAX_PACKETS);
    }

    /* A pipe is no buffer, and it also forbids access from the host, so either error will do. */
    for (const struct command *command = commands_of(BUFFER_COMMANDS); command->name; command++) {
        if (command->to == AT_NOTHING)
            continue;
        CASE("as_buffer.%s", command->name) {
            struct job *job = job_new(command, poclu_queue()), on_pipe = *job;
            *(on_pipe.source ? &on_pipe.source : &on_pipe.target) = pipe;
            cl_int other = command->traits & CAN_BLOCK   ? CL_INVALID_OPERATION
                           : command->from == AT_MAPPING ? CL_INVALID_VALUE
                                                         : CL_INVALID_MEM_OBJECT;
            CHECK_STATUS(command->enqueue(&on_pipe), CL_INVALID_MEM_OBJECT, other);
            job_check_no_effect(job);
        }
    }
    return poclu_done();
}
