/* A driver may change the calling thread's floating-point mode (linking with -ffast-math does) or
 * the locale. It keeps its mode during its calls, as in an application, but the test computes its
 * references and prints its numbers in its own. */
#include "internal.h"

#include <fenv.h>
#include <locale.h>

static POCLU_THREAD_LOCAL struct {
    fenv_t tests, drivers;
    bool has_drivers;
    unsigned depth; /* a callback may call from inside another call */
} mode;

void poclu_enter_driver(void)
{
    if (mode.depth++)
        return;
    fegetenv(&mode.tests);
    if (mode.has_drivers)
        fesetenv(&mode.drivers);
}

void poclu_leave_driver(void)
{
    if (--mode.depth)
        return;
    fegetenv(&mode.drivers);
    mode.has_drivers = true;
    fesetenv(&mode.tests);
    if (poclu_thread_number() == 1 && strcmp(localeconv()->decimal_point, ".") != 0)
        setlocale(LC_NUMERIC, "C");
}

/* A driver that is linked in has set its mode before main. */
void poclu_clean_host_state(void)
{
    if (!mode.has_drivers)
        mode.has_drivers = fegetenv(&mode.drivers) == 0;
    mode.depth = 0;
    fesetenv(FE_DFL_ENV);
}
