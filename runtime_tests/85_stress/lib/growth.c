#include "growth.h"
#include "system.h"

/* The smallest block of any malloc is larger than LEAST_LEAK. */
enum { ROUNDS = 8, BATCH = 50, LEAST_LEAK = 12, HEAP_NOISE = 2048, RESIDENT_NOISE = 128 << 10 };

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HAS_SANITIZER 1
#elif defined(__has_feature)
#define HAS_SANITIZER (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define HAS_SANITIZER 0
#endif

static void run_round(void (*use)(unsigned), unsigned count)
{
    for (unsigned turn = 0; turn < count; turn++) {
        use(turn);
        if (turn % BATCH == BATCH - 1 || turn == count - 1)
            CHECK_CL_ERROR(clFinish(poclu_queue()));
        poclu_progress(turn, count);
    }
}

/* The heap is exact, and shows a leak that only fills its holes; but a driver need not use malloc.
 */
struct level {
    long long resident, heap;
};

/* Rounds share their measurements: a driver may free in the background between two. */
static struct level level_after_round(void (*use)(unsigned), unsigned count)
{
    struct level level;
    run_round(use, count);
    poclu_memory_use(&level.heap, &level.resident);
    REQUIRE(level.heap || level.resident, "a host that tells how much memory is in use");
    return level;
}

static bool has_grown(struct level from, struct level to, unsigned count, int rounds)
{
    cl_long allowed = (cl_long)count * rounds * LEAST_LEAK;
    /* Short rounds are of large objects, and qemu keeps half a percent of each range that is
     * mapped. */
    cl_long noise = count < BATCH ? 16 * RESIDENT_NOISE : RESIDENT_NOISE;
    return to.heap - from.heap >= allowed + HEAP_NOISE ||
           to.resident - from.resident >= allowed + noise;
}

void growth_check(void (*use)(unsigned turn), unsigned count)
{
    REQUIRE(!HAS_SANITIZER, "a build with no sanitizer, which keeps freed memory");
    struct level start = level_after_round(use, count), now = start;
    int streak = 0; /* the rounds since start, the last that did not grow */

    for (int round = 1;; round++) {
        const struct level before = now;
        now = level_after_round(use, count);
        bool grew = has_grown(before, now, count, 1);
        streak++;
        /* A driver that leaks may free something else once, so one such round is not enough. */
        if (!grew && !has_grown(start, now, count, streak))
            return;
        if (grew ? streak == ROUNDS : round >= 3 * ROUNDS)
            break;
        if (!grew)
            start = now, streak = 0;
    }
    cl_long heap = now.heap - start.heap, resident = now.resident - start.resident;
    FAIL("the process keeps growing; in the last %d rounds of %u, by %lld bytes each time", streak,
         count, (long long)((heap > resident ? heap : resident) / ((cl_long)streak * count)));
}
