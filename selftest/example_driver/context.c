/* Contexts. No error arises outside a call, so pfn_notify is never needed. */
#include "driver.h"

typedef void(CL_CALLBACK *notify_fn)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *destructor_fn)(cl_context, void *);

struct _cl_context {
    struct object object;
    cl_context_properties properties[5]; /* two names, their values and the end */
    size_t properties_size;
};

static void destroy_context(void *context)
{
    for (struct callback *callback; (callback = take_callback(context, 0)); free(callback))
        ((destructor_fn)callback->function)(context, callback->user_data);
}

static cl_int check_properties(const cl_context_properties *properties, size_t *size)
{
    const cl_context_properties *p = properties;
    for (; *p; p += 2) {
        for (const cl_context_properties *earlier = properties; earlier < p; earlier += 2)
            if (*earlier == *p)
                return CL_INVALID_PROPERTY;
        if (*p == CL_CONTEXT_PLATFORM) {
            if (p[1] != (cl_context_properties)&the_platform)
                return CL_INVALID_PLATFORM;
        } else if (*p != CL_CONTEXT_INTEROP_USER_SYNC || (p[1] != CL_TRUE && p[1] != CL_FALSE)) {
            return CL_INVALID_PROPERTY;
        }
    }
    *size = (p + 1 - properties) * sizeof *p;
    return CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices, notify_fn notify, void *user_data,
                           cl_int *errcode_ret)
{
    size_t size = 0;
    cl_int error = check_devices(num_devices, devices);
    if (!error && properties)
        error = check_properties(properties, &size);
    if (error)
        return refused(error, errcode_ret);
    if (!notify && user_data)
        return refused(CL_INVALID_VALUE, errcode_ret);

    cl_context context = new_object(sizeof *context, CONTEXT, NULL, destroy_context);
    if (context && properties)
        memcpy(context->properties, properties, context->properties_size = size);
    return created(context, errcode_ret);
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   notify_fn notify, void *user_data, cl_int *errcode_ret)
{
    cl_device_id device = &the_device;
    cl_int error = check_device_type(type);
    return error ? refused(error, errcode_ret)
                 : clCreateContext(properties, 1, &device, notify, user_data, errcode_ret);
}

cl_int clSetContextDestructorCallback(cl_context context, destructor_fn destructor, void *user_data)
{
    if (!is(context, CONTEXT))
        return CL_INVALID_CONTEXT;
    return add_callback(context, (void (*)(void))destructor, user_data, 0);
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, size_t size, void *value,
                        size_t *size_ret)
{
    if (!is(context, CONTEXT))
        return CL_INVALID_CONTEXT;
    switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
        return ANSWER(cl_uint, references(context));
    case CL_CONTEXT_NUM_DEVICES:
        return ANSWER(cl_uint, 1);
    case CL_CONTEXT_DEVICES:
        return ANSWER(cl_device_id, &the_device);
    case CL_CONTEXT_PROPERTIES:
        return ANSWER_BYTES(context->properties, context->properties_size);
    default:
        return CL_INVALID_VALUE;
    }
}
