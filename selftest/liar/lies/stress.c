/* Lies that take many calls, many objects or large sizes. */
#include "lie.h"

/* The thousandth command is as good as the first. */
DROPS(launch_1024_lost, clEnqueueNDRangeKernel, call % 1024 == 0)
DROPS(write_256_lost, clEnqueueWriteBuffer, call % 256 == 0 && !blocking_write)
DROPS(copy_1000_lost, clEnqueueCopyBuffer, call % 1000 == 0)
RETURNS(argument_500_lost, clSetKernelArg, call % 500 == 0 && arg_size == 4, CL_SUCCESS)
RETURNS(callback_300_lost, clSetEventCallback, call % 300 == 0, CL_SUCCESS)
/* A released object gives back what it took. */
RETURNS(contexts_run_out, clCreateContext, call > 32, REFUSE(CL_OUT_OF_HOST_MEMORY))
RETURNS(queues_run_out, clCreateCommandQueue, call > 128, REFUSE(CL_OUT_OF_HOST_MEMORY))
RETURNS(buffers_run_out, clCreateBuffer, call > 2048, REFUSE(CL_OUT_OF_HOST_MEMORY))
RETURNS(events_run_out, clCreateUserEvent, call > 2048, REFUSE(CL_OUT_OF_HOST_MEMORY))
RETURNS(kernels_run_out, clCreateKernel, call > 512, REFUSE(CL_OUT_OF_HOST_MEMORY))
RETURNS(mappings_run_out, clEnqueueMapBuffer, call > 512, REFUSE(CL_MAP_FAILURE))
RETURNS(large_buffers_leak, clReleaseMemObject, mem_fact(memobj, CL_MEM_SIZE) >= 1 << 20,
        CL_SUCCESS)
/* A count of references has more than 8 bits. */
WRONG_ANSWER(references_8_bits, clGetMemObjectInfo, CL_MEM_REFERENCE_COUNT, cl_uint, truth & 255)
/* A wait list may be long. */
WAITS_FOR(marker_waits_for_64, clEnqueueMarkerWithWaitList, 64)
BEFORE(wait_for_64, clWaitForEvents, event_list && num_events > 64, num_events = 64)
/* A buffer may be as large as the device says. */
RETURNS(largest_buffer_refused, clCreateBuffer, size > 64 << 20, REFUSE(CL_INVALID_BUFFER_SIZE))
/* Sizes and offsets have more than 24 bits. */
BEFORE(copy_size_24_bits, clEnqueueCopyBuffer,
       size > 1 << 24 && size <= mem_fact(src_buffer, CL_MEM_SIZE), size = 1 << 24)
BEFORE(write_offset_24_bits, clEnqueueWriteBuffer,
       offset >> 24 && offset < mem_fact(buffer, CL_MEM_SIZE), offset &= 0xffffff)
/* A range may have millions of work-items. */
BEFORE(range_20_bits, clEnqueueNDRangeKernel, work_dim == 1 && at(global_work_size, 0) > 1 << 20,
       SET_WORK(global_work_size, 0, 1 << 20))
