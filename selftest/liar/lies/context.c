/* Lies about contexts. */
#include "lie.h"

/* User data without a callback is CL_INVALID_VALUE. */
BEFORE(context_stray_user_data_accepted, clCreateContext, user_data && !pfn_notify,
       user_data = NULL)
/* The same holds for a context made from a type. */
BEFORE(context_type_stray_user_data, clCreateContextFromType, user_data && !pfn_notify,
       user_data = NULL)
/* An unknown or repeated property is CL_INVALID_PROPERTY. */
WRONG_ERRCODE(context_property_code, clCreateContext, true, CL_INVALID_PROPERTY, CL_INVALID_VALUE)
/* No match is CL_DEVICE_NOT_FOUND. */
WRONG_ERRCODE(context_type_not_found_code, clCreateContextFromType, true, CL_DEVICE_NOT_FOUND,
              CL_DEVICE_NOT_AVAILABLE)
/* A device that is listed twice counts once. */
RETURNS(context_duplicates_refused, clCreateContext,
        devices && num_devices > 1 && devices[0] == devices[1], REFUSE(CL_INVALID_DEVICE))
/* A list of properties may be empty. */
RETURNS(context_empty_properties_refused, clCreateContext, properties && !properties[0],
        REFUSE(CL_INVALID_PROPERTY))
/* A context may have a callback for errors. */
RETURNS(context_type_callback_refused, clCreateContextFromType, pfn_notify,
        REFUSE(CL_INVALID_VALUE))
/* The type is a set of bits. */
RETURNS(context_type_mask_refused, clCreateContextFromType,
        device_type < 32 && (device_type & (device_type - 1)), REFUSE(CL_INVALID_DEVICE_TYPE))
/* Success is written to errcode_ret. */
BEFORE(context_type_errcode_unset, clCreateContextFromType,
       errcode_ret && device_type == CL_DEVICE_TYPE_ALL, errcode_ret = NULL)
/* The properties come back with their terminator. */
AFTER(context_properties_unterminated, clGetContextInfo,
      param_name == CL_CONTEXT_PROPERTIES && param_value_size_ret && *param_value_size_ret,
      *param_value_size_ret -= sizeof(cl_context_properties))
/* Too little room is CL_INVALID_VALUE. */
IGNORES_ROOM(context_devices_ignore_room, clGetContextInfo, CL_CONTEXT_DEVICES)
/* The number of devices is a cl_uint. */
WRONG_SIZE(context_count_size_wide, clGetContextInfo, CL_CONTEXT_NUM_DEVICES, 4)
/* Each retain counts. */
WRONG_ANSWER(context_count_stops_at_two, clGetContextInfo, CL_CONTEXT_REFERENCE_COUNT, cl_uint,
             truth > 2 ? 2 : truth)
/* No context is CL_INVALID_CONTEXT. */
WRONG_CODE(context_release_null_accepted, clReleaseContext, true, CL_INVALID_CONTEXT, CL_SUCCESS)
/* A destructor callback is required. */
WRONG_CODE(context_null_destructor_accepted, clSetContextDestructorCallback, true, CL_INVALID_VALUE,
           CL_SUCCESS)
/* Every destructor callback is called. */
RETURNS(context_second_destructor_lost, clSetContextDestructorCallback,
        context && pfn_notify && call == 2, CL_SUCCESS)
/* A destructor callback waits for the context's end. */
RETURNS(context_destructor_early, clSetContextDestructorCallback, context && pfn_notify,
        (pfn_notify(context, user_data), CL_SUCCESS))
/* A context ends once its objects have. */
FINALLY(context_leaked_by_queue, clCreateCommandQueue, result, real.clRetainContext(context))

/* A context has the devices that it was given. */
WRONG_ANSWER(context_no_device, clGetContextInfo, CL_CONTEXT_DEVICES, cl_device_id, NULL)
/* Retaining a context keeps it. */
RETURNS(context_retain_ignored, clRetainContext, context, CL_SUCCESS)
