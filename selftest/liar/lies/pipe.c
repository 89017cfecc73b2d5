/* Lies about pipes. */
#include "source_lie.h"

/* A pipe holds as many packets as it was made for. */
BEFORE(pipe_holds_half, clCreatePipe, pipe_max_packets > 8, pipe_max_packets /= 2)
WRONG_ANSWER(pipe_holds_half, clGetPipeInfo, CL_PIPE_MAX_PACKETS, cl_uint,
             truth > 4 ? 2 * truth : truth)
/* It reports the size that was asked for. */
WRONG_ANSWER(pipe_packet_size_rounded, clGetPipeInfo, CL_PIPE_PACKET_SIZE, cl_uint,
             (truth + 3) / 4 * 4)
/* It is a memory object of its own type. */
WRONG_ANSWER(pipe_typed_buffer, clGetMemObjectInfo, CL_MEM_TYPE, cl_uint,
             truth == CL_MEM_OBJECT_PIPE ? CL_MEM_OBJECT_BUFFER : truth)
/* A pipe of no packets is CL_INVALID_PIPE_SIZE. */
BEFORE(pipe_empty_accepted, clCreatePipe, !pipe_max_packets, pipe_max_packets = 1)
/* The host has no access to a pipe. */
BEFORE(pipe_bad_flags_accepted, clCreatePipe, flags & ~(CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS),
       flags = 0)
/* A buffer is no pipe, even on a device that has none. Needs nothing. */
WRONG_CODE(pipe_info_of_buffer_code, clGetPipeInfo, pipe, CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE)
/* A pipe argument is reported as one. */
WRONG_ANSWER(pipe_argument_unmarked, clGetKernelArgInfo, CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield,
             truth & ~CL_KERNEL_ARG_TYPE_PIPE)
/* Reading an empty pipe, or writing a full one, fails. */
REDEFINES(pipe_empty_read_succeeds, "read_pipe", "(...) (liar_real(__VA_ARGS__), 0)")
REDEFINES(pipe_full_write_succeeds, "write_pipe", "(...) (liar_real(__VA_ARGS__), 0)")
/* A kernel sees how many packets a pipe holds. */
REDEFINES(pipe_count_is_capacity, "get_pipe_num_packets", "(p) get_pipe_max_packets(p)")
/* A read delivers its packet. */
REPLACES(pipe_read_does_nothing, "read_pipe(p, value)", "get_pipe_num_packets(p)")
