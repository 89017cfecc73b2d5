#include "cases.h"

#include "sweep.h"

#include <fenv.h>

/* From here on, a program of its own for each function repays its compilation. */
#define LONG_SWEEP_INPUTS (1 << 21)

/* A known failure hides all else in its case. Where released drivers go wrong only in vectors of
 * very different floats, those get a case of their own, FUNCTION.float.mixed. */
static const char mixed_apart[] = " sin cos tan sincos half_sin half_cos half_tan ";
/* Where they go wrong at the edges, FUNCTION.TYPE.interior judges the rest again. */
static const char interior_again[] =
    " nan fmod remainder remquo ldexp fract frexp lgamma_r exp sinh cosh "
    "tanh pow pown powr rootn tgamma sinpi cospi tanpi atanpi ";

/* And FUNCTION.TYPE.special the special values, but for the sign of sinpi(1) and the like. */
static const char special_again[] = " pow pown powr rootn exp sinh cosh tgamma sinpi cospi tanpi ";

static bool is_listed(const char *names, const struct math_function *function)
{
    const char *name = function->name, *found = names;
    while ((found = strstr(found + 1, name)))
        if (found[-1] == ' ' && found[strlen(name)] == ' ')
            return true;
    return false;
}

static bool has_mixed_case(const struct math_function *function, enum math_type type)
{
    return type == MATH_FLOAT && is_listed(mixed_apart, function);
}

static struct math_device describe_device(enum math_type type)
{
    static const cl_device_info queries[] = {CL_DEVICE_SINGLE_FP_CONFIG, CL_DEVICE_DOUBLE_FP_CONFIG,
                                             CL_DEVICE_HALF_FP_CONFIG};
    return (struct math_device){poclu_device_number(queries[type]), poclu_embedded(),
                                poclu_version()};
}

/* What the device lacks for these cases, or NULL. */
static const char *lacking(enum math_type type, enum math_form form)
{
    if (!math_device_has(type))
        return type == MATH_HALF ? "needs cl_khr_fp16" : "needs double precision";
    if (form == MATH_RELAXED && poclu_c_version() < 200)
        return "needs OpenCL C 2.0, before which relaxed math had no bounds";
    if (form == MATH_GENERIC && !poclu_has("__opencl_c_generic_address_space"))
        return "needs the generic address space";
    if (form == MATH_CORRECTLY_ROUNDED &&
        !(describe_device(type).config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
        return "needs CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT";
    return NULL;
}

/* Other forms only pass arguments differently, and without a bound more inputs show nothing. */
static bool takes_more_inputs(const struct math_rules *rules)
{
    bool is_own_code = rules->form == MATH_PLAIN || rules->form == MATH_CORRECTLY_ROUNDED ||
                       rules->form == MATH_RELAXED;
    bool is_extra =
        rules->choice == MATH_INTERIOR ||
        (rules->choice == MATH_EVERY_INPUT && has_mixed_case(rules->function, rules->format->type));
    return is_own_code && !is_extra && rules->ulps != MATH_ANY &&
           rules->function->arguments[0] != 'u';
}

static void run_case(const struct math_function *function, enum math_type type, enum math_form form,
                     enum math_choice choice, struct math_pack *pack)
{
    struct math_device device = describe_device(type);
    struct math_inputs *inputs = poclu_alloc(sizeof *inputs);
    fesetenv(FE_DFL_ENV);
    struct math_rules rules = math_rules_for(function, type, form, device);
    rules.choice = choice;
    rules.either_zero |= choice == MATH_SPECIAL && function->traits & MATH_EXACT_ROOTS;
    math_plan_inputs(inputs, &rules, poclu_inputs(), poclu_random());
    if (!takes_more_inputs(&rules) && poclu_inputs() > MATH_FEW_INPUTS)
        math_plan_inputs(inputs, &rules, 0, inputs->seed);

    bool is_long = inputs->end * MATH_BLOCK >= LONG_SWEEP_INPUTS;
    struct math_kernels kernels =
        is_long ? math_own_kernels(&rules) : math_packed_kernels(&rules, pack);
    math_sweep(inputs, &kernels, is_long);
}

static void one_case(const struct math_function *function, enum math_type type, enum math_form form,
                     enum math_choice choice, struct math_pack *pack, const char *suffix)
{
    CASE_UNLESS(lacking(type, form), "%s.%s%s", function->name, math_type_name('f', type, 1),
                suffix)
        run_case(function, type, form, choice, pack);
}

static void cases_of(const struct math_function *function, enum math_type type, enum math_form form,
                     struct math_pack *pack)
{
    static const char *const suffixes[] = {
        "", ".scalar", ".global", ".local", ".generic", ".correctly_rounded", ".relaxed"};
    bool has_mixed = has_mixed_case(function, type),
         has_interior = is_listed(interior_again, function);
    enum math_choice choice = has_mixed ? MATH_ALIKE : MATH_EVERY_INPUT;
    if (has_interior && form != MATH_PLAIN && form != MATH_RELAXED)
        choice = MATH_INTERIOR;

    one_case(function, type, form, choice, pack, suffixes[form]);
    if (form == MATH_PLAIN && has_mixed)
        one_case(function, type, form, MATH_EVERY_INPUT, pack, ".mixed");
    if (form == MATH_PLAIN && has_interior)
        one_case(function, type, form, MATH_INTERIOR, pack, ".interior");
    if (form == MATH_PLAIN && type != MATH_HALF && is_listed(special_again, function))
        one_case(function, type, form, MATH_SPECIAL, pack, ".special");
}

void math_cases(int family, enum math_form form)
{
    for (enum math_type type = MATH_FLOAT; type < MATH_TYPES; type++) {
        struct math_pack pack = {.family = family};
        for (size_t f = 0; f < math_function_count; f++)
            if (math_is_in_pack(&math_functions[f], family, type, form))
                cases_of(&math_functions[f], type, form, &pack);
    }
}
