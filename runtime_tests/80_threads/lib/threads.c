#include "threads.h"
#include "record.h"

struct thread {
    void *id;
    unsigned self;
    void (*work)(unsigned, void *);
    void *shared;
};

void threads_meet(void)
{
    static unsigned arrivals, meetings;
    const unsigned arrival = POCLU_INCREMENT(arrivals);
    if (arrival % THREADS == THREADS - 1)
        poclu_publish(&meetings, arrival / THREADS + 1);
    else
        poclu_await_change(&meetings, arrival / THREADS);
}

static void start(void *argument)
{
    const struct thread *thread = argument;
    threads_meet();
    thread->work(thread->self, thread->shared);
}

void threads_run(void (*work)(unsigned self, void *shared), void *shared)
{
    struct thread threads[THREADS];

    REQUIRE(POCLU_HAS_THREADS, "threads on the host");
    for (unsigned i = 0; i < THREADS; i++) {
        threads[i] = (struct thread){.self = i, .work = work, .shared = shared};
        if (!(threads[i].id = poclu_start_thread(start, &threads[i])))
            poclu_block("the host cannot start a thread");
    }
    for (unsigned i = 0; i < THREADS; i++)
        poclu_join_thread(threads[i].id);
}

void threads_prepare(void)
{
    REQUIRE(poclu_since(110), "thread safety (OpenCL 1.1)");
    poclu_queue();
}
