/* For code that stands between a caller and a driver, and so must answer a look-up of an extension
 * function with a function of its own. Define OWN(name) first. */
#ifndef POCLU_LOOK_UP_H
#define POCLU_LOOK_UP_H

#include "driver.h"

#define OLDER(name)                                                       \
    static cl_int CL_API_CALL older_##name(POCLU_OLDER_PARAMETERS_##name) \
    {                                                                     \
        const cl_properties *properties = NULL;                           \
        return OWN(name)(POCLU_ARGUMENTS_##name);                         \
    }
POCLU_EACH_REVISED_ENTRY(OLDER)

/* Returns the driver's own answer for a function that the table lacks in the device's revision. */
static void *own_function(struct poclu_driver *driver, cl_device_id device, const char *name,
                          void *answer)
{
#define CURRENT_ROW(name) [POCLU_ID_##name] = (poclu_function)OWN(name),
#define OLDER_ROW(name) [POCLU_ID_##name] = (poclu_function)older_##name,
    static const poclu_function current[] = {POCLU_EACH_EXTENSION_ENTRY(CURRENT_ROW)};
    static const poclu_function older[POCLU_ENTRY_COUNT] = {POCLU_EACH_REVISED_ENTRY(OLDER_ROW)};
    enum poclu_id id = poclu_extension_named(name);

    if (id < POCLU_ENTRY_COUNT && poclu_driver_extension(driver, device, id))
        memcpy(&answer, poclu_is_older(driver, device, id) ? &older[id] : &current[id],
               sizeof answer);
    return answer;
}

#endif
