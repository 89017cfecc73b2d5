/* A queue can be finished. */
#include "poclu.h"

int main(void)
{
    CASE("finish")
        CHECK_CL_ERROR(clFinish(poclu_queue()));
    return poclu_done();
}
