/* clEnqueueNDRangeKernel refuses a NULL kernel with CL_INVALID_KERNEL.
 * Report: https://github.com/pocl/pocl/commit/2147029d8888 */
#include "poclu.h"

int main(void)
{
    const size_t one = 1;
    REJECTS("result", CL_INVALID_KERNEL,
            clEnqueueNDRangeKernel(poclu_queue(), NULL, 1, NULL, &one, &one, 0, NULL, NULL));
    return poclu_done();
}
