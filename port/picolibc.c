/* The port to a microcontroller with picolibc and no system. All three streams are its UART. */
#include "board.h"
#include "system.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static void (*on_crash)(const char *event);
void (*board_tick)(void);

__attribute__((constructor)) static void start(void)
{
    board_start();
}

static int put(char c, FILE *stream)
{
    (void)stream;
    board_put(c);
    return (unsigned char)c;
}

static int get(FILE *stream)
{
    (void)stream;
    return (unsigned char)board_get();
}

static FILE uart = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
FILE *const stdin = &uart, *const stdout = &uart, *const stderr = &uart;

void _exit(int code)
{
    board_exit(code);
}

/* Only built-in files can be read. picolibc's table of all errors takes 3 KB. */
char *strerror(int error)
{
    return error == ENOMEM ? "there is no memory for it" : "it is not among the BUILT_IN_FILES";
}

/* For the driver. */
clock_t clock(void)
{
    return (clock_t)(board_microseconds() / (1000000 / CLOCKS_PER_SEC));
}

double poclu_now(void)
{
    return 1e-6 * (double)board_microseconds();
}

void poclu_sleep(double seconds)
{
    const uint64_t end = board_microseconds() + (uint64_t)(1e6 * seconds);
    while (board_microseconds() <= end)
        continue;
}

void *poclu_aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

void poclu_aligned_free(void *memory)
{
    free(memory);
}

void poclu_catch_crashes(void (*crash)(const char *event))
{
    on_crash = crash;
}

void poclu_start_ticks(void (*tick)(void))
{
    board_tick = tick;
    board_start_ticks();
}

void board_fault(const char *kind, uintptr_t address)
{
    void (*const crash)(const char *) = on_crash;
    char event[48];
    on_crash = NULL;
    snprintf(event, sizeof event, address ? "%s at %#lx" : "%s", kind, (unsigned long)address);
    if (crash)
        crash(event);
    else
        printf("clbringup: %s\n", event);
    board_exit(1);
}

void abort(void)
{
    board_fault("abort()", 0);
}
