/* What the specification allows as one result of one call. No OpenCL call is made from here. */
#ifndef MATH_RULES_H
#define MATH_RULES_H

#include "reference.h"

/* The ways to call a function, or to build it. Each is a case of its own. */
enum math_form {
    MATH_PLAIN,
    MATH_SCALAR, /* a vector with a scalar second argument */
    MATH_GLOBAL, /* where the pointer for the second result points */
    MATH_LOCAL,
    MATH_GENERIC,
    MATH_CORRECTLY_ROUNDED,
    MATH_RELAXED,
};

/* Which inputs a case takes. */
enum math_choice {
    MATH_EVERY_INPUT,
    MATH_ALIKE,    /* the same, but the lanes of a vector lie in one binade */
    MATH_INTERIOR, /* no special values, and nothing near overflow or underflow */
    MATH_SPECIAL,  /* zeros, infinities, NaN and a few small numbers, one to a vector */
};

/* What the device says of itself and of one type. */
struct math_device {
    cl_device_fp_config config;
    bool embedded;
    int version;
};

/* A function's looser bound under -cl-fast-relaxed-math. */
struct math_relaxation {
    const char *name;
    double least, most; /* the magnitudes of arguments for which there is a bound */
    bool positive;      /* and then only if the first is not negative */
    double ulps;        /* 0 for the usual bound */
    double growth;      /* more ULP for each unit of the last argument */
    double absolute;    /* an error that is allowed whatever its ULP */
};

struct math_rules {
    const struct math_function *function;
    const struct number_format *format;
    enum math_form form;
    enum math_choice choice;
    math_reference reference;
    double ulps;
    const struct math_relaxation *relaxed;
    double most; /* larger arguments have no bound */
    bool flushes, to_zero, either_rounding, finite_only, either_zero, positive_zero, unjudged;
    enum { MATH_USUAL, MATH_MAD, MATH_NEXTAFTER, MATH_REMQUO, MATH_ILOGB, MATH_GAMMA_SIGN } quirk;
};

struct math_verdict {
    bool right;
    /* In ULP, or absolute where that is the bound; 0 if it has no meaning, as for a NaN. */
    double error;
    bool absolute;
    const char *rule; /* the one that was broken, unless it is the bound */
};

bool math_has_form(const struct math_function *function, number_type type, enum math_form form);
struct math_rules math_rules_for(const struct math_function *function, number_type type,
                                 enum math_form form, struct math_device device);
/* The bound in ULP for these arguments. */
double math_bound(const struct math_rules *rules, const struct math_call *call);
/* `want` is rules->reference(call). True counts as 1, whatever the width. */
struct math_verdict math_judge(const struct math_rules *rules, const struct math_call *call,
                               struct math_value want, double got);

#endif
