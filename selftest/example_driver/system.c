/* The lock, the timer and memory for code: for a POSIX system, and for a board with no system. */
#define _DEFAULT_SOURCE
#include "driver.h"

#include <time.h>

#ifdef __unix__
#include <pthread.h>
#include <sys/mman.h>

/* The driver starts no thread, but the application's threads may call it at the same time. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t woken = PTHREAD_COND_INITIALIZER;

void lock(void)
{
    pthread_mutex_lock(&mutex);
}

void unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

void sleep_until_woken(void)
{
    pthread_cond_wait(&woken, &mutex);
}

void wake_all(void)
{
    pthread_cond_broadcast(&woken);
}

cl_ulong nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (cl_ulong)now.tv_sec * 1000000000 + now.tv_nsec;
}

cl_ulong timer_resolution(void)
{
    struct timespec step;
    clock_getres(CLOCK_MONOTONIC, &step);
    return step.tv_nsec;
}

void *copy_code(const void *code, size_t size)
{
    int access = PROT_READ | PROT_WRITE | PROT_EXEC;
    char *copy = mmap(NULL, size, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        return NULL;
    memcpy(copy, code, size);
    __builtin___clear_cache(copy, copy + size);
    return copy;
}

void free_code(void *code, size_t size)
{
    munmap(code, size);
}

#else

/* With one thread there is nobody to keep out, and nobody to wake. */
void lock(void)
{
}
void unlock(void)
{
}
void sleep_until_woken(void)
{
}
void wake_all(void)
{
}

cl_ulong nanoseconds(void)
{
    return clock() * timer_resolution();
}

cl_ulong timer_resolution(void)
{
    return 1000000000 / CLOCKS_PER_SEC;
}

/* The address of the allocation stands just before the aligned copy. A processor with an
 * instruction cache would have to flush it here. */
void *copy_code(const void *code, size_t size)
{
    char *allocation = malloc(sizeof allocation + ALIGNMENT + size);
    if (!allocation)
        return NULL;
    char *copy = aligned(allocation + sizeof allocation);
    memcpy(copy - sizeof allocation, &allocation, sizeof allocation);
    return memcpy(copy, code, size);
}

void free_code(void *code, size_t size)
{
    free(((void **)code)[-1]);
}

#endif
