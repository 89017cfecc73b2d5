/* Shared virtual memory can be allocated, written through a map, copied out, and freed. */
#include "lib/svm.h"

int main(void)
{
    svm_require();
    cl_command_queue q = poclu_queue();

    CASE("alloc")
        clSVMFree(poclu_context(), MADE(clSVMAlloc(poclu_context(), CL_MEM_READ_WRITE, 64, 0)));
    CASE("map_and_copy") {
        void *data = poclu_pattern(64, 0), *got = poclu_alloc(64);
        void *shared = MADE(clSVMAlloc(poclu_context(), CL_MEM_READ_WRITE, 64, 0));
        CHECK_CL_ERROR(clEnqueueSVMMap(q, CL_TRUE, CL_MAP_WRITE, shared, 64, 0, NULL, NULL));
        memcpy(shared, data, 64);
        CHECK_CL_ERROR(clEnqueueSVMUnmap(q, shared, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueSVMMemcpy(q, CL_TRUE, got, shared, 64, 0, NULL, NULL));
        CHECK_BYTES(got, data, 64);
        clSVMFree(poclu_context(), shared);
    }
    return poclu_done();
}
