/* What the tests of cl_khr_semaphore share. */
#ifndef SEMAPHORES_H
#define SEMAPHORES_H

#include "lib/devices.h"
#include "lib/hold.h"
#include "poclu_extensions.h"

#define BINARY CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR
#define CREATE_SEMAPHORE(...)                                                              \
    clCreateSemaphoreWithPropertiesKHR(poclu_context(), (cl_properties[]){__VA_ARGS__, 0}, \
                                       &poclu_err)

/* Skips the program unless the device has the extension, and a type of semaphore. */
void semaphore_require(void);
cl_semaphore_khr semaphore_new(void);
struct queried of_semaphore(cl_semaphore_khr semaphore);
/* Whether an array of cl_uint that a query returns holds this value. */
bool answer_includes(struct queried subject, cl_uint query, cl_uint value);
/* A signal on one queue holds back a wait on another, again and again. The two semaphores may be
 * the same one, and must be unsignaled. */
void semaphore_check_orders(cl_semaphore_khr signaled, cl_semaphore_khr awaited);

#endif
