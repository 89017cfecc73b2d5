/* system.h on POSIX, but for libraries. */
#include "system.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

double poclu_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void poclu_sleep(double seconds)
{
    struct timespec time = {(time_t)seconds, 0};
    time.tv_nsec = (long)(1e9 * (seconds - (double)time.tv_sec));
    while (nanosleep(&time, &time) != 0 && errno == EINTR)
        continue;
}

void poclu_lock(void)
{
    pthread_mutex_lock(&lock);
}

void poclu_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void poclu_exit_now(int code)
{
    _exit(code);
}

unsigned long poclu_process_number(void)
{
    return (unsigned long)getpid();
}
