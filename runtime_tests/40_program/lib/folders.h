/* Temporary folders on the host. A failed check leaves the test, so remove a folder before any. */
#ifndef FOLDERS_H
#define FOLDERS_H

#include "poclu.h"

/* A new folder in TMPDIR, whose name starts with this one. */
const char *folder_new(const char *name);
void folder_write(const char *folder, const char *name, const char *text);
/* With all that it holds. */
void folder_remove(const char *folder);
/* Points each variable that can tell a driver where to keep its kernel cache at this folder. */
void folder_use_for_caches(const char *folder);

#endif
