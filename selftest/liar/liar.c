/* The lying driver's exports, and the choice between a hook and the real driver. */
#include "liar.h"

#include <pthread.h>
#include <unistd.h>

/* We export every entry point, so one that the real driver lacks must fail its case in another way.
 * An error code would not do, since a test may accept it; no call may give a positive status. */
#define NO_SUCH_ENTRY 1

struct real_driver real, beneath;

static struct poclu_driver driver;
static poclu_function hooks[POCLU_ENTRY_COUNT], supplied[POCLU_ENTRY_COUNT];
static pthread_once_t once = PTHREAD_ONCE_INIT;
static char wanted[1024], offered[1024];

/* A mistake here must never look like a lie that was caught, nor like one that escaped. */
static POCLU_NORETURN void give_up(const char *what, const char *which)
{
    fprintf(stderr, "liar: %s: %s\n", what, which);
    _exit(2);
}

static void read_wanted(void)
{
    const char *names = getenv("LIAR");
    snprintf(wanted, sizeof wanted, "%s", names ? names : "");
    for (char *comma = wanted; (comma = strchr(comma, ','));)
        *comma = ' ';
}

void liar_offer(const char *name, enum poclu_id id, poclu_function hook)
{
    read_wanted();
    if (!poclu_has_word(wanted, name))
        return;
    if (hooks[id])
        give_up("two names hook", poclu_entries[id].name);
    hooks[id] = hook;
    if (!poclu_has_word(offered, name))
        snprintf(offered + strlen(offered), sizeof offered - strlen(offered), " %s", name);
}

void liar_supply(enum poclu_id id, poclu_function function)
{
    const char *wish = getenv("LIAR_STAND_INS");
    supplied[id] = wish && wish[0] ? function : NULL;
}

static void *CL_API_CALL look_up(const char *name);
static void *CL_API_CALL look_up_for_platform(cl_platform_id platform, const char *name);

static void load(void)
{
    cl_platform_id platform = NULL;
    const char *why = poclu_driver_open(&driver, NULL);
    if (why)
        give_up("no real driver", why);
    read_wanted();
    for (char *rest, *name = strtok_r(wanted, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        if (!poclu_has_word(offered, name))
            give_up("no such hook", name);

    ((poclu_clGetPlatformIDs_fn)driver.entry[POCLU_ID_clGetPlatformIDs])(1, &platform, NULL);
    if (platform)
        poclu_driver_adopt(&driver, platform);
#define BIND(name) real.name = (poclu_##name##_fn)driver.entry[POCLU_ID_##name];
    POCLU_EACH_ENTRY(BIND)
    beneath = real;
    for (enum poclu_id id = 0; id < POCLU_ENTRY_COUNT; id++)
        driver.entry[id] = supplied[id] ? supplied[id] : driver.entry[id];
    POCLU_EACH_ENTRY(BIND)
    real.clGetExtensionFunctionAddress = look_up;
    real.clGetExtensionFunctionAddressForPlatform = look_up_for_platform;
}

/* The function to call; or NULL, and the status to fail with. */
static poclu_function choose(enum poclu_id id, cl_int *status)
{
    pthread_once(&once, load);
    if (liar_fault(id)) {
        *status = CL_OUT_OF_RESOURCES;
        return NULL;
    }
    poclu_function function = hooks[id] ? hooks[id] : driver.entry[id];
    if (function && !hooks[id] && id == POCLU_ID_clGetExtensionFunctionAddress)
        function = (poclu_function)look_up;
    if (function && !hooks[id] && id == POCLU_ID_clGetExtensionFunctionAddressForPlatform)
        function = (poclu_function)look_up_for_platform;
    if (!function)
        fprintf(stderr, "the real driver has no %s\n", poclu_entries[id].name);
    *status = NO_SUCH_ENTRY;
    return function;
}

/* What a call that was made to fail returns. */
#define stand_in(status) NULL
#include "poclu_exports.inc"

#define OWN(name) offered_##name
#include "look_up.h"

static cl_device_id device;

static void bind_extensions(void)
{
    if (real.clGetDeviceIDs(driver.platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS)
        return;
#define BIND_EXTENSION(name) \
    real.name = (poclu_##name##_fn)poclu_driver_extension(&driver, device, POCLU_ID_##name);
    POCLU_EACH_EXTENSION_ENTRY(BIND_EXTENSION)
}

static void *offer_extension(const char *name, void *answer)
{
    static pthread_once_t bound = PTHREAD_ONCE_INIT;
    pthread_once(&bound, bind_extensions);
    return device ? own_function(&driver, device, name, answer) : answer;
}

static void *CL_API_CALL look_up(const char *name)
{
    return offer_extension(name, ((poclu_clGetExtensionFunctionAddress_fn)
                                      driver.entry[POCLU_ID_clGetExtensionFunctionAddress])(name));
}

static void *CL_API_CALL look_up_for_platform(cl_platform_id platform, const char *name)
{
    void *answer =
        ((poclu_clGetExtensionFunctionAddressForPlatform_fn)
             driver.entry[POCLU_ID_clGetExtensionFunctionAddressForPlatform])(platform, name);
    return platform == driver.platform ? offer_extension(name, answer) : answer;
}
