/* Every operator gives the right result at every type and width.
 * The math stage judges the rounding of + - * and /.
 * Specification: OpenCL_C.html#operators */
#include "lib/rows.h"

enum {
    AT_MOST = 256,
    AT_LEAST,
    UNEQUAL,
    BOTH,
    EITHER,
    LEFT,
    RIGHT,
    NEGATE,
    INCREMENT,
    DECREMENT,
    KEEP
};

static const struct lang_row rows[] = {
    {"add", "P T T", "a + b", '+', ALL_TYPES, ALL_WIDTHS, NULL},
    {"subtract", "P T T", "a - b", '-', ALL_TYPES, ALL_WIDTHS, NULL},
    {"multiply", "P T T", "a * b", '*', ALL_TYPES, ALL_WIDTHS, NULL},
    {"divide", "P T T", "a / b", '/', INTEGERS, ALL_WIDTHS, NULL},
    {"remainder", "P T T", "a % b", '%', INTEGERS, ALL_WIDTHS, NULL},
    {"and", "P T T", "a & b", '&', INTEGERS, ALL_WIDTHS, NULL},
    {"or", "P T T", "a | b", '|', INTEGERS, ALL_WIDTHS, NULL},
    {"xor", "P T T", "a ^ b", '^', INTEGERS, ALL_WIDTHS, NULL},
    {"complement", "P T", "~a", '~', INTEGERS, ALL_WIDTHS, NULL},
    {"shift_left", "P T T", "a << b", LEFT, INTEGERS, ALL_WIDTHS, NULL},
    {"shift_right", "P T T", "a >> b", RIGHT, INTEGERS, ALL_WIDTHS, NULL},
    {"plus", "P T", "+a", KEEP, ALL_TYPES, ALL_WIDTHS, NULL},
    {"negate", "P T", "-a", NEGATE, ALL_TYPES, ALL_WIDTHS, NULL},
    {"less", "B T T", "a < b", '<', ALL_TYPES, ALL_WIDTHS, NULL},
    {"greater", "B T T", "a > b", '>', ALL_TYPES, ALL_WIDTHS, NULL},
    {"at_most", "B T T", "a <= b", AT_MOST, ALL_TYPES, ALL_WIDTHS, NULL},
    {"at_least", "B T T", "a >= b", AT_LEAST, ALL_TYPES, ALL_WIDTHS, NULL},
    {"equal", "B T T", "a == b", '=', ALL_TYPES, ALL_WIDTHS, NULL},
    {"unequal", "B T T", "a != b", UNEQUAL, ALL_TYPES, ALL_WIDTHS, NULL},
    {"logical_and", "B T T", "a && b", BOTH, INTEGERS, ALL_WIDTHS, NULL},
    {"logical_or", "B T T", "a || b", EITHER, INTEGERS, ALL_WIDTHS, NULL},
    {"logical_not", "B T", "!a", '!', INTEGERS, ALL_WIDTHS, NULL},
    /* Before OpenCL C 1.2, the logical operators may refuse floating-point operands. */
    {"logical_and", "B T T", "a && b", BOTH, REALS, ALL_WIDTHS, "1.2"},
    {"logical_or", "B T T", "a || b", EITHER, REALS, ALL_WIDTHS, "1.2"},
    {"logical_not", "B T", "!a", '!', REALS, ALL_WIDTHS, "1.2"},
    {"conditional", "T T T I", "c ? a : b", '?', ALL_TYPES, ALL_WIDTHS, NULL},

    {"pre_increment", "T T", "++a", INCREMENT, INTEGERS, ALL_WIDTHS, NULL},
    {"pre_decrement", "T T", "--a", DECREMENT, INTEGERS, ALL_WIDTHS, NULL},
    {"post_increment", "T T", "(a++, a)", INCREMENT, INTEGERS, ALL_WIDTHS, NULL},
    {"post_decrement", "T T", "(a--, a)", DECREMENT, INTEGERS, ALL_WIDTHS, NULL},
    {"post_increment_value", "T T", "a++", KEEP, INTEGERS, ALL_WIDTHS, NULL},
    {"post_decrement_value", "T T", "a--", KEEP, INTEGERS, ALL_WIDTHS, NULL},
    {"add_assign", "T T T", "(a += b, a)", '+', ALL_TYPES, ALL_WIDTHS, NULL},
    {"subtract_assign", "T T T", "(a -= b, a)", '-', ALL_TYPES, ALL_WIDTHS, NULL},
    {"multiply_assign", "T T T", "(a *= b, a)", '*', ALL_TYPES, ALL_WIDTHS, NULL},
    {"divide_assign", "T T T", "(a /= b, a)", '/', INTEGERS, ALL_WIDTHS, NULL},
    {"remainder_assign", "T T T", "(a %= b, a)", '%', INTEGERS, ALL_WIDTHS, NULL},
    {"and_assign", "T T T", "(a &= b, a)", '&', INTEGERS, ALL_WIDTHS, NULL},
    {"or_assign", "T T T", "(a |= b, a)", '|', INTEGERS, ALL_WIDTHS, NULL},
    {"xor_assign", "T T T", "(a ^= b, a)", '^', INTEGERS, ALL_WIDTHS, NULL},
    {"shift_left_assign", "T T T", "(a <<= b, a)", LEFT, INTEGERS, ALL_WIDTHS, NULL},
    {"shift_right_assign", "T T T", "(a >>= b, a)", RIGHT, INTEGERS, ALL_WIDTHS, NULL},

    {"vector_plus_scalar", "T T T1", "a + b", '+', ALL_TYPES, VECTORS, NULL},
    {"scalar_minus_vector", "T T1 T", "a - b", '-', ALL_TYPES, VECTORS, NULL},
    {"vector_below_scalar", "B T T1", "a < b", '<', ALL_TYPES, VECTORS, NULL},
    {"scalar_and_vector", "T T1 T", "a & b", '&', INTEGERS, VECTORS, NULL},
    {"shift_left_by_scalar", "T T T1", "a << b", LEFT, INTEGERS, VECTORS, NULL},
    {"shift_right_by_scalar", "T T T1", "a >> b", RIGHT, INTEGERS, VECTORS, NULL},
    {"scalar_condition", "T T T int1", "c ? a : b", ':', ALL_TYPES, VECTORS, NULL},
};

static bool is_true(number_type type, cl_ulong value)
{
    return IS_IN(REALS, type) ? number_real(type, value) != 0 : value != 0;
}

static bool holds(int operation, number_type type, cl_ulong a, cl_ulong b)
{
    bool less = number_less(type, a, b), greater = number_less(type, b, a);
    bool equal = !less && !greater && !number_is_nan(type, a) && !number_is_nan(type, b);
    switch (operation) {
    case '<':
        return less;
    case '>':
        return greater;
    case AT_MOST:
        return less || equal;
    case AT_LEAST:
        return greater || equal;
    case '=':
        return equal;
    case UNEQUAL:
        return !equal;
    case BOTH:
        return is_true(type, a) && is_true(type, b);
    case EITHER:
        return is_true(type, a) || is_true(type, b);
    default:
        return !is_true(type, a);
    }
}

/* Signed overflow is undefined, also in the int that a narrow scalar is promoted to. */
static struct lang_want unless_overflow(const struct lang_call *call, number_wide value)
{
    number_type type =
        IS_IN(SIGNED, call->result) || call->width > 1 || call->type >= INT ? call->result : INT;
    return IS_IN(SIGNED, type) && !number_fits(type, value) ? ANY_RESULT : EXACTLY(value.low);
}

static struct lang_want arithmetic(const struct lang_call *call, int operation, cl_ulong a,
                                   cl_ulong b)
{
    number_type type = call->type;
    if (IS_IN(INTEGERS, type))
        return unless_overflow(call, operation == '+'   ? number_multiply_add(type, a, 1, b)
                                     : operation == '-' ? number_subtract(type, a, b)
                                                        : number_multiply_add(type, a, b, 0));
    double x = number_real(type, a), y = number_real(type, b);
    return NEARLY(operation == '+' ? x + y : operation == '-' ? x - y : x * y, 0);
}

static struct lang_want model(const struct lang_call *call)
{
    number_type type = call->type;
    int operation = call->row->operation;
    cl_ulong a = call->a, b = call->b, sign = IS_IN(SIGNED, type) ? -(a >> 63) : 0;
    cl_ulong count = b % (cl_ulong)BITS(call->width == 1 && type < INT ? INT : type);

    switch (operation) {
    case '+':
    case '-':
    case '*':
        return arithmetic(call, operation, a, b);
    case INCREMENT:
    case DECREMENT:
        return arithmetic(call, operation == INCREMENT ? '+' : '-', a, 1);
    case NEGATE:
        return IS_IN(REALS, type) ? EXACTLY(a ^ (cl_ulong)1 << (BITS(type) - 1))
                                  : arithmetic(call, '-', 0, a);
    case '/':
        return EXACTLY(IS_IN(SIGNED, type) ? (cl_ulong)((cl_long)a / (cl_long)b) : a / b);
    case '%':
        return EXACTLY(IS_IN(SIGNED, type) ? (cl_ulong)((cl_long)a % (cl_long)b) : a % b);
    case '&':
        return EXACTLY(a & b);
    case '|':
        return EXACTLY(a | b);
    case '^':
        return EXACTLY(a ^ b);
    case '~':
        return EXACTLY(~a);
    case LEFT:
        return EXACTLY(a << count);
    case RIGHT:
        return EXACTLY((a ^ sign) >> count ^ sign);
    case KEEP:
        return EXACTLY(a);
    case '?':
    case ':':
        return EXACTLY((call->width > 1 && operation == '?' ? call->c >> 63 : call->c) ? a : b);
    default:
        return EXACTLY(holds(operation, type, a, b) ? call->width > 1 ? CL_ULONG_MAX : 1 : 0);
    }
}

static void prepare(struct lang_call *call, size_t place)
{
    int operation = call->row->operation;
    number_type type = call->type;
    bool overflows = IS_IN(SIGNED, type) && call->a == number_min(type) && call->b == CL_ULONG_MAX;
    if ((operation == '/' || operation == '%') && (!call->b || overflows))
        call->b = 5;
    /* No kernel may overflow an int or a long. A narrow vector's overflow is only not judged. */
    struct lang_call scalar = *call;
    scalar.width = 1;
    scalar.result = type < INT ? INT : type;
    if (IS_IN(INTEGERS, type) && model(&scalar).kind == UNDEFINED) {
        call->a = IS_IN(SIGNED, type) ? (cl_ulong)((cl_long)call->a / 2) : call->a / 2;
        call->b = operation == '*' ? 2 : (cl_ulong)((cl_long)call->b / 2);
    }
    if (operation == KEEP && IS_IN(SIGNED, type) && type >= INT && call->row->code[0] == 'a')
        call->a = (cl_ulong)((cl_long)call->a / 2);
    /* Small enough that every sum and product is exact. */
    if (IS_IN(REALS, type) && (operation == '+' || operation == '-' || operation == '*')) {
        call->a = number_from_real(type, (double)(place % 61) - 30);
        call->b = number_from_real(type, (double)(place % 59) / 4 - 7);
    }
}

int main(void)
{
    SWEEP(ROWS(rows), .model = model, .prepare = prepare, .scalars_differ = true);
    return poclu_done();
}
