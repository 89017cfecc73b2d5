/* Reaches its end without a check. */
#include "poclu.h"

int main(void)
{
    return poclu_done();
}
