/* Kernel source that is put together on the host. A kernel costs a driver far more than a line in
 * one, so many cases share a kernel; if the compiler refuses it, each case builds its part alone.
 * With CLBRINGUP_NO_PACKS in the environment each always does, for a compiler that crashes. */
#ifndef LANG_SOURCE_H
#define LANG_SOURCE_H

#include "numbers.h"

/* `needs` is NULL or a list of extensions, features and OpenCL C versions: "2.0 cl_khr_fp16".
 * Gives NULL if the device has them all, else the reason to skip. */
const char *lang_lacks(const char *needs);
#define CASE_NEEDING(needs, ...) CASE_UNLESS(lang_lacks(needs), __VA_ARGS__)

struct lang_text {
    char *text;
    size_t length, room;
};
void lang_append(struct lang_text *text, const char *format, ...) POCLU_PRINTF(2);
/* Gives what was appended from `start` on as a string that stays. Many can so share their memory,
 * of which poclu goes through every piece at the end of each case. */
const char *lang_end_piece(struct lang_text *text, size_t start);
/* Appends code in which @ stands for the width (nothing for 1), $t for the type, $T for its vector
 * and $U for the unsigned vector of the same size. */
void lang_expand(struct lang_text *text, const char *code, lang_type type, int width);
const char *lang_expanded(const char *code, lang_type type, int width);

#define LANG_WIDTHS 6
extern const int lang_widths[LANG_WIDTHS];

/* The source of a kernel named `test`: the parts' declarations, the head, the parts and the tail.
 * With parameters, each part is a function, and the tail calls run(ARGUMENTS, which). That is the
 * cheapest to compile. Without, the parts are blocks inside the kernel, each after a PART(n). */
struct lang_pack {
    const char *head, *tail, *options, *parameters, *arguments;
    const char *parts[256], *declarations[256];
    cl_uint count;
    bool tried;
    cl_program whole;
};
/* Put these around blocks to run only the one that `which` names. */
#define LANG_SWITCH "\n#define PART(n) break; case n:\nswitch (which) { default:\n"
#define LANG_END_SWITCH "}\n"
/* Returns the part's number. Call it outside the cases. */
cl_uint lang_add_part(struct lang_pack *pack, const char *code);
cl_kernel lang_pack_kernel(struct lang_pack *pack, cl_uint part);

/* One kernel of a source in which each starts a line with "kernel " and ends with a line "}". */
cl_kernel lang_kernel(const char *source, const char *options, const char *name);
/* The largest size up to `wanted` that a one-dimensional group of this kernel may have. */
size_t lang_group_size(cl_kernel kernel, size_t wanted);
/* Shortens the sides of a group until the kernel can run it. Unused sides are 0. */
void lang_fit_group(cl_kernel kernel, size_t local[3]);

#endif
