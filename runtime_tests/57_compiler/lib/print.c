/* Writes a sample as OpenCL C, in the way that a person would, and with nothing that it does not
 * use. */
#include "arithmetic.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_SOURCE = 1 << 17 };

struct printer {
    const struct sample *s;
    struct survey survey;
    char *text;
    size_t length;
    int indent;
    node_id body, break_target, continue_target;
    /* What the text needs before it. The first of two passes finds these. */
    bool has_label[MOST_NODES], has_type[MOST_TYPES], has_macro[GROUP_SIZE + 1], has_double,
        has_sub_groups;
};

static const char *const space_names[] = {"private ", "local ", "global ", "constant ", ""};

static void print_expression(struct printer *p, const struct node *n);
static void print_statement(struct printer *p, const struct node *n);

static void put(struct printer *p, const char *format, ...) POCLU_PRINTF(2);
static void put(struct printer *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    p->length +=
        (size_t)vsnprintf(p->text + p->length, LONGEST_SOURCE - p->length, format, arguments);
    va_end(arguments);
    if (p->length >= LONGEST_SOURCE)
        FAIL("a generated kernel has more than %d characters", LONGEST_SOURCE);
}

static void new_line(struct printer *p)
{
    put(p, "\n%*s", 4 * p->indent, "");
}

/* ---- Types and names ---- */

static void print_type(struct printer *p, type_id id)
{
    const struct type *type = &p->s->types[id];
    p->has_type[id] = true;
    p->has_double |= type->shape == NUMBER && type->scalar == DOUBLE;
    if (type->shape == VOID) {
        put(p, "void");
    } else if (type->shape == NUMBER) {
        put(p, type->count > 1 ? "%s%u" : "%s", sample_scalar_names[type->scalar], type->count);
    } else if (type->element) {
        put(p, "%s", type->shape == POINTER ? space_names[type->space] : "");
        print_type(p, type->element);
    } else {
        put(p, "%s t%u", type->shape == STRUCT ? "struct" : "union", id);
    }
}

static void print_declarator(struct printer *p, type_id id, char prefix, unsigned number)
{
    print_type(p, id);
    put(p, " %s%c%u", p->s->types[id].shape == POINTER ? "*" : "", prefix, number);
    for (const struct type *type = &p->s->types[id]; type->shape == ARRAY;
         type = &p->s->types[type->element])
        put(p, "[%u]", type->count ? type->count : (unsigned)sample_group_size(p->s));
}

static void print_variable(struct printer *p, unsigned id)
{
    const struct variable *v = &p->s->variables[id];
    put(p, "%s%s", v->space ? space_names[v->space] : "", v->is_volatile ? "volatile " : "");
    if (v->is_parameter && v->space) {
        print_type(p, v->type);
        put(p, " *%s%c%u", v->is_restrict ? "restrict " : "", v->prefix, id);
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
    put(p, "(");
    print_type(p, type);
    put(p, p->s->types[type].shape == POINTER ? " *)" : ")");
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
    put(p, "%s", type->count > 1 ? "(" : "");
    /* The negative of a literal is an expression, and the literal would not fit. */
    if (type->scalar == INT && n->value == (cl_ulong)CL_INT_MIN)
        put(p, "INT_MIN");
    else if (type->scalar == LONG && n->value == (cl_ulong)CL_LONG_MIN)
        put(p, "LONG_MIN");
    else
        put(p, "%s%s", text, suffixes[type->scalar] ? suffixes[type->scalar] : "");
    put(p, "%s", type->count > 1 ? ")" : "");
}

static bool is_plain_launch(const struct launch *launch, enum query query)
{
    return launch->dimensions == 1 && (query != GLOBAL_INDEX || !launch->offset[0]);
}

static void print_converted(struct printer *p, const struct node *n);

static void print_query(struct printer *p, const struct node *n)
{
    static const char *const names[] = {"local_id",    "global_id",  "group_id",      "local_size",
                                        "global_size", "num_groups", "global_offset", "local_id",
                                        "global_id",   "local_size"};
    static const char *const macros[] = {
        [LOCAL_INDEX] = "LOCAL_INDEX", "GLOBAL_INDEX", "GROUP_SIZE"};
    if (n->count) {
        put(p, "get_%s(", names[n->form]);
        print_converted(p, child(p->s, n, 0));
        put(p, ")");
    } else if (is_plain_launch(&p->s->launch, n->form)) {
        put(p, "get_%s(0)", names[n->form]);
    } else {
        put(p, "%s", macros[n->form]);
        p->has_macro[n->form] = true;
    }
}

/* For a place in which a uint may as well be a size_t or an int. */
static bool print_without_cast(struct printer *p, const struct node *n)
{
    bool is_small = n->kind == LITERAL && n->type == UINT_TYPE && n->value < 100000;
    if (is_small)
        put(p, "%u", (unsigned)n->value);
    else if (n->kind == QUERY)
        print_query(p, n);
    return is_small || n->kind == QUERY;
}

static void print_converted(struct printer *p, const struct node *n)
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
    put(p, "%s", in_parentheses ? "(" : "");
    print_expression(p, n);
    put(p, "%s", in_parentheses ? ")" : "");
}

static void print_children(struct printer *p, const struct node *n, const char *open,
                           const char *close)
{
    const char *separator = "";
    put(p, "%s", open);
    for (unsigned i = 0; i < n->count; i++) {
        if (n->kind == CALL && !p->survey.uses[sample_parameter(p->s, (unsigned)n->value, i)])
            continue;
        put(p, "%s", separator);
        (n->kind == CALL || n->kind == LIST ? print_converted
                                            : print_expression)(p, child(p->s, n, i));
        separator = ", ";
    }
    put(p, "%s", close);
}

static void print_operation(struct printer *p, const struct node *n)
{
    const char *text = sample_operations[n->form].text;
    if (is_function(n->form)) {
        put(p, "%s", text);
        print_children(p, n, "(", ")");
    } else if (n->count == 1) {
        put(p, "%s", text);
        print_operand(p, child(p->s, n, 0), POSTFIX);
    } else {
        for (unsigned i = 0; i < 2; i++) {
            const struct node *operand = child(p->s, n, i);
            bool takes_other_type = n->form >= FIRST_TEST || (i && operand->kind == LITERAL);
            if (i)
                put(p, " %s ", text);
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
    put(p, ".%s", by_letter ? "" : selectors[n->form]);
    for (unsigned i = 0; n->form == BY_NUMBER && i < lanes; i++)
        put(p, "%c", (by_letter ? "xyzw" : "0123456789abcdef")[n->value >> 4 * i & 15]);
}

static void print_conversion(struct printer *p, const struct node *n)
{
    if (binding_of(p, n) == PREFIX) {
        print_cast(p, n->type);
        if (!print_without_cast(p, child(p->s, n, 0)))
            print_operand(p, child(p->s, n, 0), PREFIX);
        return;
    }
    put(p, n->form == REINTERPRET ? "as_" : "convert_");
    print_type(p, n->type);
    print_children(p, n, n->form == SATURATE ? "_sat(" : "(", ")");
}

static void print_collective(struct printer *p, const struct node *n)
{
    static const char *const names[] = {"reduce_add",         "reduce_min",         "reduce_max",
                                        "scan_inclusive_add", "scan_exclusive_add", "broadcast"};
    put(p, "work_group_%s", names[n->form]);
    print_children(p, n, "(", "");
    for (unsigned d = 0; n->form == BROADCAST && d < p->s->launch.dimensions; d++)
        put(p, ", 0");
    put(p, ")");
}

static void print_expression(struct printer *p, const struct node *n)
{
    const struct node *first = child(p->s, n, 0);
    switch (n->kind) {
    case LITERAL:
        print_literal(p, n);
        break;
    case VARIABLE:
        put(p, "%c%u", p->s->variables[n->variable].prefix, n->variable);
        break;
    case INDEX:
        print_operand(p, first, POSTFIX);
        put(p, "[");
        print_converted(p, child(p->s, n, 1));
        put(p, "]");
        break;
    case MEMBER:
        print_operand(p, first->kind == DEREFERENCE ? child(p->s, first, 0) : first, POSTFIX);
        put(p, "%sm%u", first->kind == DEREFERENCE ? "->" : ".", (unsigned)n->value);
        break;
    case DEREFERENCE:
    case ADDRESS:
        if (n->kind == ADDRESS && type_of(p->s, n)->space == GENERIC)
            print_cast(p, n->type);
        put(p, n->kind == ADDRESS ? "&" : "*");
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
            put(p, "%s", i == 1 ? " ? " : i == 2 ? " : " : "");
            print_operand(p, child(p->s, n, i), PREFIX);
        }
        break;
    case QUERY:
        put(p, "(uint)");
        print_query(p, n);
        break;
    case CALL:
        put(p, "f%u", (unsigned)n->value);
        print_children(p, n, "(", ")");
        break;
    default:
        print_collective(p, n);
    }
}

/* ---- Statements ---- */

static void print_jump(struct printer *p, const struct node *n)
{
    node_id target = (node_id)n->value;
    if (target == p->body) {
        put(p, n->count ? "return " : "return");
        if (n->count)
            print_converted(p, child(p->s, n, 0));
    } else if (target == p->break_target || target == p->continue_target) {
        put(p, target == p->break_target ? "break" : "continue");
    } else {
        put(p, "goto after%u", target);
        p->has_label[target] = true;
    }
}

static void print_atomic(struct printer *p, const struct node *n)
{
    static const char *const names[OPERATIONS] = {
        [ADD] = "add", [SUBTRACT] = "sub", [MIN] = "min", [MAX] = "max",
        [AND] = "and", [OR] = "or",        [XOR] = "xor"};
    if (n->value) {
        p->has_sub_groups = true;
        put(p, "{ uint part = sub_group_reduce_%s(", names[n->form]);
        print_expression(p, child(p->s, n, 1));
        put(p, "); if (get_sub_group_local_id() == 0) ");
    }
    put(p, "atomic_%s(&", names[n->form]);
    print_expression(p, child(p->s, n, 0));
    put(p, n->value ? ", part); }" : ", ");
    if (!n->value) {
        print_expression(p, child(p->s, n, 1));
        put(p, ");");
    }
}

/* A statement that may also stand in the head of a loop, without its semicolon. */
static void print_clause(struct printer *p, const struct node *n)
{
    static const char *const fences[] = {"0", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                                         "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"};
    switch (n->kind) {
    case BLOCK:
        if (n->count)
            print_clause(p, child(p->s, n, 0));
        break;
    case DECLARATION:
    case ASSIGNMENT:
        if (n->kind == DECLARATION)
            print_variable(p, n->variable);
        else
            print_expression(p, child(p->s, n, 0));
        if (n->count) {
            put(p, " %s= ", sample_operations[n->form].text);
            print_converted(p, child(p->s, n, n->count - 1));
        }
        break;
    case JUMP:
        print_jump(p, n);
        break;
    case BARRIER:
        put(p, "barrier(%s)", fences[n->form]);
        break;
    case PRINT:
        print_children(p, n, "printf(\"%u\\n\", ", ")");
        break;
    default:
        print_expression(p, n);
    }
}

/* Whether it is written as one statement, which no `else` after it could be taken to belong to. */
static bool stands_alone(const struct printer *p, const struct node *n, bool before_else)
{
    if (p->has_label[id_of(p->s, n)] || n->kind == DECLARATION || n->kind == SWITCH)
        return false;
    if (n->kind == BLOCK || n->kind == ARM)
        return n->count == 1 && stands_alone(p, child(p->s, n, 0), before_else);
    if (n->kind == IF)
        return !before_else && !child(p->s, n, 2)->count;
    return n->kind != LOOP || (!before_else && n->form == FOR_LOOP);
}

static void print_nested(struct printer *p, const struct node *block, bool in_braces)
{
    put(p, "%s", in_braces ? " {" : "");
    p->indent++;
    print_statement(p, block);
    p->indent--;
    if (in_braces && block->count)
        new_line(p);
    put(p, "%s", in_braces ? "}" : "");
}

static void print_head(struct printer *p, const char *keyword, const struct node *condition)
{
    put(p, "%s (", keyword);
    print_converted(p, condition);
    put(p, ")");
}

static void print_if(struct printer *p, const struct node *n)
{
    const struct node *first = child(p->s, n, 1), *second = child(p->s, n, 2);
    bool in_braces = !stands_alone(p, first, second->count) ||
                     (second->count && !stands_alone(p, second, false));
    print_head(p, "if", child(p->s, n, 0));
    print_nested(p, first, in_braces);
    if (!second->count)
        return;
    if (!in_braces)
        new_line(p);
    put(p, in_braces ? " else" : "else");
    print_nested(p, second, in_braces);
}

static void print_switch(struct printer *p, const struct node *n)
{
    print_head(p, "switch", child(p->s, n, 0));
    put(p, " {");
    p->break_target = id_of(p->s, n);
    for (unsigned i = 1; i < n->count; i++) {
        const struct node *arm = child(p->s, n, i);
        new_line(p);
        put(p, arm->form ? "default:" : "case %u:", (unsigned)arm->value);
        print_nested(p, arm, !arm->count || !stands_alone(p, child(p->s, arm, 0), false));
    }
    new_line(p);
    put(p, "}");
}

static void print_loop(struct printer *p, const struct node *n)
{
    const struct node *start = child(p->s, n, LOOP_START),
                      *condition = child(p->s, n, LOOP_CONDITION);
    const struct node *step = child(p->s, n, LOOP_STEP), *body = child(p->s, n, LOOP_BODY);
    if (n->form != GOTO_LOOP) {
        p->break_target = id_of(p->s, n);
        p->continue_target = id_of(p->s, body);
    }
    if (n->form == FOR_LOOP) {
        put(p, "for (");
        print_clause(p, start);
        put(p, "; ");
        print_converted(p, condition);
        put(p, step->count ? "; " : ";");
        print_clause(p, step);
        put(p, ")");
        print_nested(p, body, !stands_alone(p, body, false));
        return;
    }
    if (start->count) {
        print_clause(p, start);
        put(p, ";");
        new_line(p);
    }
    put(p, n->form == DO_LOOP ? "do" : "again%u:", id_of(p->s, n));
    print_nested(p, body, true);
    put(p, n->form == DO_LOOP ? " while (" : " if (");
    print_clause(p, step);
    put(p, "%s", step->count ? ", " : "");
    print_converted(p, condition);
    put(p, n->form == DO_LOOP ? ");" : ") goto again%u;", id_of(p->s, n));
}

static void print_statement(struct printer *p, const struct node *n)
{
    node_id break_target = p->break_target, continue_target = p->continue_target;
    if (n->kind != BLOCK && n->kind != ARM)
        new_line(p);
    switch (n->kind) {
    case BLOCK:
    case ARM:
        for (unsigned i = 0; i < n->count; i++)
            print_statement(p, child(p->s, n, i));
        break;
    case IF:
        print_if(p, n);
        break;
    case SWITCH:
        print_switch(p, n);
        break;
    case LOOP:
        print_loop(p, n);
        break;
    case ATOMIC:
        print_atomic(p, n);
        break;
    default:
        print_clause(p, n);
        put(p, ";");
    }
    p->break_target = break_target;
    p->continue_target = continue_target;
    if (p->has_label[id_of(p->s, n)])
        put(p, "\nafter%u:;", id_of(p->s, n));
}

/* ---- The program ---- */

static void print_function(struct printer *p, unsigned function)
{
    const struct node *body = &p->s->nodes[p->body = p->s->bodies[function]];
    const struct node *last = child(p->s, body, body->count ? body->count - 1 : 0);
    unsigned printed = 0, parameter;
    const unsigned *size = p->s->launch.local;
    if (function == 0 && p->s->launch.size_is_required)
        put(p, "__attribute__((reqd_work_group_size(%u, %u, %u)))\n", size[0], size[1], size[2]);
    put(p, function ? "" : "kernel ");
    print_type(p, body->count && last->kind == JUMP ? p->s->variables[last->variable].type : 0);
    put(p, function ? " f%u(" : " test(", function);
    for (unsigned i = 0; (parameter = sample_parameter(p->s, function, i)); i++)
        if (p->survey.uses[parameter]) {
            put(p, "%s", printed++ ? ", " : "");
            print_variable(p, parameter);
        }
    put(p, printed ? ")" : "void)");
    print_nested(p, body, true);
    put(p, "\n");
}

static void print_definition(struct printer *p, type_id id)
{
    const struct type *type = &p->s->types[id];
    print_type(p, id);
    put(p, " { ");
    for (unsigned i = 0; i < type->count; i++) {
        print_declarator(p, type->members[i], 'm', i);
        put(p, "; ");
    }
    put(p, "}%s", type->packed ? " __attribute__((packed))" : "");
    put(p, type->asked_alignment ? " __attribute__((aligned(%u)));\n" : ";\n", type->alignment);
}

static void print_macros(struct printer *p)
{
    bool has_global = p->has_macro[GLOBAL_INDEX], is_flat = p->s->launch.dimensions == 1;
    if (p->has_macro[LOCAL_INDEX] || (has_global && !is_flat))
        put(p, "#define LOCAL_INDEX ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * "
               "get_local_size(0) + get_local_id(0))\n");
    if (p->has_macro[GROUP_SIZE] || (has_global && !is_flat))
        put(p, "#define GROUP_SIZE (get_local_size(0) * get_local_size(1) * get_local_size(2))\n");
    if (has_global && is_flat)
        put(p, "#define GLOBAL_INDEX (get_global_id(0) - get_global_offset(0))\n");
    else if (has_global)
        put(p, "#define GLOBAL_INDEX (((get_group_id(2) * get_num_groups(1) + get_group_id(1)) * "
               "get_num_groups(0) + get_group_id(0)) * GROUP_SIZE + LOCAL_INDEX)\n");
}

static bool needs_definition(const struct printer *p, unsigned id)
{
    return p->has_type[id] && (p->s->types[id].shape == STRUCT || p->s->types[id].shape == UNION);
}

static void print_program(struct printer *p)
{
    const struct node *constants = &p->s->nodes[p->s->constants];
    if (p->has_double)
        put(p, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    if (p->has_sub_groups)
        put(p, "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : "
               "enable\n#endif\n");
    print_macros(p);
    for (unsigned id = 0; id < p->s->type_count; id++)
        if (needs_definition(p, id))
            print_definition(p, (type_id)id);
    for (unsigned i = 0; i < constants->count; i++) {
        print_clause(p, child(p->s, constants, i));
        put(p, ";\n");
    }
    for (unsigned function = 1; function <= MOST_FUNCTIONS; function++)
        if (p->survey.sites[p->s->bodies[function % MOST_FUNCTIONS]].is_used)
            print_function(p, function % MOST_FUNCTIONS);
}

const char *sample_source(const struct sample *s)
{
    static char text[LONGEST_SOURCE];
    struct printer p = {.s = s, .text = text};
    sample_survey(s, &p.survey);
    print_program(&p);
    for (unsigned id = s->type_count; id--;)
        if (needs_definition(&p, id))
            print_definition(&p, (type_id)id);
    p.length = 0;
    print_program(&p);
    return poclu_format("%s", text);
}
