/* A callback that comes after half a second has come. */
#include "poclu.h"
#include "system.h"

#include <pthread.h>

static poclu_counter calls;

static void *call_back_late(void *unused)
{
    poclu_sleep(0.5);
    poclu_tick(&calls);
    return unused;
}

int main(void)
{
    CASE("comes") {
        pthread_t thread;
        CHECK_EQUAL(pthread_create(&thread, NULL, call_back_late, NULL), 0);
        poclu_await(&calls, 1);
        pthread_join(thread, NULL);
    }
    return poclu_done();
}
