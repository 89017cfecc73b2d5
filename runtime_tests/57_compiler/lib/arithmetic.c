#include "arithmetic.h"

#include <math.h>

const struct operation_facts sample_operations[OPERATIONS] = {
    [NO_OPERATION] = {"", 0, 0},
    [ADD] = {"+", 2, ON_BOTH},
    [SUBTRACT] = {"-", 2, ON_BOTH},
    [MULTIPLY] = {"*", 2, ON_BOTH},
    [DIVIDE] = {"/", 2, ON_INTEGERS},
    [REMAINDER] = {"%", 2, ON_INTEGERS},
    [AND] = {"&", 2, ON_INTEGERS},
    [OR] = {"|", 2, ON_INTEGERS},
    [XOR] = {"^", 2, ON_INTEGERS},
    [SHIFT_LEFT] = {"<<", 2, ON_INTEGERS},
    [SHIFT_RIGHT] = {">>", 2, ON_INTEGERS},
    [NEGATE] = {"-", 1, ON_BOTH},
    [COMPLEMENT] = {"~", 1, ON_INTEGERS},
    [MIN] = {"min", 2, ON_INTEGERS},
    [MAX] = {"max", 2, ON_INTEGERS},
    [ROTATE] = {"rotate", 2, ON_INTEGERS},
    [ADD_SAT] = {"add_sat", 2, ON_INTEGERS},
    [SUB_SAT] = {"sub_sat", 2, ON_INTEGERS},
    [HADD] = {"hadd", 2, ON_INTEGERS},
    [MUL_HI] = {"mul_hi", 2, ON_INTEGERS},
    [CLZ] = {"clz", 1, ON_INTEGERS},
    [POPCOUNT] = {"popcount", 1, ON_INTEGERS},
    [BITSELECT] = {"bitselect", 3, ON_INTEGERS},
    [FMIN] = {"fmin", 2, ON_FLOATS},
    [FMAX] = {"fmax", 2, ON_FLOATS},
    [FABS] = {"fabs", 1, ON_FLOATS},
    [FLOOR] = {"floor", 1, ON_FLOATS},
    [TRUNC] = {"trunc", 1, ON_FLOATS},
    [COPYSIGN] = {"copysign", 2, ON_FLOATS},
    [FMA] = {"fma", 3, ON_FLOATS},
    [LESS] = {"<", 2, ON_BOTH},
    [AT_MOST] = {"<=", 2, ON_BOTH},
    [GREATER] = {">", 2, ON_BOTH},
    [AT_LEAST] = {">=", 2, ON_BOTH},
    [EQUAL] = {"==", 2, ON_BOTH},
    [UNEQUAL] = {"!=", 2, ON_BOTH},
    [LOGICAL_AND] = {"&&", 2, ON_INTEGERS},
    [LOGICAL_OR] = {"||", 2, ON_INTEGERS},
    [LOGICAL_NOT] = {"!", 1, ON_INTEGERS}};

#define TOP_BIT ((cl_ulong)1 << 63)

static unsigned width_of(enum scalar scalar)
{
    return 8 * sample_scalar_size(scalar);
}

static cl_ulong mask_of(enum scalar scalar)
{
    return CL_ULONG_MAX >> (64 - width_of(scalar));
}

static cl_ulong highest(enum scalar scalar)
{
    return mask_of(scalar) >> is_signed(scalar);
}

static cl_ulong lowest(enum scalar scalar)
{
    return is_signed(scalar) ? ~highest(scalar) : 0;
}

static bool is_negative(enum scalar scalar, cl_ulong x)
{
    return is_signed(scalar) && x & TOP_BIT;
}

cl_ulong sample_wrap(enum scalar scalar, cl_ulong bits)
{
    bits &= mask_of(scalar);
    return bits > highest(scalar) ? bits | lowest(scalar) : bits;
}

double sample_real(enum scalar scalar, cl_ulong bits)
{
    cl_uint low = (cl_uint)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &low, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return scalar == FLOAT ? narrow : wide;
}

/* Floats are sixteenths of a limited size. Sums and products of these are exact on any host and in
 * any rounding mode, fused or not, and never subnormal. */
static bool encode_real(enum scalar scalar, double x, cl_ulong *bits)
{
    if (fabs(x) >= (scalar == FLOAT ? 0x1p20 : 0x1p40) || x * 16 != floor(x * 16))
        return false;
    float narrow = (float)x;
    cl_uint low;
    memcpy(&low, &narrow, sizeof low);
    memcpy(bits, &x, sizeof x);
    if (scalar == FLOAT)
        *bits = low;
    return true;
}

cl_ulong sample_small_value(enum scalar scalar, unsigned value)
{
    cl_ulong bits = value;
    if (is_float(scalar))
        encode_real(scalar, value, &bits);
    return bits;
}

cl_ulong sample_some_value(enum scalar scalar, cl_ulong random)
{
    cl_ulong rest = random >> 8, bits = 0;
    if (is_float(scalar)) {
        encode_real(scalar, ((int)(rest % 65) - 32) / (random & 1 ? 4.0 : 1.0), &bits);
        return bits;
    }
    switch (random % 8) {
    case 0:
        return sample_wrap(scalar, random * 0x9e3779b97f4a7c15u);
    case 1:
        return sample_wrap(scalar, ((cl_ulong)1 << rest % width_of(scalar)) - (random >> 7 & 1));
    case 2:
        return sample_wrap(scalar, rest & 1 ? highest(scalar) + (rest >> 1 & 1) : ~(rest % 8));
    case 3:
        return rest % 128;
    default:
        return 1 + rest % 9;
    }
}

static bool compare(enum operation test, bool less, bool equal)
{
    switch (test) {
    case LESS:
        return less;
    case AT_MOST:
        return less || equal;
    case GREATER:
        return !less && !equal;
    case AT_LEAST:
        return !less;
    default:
        return equal == (test == EQUAL);
    }
}

static bool operate_on_floats(enum operation operation, enum scalar scalar,
                              const cl_ulong *operands, cl_ulong *result)
{
    double a = sample_real(scalar, operands[0]), b = sample_real(scalar, operands[1]);
    switch (operation) {
    case ADD:
        return encode_real(scalar, a + b, result);
    case SUBTRACT:
        return encode_real(scalar, a - b, result);
    case MULTIPLY:
        return encode_real(scalar, a * b, result);
    case NEGATE:
        return encode_real(scalar, -a, result);
    case FMIN:
    case FMAX:
        /* Of +0 and -0, either may be chosen. */
        *result = operands[(a < b) == (operation == FMAX)];
        return a != b || operands[0] == operands[1];
    case FABS:
        return encode_real(scalar, fabs(a), result);
    case FLOOR:
        return encode_real(scalar, floor(a), result);
    case TRUNC:
        return encode_real(scalar, trunc(a), result);
    case COPYSIGN:
        return encode_real(scalar, copysign(a, b), result);
    case FMA:
        return encode_real(scalar, a * b, result) &&
               encode_real(scalar, a * b + sample_real(scalar, operands[2]), result);
    default:
        *result = compare(operation, a < b, a == b);
        return true;
    }
}

static cl_ulong shift_right(enum scalar scalar, cl_ulong x, unsigned count)
{
    return is_negative(scalar, x) ? ~(~x >> count) : x >> count;
}

static cl_ulong high_product(enum scalar scalar, cl_ulong a, cl_ulong b)
{
    if (width_of(scalar) < 64)
        return shift_right(scalar, a * b, width_of(scalar));
    cl_ulong a_low = (cl_uint)a, a_high = a >> 32, b_low = (cl_uint)b, b_high = b >> 32;
    cl_ulong middle = a_high * b_low + (a_low * b_low >> 32);
    cl_ulong high = a_high * b_high + (middle >> 32) + (((cl_uint)middle + a_low * b_high) >> 32);
    return high - (is_negative(scalar, a) ? b : 0) - (is_negative(scalar, b) ? a : 0);
}

static bool sum_overflows(enum scalar scalar, cl_ulong a, cl_ulong b)
{
    cl_ulong sum = sample_wrap(scalar, a + b);
    return is_signed(scalar) ? ((a ^ sum) & (b ^ sum) & TOP_BIT) != 0 : sum < a;
}

static bool difference_overflows(enum scalar scalar, cl_ulong a, cl_ulong b)
{
    return is_signed(scalar) ? ((a ^ b) & (a ^ sample_wrap(scalar, a - b)) & TOP_BIT) != 0 : a < b;
}

static bool is_defined(enum operation operation, enum scalar scalar, cl_ulong a, cl_ulong b)
{
    if (operation == DIVIDE || operation == REMAINDER)
        return b && !(is_signed(scalar) && a == lowest(scalar) && b == CL_ULONG_MAX);
    if (!is_signed(scalar))
        return true;
    switch (operation) {
    case ADD:
        return !sum_overflows(scalar, a, b);
    case SUBTRACT:
        return !difference_overflows(scalar, a, b);
    case MULTIPLY:
        return high_product(scalar, a, b) == shift_right(scalar, sample_wrap(scalar, a * b), 63);
    case NEGATE:
        return a != lowest(scalar);
    default:
        return true;
    }
}

static unsigned count_bits(enum operation operation, enum scalar scalar, cl_ulong x)
{
    unsigned ones = 0, length = 0;
    for (x &= mask_of(scalar); x; x >>= 1, length++)
        ones += x & 1;
    return operation == POPCOUNT ? ones : width_of(scalar) - length;
}

static cl_ulong operate_on_integers(enum operation operation, enum scalar scalar, cl_ulong a,
                                    cl_ulong b, cl_ulong c)
{
    /* OpenCL C takes a shift count modulo the width. */
    unsigned width = width_of(scalar), count = (unsigned)b & (width - 1);
    bool less = is_signed(scalar) ? (a ^ TOP_BIT) < (b ^ TOP_BIT) : a < b;
    switch (operation) {
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case DIVIDE:
        return is_signed(scalar) ? (cl_ulong)((cl_long)a / (cl_long)b) : a / b;
    case REMAINDER:
        return is_signed(scalar) ? (cl_ulong)((cl_long)a % (cl_long)b) : a % b;
    case AND:
        return a & b;
    case OR:
        return a | b;
    case XOR:
        return a ^ b;
    case SHIFT_LEFT:
        return a << count;
    case SHIFT_RIGHT:
        return shift_right(scalar, a, count);
    case NEGATE:
        return -a;
    case COMPLEMENT:
        return ~a;
    case MIN:
        return less ? a : b;
    case MAX:
        return less ? b : a;
    case ROTATE:
        return count ? a << count | (a & mask_of(scalar)) >> (width - count) : a;
    case ADD_SAT:
        if (sum_overflows(scalar, a, b))
            return is_negative(scalar, b) ? lowest(scalar) : highest(scalar);
        return a + b;
    case SUB_SAT:
        if (difference_overflows(scalar, a, b))
            return is_negative(scalar, b) ? highest(scalar) : lowest(scalar);
        return a - b;
    case HADD:
        return shift_right(scalar, a, 1) + shift_right(scalar, b, 1) + (a & b & 1);
    case MUL_HI:
        return high_product(scalar, a, b);
    case CLZ:
    case POPCOUNT:
        return count_bits(operation, scalar, a);
    case BITSELECT:
        return (a & ~c) | (b & c);
    case LOGICAL_AND:
        return a && b;
    case LOGICAL_OR:
        return a || b;
    case LOGICAL_NOT:
        return !a;
    default:
        return compare(operation, less, a == b);
    }
}

bool sample_operate(enum operation operation, enum scalar scalar, const cl_ulong operands[3],
                    cl_ulong *result)
{
    if (is_float(scalar))
        return operate_on_floats(operation, scalar, operands, result);
    if (!is_defined(operation, scalar, operands[0], operands[1]))
        return false;
    *result = sample_wrap(
        scalar, operate_on_integers(operation, scalar, operands[0], operands[1], operands[2]));
    return true;
}

static cl_ulong saturate(enum scalar to, bool negative, cl_ulong x)
{
    if (negative)
        return is_signed(to) && x > lowest(to) ? x : lowest(to);
    return x < highest(to) ? x : highest(to);
}

bool sample_convert(enum conversion how, enum scalar from, enum scalar to, cl_ulong *lane)
{
    cl_ulong x = *lane;
    if (is_float(to))
        return encode_real(to,
                           is_float(from)    ? sample_real(from, x)
                           : is_signed(from) ? (double)(cl_long)x
                                             : (double)x,
                           lane);
    if (is_float(from) && how != REINTERPRET) {
        cl_long whole = (cl_long)sample_real(from, x);
        *lane = saturate(to, whole < 0, (cl_ulong)whole);
        return how == SATURATE || *lane == (cl_ulong)whole;
    }
    *lane = how == SATURATE ? saturate(to, is_negative(from, x), x) : sample_wrap(to, x);
    return true;
}
