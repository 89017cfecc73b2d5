/* Every scalar and vector type, and structs of many layouts, reach a kernel by value unchanged. */
#include "lib/echo.h"

#define VALUE(type, size) \
    {                     \
        type, size, 0, 0  \
    }
#define NARROW(type, size)                                                      \
    VALUE(type, size), VALUE(type "2", 2 * (size)),                             \
        {type "3", 4 * (size_t)(size), 3 * (size_t)(size), 4 * (size_t)(size)}, \
        VALUE(type "4", 4 * (size)), VALUE(type "8", 8 * (size))
#define ALL_WIDTHS(type, size) NARROW(type, size), VALUE(type "16", 16 * (size))
#define CHAR VALUE("char", 1)
#define LONG "__opencl_c_int64"
#define DOUBLE "__opencl_c_fp64"

/* Each row fits in the 256 bytes that every device allows, padding included. */
static const struct row {
    const char *name, *needs;
    struct echoed values[13];
} rows[] = {
    {"chars", "", {ALL_WIDTHS("char", 1), ALL_WIDTHS("uchar", 1)}},
    {"shorts", "", {ALL_WIDTHS("short", 2), ALL_WIDTHS("ushort", 2)}},
    {"ints", "", {ALL_WIDTHS("int", 4)}},
    {"uints", "", {ALL_WIDTHS("uint", 4)}},
    {"floats", "", {ALL_WIDTHS("float", 4)}},
    {"mixed_alignments",
     "",
     {CHAR, VALUE("float4", 16), CHAR, VALUE("short", 2), CHAR, VALUE("int2", 8), VALUE("float", 4),
      VALUE("float2", 8), CHAR, VALUE("int16", 64), CHAR}},
    {"small_structs",
     "",
     {VALUE("struct { char a; }", 1),
      VALUE("struct { char a, b, c; }", 3),
      {"struct { short a; char b; }", 4, 3, 4},
      {"struct { char a; int b; }", 8, 1, 4},
      VALUE("struct { int a; float b; }", 8),
      VALUE("struct { float a, b; }", 8),
      CHAR}},
    {"medium_structs",
     "",
     {VALUE("struct { float a, b, c; }", 12),
      CHAR,
      VALUE("struct { int a, b; float c, d; }", 16),
      VALUE("struct { uchar a[17]; }", 17),
      {"struct { char a; int4 b; }", 32, 1, 16},
      {"struct { int a; struct { short b[3]; int c; } inner[1]; }", 16, 10, 12},
      VALUE("int", 4)}},
    {"large_struct", "", {CHAR, VALUE("struct { int a[57]; }", 228), CHAR}},
    {"union_and_packed",
     "",
     {VALUE("union { int a[2]; uchar b[8]; }", 8),
      VALUE("struct __attribute__((packed)) { char a; int b; short c; }", 7), VALUE("int", 4)}},
    {"longs", LONG, {NARROW("long", 8)}},
    {"ulongs", LONG, {NARROW("ulong", 8)}},
    {"long16s", LONG, {CHAR, VALUE("long16", 128)}},
    {"ulong16s", LONG, {VALUE("ulong16", 128)}},
    {"longs_among_ints",
     LONG,
     {VALUE("int", 4),
      VALUE("long", 8),
      VALUE("long", 8),
      CHAR,
      VALUE("ulong", 8),
      {"struct { int a; long b; }", 16, 4, 8}}},
    {"doubles", DOUBLE, {NARROW("double", 8)}},
    {"double16s", DOUBLE, {CHAR, VALUE("double16", 128)}},
    {"double_structs",
     DOUBLE,
     {VALUE("struct { double a, b; }", 16),
      VALUE("float", 4),
      VALUE("double", 8),
      {"struct { float a; double b; }", 16, 4, 8}}},
    {"halves", "cl_khr_fp16", {ALL_WIDTHS("half", 2)}},
};

/* One program has all the rows that need the same feature. If it does not build, a row is built
 * alone, so that one unusual type does not affect the others. */
static cl_program program_for(const struct row *wanted)
{
    const char *extension = strcmp(wanted->needs, DOUBLE) == 0 ? "cl_khr_fp64" : wanted->needs;
    const char *pragma = extension[0] == 'c'
                             ? poclu_format("#pragma OPENCL EXTENSION %s : enable\n", extension)
                             : "";
    const char *source = pragma;
    for (const struct row *row = rows; row < rows + POCLU_COUNT(rows); row++)
        if (strcmp(row->needs, wanted->needs) == 0)
            source = poclu_format("%s%s", source, echo_source(row->name, row->values));
    if (!poclu_try_build(source, NULL))
        source = poclu_format("%s%s", pragma, echo_source(wanted->name, wanted->values));
    return poclu_build(source, NULL);
}

int main(void)
{
    for (const struct row *row = rows; row < rows + POCLU_COUNT(rows); row++) {

        CASE_IF(!*row->needs || poclu_has(row->needs), "%s", row->name)
            echo_check(program_for(row), row->name, row->values);
    }
    CASE("signs") {
        cl_char a = -3;
        cl_uchar b = 250;
        cl_short c = -30000;
        cl_ushort d = 60000;
        cl_int got[4], want[] = {a, b, c, d};
        LAUNCH(kernel_named("widen"), RANGE(.global = {1}, .local = {1}), ARG_OUT(got, 4),
               ARG_VALUE(a), ARG_VALUE(b), ARG_VALUE(c), ARG_VALUE(d));
        CHECK_ARRAY(got, want, 4);
    }
    return poclu_done();
}
