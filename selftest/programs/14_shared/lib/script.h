/* Programs that do as SCRIPT says, as in SCRIPT=' b:two=crash c:=skip '. No case is the set-up. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "poclu.h"

/* The cases one, two and three. Each notes its process. */
int script_main(const char *program);

#endif
