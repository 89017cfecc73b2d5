/* A queue can be made, flushed and finished while it is empty, and released. */
#include "lib/query.h"

int main(void)
{
    cl_context context = poclu_context();

    CASE("create")
        MADE(clCreateCommandQueue(context, poclu_device(), 0, &poclu_err));
    CASE("context")
        CHECK_QUERY_POINTER(of_queue(poclu_queue()), CL_QUEUE_CONTEXT, context);
    CASE("flush")
        CHECK_CL_ERROR(clFlush(poclu_queue()));
    CASE("finish")
        CHECK_CL_ERROR(clFinish(poclu_queue()));
    CASE("release")
        CHECK_CL_ERROR(clReleaseCommandQueue(poclu_new_queue(0)));
    return poclu_done();
}
