/* The port layer: all that poclu, the runner and the tests ask of a system beyond C99. A port is
 * one file in port/. It defines the first group, and each optional group that PORT_HAS names. */
#ifndef POCLU_SYSTEM_H
#define POCLU_SYSTEM_H

#include "config.h"

#include <stdbool.h>
#include <stdio.h>
#include <strings.h> /* strcasecmp and strncasecmp, like strdup and strnlen, come from libc */

/* The size of one of the kit's own buffers. */
#define POCLU_ROOM(usual, with_little_memory) (POCLU_LITTLE_MEMORY ? (with_little_memory) : (usual))

/* ---- Every port ---- */

/* Seconds on a clock that never goes back. */
double poclu_now(void);
void poclu_sleep(double seconds);
/* The alignment is a power of two. NULL if there is no room. */
void *poclu_aligned_alloc(size_t alignment, size_t size);
void poclu_aligned_free(void *memory);

/* ---- threads ---- */

/* NULL if it cannot start. Its stack must do for a driver's compiler. */
void *poclu_start_thread(void (*work)(void *), void *argument);
void poclu_join_thread(void *thread);
unsigned poclu_cores(void);
/* One lock for all of poclu's state, never held across a call into the driver. */
void poclu_lock(void);
void poclu_unlock(void);
/* Sleeps while the word has this value, and returns the one that poclu_publish() gave it. */
unsigned poclu_await_change(const unsigned *word, unsigned value);
void poclu_publish(unsigned *word, unsigned value);

/* ---- signals: a fault handler and a timer ---- */

/* A fault or abort() calls crash("SIGSEGV"), say. Once that returns, the program dies. */
void poclu_catch_crashes(void (*crash)(const char *event));
/* Calls tick() about ten times a second from now on, from an interrupt or a thread. */
void poclu_start_ticks(void (*tick)(void));

/* ---- files, and what comes with them. Where these fail, they set errno. ---- */

FILE *poclu_open(const char *path, const char *mode);
enum poclu_file_kind { POCLU_NO_FILE, POCLU_PLAIN_FILE, POCLU_FOLDER, POCLU_OTHER_FILE };
enum poclu_file_kind poclu_file_kind(const char *path);
/* From malloc: the file that this path leads to, through any links. */
char *poclu_real_path(const char *path);
/* Renames a file over the target in one step. An old target passes on its permissions. */
bool poclu_replace_file(const char *from, const char *target);
/* A file, a link or an empty folder. */
bool poclu_remove(const char *path);
bool poclu_make_folder(const char *path, bool is_private);
/* Leaves out "." and "..". */
bool poclu_list_folder(const char *path, void (*visit)(const char *name, void *), void *data);
/* Keeps other runs from replacing this file, until it is called with NULL. */
bool poclu_lock_file(const char *path);
/* Makes the name of a temporary file differ from that of any other run. */
unsigned long poclu_process_number(void);
/* The environment, as NAME=VALUE with NULL after the last. */
char **poclu_variables(void);
void poclu_set_variable(const char *name, const char *value);
bool poclu_output_is_screen(void);
/* Collects what the process writes to its standard output. The second call ends that, and gives
 * it as a string. */
bool poclu_divert_output(void);
bool poclu_restore_output(char *text, size_t size);
/* Bytes in use by malloc, and in memory; each is 0 if the system does not say. */
void poclu_memory_use(long long *heap, long long *resident);

/* ---- libraries. Without them, the driver is linked in. ---- */

typedef void (*poclu_function)(void);
/* The ICD loader's name, or NULL when the driver is linked in. */
extern const char *const poclu_default_library;
bool poclu_is_loader_name(const char *path);
/* NULL, with *why set, when the library cannot be loaded. */
void *poclu_library_open(const char *name, const char **why);
/* Symbols of a loader that it depends on do not count. */
poclu_function poclu_library_symbol(void *library, const char *name);
/* The loaded library that holds this function, or NULL. */
void *poclu_library_of(poclu_function function);

/* ---- processes: POSIX's fork, pipes and shared memory, as runner/process_fork.c uses them ---- */

const char *poclu_signal_name(int number);

#endif
