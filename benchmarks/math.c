/* Throughput of the math built-ins, on ordinary inputs that stay in the cache. An element's time
 * includes its loads and one addition, which keeps the compiler from dropping the call. */
#include "lib/measure.h"
#include "60_math/lib/rules.h"
#include "lib/batch.h"

#define INPUTS 256 /* vectors; a power of two */
#define ITEMS_FOR_EACH_UNIT 2048
#define LAUNCH_SECONDS 2e-3

struct work {
    const struct math_function *function;
    number_type type;
    int width;
    cl_kernel kernel;
    size_t items;
    cl_uint rounds;
};

static const char *type_name(const struct work *w, char letter)
{
    number_type type = letter == 'b' && w->width == 1 ? INT : math_lane_type(letter, w->type);
    return code_expanded("$T", type, w->width);
}

static const char *source_of(const struct work *w)
{
    const char *results = w->function->results, *arguments = w->function->arguments;
    const char *parameters = "", *loads = "", *own = type_name(w, 'f');
    for (int i = 0; arguments[i]; i++) {
        const char *type = type_name(w, arguments[i]);
        parameters = poclu_format("%s, global const %s *%c_all", parameters, type, "abc"[i]);
        loads = poclu_format("%s%s %c = %c_all[at]; ", loads, type, "abc"[i], "abc"[i]);
    }
    return poclu_format("%s\nkernel void run(uint rounds, global %s *last, global %s *sums%s) {\n"
                        "    size_t item = get_global_id(0);\n"
                        "    %s result = 0, sum = 0; %s other = 0, others = 0, *second = &other;\n"
                        "    for (uint round = rounds; round--;) {\n"
                        "        uint at = (item + round) %% %d; %s\n"
                        "        result = %s; sum += result; others += other;\n"
                        "    }\n"
                        "    last[item] = convert_%s(result); sums[item] = convert_%s(sum) + "
                        "convert_%s(others);\n}\n",
                        code_prelude, own, own, parameters, type_name(w, results[0]),
                        type_name(w, results[results[1] != 0]), INPUTS, loads,
                        math_call(w->function), own, own, own);
}

/* Each lane has its own value, inside every function's domain. */
static double input(const struct work *w, int argument, size_t lane)
{
    double x = 0.125 + (double)(lane * (37 + 16 * (size_t)argument) % 751) / 1024;
    if (w->function->arguments[argument] != 'f')
        return (double)(1 + lane % 3);
    return number_real(w->type,
                       number_from_real(w->type, x + (strcmp(w->function->name, "acosh") == 0)));
}

static size_t stride(const struct work *w)
{
    return w->width == 3 ? 4 : w->width;
}

static cl_mem inputs_of(const struct work *w, int argument)
{
    char letter = w->function->arguments[argument];
    number_type type = math_lane_type(letter, w->type);
    size_t size = BYTES(type), lanes = INPUTS * stride(w);
    void *data = poclu_alloc(lanes * size);
    for (size_t lane = 0; lane < lanes; lane++)
        number_store(type, data, lane, number_from_real(type, input(w, argument, lane)));
    return poclu_buffer(data, lanes * size);
}

static void sample(void *opaque, double *seconds)
{
    const struct work *w = opaque;
    CHECK_CL_ERROR(clSetKernelArg(w->kernel, 0, sizeof w->rounds, &w->rounds));
    double start = poclu_now();
    CHECK_CL_ERROR(
        clEnqueueNDRangeKernel(poclu_queue(), w->kernel, 1, NULL, &w->items, NULL, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    *seconds = poclu_now() - start;
}

/* By the math stage's rules, on lanes spread over the whole range. */
static void check_results(const struct work *w, const void *results)
{
    struct math_device device = {number_fp_config(w->type), poclu_embedded(), poclu_version()};
    struct math_rules rules = math_rules_for(w->function, w->type, MATH_PLAIN, device);

    for (size_t item = 0; item < w->items; item += 1 + item / 16) {
        for (size_t lane = item * stride(w); lane < item * stride(w) + w->width; lane++) {
            struct math_call call = {.format = rules.format};
            for (int i = 0; w->function->arguments[i]; i++)
                call.arguments[i] = input(w, i, lane % (INPUTS * stride(w)));
            double got = number_real(w->type, number_load(w->type, results, lane));
            got = w->function->results[0] == 'b' ? fabs(got) : got;
            CHECK(math_judge(&rules, &call, rules.reference(&call), got).right,
                  "%s is %a in lane %zu, which is wrong for a = %a", math_call(w->function), got,
                  lane, call.arguments[0]);
        }
    }
}

static void run(const char *name, struct work w)
{
    size_t vector = stride(&w) * BYTES(w.type);
    size_t units = (size_t)poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS);
    w.kernel = poclu_kernel(poclu_build(source_of(&w), NULL), "run");
    w.items = units * ITEMS_FOR_EACH_UNIT;
    while (w.items * vector > poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) / 2)
        w.items /= 2;

    cl_mem buffers[5] = {poclu_poisoned_buffer(w.items * vector),
                         poclu_poisoned_buffer(w.items * vector)};
    for (int i = 0; w.function->arguments[i]; i++)
        buffers[2 + i] = inputs_of(&w, i);
    for (cl_uint i = 0; i < POCLU_COUNT(buffers) && buffers[i]; i++)
        CHECK_CL_ERROR(clSetKernelArg(w.kernel, 1 + i, sizeof(cl_mem), &buffers[i]));

    /* A launch must be long beside its own cost. The first may compile, and so says nothing. */
    double seconds;
    sample(&w, &seconds);
    for (sample(&w, &seconds); seconds < LAUNCH_SECONDS && w.rounds < 1u << 20;
         sample(&w, &seconds))
        w.rounds *= 2;
    const struct series *series = measure(sample, &w, USUAL_BUDGET);
    check_results(&w, poclu_read(buffers[0], w.items * vector));

    double elements = (double)w.items * w.width * w.rounds;
    double hertz = 1e6 * (double)poclu_device_number(CL_DEVICE_MAX_CLOCK_FREQUENCY);
    report_time(name, series, "ns", 1e9 / elements);
    if (hertz > 0)
        report_time(poclu_format("%s.clocks", name), series, "clocks",
                    hertz * (double)units / elements);
}

static bool is_usual(const struct math_function *function, number_type type, int width)
{
    const char *name = function->name;
    if (type != FLOAT)
        return type == DOUBLE && width == 4 && strcmp(name, "sin") == 0;
    return (width == 1 || width == 4) &&
           (strcmp(name, "sin") == 0 || strcmp(name, "exp") == 0 || strcmp(name, "sqrt") == 0);
}

int main(void)
{
    for (const struct math_function *f = math_functions; f < math_functions + math_function_count;
         f++)
        for (number_type type = HALF; type <= DOUBLE; type++)
            for (const int *width = vector_widths; width < vector_widths + VECTOR_WIDTHS; width++) {
                if (!math_exists_for(f, type) || !(chosen_by_name() || is_usual(f, type, *width)))
                    continue;
                const char *name =
                    poclu_format("%s.%s.%d", f->name, number_formats[type].name, *width);
                CASE_NEEDING(number_formats[type].needs, "%s", name)
                    run(name, (struct work){f, type, *width, .rounds = 1});
            }
    return poclu_done();
}
