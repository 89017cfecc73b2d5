/* Lies about kernel objects, their arguments and their launch. */
#include "source_lie.h"

#define ARG_SAYS(name, query, type, wrong) \
    WRONG_ANSWER(name, clGetKernelArgInfo, query, type, wrong)
#define GROUP_SAYS(name, query, type, wrong) \
    WRONG_ANSWER(name, clGetKernelWorkGroupInfo, query, type, wrong)
#define LAUNCH(name, when, ...) \
    BEFORE(name, clEnqueueNDRangeKernel, work_dim >= 1 && work_dim <= 3 && (when), __VA_ARGS__)

/* An unknown name is CL_INVALID_KERNEL_NAME. */
WRONG_ERRCODE(kernel_name_code, clCreateKernel, true, CL_INVALID_KERNEL_NAME, CL_INVALID_VALUE)
/* Only an executable has kernels. */
WRONG_ERRCODE(kernel_unbuilt_code, clCreateKernel, true, CL_INVALID_PROGRAM_EXECUTABLE,
              CL_INVALID_PROGRAM)
/* A name may be long. */
RETURNS(kernel_long_name_unknown, clCreateKernel, kernel_name && strlen(kernel_name) > 63,
        REFUSE(CL_INVALID_KERNEL_NAME))
/* Too little room for the kernels is CL_INVALID_VALUE. */
WRONG_CODE(kernels_ignore_room, clCreateKernelsInProgram, true, CL_INVALID_VALUE, CL_SUCCESS)
/* The count is that of the kernels, not of the room. */
AFTER(kernels_count_is_room, clCreateKernelsInProgram,
      kernels && num_kernels_ret && num_kernels > *num_kernels_ret, --*num_kernels_ret)
/* A program can be built again once its kernels are gone. */
AFTER(kernel_leaked_by_launch, clEnqueueNDRangeKernel, true, real.clRetainKernel(kernel))
/* A clone has its source's arguments. */
HOOK(clone_loses_arguments, clCloneKernel)
{
    char name[256] = "";
    if (!lying(source_kernel && real.clGetKernelInfo(source_kernel, CL_KERNEL_FUNCTION_NAME,
                                                     sizeof name, name, NULL) == CL_SUCCESS))
        return PASS_ON(clCloneKernel);
    return real.clCreateKernel(HANDLE(cl_program, kernel_fact(source_kernel, CL_KERNEL_PROGRAM)),
                               name, errcode_ret);
}

/* A clone is independent of its source. */
RETURNS(clone_is_source, clCloneKernel, source_kernel,
        (REFUSE(real.clRetainKernel(source_kernel)), source_kernel))
/* A string's size counts its terminator. */
WRONG_SIZE(kernel_name_size_short, clGetKernelInfo, CL_KERNEL_FUNCTION_NAME, -1)
/* A kernel may have no arguments. */
WRONG_ANSWER(kernel_no_arguments_is_one, clGetKernelInfo, CL_KERNEL_NUM_ARGS, cl_uint,
             truth ? truth : 1)
/* Attributes are reported. */
WRONG_TEXT(kernel_attributes_empty, clGetKernelInfo, CL_KERNEL_ATTRIBUTES, text[0], text[0] = 0)
/* A constant pointer has its own address space. */
ARG_SAYS(arg_constant_is_global, CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint,
         truth == CL_KERNEL_ARG_ADDRESS_CONSTANT ? CL_KERNEL_ARG_ADDRESS_GLOBAL : truth)
/* volatile is reported. */
ARG_SAYS(arg_loses_volatile, CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield,
         truth & ~CL_KERNEL_ARG_TYPE_VOLATILE)
/* Only images and pipes have an access qualifier. */
ARG_SAYS(arg_access_for_all, CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_uint,
         truth == CL_KERNEL_ARG_ACCESS_NONE ? CL_KERNEL_ARG_ACCESS_READ_WRITE : truth)
/* A type's name has no white space. */
WRONG_TEXT(arg_type_with_space, clGetKernelArgInfo, CL_KERNEL_ARG_TYPE_NAME, strchr(text, '*'),
           replace(text, "*", " *"))
/* An index past the last argument is CL_INVALID_ARG_INDEX. */
WRONG_CODE(arg_info_index_code, clGetKernelArgInfo, true, CL_INVALID_ARG_INDEX, CL_INVALID_VALUE)
/* The required size has three dimensions. */
AFTER(required_size_loses_z, clGetKernelWorkGroupInfo,
      param_name == CL_KERNEL_COMPILE_WORK_GROUP_SIZE && param_value && at(param_value, 2) > 1,
      ((size_t *)param_value)[2] = 1)
/* A kernel's local memory is counted. */
GROUP_SAYS(local_memory_halved, CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong, truth / 2)
/* A kernel's largest group can be launched. */
GROUP_SAYS(group_size_overstated, CL_KERNEL_WORK_GROUP_SIZE, size_t, truth + 1)
/* The device may be left out when there is only one. */
RETURNS(group_info_needs_device, clGetKernelWorkGroupInfo, kernel && !device, CL_INVALID_DEVICE)
/* The sub-groups of a range are counted. Needs subgroups. */
WRONG_ANSWER(sub_group_count_over, clGetKernelSubGroupInfo, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
             size_t, truth > 1 ? truth + 1 : truth)
/* A suggested size divides the range. Needs version_3_1. */
AFTER(suggested_size_off, clGetKernelSuggestedLocalWorkSize, work_dim > 1,
      suggested_local_work_size[1] = 0)

static const void *with_last_byte_changed(const void *value, size_t size)
{
    static POCLU_THREAD_LOCAL char copy[4096];
    memcpy(copy, value, size);
    copy[size - 1] ^= 0x40;
    return copy;
}

/* Says whether an argument of a pointer's size is a buffer. */
static bool is_buffer_argument(cl_kernel kernel, cl_uint index)
{
    cl_uint space = 0;
    real.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                            NULL);
    return space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
}

#define SPOILS_ARG(name, when)                        \
    BEFORE(name, clSetKernelArg, arg_value && (when), \
           arg_value = with_last_byte_changed(arg_value, arg_size))

/* Arguments of every size arrive whole. */
SPOILS_ARG(arg_of_2_bytes_spoilt, arg_size == 2)
SPOILS_ARG(arg_of_128_bytes_spoilt, arg_size == 128)
SPOILS_ARG(arg_struct_spoilt, arg_size < 4096 && (arg_size & (arg_size - 1)))
SPOILS_ARG(arg_late_in_list_spoilt, arg_index >= 32 && arg_size == 4)
/* A value of the wrong size is CL_INVALID_ARG_SIZE. */
WRONG_CODE(arg_too_small_accepted, clSetKernelArg, arg_value && arg_size < 4, CL_INVALID_ARG_SIZE,
           CL_SUCCESS)
/* The index after the last is CL_INVALID_ARG_INDEX. */
WRONG_CODE(arg_index_off_by_one, clSetKernelArg,
           arg_index == kernel_fact(kernel, CL_KERNEL_NUM_ARGS), CL_INVALID_ARG_INDEX, CL_SUCCESS)
/* A local argument takes no value, and others need one. */
WRONG_CODE(arg_value_code, clSetKernelArg, true, CL_INVALID_ARG_VALUE, CL_INVALID_VALUE)
/* A buffer argument may be NULL. */
RETURNS(arg_null_buffer_refused, clSetKernelArg,
        kernel && arg_size == sizeof(cl_mem) && !arg_value && is_buffer_argument(kernel, arg_index),
        CL_INVALID_ARG_VALUE)
/* A local argument gets the size that it asks for. */
BEFORE(arg_local_size_halved, clSetKernelArg, !arg_value && arg_size >= 256, arg_size /= 2)
/* A sub-buffer starts at its origin. */
FINALLY(arg_sub_buffer_is_parent, clCreateSubBuffer, result, mark(result))
BEFORE(arg_sub_buffer_is_parent, clReleaseMemObject, is_marked(memobj), unmark(memobj))
BEFORE(arg_sub_buffer_is_parent, clSetKernelArg,
       arg_value && arg_size == sizeof(cl_mem) && is_marked(*(const cl_mem *)arg_value),
       cl_mem parent = HANDLE(cl_mem,
                              mem_fact(*(const cl_mem *)arg_value, CL_MEM_ASSOCIATED_MEMOBJECT));
       arg_value = &parent)
/* An argument can be set again after a launch. */
AFTER(arg_frozen_by_launch, clEnqueueNDRangeKernel, true, mark(kernel))
BEFORE(arg_frozen_by_launch, clReleaseKernel, is_marked(kernel), unmark(kernel))
RETURNS(arg_frozen_by_launch, clSetKernelArg, is_marked(kernel) && arg_value && arg_size == 4,
        CL_SUCCESS)

/* Each dimension has an offset. */
LAUNCH(launch_z_offset_ignored, work_dim == 3 && at(global_work_offset, 2),
       SET_WORK(global_work_offset, 2, 0))
/* The offset counts when the driver chooses the groups. */
LAUNCH(launch_offset_needs_local, !local_work_size && at(global_work_offset, 0),
       global_work_offset = NULL)
/* Offsets have more than 16 bits. */
LAUNCH(launch_offset_16_bits, at(global_work_offset, 0) > 0xffff,
       SET_WORK(global_work_offset, 0, global_work_offset[0] & 0xffff))
/* A range of any size runs in full. */
LAUNCH(launch_odd_range_short,
       !local_work_size && at(global_work_size, 0) > 64 && global_work_size[0] % 2,
       SET_WORK(global_work_size, 0, global_work_size[0] - 1))
/* There may be more than 65535 groups. */
LAUNCH(launch_groups_16_bits,
       at(local_work_size, 0) && at(global_work_size, 0) / local_work_size[0] > 0xffff,
       SET_WORK(global_work_size, 0, local_work_size[0] * 0xffff))
/* The local size is the one that was asked for. */
LAUNCH(launch_local_y_ignored, work_dim > 1 && at(local_work_size, 1) > 1,
       SET_WORK(local_work_size, 1, 1))
/* A dimension of size 1 still counts. */
LAUNCH(launch_flat_dimension_dropped, work_dim > 1 && at(global_work_size, work_dim - 1) == 1,
       work_dim--)
/* An empty range runs nothing. */
LAUNCH(launch_empty_runs_one, global_work_size && !global_work_size[work_dim - 1],
       SET_WORK(global_work_size, work_dim - 1, 1), local_work_size = NULL)
/* A launch runs once. */
LAUNCH(launch_with_waits_doubled, num_events_in_wait_list,
       real.clEnqueueNDRangeKernel(command_queue, kernel, work_dim, global_work_offset,
                                   global_work_size, local_work_size, num_events_in_wait_list,
                                   event_wait_list, NULL))
/* A range has at most three dimensions. */
WRONG_CODE(launch_dimension_code, clEnqueueNDRangeKernel, work_dim, CL_INVALID_WORK_DIMENSION,
           CL_INVALID_VALUE)
/* Every argument must be set. */
WRONG_CODE(launch_unset_argument_accepted, clEnqueueNDRangeKernel, true, CL_INVALID_KERNEL_ARGS,
           CL_SUCCESS)
/* A bad local size is refused in every dimension. */
WRONG_CODE(launch_bad_group_2d_accepted, clEnqueueNDRangeKernel, work_dim > 1,
           CL_INVALID_WORK_GROUP_SIZE, CL_SUCCESS)
/* A launch waits for its whole list. */
WAITS_FOR(launch_waits_for_first, clEnqueueNDRangeKernel, 1)
WAITS_FOR(task_waits_for_none, clEnqueueTask, 0)
WAITS_FOR(native_waits_for_none, clEnqueueNativeKernel, 0)
/* A task is one work-item. */
RETURNS(task_runs_two, clEnqueueTask, kernel,
        real.clEnqueueNDRangeKernel(command_queue, kernel, 1, NULL, (size_t[]){2}, NULL, WAITS))
/* Every buffer of a native kernel becomes a pointer. */
BEFORE(native_first_buffer_only, clEnqueueNativeKernel, num_mem_objects > 1, num_mem_objects = 1)
/* A native kernel has a type of its own. */
WRONG_TYPE(native_typed_ndrange, CL_COMMAND_NATIVE_KERNEL, CL_COMMAND_NDRANGE_KERNEL)

/* Each retain counts. */
WRONG_ANSWER(kernel_count_stays_one, clGetKernelInfo, CL_KERNEL_REFERENCE_COUNT, cl_uint, 1)
/* A launch runs its last work-item. */
LAUNCH(launch_last_item_lost, !local_work_size && at(global_work_size, 0) > 1,
       SET_WORK(global_work_size, 0, global_work_size[0] - 1))
/* The query of a feature that the device lacks is CL_INVALID_OPERATION. */
WRONG_CODE(absent_sub_groups_code, clGetKernelSubGroupInfo, true, CL_INVALID_OPERATION,
           CL_INVALID_VALUE)
/* The room is ignored when there is no value to write. */
RETURNS(kernel_room_without_value, clGetKernelInfo, !param_value && param_value_size,
        CL_INVALID_VALUE)
/* A kernel's local memory is not a constant. */
GROUP_SAYS(local_mem_size_constant, CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong, 1024)
/* Not even a large one. */
GROUP_SAYS(local_mem_size_is_all, CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong,
           device_fact(device, CL_DEVICE_LOCAL_MEM_SIZE))
/* A kernel's sub-groups are bounded by its own limit. Needs subgroups. */
WRONG_ANSWER(most_sub_groups_is_one, clGetKernelSubGroupInfo, CL_KERNEL_MAX_NUM_SUB_GROUPS, size_t, 1)

/* Counts the different values that it has been given, as a cache of code would. */
static bool overflows_cache(uintptr_t key)
{
    static uintptr_t keys[128];
    for (size_t i = 0; i < POCLU_COUNT(keys); i++)
        if (keys[i] == key || !keys[i])
            return !(keys[i] = key);
    return true;
}

/* A process may launch any number of kernels. */
DROPS(many_kernels_overflow, clEnqueueNDRangeKernel, kernel && overflows_cache((uintptr_t)kernel))
/* A kernel may be launched with any number of local sizes. */
LAUNCH(many_local_sizes_overflow, at(local_work_size, 0) && overflows_cache(local_work_size[0]),
       SET_WORK(local_work_size, 0, 1))
/* A kernel argument may be a vector of 16. */
PREPENDS(arg_int16_unknown, "int16", "#error unknown type\n")
