#include "kernels.h"

#include "math_lanes.cl.h"

size_t math_result_regions(const struct math_rules *rules)
{
    return MATH_WIDTHS * strlen(rules->function->results);
}

/* In global memory, width 3's second results need room for four lanes before they are packed. */
size_t math_out_regions(const struct math_rules *rules)
{
    return math_result_regions(rules) + (rules->form == MATH_GLOBAL ? 2 : 0);
}

bool math_is_in_pack(const struct math_function *function, int family, enum math_type type,
                     enum math_form form)
{
    return (family == MATH_EVERY_FAMILY || family == (int)function->family) &&
           math_has_form(function, type, form);
}

/* The text that GET and PUT take before the region: the lane's type and the vector's. */
static const char *access_text(const char *verb, char letter, enum math_type type, unsigned width)
{
    return poclu_format("%s%s(%s, %s", verb, width == 3 ? "3" : "", math_type_name(letter, type, 1),
                        math_type_name(letter, type, width));
}

static const char *room_for_second(const char *vector, enum math_form form, size_t slot)
{
    if (form == MATH_GLOBAL) {
        size_t region = math_widths[slot] == 3 ? 2 * MATH_WIDTHS : MATH_WIDTHS + slot;
        return poclu_format("global %s *second = OUT(%s, %zu) + i;", vector, vector, region);
    }
    if (form == MATH_LOCAL)
        return poclu_format("local %s *second = &shared%zu;", vector, slot);
    return poclu_format("%s own, *second = &own;", vector);
}

/* Statements that read the arguments, make the call and write the results at one width. */
static const char *call_at_width(const struct math_function *function, enum math_type type,
                                 enum math_form form, size_t slot)
{
    unsigned width = math_widths[slot];
    const char *text = "", *call = math_call(function);
    for (size_t a = 0; function->arguments[a]; a++) {
        char letter = function->arguments[a];
        const char *lane = math_type_name(letter, type, 1);
        if (form == MATH_SCALAR && a == 1)
            text = poclu_format("%s%s y = IN(%s, 1)[%u * i]; ", text, lane, lane, width);
        else
            text = poclu_format("%s%s %c = %s, %zu); ", text, math_type_name(letter, type, width),
                                "xyz"[a], access_text("GET", letter, type, width), a);
    }
    char first = function->results[0], second = function->results[1];
    if (second)
        text = poclu_format("%s%s ", text,
                            room_for_second(math_type_name(second, type, width), form, slot));
    text = poclu_format("%s%s first = %s; ", text, math_type_name(first, type, width), call);
    /* A scalar's true is 1, in an int. It is stored like a vector's, so that the two compare. */
    if (first == 'b')
        text = poclu_format(
            "%s%s, %zu, %s);", text, access_text("PUT", 'u', type, width), slot,
            width == 1 ? "-first" : poclu_format("as_%s(first)", math_type_name('u', type, width)));
    else
        text =
            poclu_format("%s%s, %zu, first);", text, access_text("PUT", first, type, width), slot);
    if (second)
        text = poclu_format("%s %s, %zu, *second);", text, access_text("PUT", second, type, width),
                            MATH_WIDTHS + slot);
    return text;
}

static const char *all_widths(const struct math_function *function, enum math_type type,
                              enum math_form form)
{
    const char *text = "";
    for (size_t slot = 0; slot < MATH_WIDTHS; slot++)
        text = poclu_format("%s    %sif (width == %u) { %s }\n", text, slot ? "else " : "",
                            math_widths[slot], call_at_width(function, type, form, slot));
    return text;
}

static const char *kernel_name(const char *subject, enum math_form form)
{
    return poclu_format("sweep_%s%s", subject, form == MATH_SCALAR ? "_scalar" : "");
}

static const char *kernel_text(const char *name, const char *body)
{
    return poclu_format("kernel void %s(PARAMETERS)\n{\n    size_t i = get_global_id(0);\n%s}\n",
                        name, body);
}

/* Only a kernel can declare local variables. */
static bool has_body_apart(enum math_form form)
{
    return form != MATH_LOCAL && poclu_device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
}

static const char *packed_kernel_text(const char *subject, enum math_form form, const char *body)
{
    const char *name = kernel_name(subject, form);
    if (!has_body_apart(form))
        return kernel_text(name, body);
    return poclu_format("APART void one_%s(PARAMETERS, size_t i)\n{\n%s}\n"
                        "kernel void %s(PARAMETERS)\n{\n    CALL(one_%s);\n}\n",
                        name, body, name, name);
}

static const char *function_kernel(const struct math_function *function, enum math_type type,
                                   enum math_form form)
{
    const char *locals = "";
    for (size_t slot = 0; slot < MATH_WIDTHS && form == MATH_LOCAL; slot++)
        locals = poclu_format("%s    local %s shared%zu;\n", locals,
                              math_type_name(function->results[1], type, math_widths[slot]), slot);
    return packed_kernel_text(function->name, form,
                              poclu_format("%s%s", locals, all_widths(function, type, form)));
}

static const char *source_with(const struct math_rules *rules, const char *kernels)
{
    return poclu_format("%s%s%s", math_pragma(rules->format->type), math_lanes_cl, kernels);
}

static const char *options_for(enum math_form form)
{
    if (form == MATH_RELAXED)
        return poclu_format("%s -cl-fast-relaxed-math", poclu_c_option());
    if (form == MATH_CORRECTLY_ROUNDED)
        return "-cl-fp32-correctly-rounded-divide-sqrt";
    return form == MATH_GENERIC ? poclu_c_option() : NULL;
}

/* A kernel costs pocl's CPU device more than these functions do, so there their pack is one kernel.
 * Other compilers are much slower on one large kernel than on many small ones. */
static bool shares_kernel(int family, enum math_form form)
{
    bool is_small = family == MATH_COMPARISON || family == MATH_ROUNDING || family == MATH_REDUCED;
    return (is_small || form == MATH_RELAXED || form == MATH_GLOBAL) &&
           poclu_device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU &&
           strstr(poclu_device_text(CL_DEVICE_VERSION), "PoCL");
}

static const char *family_kernels(int family, enum math_type type, enum math_form form)
{
    bool is_shared = shares_kernel(family, form);
    const char *text = "";
    for (size_t f = 0; f < math_function_count; f++) {
        const struct math_function *function = &math_functions[f];
        if (!math_is_in_pack(function, family, type, form))
            continue;
        if (is_shared)
            text = poclu_format("%s    if (function == %zu) {\n%s    return; }\n", text, f,
                                all_widths(function, type, form));
        else
            text = poclu_format("%s%s", text, function_kernel(function, type, form));
    }
    return is_shared && text[0] ? packed_kernel_text("pack", form, text) : text;
}

/* The few calls with a scalar second argument are not worth a program of their own. */
static const char *pack_kernels(int family, enum math_type type, enum math_form form)
{
    if (form != MATH_PLAIN && form != MATH_SCALAR)
        return family_kernels(family, type, form);
    return poclu_format("%s%s", family_kernels(family, type, MATH_PLAIN),
                        family_kernels(family, type, MATH_SCALAR));
}

struct math_kernels math_packed_kernels(const struct math_rules *rules, struct math_pack *pack)
{
    enum math_type type = rules->format->type;
    enum math_form form = rules->form;
    const char *options = options_for(form), *name = rules->function->name;
    if (!pack->tried)
        pack->whole =
            poclu_try_build(source_with(rules, pack_kernels(pack->family, type, form)), options);
    pack->tried = true;

    cl_program program = pack->whole;
    if (!program)
        program =
            poclu_build(source_with(rules, function_kernel(rules->function, type, form)), options);
    else if (shares_kernel(pack->family, form))
        name = "pack";
    struct math_kernels kernels = {{poclu_kernel(program, kernel_name(name, form))}, 1};
    for (size_t slot = 1; slot < MATH_WIDTHS; slot++)
        kernels.by_width[slot] = kernels.by_width[0];
    return kernels;
}

struct math_kernels math_own_kernels(const struct math_rules *rules)
{
    const char *text = "";
    struct math_kernels kernels = {.group_size = 0};
    for (size_t slot = 0; slot < MATH_WIDTHS; slot++) {
        const char *body = call_at_width(rules->function, rules->format->type, rules->form, slot);
        text = poclu_format("%s%s", text,
                            kernel_text(poclu_format("sweep_%u", math_widths[slot]),
                                        poclu_format("    %s\n", body)));
    }
    cl_program program = poclu_build(source_with(rules, text), options_for(rules->form));
    for (size_t slot = 0; slot < MATH_WIDTHS; slot++)
        kernels.by_width[slot] = poclu_kernel(program, poclu_format("sweep_%u", math_widths[slot]));
    return kernels;
}
