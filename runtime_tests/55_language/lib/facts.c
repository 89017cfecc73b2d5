#include "facts.h"

#define MAX_FACTS 256

#define ARGUMENTS "out, n, constant_n, global_ints, local_ints, local_array"
static const char parameters[] =
    "global uint *out, global const int *n, constant int *constant_n, "
    "global int *global_ints, local int *local_ints, local int *local_array";
static const char kernel_source[] =
    "kernel WIDE void test(global uint *out, global const int *n, constant int *constant_n,\n"
    "    global int *global_ints, local int *local_ints, uint which)\n"
    "{\n"
    "local int local_array[64];\n"
    "run(" ARGUMENTS ", which);\n"
    "}\n";

static const char *between(const char *start, const char *end)
{
    return poclu_format("%.*s", (int)(end - start), start);
}

static struct finding check(const void *body, struct batch_run *run)
{
    cl_uint got[MAX_FACTS], *next = got;
    cl_int n[256], global_ints[64];
    struct code symptom = {0}, message = {0};
    for (size_t i = 0; i < POCLU_COUNT(n); i++)
        n[i] = (cl_int)i;
    LAUNCH(batch_kernel(run), RANGE(.global = {1}, .local = {1}), ARG_OUT(got, MAX_FACTS),
           ARG_IN(n, 256), ARG_IN(n, 64), ARG_OUT(global_ints, 64), ARG_LOCAL(sizeof global_ints),
           ARG_VALUE(run->which));

    for (const char *at = body; (at = strstr(at, "EXPECT(")); next++, at++) {
        const char *fact = between(at + strlen("EXPECT("), strchr(at, '\n')),
                   *comma = strrchr(fact, ',');
        cl_uint want = (cl_uint)strtoll(comma + 1, NULL, 0);
        CHECK(next < got + MAX_FACTS, "the case has more than %d expressions", MAX_FACTS);
        if (*next == want)
            continue;
        code_append(&symptom, "%s %d", symptom.text ? "" : "wrong value of expression",
                    (int)(next - got) + 1);
        code_append(&message, "%sthe OpenCL C expression %s is %s, want %s",
                    message.text ? "\n" : "", between(fact, comma),
                    number_show(INT, number_wrap(INT, *next)),
                    number_show(INT, number_wrap(INT, want)));
    }
    if (message.text && strstr(message.text, "n["))
        code_append(&message, "\nwhere n[i] is i, read from a buffer");
    return (struct finding){symptom.text, message.text};
}

void lang_check_facts(const char *batch_name, const char *source, const char *options)
{
    struct batch batch = {
        batch_name,    options,    "#define EXPECT(value, want) *out++ = (uint)(value)\n",
        kernel_source, parameters, ARGUMENTS,
        .check = check};
    for (const char *start; (start = strstr(source, "\nCASE("));) {
        const char *name = start + strlen("\nCASE("), *after = name + strcspn(name, ",)");
        const char *opening = strchr(after, '{') + 1, *end = strstr(opening, "\n}\n") + 1,
                   *body = between(opening, end);
        batch_add(&batch,
                  (struct batch_case){between(name, after),
                                      *after == ',' ? between(after + 1, strchr(after, ')')) : NULL,
                                      body, body, .declarations = between(source, start + 1)});
        source = end + 1;
    }
    batch_cases(&batch);
}
