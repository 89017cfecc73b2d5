/* The three kinds of allocation of cl_intel_unified_shared_memory, and kernels that take pointers.
 */
#ifndef USM_H
#define USM_H

#include "lib/devices.h"
#include "poclu_extensions.h"

enum usm_kind { USM_HOST, USM_DEVICE, USM_SHARED, USM_KINDS };
extern const char *const usm_names[USM_KINDS];

/* Skips the program unless the device has the extension. */
void usm_require(void);
/* For CASE_IF: whether the device can access this kind. */
bool usm_has(enum usm_kind kind);
/* The call for the kind, with &poclu_err. A host allocation ignores the device. */
void *usm_allocate(enum usm_kind kind, cl_context context, cl_device_id device,
                   const cl_properties *properties, size_t size, cl_uint alignment);
/* An allocation that holds a copy of the data. */
void *usm_new(enum usm_kind kind, const void *data, size_t size);
void usm_free(void *pointer);
/* A copy of what is there. The host reads all but a device allocation by itself. */
void *usm_read(enum usm_kind kind, const void *pointer, size_t size);

/* From kernels/extension_pointers.cl. */
cl_kernel pointer_kernel(const char *name);
/* Launches with the arguments that are set, and waits. */
void pointer_launch(cl_kernel kernel, size_t items);

#endif
