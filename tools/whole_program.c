/* Runs a program that was not written for the kit, with its exit code as the verdict. mk/whole.mk
 * links a copy of this to each, and points the program's main and exit at the names here. */
#include "internal.h"

#include <setjmp.h>

int whole_main(int argc, char **argv);
void whole_exit(int code) POCLU_NORETURN;
cl_int whole_clGetPlatformIDs(POCLU_PARAMETERS_clGetPlatformIDs);
cl_int whole_clGetDeviceIDs(POCLU_PARAMETERS_clGetDeviceIDs);
int WHOLE_ID(int argc, char **argv);

static jmp_buf before_main;
static int exit_code;

void whole_exit(int code)
{
    exit_code = code;
    if (poclu_thread_number() == 1)
        longjmp(before_main, 1);
    if (code)
        FAIL("the program called exit(%d)", code);
    poclu_block("the program called exit(0) on a second thread, which gives no verdict");
}

/* Such programs take the first of a list, so the one under test goes there. */
static void put_first(void **list, cl_uint count, void *chosen)
{
    for (cl_uint i = 1; i < count; i++)
        if (list[i] == chosen)
            list[i] = list[0];
    list[0] = chosen;
}

static cl_uint least(cl_uint a, cl_uint b)
{
    return a < b ? a : b;
}

cl_int whole_clGetPlatformIDs(POCLU_PARAMETERS_clGetPlatformIDs)
{
    cl_uint count = 0;
    cl_int status = clGetPlatformIDs(num_entries, platforms, num_platforms);
    if (status == CL_SUCCESS && platforms && clGetPlatformIDs(0, NULL, &count) == CL_SUCCESS &&
        count > 1)
        put_first((void **)platforms, least(count, num_entries), poclu_platform());
    return status;
}

cl_int whole_clGetDeviceIDs(POCLU_PARAMETERS_clGetDeviceIDs)
{
    cl_uint count = 0;
    cl_int status = clGetDeviceIDs(platform, device_type, num_entries, devices, num_devices);
    if (status == CL_SUCCESS && devices &&
        clGetDeviceIDs(platform, device_type, 0, NULL, &count) == CL_SUCCESS && count > 1 &&
        platform == poclu_platform() && device_type & poclu_ask_type(poclu_device()))
        put_first((void **)devices, least(count, num_entries), poclu_device());
    return status;
}

int WHOLE_ID(int argc, char **argv)
{
    poclu_at(WHOLE_SOURCE, 1);
    poclu_plain_program = true;
    if (!setjmp(before_main))
        exit_code = whole_main(argc, argv);
    /* What the program leaves unreleased is its own affair. */
    poclu_drop_objects(false);
    poclu_at(WHOLE_SOURCE, 1);
    poclu_count_check();
    return exit_code;
}
