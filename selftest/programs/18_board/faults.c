/* The fault that standard input names happens inside a call of a working driver. */
#include "poclu.h"

static char fault[16];

static size_t recurse(size_t depth)
{
    volatile size_t kept[16] = {depth};
    return depth == SIZE_MAX ? 0 : recurse(depth + 1) + kept[0];
}

static void CL_CALLBACK misbehave(cl_event event, cl_int status, void *unused)
{
    (void)event, (void)status, (void)unused;
    if (strcmp(fault, "abort\n") == 0)
        abort();
    if (strcmp(fault, "exit\n") == 0)
        exit(0);
    if (strcmp(fault, "stack\n") == 0)
        recurse(0);
}

int main(void)
{
    if (!fault[0] && !fgets(fault, sizeof fault, stdin))
        poclu_block("standard input names no fault");

    CASE("wrong")
        CHECK_BUFFER(poclu_buffer("abc", 4), "abd", 4);
    CASE("faulty") {
        cl_event gate = poclu_gate();
        if (strcmp(fault, "hang\n") == 0)
            poclu_wait(gate);
        if (strcmp(fault, "pointer\n") == 0)
            poclu_buffer((void *)16, 4);
        CHECK_CL_ERROR(clSetEventCallback(gate, CL_COMPLETE, misbehave, NULL));
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
    }
    return poclu_done();
}
