#include "batch.h"

#include "internal.h"

#include <stdarg.h>
#include <stdio.h>

/* A CPU's compiler may make several copies of whatever it inlines into a kernel, or vectorise each
 * function that it keeps. Either takes many times as long as the rest of the build. */
const char code_prelude[] =
    "#ifdef __clang__\n#define APART __attribute__((noinline))\n"
    "#define WIDE __attribute__((vec_type_hint(float8)))\n"
    "#else\n#define APART\n#define WIDE\n#endif\n"
    "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
    "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n";

static bool has(const char *name)
{
    static const char core_in_3_1[] = "cl_khr_extended_bit_ops cl_khr_subgroup_extended_types "
                                      "cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative";
    return poclu_has(name) || (poclu_has_word(core_in_3_1, name) && poclu_c_version() >= 310);
}

static const char *lacking(const char *needs)
{
    char word[64];
    for (int used; needs && sscanf(needs, "%63s%n", word, &used) == 1; needs += used) {
        if (word[1] == '.' && poclu_c_version() < (word[0] - '0') * 100 + (word[2] - '0') * 10)
            return poclu_format("needs OpenCL C %s", word);
        if (word[1] != '.' && !has(word))
            return poclu_format("needs %s", word);
    }
    return NULL;
}

const char *case_lacks(const char *needs)
{
    const char *reason = lacking(needs);
    char word[64];
    for (int used; !reason && needs && sscanf(needs, "%63s%n", word, &used) == 1; needs += used)
        if (word[0] == 'c' || strcmp(word, "__opencl_c_fp64") == 0)
            poclu_covers(word[0] == 'c' ? word : "cl_khr_fp64");
    return reason;
}

void code_append(struct code *code, const char *format, ...)
{
    for (;;) {
        va_list arguments;
        va_start(arguments, format);
        char *end = code->text ? code->text + code->length : NULL;
        size_t length =
            code->length + (size_t)vsnprintf(end, code->room - code->length, format, arguments);
        va_end(arguments);
        if (length < code->room) {
            code->length = length;
            return;
        }
        code->room = 2 * length + 256;
        code->text = memcpy(poclu_alloc(code->room), code->text ? code->text : "", code->length);
    }
}

void code_expand(struct code *code, const char *text, number_type type, int width)
{
    for (size_t plain; text[plain = strcspn(text, "$@")]; text++) {
        code_append(code, "%.*s%s", (int)plain, text,
                    text[plain] == '$' ? number_formats[type].name : "");
        text += plain + (text[plain] == '$');
        if (*text != 't' && width > 1)
            code_append(code, "%d", width);
    }
    code_append(code, "%s", text);
}

const char *code_expanded(const char *text, number_type type, int width)
{
    struct code code = {0};
    code_expand(&code, text, type, width);
    return code.text;
}

void fit_work_group(cl_kernel kernel, size_t local[3])
{
    size_t most, sides[16];
    CHECK_CL_ERROR(clGetKernelWorkGroupInfo(kernel, poclu_device(), CL_KERNEL_WORK_GROUP_SIZE,
                                            sizeof most, &most, NULL));
    CHECK_CL_ERROR(
        clGetDeviceInfo(poclu_device(), CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    for (int i = 0; i < 3 && local[i]; i++) {
        CHECK(most && sides[i], "the largest work-group is empty");
        local[i] = local[i] < sides[i] ? local[i] : sides[i];
        local[i] = local[i] < most ? local[i] : most;
        most /= local[i];
    }
}

size_t work_group_size(cl_kernel kernel, size_t wanted)
{
    size_t local[3] = {wanted};
    fit_work_group(kernel, local);
    return local[0];
}

void batch_add(struct batch *batch, struct batch_case added)
{
    if (batch->count == POCLU_COUNT(batch->cases))
        FAIL("the batch has no room for the case %s", added.name);
    batch->cases[batch->count++] = added;
}

/* For those of the cases that can run. Cases with the same code share a part. */
static const char *source_of(const struct batch *batch, const struct batch_case *cases,
                             size_t count, cl_uint *which)
{
    struct code source = {0};
    const char *parts[POCLU_COUNT(batch->cases)];
    cl_uint used = 0;
    code_append(&source, "%s", code_prelude);
    for (size_t i = 0; i < count; i++) {
        if (cases[i].lacks || lacking(cases[i].needs))
            continue;
        parts[used] = cases[i].code ? cases[i].code : batch->write(cases[i].subject);
        for (which[i] = 0; strcmp(parts[which[i]], parts[used]) != 0;)
            which[i]++;
        used += which[i] == used;
        code_append(&source, "%s", cases[i].declarations ? cases[i].declarations : "");
    }
    code_append(&source, "%s", batch->head);
    if (batch->parameters)
        code_append(&source, "#define PART(number) APART void part##number(%s)\n",
                    batch->parameters);
    for (cl_uint part = 0; part < used; part++)
        code_append(&source, "PART(%u) {\n%s\n}\n", part, parts[part]);
    if (batch->parameters) {
        code_append(&source, "APART void run(%s, uint which)\n{\n", batch->parameters);
        for (cl_uint part = 0; part < used; part++)
            code_append(&source, "if (which == %u) { part%u(%s); return; }\n", part, part,
                        batch->arguments);
        code_append(&source, "}\n");
    }
    code_append(&source, "%s", batch->tail ? batch->tail : "");
    return source.text;
}

/* Many drivers finish compiling at the first launch. This one chooses no part, and its other
 * arguments are zeros. */
static void launch_idle(cl_kernel kernel, const char *source, size_t group)
{
    static const cl_uint zeros[256], none = CL_UINT_MAX;
    struct poclu_arg arguments[16] = {{0}}, *next = arguments;
    for (const char *at = strchr(strstr(source, " void test("), '('); *at != ')';) {
        const char *parameter = poclu_format("%.*s", (int)strcspn(at + 1, ",)"), at + 1);
        at += 1 + strlen(parameter);
        *next++ = !strchr(parameter, '*')       ? ARG_VALUE(*(*at == ')' ? &none : zeros))
                  : strstr(parameter, "local ") ? ARG_LOCAL(256)
                                                : ARG_IN(zeros, POCLU_COUNT(zeros));
    }
    poclu_launch(kernel, RANGE(.global = {group}, .local = {group}), arguments);
}

cl_kernel batch_kernel(struct batch_run *run)
{
    const struct batch *batch = run->batch;
    if (!run->program)
        run->program = poclu_build(source_of(batch, run->chosen, 1, &run->which), batch->options);
    if (!run->kernel)
        run->kernel = poclu_kernel(
            run->program, batch->kernel_each ? poclu_format("test%u", run->which) : "test");
    return run->kernel;
}

struct sharing {
    cl_program whole;
    cl_uint which[POCLU_COUNT(((struct batch *)0)->cases)];
    /* A failure was the same alone. A driver that fails them all should not compile them all. */
    bool is_confirmed;
    const char *wrong_only_here;
};

static void run_case(const struct batch *batch, size_t i, struct sharing *sharing)
{
    const struct batch_case *chosen = &batch->cases[i];
    uint64_t random = poclu_random();
    struct batch_run alone = {batch, chosen, .random = random}, first = alone;
    first.program = sharing->whole;
    first.which = sharing->whole ? sharing->which[i] : 0;
    struct finding found = batch->check(chosen->subject, &first);
    if (found.message && sharing->whole && !batch->kernel_each && !sharing->is_confirmed) {
        const char *in_batch = found.message;
        found = batch->check(chosen->subject, &alone);
        sharing->is_confirmed = found.message;
        if (!found.message) {
            sharing->wrong_only_here = poclu_keep(poclu_format("%s: %s", chosen->name, in_batch));
            sharing->whole = NULL;
        }
    }
    if (!found.message && batch->check_more)
        found = batch->check_more(chosen->subject, random);
    poclu_count_check();
    if (found.message) {
        poclu_symptom("%s", found.symptom);
        FAIL_AND_CONTINUE("%s", found.message);
    }
}

/* With no compiler, --record-kernels only saves sources. A skip inside a case enters main again, so
 * the source is saved once here. Returns why the cases skip, or NULL. */
static const char *save_source_only(const struct batch *batch, struct sharing *sharing)
{
    if (!POCLU_HAS_FILES || !poclu_settings.record_kernels || poclu_settings.kernels ||
        poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE))
        return NULL;
    poclu_record_source(source_of(batch, batch->cases, batch->count, sharing->which),
                        batch->options ? batch->options : "");
    return "needs a compiler";
}

void batch_cases(const struct batch *batch)
{
    static const char simplest[] = "kernel void simplest(global int *out) { *out = 1; }\n";
    const struct batch_case *cases = batch->cases;
    const char *all_lack = "";
    for (size_t i = 0; i < batch->count && all_lack; i++)
        all_lack = cases[i].lacks ? cases[i].lacks : lacking(cases[i].needs);
    const char *unused = getenv("CLBRINGUP_NO_PACKS") ? "CLBRINGUP_NO_PACKS is set" : all_lack;
    /* A kernel pack holds the same programs whichever cases are chosen. */
    bool has_pack = poclu_settings.kernels || poclu_settings.record_kernels;
    struct sharing sharing = {.is_confirmed = has_pack};
    const char *not_built = unused ? NULL : save_source_only(batch, &sharing);
    unused = unused ? unused : not_built;

    if (batch->count > 1) {
        CASE_UNLESS(unused, "batch.%s", batch->name) {
            poclu_trying("the kernels of the next %zu cases, as one program", batch->count);
            const char *source = source_of(batch, cases, batch->count, sharing.which);
            sharing.whole = poclu_build(source, batch->options);
            cl_kernel kernel = MADE(
                clCreateKernel(sharing.whole, batch->kernel_each ? "test0" : "test", &poclu_err));
            if (!batch->kernel_each)
                launch_idle(kernel, source,
                            batch->group ? work_group_size(kernel, batch->group) : 1);
        }
    }
    /* Outside a case, so that a driver that runs no kernel ends the program here. */
    cl_int one;
    if (!sharing.whole && !all_lack && !has_pack)
        RUN_KERNEL(simplest, "simplest", 1, ARG_OUT(&one, 1));

    for (size_t i = 0; i < batch->count; i++) {
        const char *lacks = cases[i].lacks ? cases[i].lacks : not_built;
        CASE_UNLESS(lacks ? lacks : case_lacks(cases[i].needs), "%s", cases[i].name) {
            if (has_pack && !unused && !sharing.whole)
                sharing.whole = poclu_try_build(
                    source_of(batch, cases, batch->count, sharing.which), batch->options);
            run_case(batch, i, &sharing);
        }
    }
    if (batch->count > 1 && !batch->kernel_each) {
        CASE_UNLESS(unused, "batch.%s.results", batch->name) {
            CHECK(!sharing.wrong_only_here,
                  "code that is right alone is wrong in a kernel that holds other code too;\n%s",
                  sharing.wrong_only_here);
        }
    }
}
