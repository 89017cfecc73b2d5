/* Every type has its size and alignment in every address space; structs and unions work.
 * The cases for structs and unions are in kernels/language_structs.cl.
 * Specification: OpenCL_C.html#alignment-of-types */
#include "lib/facts.h"
#include "language_structs.cl.h"

static const char *layout_case(number_type type)
{
    struct code declarations = {0}, facts = {0};
    for (int w = 0; w < VECTOR_WIDTHS; w++) {
        int width = vector_widths[w], step = width + (width == 3), size = step * BYTES(type);
        code_expand(&declarations,
                    "constant char before_$T = 1; constant $T fixed_$T[1] = {($T)(1)};\n", type,
                    width);
        code_expand(&facts, "{ char before[1]; $T own[1]; struct { char c; $T member; } s;\n", type,
                    width);
        const struct {
            const char *code;
            int want;
        } rows[] = {{"sizeof($T)", size},
                    {"vec_step($T)", step},
                    {"vec_step(fixed_$T[0])", step},
                    {"(char *)&s.member - &s.c /* $T */", size},
                    {"(uintptr_t)(own + n[0]) % sizeof($T)", 0},
                    {"(uintptr_t)(fixed_$T + n[0]) % sizeof($T)", 0}};
        for (size_t i = 0; i < POCLU_COUNT(rows); i++)
            code_append(&facts, "EXPECT(%s, %d);\n", code_expanded(rows[i].code, type, width),
                        rows[i].want);
        code_append(&facts, "before[n[0]] = 0; }\n");
    }
    const char *name = number_formats[type].name;
    return poclu_format("%s\nCASE(layout.%s, 1.1 %s)\n{\n%s}\n", declarations.text, name,
                        number_formats[type].needs, facts.text);
}

static const char shared_struct[] =
    "typedef struct { char a; int3 b; short c; uchar2 d; float e; char f; } item;\n"
    "kernel void rotate_members(global item *items)\n"
    "{\n"
    "    item it = items[get_global_id(0)];\n"
    "    items[get_global_id(0)] = (item){it.f, (int3)(it.a, it.c, it.d.y), it.b.z, it.d.yx, "
    "-it.e, it.b.x};\n"
    "}\n";

int main(void)
{
    const char *source = language_structs_cl;
    for (number_type type = CHAR; type <= DOUBLE; type++)
        source = poclu_format("%s%s", source, layout_case(type));
    int pointer_size = (int)poclu_device_number(CL_DEVICE_ADDRESS_BITS) / 8;
    lang_check_facts("types",
                     poclu_format("%s\nCASE(pointer_sized)\n{\n"
                                  "EXPECT(sizeof(size_t), %d);\nEXPECT(sizeof(ptrdiff_t), %d);\n"
                                  "EXPECT(sizeof(intptr_t), %d);\nEXPECT(sizeof(uintptr_t), %d);\n"
                                  "EXPECT((size_t)-n[1] > 0 && (uintptr_t)-n[1] > 0, 1);\n"
                                  "EXPECT((ptrdiff_t)-n[1] < 0 && (intptr_t)-n[1] < 0, 1);\n}\n",
                                  source, pointer_size, pointer_size, pointer_size, pointer_size),
                     NULL);

    CASE("struct_from_host") {
        struct {
            cl_char a, padding[15];
            cl_int b[4];
            cl_short c;
            cl_uchar d[2];
            cl_float e;
            cl_char f, tail[7];
        } items[3] = {{0}, {0}, {.a = -1, .b = {2, 3, 4}, .c = -5, .d = {6, 7}, .e = 8, .f = 9}},
          *last = items + 2;
        RUN_KERNEL(shared_struct, "rotate_members", 3, ARG_INOUT(items, 3));
        cl_int got[] = {last->a,    last->b[0], last->b[1],      last->b[2], last->c,
                        last->d[0], last->d[1], (cl_int)last->e, last->f};
        cl_int want[] = {9, -1, -5, 7, 4, 7, 6, -8, 2};
        CHECK_ARRAY(got, want, POCLU_COUNT(want));
    }
    return poclu_done();
}
