/* One of four scripted programs that may share a process. */
#include "lib/script.h"

int main(void)
{
    return script_main("a");
}
