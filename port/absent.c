/* Stands in for each optional part of system.h that the port lacks. */
#include "driver.h"

#include <errno.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* clang-format off */

#if !POCLU_HAS_THREADS
void *poclu_start_thread(void (*work)(void *), void *argument) { return NULL; }
void poclu_join_thread(void *thread) {}
unsigned poclu_cores(void) { return 1; }
void poclu_lock(void) {}
void poclu_unlock(void) {}
unsigned poclu_await_change(const unsigned *word, unsigned value) { return *word; }
void poclu_publish(unsigned *word, unsigned value) { *word = value; }
#endif

#if !POCLU_HAS_SIGNALS
void poclu_catch_crashes(void (*crash)(const char *event)) {}
void poclu_start_ticks(void (*tick)(void)) {}
#endif

#if !POCLU_HAS_FILES
#define REFUSE(result) { errno = ENOENT; return result; }
FILE *poclu_open(const char *path, const char *mode) REFUSE(NULL)
enum poclu_file_kind poclu_file_kind(const char *path) REFUSE(POCLU_NO_FILE)
char *poclu_real_path(const char *path) REFUSE(NULL)
bool poclu_replace_file(const char *from, const char *target) REFUSE(false)
bool poclu_remove(const char *path) REFUSE(false)
bool poclu_make_folder(const char *path, bool is_private) REFUSE(false)
bool poclu_list_folder(const char *path, void (*visit)(const char *, void *), void *data) REFUSE(false)
bool poclu_lock_file(const char *path) REFUSE(false)
bool poclu_divert_output(void) REFUSE(false)
bool poclu_restore_output(char *text, size_t size) REFUSE(false)
unsigned long poclu_process_number(void) { return 0; }
char **poclu_variables(void) { static char *none; return &none; }
void poclu_set_variable(const char *name, const char *value) {}
bool poclu_output_is_screen(void) { return false; }
void poclu_memory_use(long long *heap, long long *resident) { *heap = *resident = 0; }
#endif

/* clang-format on */

/* The one driver is linked in. Its symbols are weak, so an unfinished driver links, and its missing
 * entry points are reported by name. */
#if !POCLU_HAS_LIBRARIES

#define EACH_SYMBOL(X)                 \
    POCLU_EACH_ENTRY(X)                \
    X(clIcdGetPlatformIDsKHR)          \
    X(clIcdSetPlatformDispatchDataKHR) \
    X(clIcdGetFunctionAddressForPlatformKHR)

#define DECLARE(name) extern void linked_##name(void) __asm__(#name) __attribute__((weak));
EACH_SYMBOL(DECLARE)

#define ROW(name) {#name, linked_##name},
static const struct {
    const char *name;
    poclu_function function;
} symbols[] = {EACH_SYMBOL(ROW)};

const char *const poclu_default_library = NULL;

bool poclu_is_loader_name(const char *path)
{
    return false;
}

void *poclu_library_open(const char *name, const char **why)
{
    *why = "this build has its driver linked in";
    return name ? NULL : (void *)symbols;
}

poclu_function poclu_library_symbol(void *library, const char *name)
{
    for (size_t i = 0; i < POCLU_COUNT(symbols); i++)
        if (strcmp(symbols[i].name, name) == 0)
            return symbols[i].function;
    return NULL;
}

void *poclu_library_of(poclu_function function)
{
    return function ? (void *)symbols : NULL;
}

#endif
