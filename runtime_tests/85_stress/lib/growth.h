/* Tells a leak from a cache that is warming up: only a leak goes on growing. */
#ifndef GROWTH_H
#define GROWTH_H

#include "poclu.h"

/* Calls `use` in rounds of `count`, and fails if the process never stops growing. `use` must not
 * call what holds memory until the case ends, such as poclu_alloc() or MADE(). */
void growth_check(void (*use)(unsigned turn), unsigned count);

#endif
