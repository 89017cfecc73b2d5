#include "script.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static bool is_spoilt;

static bool says(const char *place, const char *action)
{
    const char *script = getenv("SCRIPT");
    return script && strstr(script, poclu_format(" %s=%s ", place, action));
}

static void crash(void)
{
    raise(SIGKILL);
}

static void act(const char *place)
{
    is_spoilt |= says(place, "spoil") || says(place, "spoil_and_fail");
    if (says(place, "abandon"))
        poclu_abandon_process();
    if (says(place, "crash") || (is_spoilt && says(place, "crash_if_spoilt")))
        crash();
    if (says(place, "crash_at_exit"))
        atexit(crash);
    while (says(place, "hang"))
        poclu_wait(poclu_gate());
    REQUIRE(!says(place, "skip"), "another script");
    TEST_ASSERT(!says(place, "fail") && !says(place, "spoil_and_fail"));
    TEST_ASSERT(!(is_spoilt && says(place, "fail_if_spoilt")));
    TEST_ASSERT(is_spoilt || !says(place, "fail_unless_spoilt"));
}

int script_main(const char *program)
{
    static const char *const names[] = {"one", "two", "three"};
    const char *data = poclu_pattern(16, 0);
    cl_mem buffer = poclu_buffer(data, 16);

    act(poclu_format("%s:", program));
    for (size_t i = 0; i < POCLU_COUNT(names); i++)
        CASE("%s", names[i]) {
            poclu_note("process %ld", (long)getpid());
            act(poclu_format("%s:%s", program, names[i]));
            CHECK_BUFFER(buffer, data, 16);
        }
    return poclu_done();
}
