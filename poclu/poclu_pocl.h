/* The interface of pocl's own poclu, for tests that were written for it. poclu.h includes this.
 * The caller releases and frees what these return. */
#ifndef POCLU_POCL_H
#define POCLU_POCL_H

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define POCLU_API
#define POCLU_CALL
#define POCLU_FUNCTION_ID __func__
#define POCLU_ALIGNAS(bytes) __attribute__((aligned(bytes)))

#define CHECK_CL_ERROR2(status)                     \
    if (check_cl_error(status, __LINE__, __func__)) \
    goto ERROR
#define CHECK_OPENCL_ERROR_IN(what) \
    CHECK(err == CL_SUCCESS, "%s gave %s, want CL_SUCCESS", what, poclu_name(err))

/* Prints an error and returns 1, or returns 0 for CL_SUCCESS. */
int check_cl_error(cl_int status, int line, const char *function);

/* With all the devices of the platform under test. */
cl_context poclu_create_any_context(void);
cl_context poclu_create_any_context2(cl_platform_id *platform);
cl_int poclu_get_any_device(cl_context *context, cl_device_id *device, cl_command_queue *queue);
cl_int poclu_get_any_device2(cl_context *context, cl_device_id *device, cl_command_queue *queue,
                             cl_platform_id *platform);
cl_int poclu_get_multiple_devices(cl_platform_id *platform, cl_context *context,
                                  cl_char include_custom_devices, cl_uint *num_devices,
                                  cl_device_id **devices, cl_command_queue **queues,
                                  cl_command_queue_properties optional_properties);
int poclu_supports_extension(cl_device_id device, const char *extension);
int poclu_device_supports_il(cl_device_id device, const char *il);
int poclu_supports_opencl_30(cl_device_id *devices, unsigned count);
/* 120 for "OpenCL 1.2 anything", or -1. */
int poclu_parse_version_string(const char *text);

/* These build the file at path, or with none NAME.cl, NAME.spirv32, NAME.spirv64 or NAME.poclbin
 * from the current folder, tests/ or examples/NAME/. They return 0 for success. */
int poclu_load_program(cl_platform_id platform, cl_context context, cl_device_id device,
                       const char *name, int spirv, int binary, const char *path,
                       const char *options, cl_program *program);
int poclu_load_program_multidev(cl_platform_id platform, cl_context context, cl_device_id *devices,
                                cl_uint num_devices, const char *name, int spirv, int binary,
                                const char *path, const char *options, cl_program *program);
cl_int poclu_show_program_build_log(cl_program program);

/* NULL, with errno set, when the file cannot be read. A NUL follows the contents. */
char *poclu_read_file(const char *path);
char *poclu_read_binfile(const char *path, size_t *size);
/* 0 for success, else -1. */
int poclu_write_binfile(const char *path, char *content, size_t size);
int poclu_write_file_in_mode(const char *path, char *content, size_t size, const char *mode);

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
