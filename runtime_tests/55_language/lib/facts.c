#include "facts.h"
#include <stddef.h>

#define MAX_FACTS 256

#define ARGUMENTS "out, n, constant_n, global_ints, local_ints, local_array"
static const char parameters[] =
    "global uint *out, global const int *n, constant int *constant_n, "
    "global int *global_ints, local int *local_ints, local int *local_array";
static const char kernel_source[] =
    "kernel void test(global uint *out, global const int *n, constant int *constant_n,\n"
    "    global int *global_ints, local int *local_ints, uint which)\n"
    "{\n"
    "local int local_array[64];\n"
    "run(" ARGUMENTS ", which);\n"
    "}\n";

static const char *between(const char *start, const char *end)
{
    return poclu_format("%.*s", (int)(end - start), start);
}

static void run_case(struct lang_pack *pack, cl_uint part)
{
    cl_uint got[MAX_FACTS], *next = got;
    cl_int n[256], global_ints[64];
    for (size_t i = 0; i < POCLU_COUNT(n); i++)
        n[i] = (cl_int)i;
    LAUNCH(lang_pack_kernel(pack, part), RANGE(.global = {1}, .local = {1}),
           ARG_OUT(got, MAX_FACTS), ARG_IN(n, 256), ARG_IN(n, 64), ARG_OUT(global_ints, 64),
           ARG_LOCAL(sizeof global_ints), ARG_VALUE(part));

    for (const char *at = pack->parts[part]; (at = strstr(at, "EXPECT(")); next++) {
        const char *fact = between(at + strlen("EXPECT("), strchr(at, '\n')),
                   *comma = strrchr(fact, ',');
        cl_uint want = (cl_uint)strtoll(comma + 1, NULL, 0);
        TEST_ASSERT(next < got + MAX_FACTS);
        if (*next != want)
            FAIL_AND_CONTINUE("%s is %s, want %s", between(fact, comma),
                              lang_show(INT, lang_wrap(INT, *next)),
                              lang_show(INT, lang_wrap(INT, want)));
        at++;
    }
}

void lang_check_facts(const char *source, const char *options)
{
    struct lang_pack pack = {.head = "#define EXPECT(value, want) *out++ = (uint)(value)\n",
                             .parameters = parameters,
                             .arguments = ARGUMENTS,
                             .tail = kernel_source,
                             .options = options};
    struct {
        const char *name, *lacks;
        cl_uint part;
    } cases[POCLU_COUNT(pack.parts)] = {{0}}, *end = cases;

    for (const char *start; (start = strstr(source, "\nCASE(")); end++) {
        const char *name = start + strlen("\nCASE("), *after = name + strcspn(name, ",)");
        const char *body = strchr(after, '{') + 1, *body_end = strstr(body, "\n}\n") + 1;
        end->name = between(name, after);
        end->lacks = *after == ',' ? lang_lacks(between(after + 1, strchr(after, ')'))) : NULL;
        if (!end->lacks) {
            end->part = lang_add_part(&pack, between(body, body_end));
            pack.declarations[end->part] = between(source, start + 1);
        }
        source = body_end + 1;
    }
    for (ptrdiff_t i = 0; i < end - cases; i++) {
        CASE_UNLESS(cases[i].lacks, "%s", cases[i].name) {
            run_case(&pack, cases[i].part);
        }
    }
}
