#include "steps.h"

#include <math.h>

/* Each step's result has a slot of its own in the kernel's output. */
#define GROUP 4
union slot {
    cl_uchar uchars[GROUP];
    cl_ushort ushorts[GROUP];
    cl_uint uints[GROUP];
    cl_ulong ulongs[GROUP];
    cl_float floats[GROUP];
    cl_double doubles[GROUP];
};

/* Of a step's last line. */
struct result {
    const char *line, *instruction, *scalar, *components;
};

static const char *word_of(const char *line, int index)
{
    while (index--)
        line = strchr(line, ' ') + 1;
    return poclu_format("%.*s", (int)strcspn(line, " "), line);
}

static struct result result_of(const struct il_step *step)
{
    const char *line = strrchr(step->text, '\n') ? strrchr(step->text, '\n') + 1 : step->text;
    const char *type = word_of(line, 1) + strlen("%");
    size_t letters = strcspn(type, "234");
    struct result result = {line, word_of(line, 0), poclu_format("%.*s", (int)letters, type),
                            type + letters};

    if (strcmp(result.instruction, "OpExtInst") == 0)
        result.instruction = word_of(line, 3);
    if (strcmp(result.scalar, "size_t") == 0)
        result.scalar = poclu_device_number(CL_DEVICE_ADDRESS_BITS) == 64 ? "ulong" : "uint";
    return result;
}

/* The step, and the instructions that store its result. */
static const char *step_text(const struct il_step *step, int n, bool is_group)
{
    struct result result = result_of(step);
    bool is_bool = strcmp(result.scalar, "bool") == 0;
    const char *type = poclu_format("%s%s", is_bool ? "uint" : result.scalar, result.components);
    const char *text = poclu_format("%.*s%%%s%d = %s\n", (int)(result.line - step->text),
                                    step->text, is_bool ? "truth" : "result", n, result.line);

    if (is_bool)
        text = poclu_format("%s%%result%d = OpSelect %%%s %%truth%d %%%s_1 %%%s_0\n", text, n, type,
                            n, type, type);
    return poclu_format("%s%%slot%d = OpInBoundsPtrAccessChain %%global_uint %%out %%uint_%zu\n"
                        "%%typed%d = %s %%global_%s %%slot%d\n"
                        "%%place%d = OpInBoundsPtrAccessChain %%global_%s %%typed%d %s\n"
                        "OpStore %%place%d %%result%d\n",
                        text, n, n * sizeof(union slot) / sizeof(cl_uint), n,
                        strcmp(type, "uint") == 0 ? "OpCopyObject" : "OpBitcast", type, n, n, type,
                        n, is_group ? "%item" : "%uint_0", n, n);
}

/* size_t may be uint, and no instruction converts to the same type, so the id goes by ushort. The
 * barriers of OpenCL 1.2 must be SequentiallyConsistent, which is optional from 3.0 on. */
static const char *group_text(void)
{
    return poclu_format("%%LocalInvocationId = OpVariable %%input_size_t3 Input\n"
                        "OpDecorate %%LocalInvocationId BuiltIn LocalInvocationId\n"
                        "%%items = OpLoad %%size_t3 %%LocalInvocationId\n"
                        "%%wide_item = OpCompositeExtract %%size_t %%items 0\n"
                        "%%narrow_item = OpUConvert %%ushort %%wide_item\n"
                        "%%item = OpUConvert %%uint %%narrow_item\n"
                        "%%fence = OpConstant %%uint %s\n",
                        poclu_since(300) ? "0x108" : "0x110");
}

/* A function's variables come first in it. */
static const char *after_variables(const char *body)
{
    for (const char *end; (end = strstr(body, " Function\n"));)
        body = end + strlen(" Function\n");
    return body;
}

static const char *kernel_text(const struct il_kernel *it)
{
    const char *types = "", *parameters = "", *body = "";

    for (size_t i = 0; i < POCLU_COUNT(it->parameters) && it->parameters[i].id; i++) {
        types = poclu_format("%s %s", types, it->parameters[i].type);
        parameters = poclu_format("%s%s = OpFunctionParameter %s\n", parameters,
                                  it->parameters[i].id, it->parameters[i].type);
    }
    for (int n = 0; it->steps[n].text; n++)
        body = poclu_format("%s%s", body, step_text(&it->steps[n], n, it->is_group));
    if (it->is_group) {
        const char *rest = after_variables(body);
        body = poclu_format("%.*s%s%s", (int)(rest - body), body, group_text(), rest);
    }
    return poclu_format("%s\n"
                        "OpEntryPoint Kernel %%test \"test\"\n"
                        "%%test_type = OpTypeFunction %%void %%global_uint %%uint %%uint %%float "
                        "%%float%s\n"
                        "%%test = OpFunction %%void None %%test_type\n"
                        "%%out = OpFunctionParameter %%global_uint\n"
                        "%%a = OpFunctionParameter %%uint\n"
                        "%%b = OpFunctionParameter %%uint\n"
                        "%%x = OpFunctionParameter %%float\n"
                        "%%y = OpFunctionParameter %%float\n"
                        "%s%%entry = OpLabel\n"
                        "%sOpReturn\n"
                        "OpFunctionEnd\n",
                        it->before ? it->before : "", types, parameters, body);
}

static cl_program link_programs(const char *options, cl_uint count, const cl_program *inputs)
{
    cl_program linked =
        clLinkProgram(poclu_context(), 0, NULL, options, count, inputs, NULL, NULL, &poclu_err);
    CHECK(poclu_err != CL_LINK_PROGRAM_FAILURE, "clLinkProgram refused valid modules; %s",
          linked ? query_failure_log(linked) : "it returned no program with a log");
    return MADE(linked);
}

/* The first program has the kernel. */
static cl_program executable(cl_program *programs, cl_uint count, bool as_library)
{
    if (count == 1)
        return il_built(programs[0]);
    for (cl_uint i = 0; i < count; i++)
        CHECK_CL_ERROR(clCompileProgram(programs[i], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    if (as_library)
        programs[1] = link_programs("-create-library", count - 1, programs + 1);
    return link_programs(NULL, as_library ? 2 : count, programs);
}

/* NULL if the value is right. */
static const char *judge(const union slot *slot, const char *scalar, unsigned i, double want)
{
    if (strcmp(scalar, "float") == 0 || strcmp(scalar, "double") == 0) {
        double got = *scalar == 'f' ? slot->floats[i] : slot->doubles[i];
        return fabs(got - want) <= 1e-5 * fabs(want) ? NULL
                                                     : poclu_format("%.9g, want %.9g", got, want);
    }
    cl_ulong got = slot->uints[i], mask = CL_UINT_MAX;
    if (strcmp(scalar, "uchar") == 0)
        got = slot->uchars[i], mask = CL_UCHAR_MAX;
    if (strcmp(scalar, "ushort") == 0)
        got = slot->ushorts[i], mask = CL_USHRT_MAX;
    if (strcmp(scalar, "ulong") == 0)
        got = slot->ulongs[i], mask = CL_ULONG_MAX;
    unsigned long long wanted = (cl_ulong)(cl_long)want & mask;
    return got == wanted ? NULL
                         : poclu_format("%#llx, want %#llx", (unsigned long long)got, wanted);
}

/* One failure names every wrong instruction, so that a known one hides no other. */
static void judge_steps(const struct il_kernel *it, const union slot *slots)
{
    const char *names = "", *details = "", *previous = "";

    for (size_t n = 0; it->steps[n].text; n++) {
        struct result result = result_of(&it->steps[n]);
        unsigned count = it->is_group ? GROUP : *result.components ? *result.components - '0' : 1;
        const char *wrong = NULL;
        unsigned i = 0;

        while (i < count && !(wrong = judge(&slots[n], result.scalar, i, it->steps[n].want[i])))
            i++;
        if (!wrong)
            continue;
        if (strcmp(previous, result.instruction) != 0)
            names = poclu_format("%s%s%s", names, *names ? ", " : "", result.instruction);
        previous = result.instruction;
        details = poclu_format("%s\n%s: %s %u is %s", details, result.line,
                               it->is_group ? "the result in work-item" : "component", i, wrong);
    }
    poclu_count_check();
    if (*names) {
        poclu_symptom("wrong result of %s", names);
        FAIL_AND_CONTINUE("wrong result of %s; %%a is %d, %%b %d, %%x %g and %%y %g%s", names, A, B,
                          X, Y, details);
    }
}

static void run(const struct il_kernel *it, cl_kernel kernel)
{
    const cl_int a = A, b = B;
    const cl_float x = X, y = Y;
    size_t count = 0, items = it->is_group ? GROUP : 1;

    REQUIRE(QUERY(size_t, of_work_group(kernel, poclu_device()), CL_KERNEL_WORK_GROUP_SIZE) >=
                items,
            "work-groups of four work-items");
    while (it->steps[count].text)
        count++;
    union slot *slots = poclu_alloc(count * sizeof *slots);
    LAUNCH(kernel, RANGE(.global = {items}, .local = {items}), ARG_OUT(slots, count), ARG_VALUE(a),
           ARG_VALUE(b), ARG_VALUE(x), ARG_VALUE(y), it->parameters[0].argument,
           it->parameters[1].argument, it->parameters[2].argument);
    judge_steps(it, slots);
    if (it->check)
        it->check(kernel);
}

void il_check_steps(const struct il_kernel *it)
{
    const char *const texts[] = {kernel_text(it), it->linked[0], it->linked[1]};
    cl_uint count = texts[2] ? 3 : texts[1] ? 2 : 1;
    cl_program programs[IL_NEWEST + 1][POCLU_COUNT(texts)] = {{NULL}};

    /* All are created before one is built, so that a driver which only saves modules sees all. */
    for (int minor = it->since; minor <= IL_NEWEST; minor++)
        for (cl_uint i = 0; i < count && il_has_version(minor); i++) {
            poclu_trying("SPIR-V 1.%d", minor);
            programs[minor][i] = il_program(il_module(texts[i], minor));
        }
    for (int minor = it->since; minor <= IL_NEWEST; minor++)
        if (programs[minor][0]) {
            poclu_trying("SPIR-V 1.%d", minor);
            run(it, poclu_kernel(executable(programs[minor], count, it->as_library), "test"));
        }
}

bool il_since(int minor)
{
    int listed = minor;
    while (listed <= IL_NEWEST && !il_has_version(listed))
        listed++;
    return poclu_needs(listed <= IL_NEWEST, poclu_format("SPIR-V 1.%d or later", minor));
}

bool il_has_groups(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE) >= GROUP,
                       "work-groups of four work-items");
}
