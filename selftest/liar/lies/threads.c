/* Lies about calls from several threads. */
#include "lie.h"

/* A call that is overtaken by another thread's, as it would be without a lock, gives this value. */
#define RACES(name, entry, lost)                                                 \
    HOOK(name, entry)                                                            \
    {                                                                            \
        static unsigned inside;                                                  \
        bool alone = __atomic_add_fetch(&inside, 1, __ATOMIC_SEQ_CST) == 1;      \
        if (alone && !is_main_thread())                                          \
            liar_sleep(50);                                                      \
        poclu_##entry##_result result = lying(!alone) ? (lost) : PASS_ON(entry); \
        __atomic_sub_fetch(&inside, 1, __ATOMIC_SEQ_CST);                        \
        return result;                                                           \
    }

/* Calls on one object may come from several threads at once. */
RACES(race_loses_release, clReleaseMemObject, CL_SUCCESS)
RACES(race_loses_event_release, clReleaseEvent, CL_SUCCESS)
RACES(race_loses_write, clEnqueueWriteBuffer,
      real.clEnqueueMarkerWithWaitList(command_queue, WAITS))
RACES(race_loses_launch, clEnqueueNDRangeKernel,
      real.clEnqueueMarkerWithWaitList(command_queue, WAITS))
RACES(race_loses_callback, clSetEventCallback, CL_SUCCESS)
RACES(race_skips_finish, clFinish, CL_SUCCESS)
/* So may calls on different objects. */
RACES(race_fails_build, clBuildProgram, CL_BUILD_PROGRAM_FAILURE)
RACES(race_fails_context, clCreateContext, REFUSE(CL_DEVICE_NOT_AVAILABLE))
RACES(race_fails_kernel, clCreateKernel, REFUSE(CL_INVALID_PROGRAM_EXECUTABLE))
/* So may the first call of a process. */
RACES(race_finds_no_platform, clGetPlatformIDs, CL_PLATFORM_NOT_FOUND_KHR)
/* An object works on any thread. */
RETURNS(other_thread_cannot_map, clEnqueueMapBuffer, !is_main_thread(),
        REFUSE(CL_INVALID_COMMAND_QUEUE))
RETURNS(other_thread_does_not_wait, clWaitForEvents, !is_main_thread(), CL_SUCCESS)
