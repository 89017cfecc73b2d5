/* Lies about extensions. LIAR_STAND_INS=1 adds those that few drivers have. */
#include "source_lie.h"

/* Every function of an advertised extension has an address. Needs cl_khr_command_buffer. */
RETURNS(extension_function_missing, clGetExtensionFunctionAddressForPlatform, func_name && strcmp(func_name, "clRetainCommandBufferKHR") == 0, NULL)

/* A recorded launch keeps its offset. Needs cl_khr_command_buffer. */
BEFORE(recorded_range_loses_offset, clCommandNDRangeKernelKHR, at(global_work_offset, 0), global_work_offset = NULL)
/* A recorded copy starts at its offset. Needs cl_khr_command_buffer. */
BEFORE(recorded_copy_loses_offset, clCommandCopyBufferKHR, src_offset > 8, src_offset = 0)
/* A recorded fill covers all of its region. Needs cl_khr_command_buffer. */
BEFORE(recorded_fill_short, clCommandFillBufferKHR, pattern_size == 16 && size > 16, size -= 16)
/* Sync-points are unique. Needs cl_khr_command_buffer. */
AFTER(sync_points_repeat, clCommandCopyBufferKHR, sync_point && *sync_point > 64, *sync_point -= 3)
/* A command-buffer runs on the queue that is given. Needs cl_khr_command_buffer. */
BEFORE(command_buffer_ignores_queue, clEnqueueCommandBufferKHR, num_queues == 1 && queues && queues[0], num_queues = 0, queues = NULL)
/* A command-buffer waits for all of its list. Needs cl_khr_command_buffer. */
WAITS_FOR(command_buffer_waits_for_one, clEnqueueCommandBufferKHR, 1)
/* Its event has a type of its own. Needs cl_khr_command_buffer. */
WRONG_TYPE(command_buffer_typed_marker, CL_COMMAND_COMMAND_BUFFER_KHR, CL_COMMAND_MARKER)
/* A deleted command-buffer lets go of its objects. Needs cl_khr_command_buffer. */
AFTER(recorded_copy_leaks_source, clCommandCopyBufferKHR, true, real.clRetainMemObject(src_buffer))
/* A finalized command-buffer is executable. Needs cl_khr_command_buffer. */
WRONG_ANSWER(command_buffer_stays_recording, clGetCommandBufferInfoKHR, CL_COMMAND_BUFFER_STATE_KHR, cl_uint, CL_COMMAND_BUFFER_STATE_RECORDING_KHR)
/* One that is not finalized is CL_INVALID_OPERATION. Needs cl_khr_command_buffer. */
WRONG_CODE(unfinalized_enqueue_code, clEnqueueCommandBufferKHR, true, CL_INVALID_OPERATION, CL_INVALID_VALUE)
/* So is recording into a finalized one. Needs cl_khr_command_buffer. */
WRONG_CODE(finalized_takes_fill, clCommandFillBufferKHR, true, CL_INVALID_OPERATION, CL_SUCCESS)
/* A remapped copy is on the new queues. Needs cl_khr_command_buffer_multi_device. */
RETURNS(remap_returns_original, clRemapCommandBufferKHR, command_buffer && num_queues == 1 && real.clRetainCommandBufferKHR(command_buffer) == CL_SUCCESS,
        (REFUSE(CL_SUCCESS), command_buffer))

/* An update changes the launch. Needs cl_khr_command_buffer_mutable_dispatch. */
RETURNS(update_ignored, clUpdateMutableCommandsKHR, num_configs == 1, CL_SUCCESS)
/* A launch knows its dimensions. Needs cl_khr_command_buffer_mutable_dispatch. */
WRONG_ANSWER(mutable_dimensions_three, clGetMutableCommandInfoKHR, CL_MUTABLE_DISPATCH_DIMENSIONS_KHR, cl_uint, 3)
/* An update before finalizing is CL_INVALID_OPERATION. Needs cl_khr_command_buffer_mutable_dispatch. */
WRONG_CODE(update_before_finalizing, clUpdateMutableCommandsKHR, true, CL_INVALID_OPERATION, CL_SUCCESS)

/* An allocation has the size that was asked for. Needs cl_intel_unified_shared_memory. */
WRONG_ANSWER(usm_size_rounded, clGetMemAllocInfoINTEL, CL_MEM_ALLOC_SIZE_INTEL, size_t, (truth + 63) / 64 * 64)
/* A copy has any length. Needs cl_intel_unified_shared_memory. */
BEFORE(usm_copy_whole_words, clEnqueueMemcpyINTEL, size > 4 && size % 4, size -= size % 4)
/* A fill waits for all of its list. Needs cl_intel_unified_shared_memory. */
WAITS_FOR(usm_fill_waits_for_one, clEnqueueMemFillINTEL, 1)
/* A size of 0 is CL_INVALID_BUFFER_SIZE. Needs cl_intel_unified_shared_memory. */
WRONG_ERRCODE(usm_size_zero_code, clDeviceMemAllocINTEL, true, CL_INVALID_BUFFER_SIZE, CL_INVALID_VALUE)
/* A device pointer may lie inside a buffer. Needs cl_ext_buffer_device_address. */
BEFORE(device_pointer_aligned_down, clSetKernelArgDevicePointerEXT, arg_value % 16, arg_value -= arg_value % 16)

/* A wait is for every semaphore of its list. Needs cl_khr_semaphore. */
BEFORE(semaphore_wait_for_first, clEnqueueWaitSemaphoresKHR, num_sema_objects > 1, num_sema_objects = 1)
/* A signal waits for its list. Needs cl_khr_semaphore. */
WAITS_FOR(semaphore_signal_early, clEnqueueSignalSemaphoresKHR, 0)
/* An invalid semaphore has a code of its own. Needs cl_khr_semaphore. */
WRONG_CODE(semaphore_null_code, clEnqueueWaitSemaphoresKHR, true, CL_INVALID_SEMAPHORE_KHR, CL_INVALID_VALUE)
/* An imported semaphore shares its state. Needs cl_khr_external_semaphore_opaque_fd. */
BEFORE(semaphore_import_is_new, clCreateSemaphoreWithPropertiesKHR,
       sema_props && sema_props[0] == CL_SEMAPHORE_TYPE_KHR && sema_props[2] == CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
       sema_props = (const cl_properties[]){CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, 0})

/* A queue has the properties that it was given. Needs cl_khr_create_command_queue. */
BEFORE(khr_queue_loses_properties, clCreateCommandQueueWithPropertiesKHR, property(properties, CL_QUEUE_PROPERTIES), properties = NULL)
/* A PCI bus has 32 devices. Needs cl_khr_pci_bus_info. */
AFTER(pci_device_and_function_joined, clGetDeviceInfo, param_name == CL_DEVICE_PCI_BUS_INFO_KHR && param_value, ((cl_uint *)param_value)[2] += 256)

/* Each lane of a ballot is in its own bit. Needs cl_khr_subgroup_ballot. */
REPLACES(ballot_loses_bit, "sub_group_ballot(x)", "sub_group_ballot(x && get_sub_group_local_id() != 3)")
/* The first active work-item is elected. Needs cl_khr_subgroup_non_uniform_vote. */
REPLACES(elect_always_zero, "sub_group_elect()", "(get_sub_group_local_id() == 0)")
/* A shuffle takes all bits of its mask. Needs cl_khr_subgroup_shuffle. */
REPLACES(shuffle_xor_two_bits, "sub_group_shuffle_xor(x, index % 8)", "sub_group_shuffle_xor(x, index % 4)")
/* An exclusive scan leaves the work-item's own value out. Needs cl_khr_subgroup_non_uniform_arithmetic. */
REPLACES(exclusive_product_inclusive, "sub_group_non_uniform_scan_exclusive_mul", "sub_group_non_uniform_scan_inclusive_mul")
/* The last sub-group may be a partial one. Needs subgroups. */
REPLACES(partial_sub_group_full, "get_sub_group_size()", "get_max_sub_group_size()")
/* A sub-group function keeps to its own sub-group. Needs cl_intel_required_subgroup_size. */
REPLACES(sub_group_any_of_work_group, "sub_group_any(x)", "work_group_any(x)")
/* A logical operator is no bitwise one. Needs cl_khr_work_group_uniform_arithmetic. */
REPLACES(logical_and_bitwise, "work_group_reduce_logical_and", "work_group_reduce_and")
/* The sum of a dot product saturates. Needs cl_khr_integer_dot_product. */
REPLACES(dot_sum_wraps, "dot_acc_sat_4x8packed_uu_uint(a, b,", "dot_4x8packed_uu_uint(a, b) + (")
/* An atomic minimum is no maximum. Needs cl_ext_float_atomics. */
REPLACES(float_min_is_max, "atomic_fetch_min_explicit", "atomic_fetch_max_explicit")
/* The first half of a clock's reading is the low one. Needs cl_khr_kernel_clock. */
REPLACES(clock_halves_swapped, "upsample(halves.hi, halves.lo)", "upsample(halves.lo, halves.hi)")
/* A copy of planes steps by the source's area. Needs cl_khr_extended_async_copies. */
REPLACES(planes_step_alike, "shape[6]", "shape[8]")
