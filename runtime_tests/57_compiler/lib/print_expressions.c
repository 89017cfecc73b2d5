#include "printer.h"

#include <stdio.h>

static const char *const space_names[] = {"private ", "local ", "global ", "constant ", ""};

/* ---- Types and names ---- */

void print_type(struct printer *p, type_id id)
{
    const struct type *type = &p->s->types[id];
    p->has_type[id] = true;
    p->has_double |= type->shape == NUMBER && type->scalar == DOUBLE;
    if (type->shape == VOID) {
        print_text(p, "void");
    } else if (type->shape == NUMBER) {
        print_text(p, type->count > 1 ? "%s%u" : "%s", sample_scalar_names[type->scalar],
                   type->count);
    } else if (type->element) {
        print_text(p, "%s", type->shape == POINTER ? space_names[type->space] : "");
        print_type(p, type->element);
    } else {
        print_text(p, "%s t%u", type->shape == STRUCT ? "struct" : "union", id);
    }
}

void print_declarator(struct printer *p, type_id id, char prefix, unsigned number)
{
    print_type(p, id);
    print_text(p, " %s%c%u", p->s->types[id].shape == POINTER ? "*" : "", prefix, number);
    for (const struct type *type = &p->s->types[id]; type->shape == ARRAY;
         type = &p->s->types[type->element])
        print_text(p, "[%u]", type->count ? type->count : (unsigned)sample_group_size(p->s));
}

void print_variable(struct printer *p, unsigned id)
{
    const struct variable *v = &p->s->variables[id];
    print_text(p, "%s%s", v->space ? space_names[v->space] : "", v->is_volatile ? "volatile " : "");
    if (v->is_parameter && v->space) {
        print_type(p, v->type);
        print_text(p, " *%s%c%u", v->is_restrict ? "restrict " : "", v->prefix, id);
    } else {
        print_declarator(p, v->type, v->prefix, id);
    }
}

/* ---- Expressions ---- */

/* Floats are sixteenths, and are written without printf's help, which depends on the locale. */
static void format_number(char *text, size_t size, enum scalar scalar, cl_ulong bits)
{
    if (is_float(scalar)) {
        cl_ulong sign = bits >> (scalar == FLOAT ? 31 : 63);
        cl_ulong sixteenths = (cl_ulong)(sample_real(scalar, bits) * (sign ? -16 : 16));
        int length =
            snprintf(text, size, "%s%llu.%04u", sign ? "-" : "",
                     (unsigned long long)(sixteenths / 16), (unsigned)(sixteenths % 16) * 625);
        while (text[--length] == '0' && text[length - 1] != '.')
            text[length] = 0;
    } else if (is_signed(scalar)) {
        snprintf(text, size, "%lld", (long long)bits);
    } else {
        snprintf(text, size, bits < 100000 ? "%llu" : "0x%llx", (unsigned long long)bits);
    }
}

const char *sample_number_text(enum scalar scalar, cl_ulong bits)
{
    char text[32];
    if (is_float(scalar))
        return poclu_format("%.17g", sample_real(scalar, bits));
    format_number(text, sizeof text, scalar, bits);
    return poclu_format("%s", text);
}

static void print_cast(struct printer *p, type_id type)
{
    print_text(p, "(");
    print_type(p, type);
    print_text(p, p->s->types[type].shape == POINTER ? " *)" : ")");
}

static void print_literal(struct printer *p, const struct node *n)
{
    static const char *const suffixes[SCALARS] = {
        [UINT] = "u", [LONG] = "L", [ULONG] = "UL", [FLOAT] = "f"};
    const struct type *type = type_of(p->s, n);
    char text[32];
    format_number(text, sizeof text, type->scalar, n->value);
    p->has_double |= type->scalar == DOUBLE;
    if (type->count > 1 || type->scalar < INT)
        print_cast(p, n->type);
    print_text(p, "%s", type->count > 1 ? "(" : "");
    /* The negative of a literal is an expression, and the literal would not fit. */
    if (type->scalar == INT && n->value == (cl_ulong)CL_INT_MIN)
        print_text(p, "INT_MIN");
    else if (type->scalar == LONG && n->value == (cl_ulong)CL_LONG_MIN)
        print_text(p, "LONG_MIN");
    else
        print_text(p, "%s%s", text, suffixes[type->scalar] ? suffixes[type->scalar] : "");
    print_text(p, "%s", type->count > 1 ? ")" : "");
}

static bool is_plain_launch(const struct launch *launch, enum query query)
{
    return launch->dimensions == 1 && (query != GLOBAL_INDEX || !launch->offset[0]);
}

static void print_query(struct printer *p, const struct node *n)
{
    static const char *const names[] = {"local_id",    "global_id",  "group_id",      "local_size",
                                        "global_size", "num_groups", "global_offset", "local_id",
                                        "global_id",   "local_size"};
    static const char *const macros[] = {
        [LOCAL_INDEX] = "LOCAL_INDEX", "GLOBAL_INDEX", "GROUP_SIZE"};
    if (n->count) {
        print_text(p, "get_%s(", names[n->form]);
        print_converted(p, child(p->s, n, 0));
        print_text(p, ")");
    } else if (is_plain_launch(&p->s->launch, n->form)) {
        print_text(p, "get_%s(0)", names[n->form]);
    } else {
        print_text(p, "%s", macros[n->form]);
        p->has_macro[n->form] = true;
    }
}

static bool print_without_cast(struct printer *p, const struct node *n)
{
    bool is_small = n->kind == LITERAL && n->type == UINT_TYPE && n->value < 100000;
    if (is_small)
        print_text(p, "%u", (unsigned)n->value);
    else if (n->kind == QUERY)
        print_query(p, n);
    return is_small || n->kind == QUERY;
}

void print_converted(struct printer *p, const struct node *n)
{
    if (!print_without_cast(p, n))
        print_expression(p, n);
}

enum binding { INFIX, PREFIX, POSTFIX };

static enum binding binding_of(const struct printer *p, const struct node *n)
{
    bool is_scalar = type_of(p->s, n)->count == 1;
    switch (n->kind) {
    case CHOICE:
        return INFIX;
    case OPERATION:
        return is_function(n->form) ? POSTFIX : n->count == 1 ? PREFIX : INFIX;
    case CONVERSION:
        return n->form == CAST && is_scalar ? PREFIX : POSTFIX;
    case LITERAL:
    case VECTOR:
    case QUERY:
    case ADDRESS:
    case DEREFERENCE:
        return PREFIX;
    default:
        return POSTFIX;
    }
}

static void print_operand(struct printer *p, const struct node *n, enum binding least)
{
    bool in_parentheses = binding_of(p, n) < least;
    print_text(p, "%s", in_parentheses ? "(" : "");
    print_expression(p, n);
    print_text(p, "%s", in_parentheses ? ")" : "");
}

void print_children(struct printer *p, const struct node *n, const char *open, const char *close)
{
    const char *separator = "";
    print_text(p, "%s", open);
    for (unsigned i = 0; i < n->count; i++) {
        if (n->kind == CALL && !p->survey.uses[sample_parameter(p->s, (unsigned)n->value, i)])
            continue;
        print_text(p, "%s", separator);
        (n->kind == CALL || n->kind == LIST ? print_converted
                                            : print_expression)(p, child(p->s, n, i));
        separator = ", ";
    }
    print_text(p, "%s", close);
}

static void print_operation(struct printer *p, const struct node *n)
{
    const char *text = sample_operations[n->form].text;
    if (is_function(n->form)) {
        print_text(p, "%s", text);
        print_children(p, n, "(", ")");
    } else if (n->count == 1) {
        print_text(p, "%s", text);
        print_operand(p, child(p->s, n, 0), POSTFIX);
    } else {
        for (unsigned i = 0; i < 2; i++) {
            const struct node *operand = child(p->s, n, i);
            bool takes_other_type = n->form >= FIRST_TEST || (i && operand->kind == LITERAL);
            if (i)
                print_text(p, " %s ", text);
            if (!takes_other_type || !print_without_cast(p, operand))
                print_operand(p, operand, PREFIX);
        }
    }
}

static void print_swizzle(struct printer *p, const struct node *n)
{
    static const char *const selectors[] = {"s", "lo", "hi", "even", "odd"};
    unsigned from = type_of(p->s, child(p->s, n, 0))->count, lanes = type_of(p->s, n)->count;
    bool by_letter = n->form == BY_NUMBER && from <= 4 && lanes <= 4;
    print_operand(p, child(p->s, n, 0), POSTFIX);
    print_text(p, ".%s", by_letter ? "" : selectors[n->form]);
    for (unsigned i = 0; n->form == BY_NUMBER && i < lanes; i++)
        print_text(p, "%c", (by_letter ? "xyzw" : "0123456789abcdef")[n->value >> 4 * i & 15]);
}

static void print_conversion(struct printer *p, const struct node *n)
{
    if (binding_of(p, n) == PREFIX) {
        print_cast(p, n->type);
        if (!print_without_cast(p, child(p->s, n, 0)))
            print_operand(p, child(p->s, n, 0), PREFIX);
        return;
    }
    print_text(p, n->form == REINTERPRET ? "as_" : "convert_");
    print_type(p, n->type);
    print_children(p, n, n->form == SATURATE ? "_sat(" : "(", ")");
}

static void print_collective(struct printer *p, const struct node *n)
{
    static const char *const names[] = {"reduce_add",         "reduce_min",         "reduce_max",
                                        "scan_inclusive_add", "scan_exclusive_add", "broadcast"};
    print_text(p, "work_group_%s", names[n->form]);
    print_children(p, n, "(", "");
    for (unsigned d = 0; n->form == BROADCAST && d < p->s->launch.dimensions; d++)
        print_text(p, ", 0");
    print_text(p, ")");
}

void print_expression(struct printer *p, const struct node *n)
{
    const struct node *first = child(p->s, n, 0);
    switch (n->kind) {
    case LITERAL:
        print_literal(p, n);
        break;
    case VARIABLE:
        print_text(p, "%c%u", p->s->variables[n->variable].prefix, n->variable);
        break;
    case INDEX:
        print_operand(p, first, POSTFIX);
        print_text(p, "[");
        print_converted(p, child(p->s, n, 1));
        print_text(p, "]");
        break;
    case MEMBER:
        print_operand(p, first->kind == DEREFERENCE ? child(p->s, first, 0) : first, POSTFIX);
        print_text(p, "%sm%u", first->kind == DEREFERENCE ? "->" : ".", (unsigned)n->value);
        break;
    case DEREFERENCE:
    case ADDRESS:
        if (n->kind == ADDRESS && type_of(p->s, n)->space == GENERIC)
            print_cast(p, n->type);
        print_text(p, n->kind == ADDRESS ? "&" : "*");
        print_operand(p, first, PREFIX);
        break;
    case SWIZZLE:
        print_swizzle(p, n);
        break;
    case VECTOR:
        print_cast(p, n->type);
        print_children(p, n, "(", ")");
        break;
    case LIST:
        print_children(p, n, "{", "}");
        break;
    case OPERATION:
        print_operation(p, n);
        break;
    case CONVERSION:
        print_conversion(p, n);
        break;
    case CHOICE:
        for (unsigned i = 0; i < 3; i++) {
            print_text(p, "%s", i == 1 ? " ? " : i == 2 ? " : " : "");
            print_operand(p, child(p->s, n, i), PREFIX);
        }
        break;
    case QUERY:
        print_text(p, "(uint)");
        print_query(p, n);
        break;
    case CALL:
        print_text(p, "f%u", (unsigned)n->value);
        print_children(p, n, "(", ")");
        break;
    default:
        print_collective(p, n);
    }
}
