/* Promotions, literals, arrays, pointers and calls follow the rules of C.
 * The cases are in kernels/language_expressions.cl.
 * Specification: OpenCL_C.html#usual-arithmetic-conversions */
#include "lib/facts.h"
#include "language_expressions.cl.h"

int main(void)
{
    lang_check_facts("expressions", language_expressions_cl, NULL);
    return poclu_done();
}
