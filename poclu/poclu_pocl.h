/* The names that pocl's tests use, so that those tests build unchanged. poclu.h includes this.
 * The caller releases and frees what these return. */
#ifndef POCLU_POCL_H
#define POCLU_POCL_H

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CHECK_OPENCL_ERROR_IN(what) \
    CHECK(err == CL_SUCCESS, "%s gave %s, want CL_SUCCESS", what, poclu_name(err))

/* Prints an error and returns 1, or returns 0 for CL_SUCCESS. */
int check_cl_error(cl_int status, int line, const char *function);

cl_context poclu_create_any_context(void);
cl_int poclu_get_any_device(cl_context *context, cl_device_id *device, cl_command_queue *queue);
cl_int poclu_get_any_device2(cl_context *context, cl_device_id *device, cl_command_queue *queue,
                             cl_platform_id *platform);
cl_int poclu_get_multiple_devices(cl_platform_id *platform, cl_context *context,
                                  cl_char include_custom_devices, cl_uint *num_devices,
                                  cl_device_id **devices, cl_command_queue **queues,
                                  cl_command_queue_properties optional_properties);
int poclu_supports_extension(cl_device_id device, const char *extension);
cl_int poclu_show_program_build_log(cl_program program);

/* NULL, with errno set, when the file cannot be read. A NUL follows the contents. */
char *poclu_read_file(const char *path);
char *poclu_read_binfile(const char *path, size_t *size);

/* These swap bytes when the device's order is not the host's. */
cl_int poclu_bswap_cl_int(cl_device_id device, cl_int value);
cl_half poclu_bswap_cl_half(cl_device_id device, cl_half value);
cl_float poclu_bswap_cl_float(cl_device_id device, cl_float value);
cl_float2 poclu_bswap_cl_float2(cl_device_id device, cl_float2 value);
void poclu_bswap_cl_int_array(cl_device_id device, cl_int *array, size_t count);
void poclu_bswap_cl_half_array(cl_device_id device, cl_half *array, size_t count);
void poclu_bswap_cl_float_array(cl_device_id device, cl_float *array, size_t count);
void poclu_bswap_cl_float2_array(cl_device_id device, cl_float2 *array, size_t count);

#ifdef __cplusplus
}
#endif

#endif
