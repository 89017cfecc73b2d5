/* Reaches its end without a check. */
#include "poclu.h"

int main(void)
{
    return 0;
}
