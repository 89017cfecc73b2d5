/* pocl's names for converting data to the device's byte order. */
#include "internal.h"

static void swap(cl_device_id device, void *array, size_t count, size_t size)
{
    cl_bool little = CL_FALSE;
    CHECK_CL_ERROR(clGetDeviceInfo(device, CL_DEVICE_ENDIAN_LITTLE, sizeof little, &little, NULL));
    if (!little == !poclu_host_is_little_endian())
        return;
    for (unsigned char *element = array; count--; element += size) {
        for (size_t i = 0; i < size / 2; i++) {
            unsigned char byte = element[i];
            element[i] = element[size - 1 - i];
            element[size - 1 - i] = byte;
        }
    }
}

#define DEFINE_SWAPS(type, lanes)                                                    \
    void poclu_bswap_##type##_array(cl_device_id device, type array[], size_t count) \
    {                                                                                \
        swap(device, array, count *(lanes), sizeof(type) / (lanes));                 \
    }                                                                                \
    type poclu_bswap_##type(cl_device_id device, type value)                         \
    {                                                                                \
        poclu_bswap_##type##_array(device, &value, 1);                               \
        return value;                                                                \
    }

DEFINE_SWAPS(cl_int, 1)
DEFINE_SWAPS(cl_half, 1)
DEFINE_SWAPS(cl_float, 1)
DEFINE_SWAPS(cl_float2, 2)
