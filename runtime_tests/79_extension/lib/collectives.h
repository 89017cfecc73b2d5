/* Checks sub-group and work-group functions against a model on the host. A case is one function, on
 * all its types, called first by all work-items and then by only some. */
#ifndef COLLECTIVES_H
#define COLLECTIVES_H

#include "lib/batch.h"

enum collective_kind {
    /* Of an operator that the function's name ends in. */
    REDUCE,
    INCLUSIVE,
    EXCLUSIVE,
    CLUSTERED,
    /* The value of another work-item. */
    BROADCAST,
    FIRST,
    SHUFFLE,
    SHUFFLE_XOR,
    SHUFFLE_UP,
    SHUFFLE_DOWN,
    ROTATE,
    CLUSTERED_ROTATE,
    /* True or false. */
    ELECT,
    ALL,
    ANY,
    ALL_EQUAL,
    /* Of a bit field. */
    INVERSE_BALLOT,
    BIT_EXTRACT,
    BIT_COUNT,
    BITS_INCLUSIVE,
    BITS_EXCLUSIVE,
    FIND_LSB,
    FIND_MSB,
    /* A bit field. */
    BALLOT,
    EQ_MASK,
    GE_MASK,
    GT_MASK,
    LE_MASK,
    LT_MASK
};

struct collective {
    const char *name;
    enum collective_kind kind;
    unsigned types; /* of the first argument */
    enum { SCALARS = 0, VECTORS = 1, UNIFORM_ONLY = 2 } traits;
};

/* The size in CL_DEVICE_SUB_GROUP_SIZES_INTEL that is nearest to the wanted one. */
size_t sub_group_size_near(size_t wanted);
/* The cases for functions of this extension. With in_3_1, OpenCL C 3.1 has them too. */
void collectives_check(const char *extension, bool in_3_1, const struct collective *functions,
                       size_t count);
/* The same for kernels that require a sub-group size. */
void collectives_check_at_size(size_t size, const char *extension,
                               const struct collective *functions, size_t count);
/* Writes the functions PREFIX_OPERATOR, at most ten, and returns their number. */
size_t collectives_of_operators(struct collective *functions, const char *prefix,
                                enum collective_kind kind, unsigned types, bool with_add_min_max);

#endif
