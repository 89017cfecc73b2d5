/* All that poclu asks of the system beyond C99. A port without POSIX implements these. */
#ifndef POCLU_SYSTEM_H
#define POCLU_SYSTEM_H

#include <stdbool.h>

/* Seconds on a clock that never goes back. */
double poclu_now(void);
void poclu_sleep(double seconds);

/* One lock for all of poclu's state, never held across a call into the driver. */
void poclu_lock(void);
void poclu_unlock(void);

/* Ends the process at once: a driver's exit handlers may hang or crash after a failure. */
void poclu_exit_now(int code) __attribute__((noreturn));

unsigned long poclu_process_number(void);

typedef void (*poclu_function)(void);
/* The ICD loader's name, or NULL when the driver is linked in. */
extern const char *const poclu_default_library;
/* NULL, with *why set, when the library cannot be loaded. */
void *poclu_library_open(const char *name, const char **why);
/* Symbols of the libraries that it depends on do not count: a driver may be linked to a loader. */
poclu_function poclu_library_symbol(void *library, const char *name);

#endif
