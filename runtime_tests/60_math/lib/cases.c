#include "cases.h"

#include "inputs.h"
#include "tally.h"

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

static bool has_mixed_case(const struct math_function *function, number_type type)
{
    return type == FLOAT && is_listed(mixed_apart, function);
}

/* One case. */
struct subject {
    const struct math_function *function;
    number_type type;
    enum math_form form;
    enum math_choice choice;
};

struct trial {
    struct math_rules rules;
    struct math_inputs inputs;
    math_estimate estimates[2];
};

/* What the device lacks for this form, or NULL. */
static const char *lacking(enum math_form form)
{
    if (form == MATH_RELAXED && poclu_c_version() < 200)
        return "needs OpenCL C 2.0, before which relaxed math had no bounds";
    if (form == MATH_GENERIC && !poclu_has("__opencl_c_generic_address_space"))
        return "needs the generic address space";
    if (form == MATH_CORRECTLY_ROUNDED &&
        !(number_fp_config(FLOAT) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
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

static const char *options_for(enum math_form form)
{
    if (form == MATH_RELAXED)
        return poclu_format("%s -cl-fast-relaxed-math", poclu_c_option());
    if (form == MATH_CORRECTLY_ROUNDED)
        return "-cl-fp32-correctly-rounded-divide-sqrt";
    return form == MATH_GENERIC ? poclu_c_option() : NULL;
}

static void fill(const void *trial, uint64_t block, void *const lanes[3])
{
    math_make_inputs(&((const struct trial *)trial)->inputs, block, lanes);
}

static void judge(const void *subject, void *largest, struct sweep_block *block)
{
    const struct trial *trial = subject;
    math_judge_block(largest, &trial->rules, trial->estimates, block);
}

/* A case is one sweep: a short one with the batch's kernel, or else a long one with no `run`. */
static struct finding check(const struct subject *subject, struct batch_run *run, uint64_t random)
{
    struct trial *trial = poclu_alloc(sizeof *trial);
    struct math_rules *rules = &trial->rules;
    *rules = math_rules_for(
        subject->function, subject->type, subject->form,
        (struct math_device){number_fp_config(subject->type), poclu_embedded(), poclu_version()});
    rules->choice = subject->choice;
    rules->either_zero |=
        rules->choice == MATH_SPECIAL && rules->function->traits & MATH_EXACT_ROOTS;
    bool keeps_default = !takes_more_inputs(rules) && poclu_inputs() > MATH_FEW_INPUTS;
    uint64_t wanted = keeps_default ? 0 : poclu_inputs();
    math_plan_inputs(&trial->inputs, rules, wanted ? wanted : SIZED(0, 2 * SWEEP_BLOCK), random);
    if ((trial->inputs.end >= SWEEP_LONG_BLOCKS) != !run)
        return NOTHING_WRONG;

    for (int result = 0; result < 2; result++)
        trial->estimates[result] = math_estimate_of(rules, result);
    struct sweep_call call = math_sweep_call(subject->function, subject->type, subject->form);
    struct math_largest largest = {0};
    struct sweep sweep = {
        &call,    trial->inputs.end,         trial, fill, judge, sizeof largest, math_merge_largest,
        &largest, options_for(subject->form)};
    uint64_t inputs;
    struct finding found = sweep_run(&sweep, run, &inputs);
    math_note_largest(&largest, rules, inputs);
    if (!found.symptom && getenv("POCLU_REPRODUCER"))
        math_reproduce_largest(&largest, rules, &sweep);
    return found;
}

static struct finding check_in_batch(const void *subject, struct batch_run *run)
{
    return check(subject, run, run->random);
}

static struct finding check_long(const void *subject, uint64_t random)
{
    return check(subject, NULL, random);
}

static const char *write_part(const void *opaque)
{
    const struct subject *subject = opaque;
    struct sweep_call call = math_sweep_call(subject->function, subject->type, subject->form);
    return sweep_part(&call);
}

static void add_case(struct batch *batch, struct subject subject, enum math_choice choice,
                     const char *suffix)
{
    const struct number_format *format = &number_formats[subject.type];
    subject.choice = choice;
    batch_add(batch,
              (struct batch_case){
                  poclu_format("%s.%s%s", subject.function->name, format->name, suffix),
                  format->needs, memcpy(poclu_alloc(sizeof subject), &subject, sizeof subject),
                  .lacks = lacking(subject.form)});
}

static const char *const suffixes[] = {
    "", ".scalar", ".global", ".local", ".generic", ".correctly_rounded", ".relaxed"};

static void add_cases(struct batch *batch, const struct math_function *function, number_type type,
                      enum math_form form)
{
    struct subject subject = {function, type, form, MATH_EVERY_INPUT};
    bool has_mixed = has_mixed_case(function, type),
         has_interior = is_listed(interior_again, function);
    enum math_choice choice = has_mixed ? MATH_ALIKE : MATH_EVERY_INPUT;
    if (!math_has_form(function, type, form))
        return;
    if (has_interior && form != MATH_PLAIN && form != MATH_RELAXED)
        choice = MATH_INTERIOR;

    add_case(batch, subject, choice, suffixes[form]);
    if (form != MATH_PLAIN)
        return;
    if (has_mixed)
        add_case(batch, subject, MATH_EVERY_INPUT, ".mixed");
    if (has_interior)
        add_case(batch, subject, MATH_INTERIOR, ".interior");
    if (type != HALF && is_listed(special_again, function))
        add_case(batch, subject, MATH_SPECIAL, ".special");
    add_cases(batch, function, type, MATH_SCALAR);
}

void math_cases(int family, enum math_form form)
{
    /* On a CPU device a kernel costs more than a function does. Other compilers are much slower on
     * one large kernel than on many small ones. */
    bool kernel_each =
        form == MATH_LOCAL || !(poclu_device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU);
    struct batch batch = sweep_batch(NULL, options_for(form), kernel_each);
    batch.write = write_part;
    batch.check = check_in_batch;
    batch.check_more = check_long;
    /* Half, which drivers most often get wrong, has a batch to itself. */
    for (int is_half = 0; is_half < 2; is_half++) {
        batch.name = poclu_format("%s%s", is_half ? "half" : "float", suffixes[form]);
        batch.count = 0;
        for (number_type type = is_half ? HALF : FLOAT; type <= (is_half ? HALF : DOUBLE); type++)
            for (size_t f = 0; f < math_function_count; f++)
                if (family == MATH_EVERY_FAMILY || family == (int)math_functions[f].family)
                    add_cases(&batch, &math_functions[f], type, form);
        batch_cases(&batch);
    }
}
