#include "threads.h"

#include <pthread.h>

struct thread {
    pthread_t id;
    unsigned self;
    void (*work)(unsigned, void *);
    void *shared;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t all_here = PTHREAD_COND_INITIALIZER;
static unsigned arrivals;

void threads_meet(void)
{
    pthread_mutex_lock(&lock);
    unsigned meeting = arrivals++ / THREADS;
    if (arrivals % THREADS == 0)
        pthread_cond_broadcast(&all_here);
    while (arrivals / THREADS == meeting)
        pthread_cond_wait(&all_here, &lock);
    pthread_mutex_unlock(&lock);
}

static void *start(void *argument)
{
    const struct thread *thread = argument;
    threads_meet();
    thread->work(thread->self, thread->shared);
    return NULL;
}

void threads_run(void (*work)(unsigned self, void *shared), void *shared)
{
    struct thread threads[THREADS];
    pthread_attr_t attributes;

    /* Some C libraries give a thread too little stack for a driver's compiler. */
    if (pthread_attr_init(&attributes) || pthread_attr_setstacksize(&attributes, 8 << 20))
        poclu_block("the host cannot give a thread 8 MB of stack");
    for (unsigned i = 0; i < THREADS; i++) {
        threads[i] = (struct thread){.self = i, .work = work, .shared = shared};
        if (pthread_create(&threads[i].id, &attributes, start, &threads[i]))
            poclu_block("the host cannot start a thread");
    }
    for (unsigned i = 0; i < THREADS; i++)
        pthread_join(threads[i].id, NULL);
    pthread_attr_destroy(&attributes);
}

void threads_prepare(void)
{
    REQUIRE(poclu_since(110), "thread safety (OpenCL 1.1)");
    poclu_queue();
}
