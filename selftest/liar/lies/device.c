/* Lies about devices. */
#include "lie.h"

#define DEVICE_SAYS(name, query, type, wrong) \
    WRONG_ANSWER(name, clGetDeviceInfo, query, type, wrong)

/* The type is a set of bits, any of which may match. */
RETURNS(devices_mask_not_found, clGetDeviceIDs,
        device_type < 32 && (device_type & (device_type - 1)), CL_DEVICE_NOT_FOUND)
/* Only devices of the type are listed. */
BEFORE(devices_accelerator_matches_all, clGetDeviceIDs, device_type == CL_DEVICE_TYPE_ACCELERATOR,
       device_type = CL_DEVICE_TYPE_ALL)
/* A platform with devices has a default one. */
RETURNS(devices_no_default, clGetDeviceIDs, device_type == CL_DEVICE_TYPE_DEFAULT,
        CL_DEVICE_NOT_FOUND)
/* No match is CL_DEVICE_NOT_FOUND. */
WRONG_CODE(devices_none_is_success, clGetDeviceIDs, true, CL_DEVICE_NOT_FOUND, CL_SUCCESS)
/* A list with room for no entries is CL_INVALID_VALUE. */
WRONG_CODE(devices_no_room_accepted, clGetDeviceIDs, devices, CL_INVALID_VALUE, CL_SUCCESS)
/* The count is that of the devices, not of the room. */
AFTER(devices_count_is_room, clGetDeviceIDs, devices && num_devices && num_entries > *num_devices,
      *num_devices = num_entries)
/* No device is CL_INVALID_DEVICE. */
WRONG_CODE(device_null_code, clGetDeviceInfo, true, CL_INVALID_DEVICE, CL_INVALID_VALUE)
/* The clock frequency is a cl_uint. */
WRONG_SIZE(device_clock_size_wide, clGetDeviceInfo, CL_DEVICE_MAX_CLOCK_FREQUENCY, 4)
/* A string's size counts its terminator. */
WRONG_SIZE(device_c_version_size_short, clGetDeviceInfo, CL_DEVICE_OPENCL_C_VERSION, -1)
/* Too little room is CL_INVALID_VALUE. */
IGNORES_ROOM(device_item_sizes_ignore_room, clGetDeviceInfo, CL_DEVICE_MAX_WORK_ITEM_SIZES)
/* Nothing is written past the room for the answer. */
AFTER(device_bool_written_wide, clGetDeviceInfo,
      param_name == CL_DEVICE_ERROR_CORRECTION_SUPPORT && param_value && param_value_size == 4,
      ((char *)param_value)[4] = 0)
/* A deprecated query is still answered. */
RETURNS(device_forgets_align_query, clGetDeviceInfo,
        param_name == CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, CL_INVALID_VALUE)
/* Queries about pipes are answered even without pipes. */
RETURNS(device_forgets_pipe_query, clGetDeviceInfo, param_name == CL_DEVICE_PIPE_MAX_PACKET_SIZE,
        CL_INVALID_VALUE)
/* The full profile has 32 KB of local memory. */
DEVICE_SAYS(device_local_memory_small, CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong, 32767)
/* The full profile has constant buffers of 64 KB. */
DEVICE_SAYS(device_constant_buffer_small, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 32768)
/* The full profile has 1024 bytes of arguments. */
DEVICE_SAYS(device_parameters_small, CL_DEVICE_MAX_PARAMETER_SIZE, size_t, 1020)
/* The full profile has 16 samplers. Needs image. */
DEVICE_SAYS(device_samplers_few, CL_DEVICE_MAX_SAMPLERS, cl_uint, 15)
/* The largest allocation is at least a quarter of the memory, or 1 GB. */
DEVICE_SAYS(device_allocation_small, CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong, 130 << 20)
/* The base alignment is in bits. */
DEVICE_SAYS(device_alignment_in_bytes, CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint, truth / 8)
/* The full profile has infinities and NaNs. */
DEVICE_SAYS(device_no_inf_nan, CL_DEVICE_SINGLE_FP_CONFIG, cl_bitfield, truth & ~CL_FP_INF_NAN)
/* Doubles have denormals. Needs fp64. */
DEVICE_SAYS(device_double_no_denormals, CL_DEVICE_DOUBLE_FP_CONFIG, cl_bitfield,
            truth & ~CL_FP_DENORM)
/* The vector width of doubles is 0 only without them. Needs fp64. */
DEVICE_SAYS(device_double_width_zero, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, cl_uint, 0)
/* Every device can profile. */
DEVICE_SAYS(device_no_profiling, CL_DEVICE_QUEUE_PROPERTIES, cl_bitfield,
            truth & ~CL_QUEUE_PROFILING_ENABLE)
/* A cl_bool is CL_TRUE or CL_FALSE. */
DEVICE_SAYS(device_bool_all_ones, CL_DEVICE_ENDIAN_LITTLE, cl_bool, truth ? ~0u : 0)
/* A device with a compiler has a linker. */
DEVICE_SAYS(device_no_linker, CL_DEVICE_LINKER_AVAILABLE, cl_bool, CL_FALSE)
/* The numeric version is that of the string. */
DEVICE_SAYS(device_numeric_version_off, CL_DEVICE_NUMERIC_VERSION, cl_version, truth + (1 << 12))
/* Relaxed order is the least that atomics offer. */
DEVICE_SAYS(device_no_relaxed_atomics, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, cl_bitfield,
            truth & ~CL_DEVICE_ATOMIC_ORDER_RELAXED)
/* A root device has no parent. */
DEVICE_SAYS(device_own_parent, CL_DEVICE_PARENT_DEVICE, cl_device_id, truth ? truth : device)
/* Extensions that became core stay in the list. */
WRONG_TEXT(device_drops_core_extension, clGetDeviceInfo, CL_DEVICE_EXTENSIONS, true,
           replace(text, "cl_khr_byte_addressable_store", ""))
/* The language's version starts with "OpenCL C ". */
WRONG_TEXT(device_c_version_misspelt, clGetDeviceInfo, CL_DEVICE_OPENCL_C_VERSION, true,
           replace(text, " C ", " "))
/* Retaining a root device succeeds. */
RETURNS(device_root_retain_refused, clRetainDevice, device && !is_sub_device(device),
        CL_INVALID_DEVICE)
/* A timer needs a place for its answer. */
RETURNS(host_timer_null_accepted, clGetHostTimer, device && !host_timestamp, CL_SUCCESS)
/* Both calls read the same host clock. */
AFTER(host_timer_other_unit, clGetHostTimer, host_timestamp, *host_timestamp /= 1000)

/* The two clocks of one call are read together. */
AFTER(device_timer_host_part_zero, clGetDeviceAndHostTimer, true, *host_timestamp = 0)
/* A device has a compute unit. */
DEVICE_SAYS(device_no_compute_units, CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint, 0)
/* Without timers, the calls that read them are CL_INVALID_OPERATION. */
WRONG_CODE(absent_timer_succeeds, clGetHostTimer, true, CL_INVALID_OPERATION, CL_SUCCESS)
