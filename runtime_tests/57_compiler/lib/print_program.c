#include "printer.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_SOURCE = 1 << 17 };

void print_text(struct printer *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    p->length +=
        (size_t)vsnprintf(p->text + p->length, LONGEST_SOURCE - p->length, format, arguments);
    va_end(arguments);
    if (p->length >= LONGEST_SOURCE)
        FAIL("a generated kernel has more than %d characters", LONGEST_SOURCE);
}

static void print_function(struct printer *p, unsigned function)
{
    const struct node *body = &p->s->nodes[p->body = p->s->bodies[function]];
    const struct node *last = child(p->s, body, body->count ? body->count - 1 : 0);
    unsigned printed = 0, parameter;
    const unsigned *size = p->s->launch.local;
    if (function == 0 && p->s->launch.size_is_required)
        print_text(p, "__attribute__((reqd_work_group_size(%u, %u, %u)))\n", size[0], size[1],
                   size[2]);
    print_text(p, function ? "" : "kernel ");
    print_type(p, body->count && last->kind == JUMP ? p->s->variables[last->variable].type : 0);
    print_text(p, function ? " f%u(" : " test(", function);
    for (unsigned i = 0; (parameter = sample_parameter(p->s, function, i)); i++)
        if (p->survey.uses[parameter]) {
            print_text(p, "%s", printed++ ? ", " : "");
            print_variable(p, parameter);
        }
    print_text(p, printed ? ")" : "void)");
    print_nested(p, body, true);
    print_text(p, "\n");
}

static void print_definition(struct printer *p, type_id id)
{
    const struct type *type = &p->s->types[id];
    print_type(p, id);
    print_text(p, " { ");
    for (unsigned i = 0; i < type->count; i++) {
        print_declarator(p, type->members[i], 'm', i);
        print_text(p, "; ");
    }
    print_text(p, "}%s", type->packed ? " __attribute__((packed))" : "");
    print_text(p, type->asked_alignment ? " __attribute__((aligned(%u)));\n" : ";\n",
               type->alignment);
}

static void print_macros(struct printer *p)
{
    bool has_global = p->has_macro[GLOBAL_INDEX], is_flat = p->s->launch.dimensions == 1;
    if (p->has_macro[LOCAL_INDEX] || (has_global && !is_flat))
        print_text(p,
                   "#define LOCAL_INDEX ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * "
                   "get_local_size(0) + get_local_id(0))\n");
    if (p->has_macro[GROUP_SIZE] || (has_global && !is_flat))
        print_text(
            p, "#define GROUP_SIZE (get_local_size(0) * get_local_size(1) * get_local_size(2))\n");
    if (has_global && is_flat)
        print_text(p, "#define GLOBAL_INDEX (get_global_id(0) - get_global_offset(0))\n");
    else if (has_global)
        print_text(
            p, "#define GLOBAL_INDEX (((get_group_id(2) * get_num_groups(1) + get_group_id(1)) * "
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
        print_text(p, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    if (p->has_sub_groups)
        print_text(p, "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : "
                      "enable\n#endif\n");
    print_macros(p);
    for (unsigned id = 0; id < p->s->type_count; id++)
        if (needs_definition(p, id))
            print_definition(p, (type_id)id);
    for (unsigned i = 0; i < constants->count; i++) {
        print_clause(p, child(p->s, constants, i));
        print_text(p, ";\n");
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
