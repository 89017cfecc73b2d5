/* The lists of names and the versions that platforms and devices report. */
#ifndef NAME_LISTS_H
#define NAME_LISTS_H

#include "lib/query.h"

/* Checks the form "PREFIX1.2 anything" and that the version exists. Returns it, as in 120. */
int version_of_text(const char *text, const char *prefix);
int version_of_number(cl_version number);

/* Names are separated by spaces or semicolons. */
bool names_include(const char *names, const char *name);
void names_check_within(const char *names, const char *others, const char *what_others_are);
/* An array of cl_name_version as such a string, each entry "NAME" or "NAME_1.2". Checks that no
 * entry comes twice. */
const char *names_of_array(struct queried subject, cl_uint query, bool with_versions);
/* The string and the array name the same things. */
void names_check_agree(struct queried subject, cl_uint text_query, cl_uint array_query,
                       bool with_versions);

#endif
