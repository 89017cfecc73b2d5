/* printf writes what C's would, and vectors too, by the time that its kernel's event completes.
 * Specification: OpenCL_C.html#printf */
#include "lib/kernels.h"
#include "system.h"

/* `one` and `real` are 1, but no compiler knows it. No float here prints with a tie to break. */
static const struct row {
    const char *name, *arguments, *want, *needs;
} rows[] = {
    {"text", "\"plain\\ttext, 100%%\\n\"", "plain\ttext, 100%\n", ""},
    {"no_newline", "\"open\"", "open", ""},
    {"signed", "\"%d %i %d %d\\n\", one, -42 * one, INT_MIN * one, one - 1",
     "1 -42 -2147483648 0\n", ""},
    {"unsigned", "\"%u %o %x %X\\n\", -(uint)one, 8u * one, 0xbeefu * one, -(uint)one",
     "4294967295 10 beef FFFFFFFF\n", ""},
    {"width", "\"[%5d|%-5d|%05d|%2d]\\n\", one, one, -one, 1234 * one",
     "[    1|1    |-0001|1234]\n", ""},
    {"sign_flags", "\"[%+d|% d|%+ d|%+d]\\n\", one, one, one, -one", "[+1| 1|+1|-1]\n", ""},
    {"precision", "\"[%.3d|%6.3d|%-6.3x]\\n\", one, -one, 10 * one", "[001|  -001|00a   ]\n", ""},
    {"zero_flag_ignored", "\"[%-05d|%06.3d]\\n\", one, one", "[1    |   001]\n", ""},
    {"zero_with_no_digits", "\"[%.0d|%.x]\\n\", one - 1, one - 1", "[|]\n", ""},
    {"alternative", "\"%#x %#X %#o %#06x\\n\", 26 * one, 26 * one, 8 * one, one",
     "0x1a 0X1A 010 0x0001\n", ""},
    {"alternative_zero", "\"%#x %#o\\n\", one - 1, one - 1", "0 0\n", ""},
    {"narrow", "\"%hhd %hhu %hd %hx\\n\", (char)-one, (uchar)-one, (short)-one, (ushort)-one",
     "-1 255 -1 ffff\n", ""},
    {"narrowed", "\"%hhu %hu\\n\", 257 * one, 65538 * one", "1 2\n", ""},
    {"long", "\"%ld %lu %lx %d\\n\", LONG_MIN * one, ULONG_MAX * one, 0x123456789L * one, one",
     "-9223372036854775808 18446744073709551615 123456789 1\n", "__opencl_c_int64"},
    {"char", "\"[%c|%3c|%-3c]\\n\", 'a' * one, 'b' * one, 'c' * one", "[a|  b|c  ]\n", ""},
    {"string", "\"[%s|%5s|%-5s|%.2s|%s]\\n\", \"one\", \"two\", \"ab\", \"cut\", \"%d\"",
     "[one|  two|ab   |cu|%d]\n", ""},
    {"empty_string", "\"[%s]\\n\", \"\"", "[]\n", ""},
    {"fixed", "\"%f %.2f %.0f %F\\n\", 1.5f * real, -3.14159f * real, 2.75f * real, 1024 * real",
     "1.500000 -3.14 3 1024.000000\n", ""},
    {"fixed_flags", "\"[%8.2f|%-8.2f|%+08.2f|%#.0f]\\n\", real, real, real, real",
     "[    1.00|1.00    |+0001.00|1.]\n", ""},
    {"rounding_carries", "\"%.2f %.1e\\n\", 9.999f * real, 99.9f * real", "10.00 1.0e+02\n", ""},
    {"negative_zero", "\"%.1f\\n\", as_float(one << 31)", "-0.0\n", ""},
    {"exponent", "\"%e %.2E %.0e\\n\", 1234.5f * real, -0x1p-20f * real, 0 * real",
     "1.234500e+03 -9.54E-07 0e+00\n", ""},
    {"general",
     "\"%g %g %G %.3g %g\\n\", 0.5f * real, 1e6f * real, 0x1p-20f * real, 12.375f * real, 100 * "
     "real",
     "0.5 1e+06 9.53674E-07 12.4 100\n", ""},
    {"general_alternative", "\"%#g\\n\", 0.5f * real", "0.500000\n", ""},
    {"double", "\"%.12f %.3e\\n\", 1.0 + 0x1p-30 * real, 1e300 * real",
     "1.000000000931 1.000e+300\n", "__opencl_c_fp64"},
    {"mixed", "\"%d %.1f %c %s %u %.1f\\n\", one, real, 'x', \"y\", 2 * one, 3 * real",
     "1 1.0 x y 2 3.0\n", ""},
    {"extra_arguments", "\"%d\\n\", one, 2, 3", "1\n", ""},
    {"vector_char", "\"%v2hhd %#v4hhx\\n\", (char2)(-one, 2), (uchar4)(one, 2, 3, 250)",
     "-1,2 0x1,0x2,0x3,0xfa\n", ""},
    {"vector_short", "\"%v8hd\\n\", (short8)(-one, 2, 3, 4, 5, 6, 7, 32767)",
     "-1,2,3,4,5,6,7,32767\n", ""},
    {"vector_int", "\"%2v4hld\\n\", (int4)(one, -2, 3, 400)", " 1,-2, 3,400\n", ""},
    {"vector_of_3", "\"%v3hlu %v3hhu %d\\n\", (uint3)(one, 2, 3), (uchar3)(4, 5, 6), 7",
     "1,2,3 4,5,6 7\n", ""},
    {"vector_of_16",
     "\"%v16hlx\\n\", (uint16)(0, one, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)",
     "0,1,2,3,4,5,6,7,8,9,a,b,c,d,e,f\n", ""},
    {"vector_long", "\"%v2ld\\n\", (long2)(-one, 1L << 40)", "-1,1099511627776\n",
     "__opencl_c_int64"},
    {"vector_float", "\"%.2v4hlf %.1v2hle\\n\", (float4)(real, 2, -3, 0.25f), (float2)(real, 20)",
     "1.00,2.00,-3.00,0.25 1.0e+00,2.0e+01\n", ""},
    {"vector_double", "\"%.1v2lf\\n\", (double2)(real, -2.5)", "1.0,-2.5\n", "__opencl_c_fp64"},
    {"vector_half", "\"%.1v2hf\\n\", (half2)((half)real, (half)-2.5f)", "1.0,-2.5\n",
     "cl_khr_fp16"},
};

#define ROOM 4096

/* Nothing may fail while the output goes to the pipe, or the report would go there too. */
static char *printed_by(struct batch_run *run, size_t items, cl_int *returned)
{
    cl_kernel kernel = batch_kernel(run);
    cl_command_queue queue = poclu_queue();
    cl_mem out = poclu_poisoned_buffer(sizeof *returned);
    cl_int one = 1;
    size_t local = 1;
    cl_event event;
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof out, &out));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof one, &one));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof run->which, &run->which));

    char *text = poclu_alloc(ROOM);
    REQUIRE(POCLU_HAS_FILES, "files on the host, to read what the driver prints");
    if (!poclu_divert_output())
        poclu_block("the host cannot send its standard output to a pipe");
    cl_int enqueued =
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &local, 0, NULL, AUTO(&event));
    cl_int waited = enqueued == CL_SUCCESS ? clWaitForEvents(1, &event) : CL_SUCCESS;
    if (!poclu_restore_output(text, ROOM))
        poclu_block("the host cannot restore its standard output");
    CHECK_CL_ERROR(enqueued);
    CHECK_CL_ERROR(waited);
    *returned = *(cl_int *)poclu_read(out, sizeof *returned);
    return text;
}

static int by_value(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

/* Cases with code of their own. Where the driver has a choice of spellings, `want` is NULL. */
enum { RETURNS_0, IN_ORDER, MANY, IN_FUNCTION, HEXADECIMAL, SPECIAL };
static const struct row others[] = {
    {"returns_0", "*out = printf(\"%d\", one);", "1", ""},
    {"in_order_and_once",
     "for (int i = 0; i < 3 * one; i++) printf(\"%d;\", i); printf(\"end\\n\");", "0;1;2;end\n",
     ""},
    {"many_work_items",
     "if (get_global_id(0) % 2) printf(\"%c\", (int)get_global_id(0) / 2 + 'a');",
     "abcdefghijklmnopqrstuvwxyz", ""},
    {"in_function", "printf(\"<\"); outer(one); outer(3 * one); printf(\">\");",
     "<[1.0]1[2.0][3.0]3[4.0]>", ""},
    {"hexadecimal_float", "printf(\"%a %A\", 0x1.abcp-3f * real, -10 * real);", NULL, ""},
    {"infinity_and_nan", "printf(\"%f %F %e\", -INFINITY * real, INFINITY * real, NAN * real);",
     NULL, ""},
};
static const struct row newest = {
    "size_t", "\"%zu %zx %td\", (size_t)one, (size_t)255 * one, (ptrdiff_t)-one", "1 ff -1", "3.1"};
static const char not_inlined[] =
    "APART void inner(float x) { printf(\"[%.1f]\", x); }\n"
    "APART void outer(int n) { inner(n); printf(\"%d\", n); inner(n + 1); }\n";

static bool is_right(const struct row *row, const char *text)
{
    char *rest;
    if (row == &others[HEXADECIMAL])
        return strtod(text, &rest) == 0x1.abcp-3 && strtod(rest, NULL) == -10 &&
               strncmp(text, "0x", 2) == 0 && strstr(rest, "-0X");
    if (row == &others[SPECIAL])
        return strncmp(text, "-inf", 4) == 0 && strstr(text, " INF") && strstr(text, "nan");
    return strcmp(text, row->want) == 0;
}

static const char *shown(const char *text)
{
    struct code code = {0};
    code_append(&code, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        code_append(&code, *at == '\n' ? "\\n" : *at < ' ' || *at > '~' ? "\\%03o" : "%c", *at);
    code_append(&code, "\"");
    return code.text;
}

static const char *write_part(const void *subject)
{
    const struct row *row = subject;
    return poclu_format(row->arguments[0] == '"' ? "printf(%s);" : "%s", row->arguments);
}

static struct finding check(const void *subject, struct batch_run *run)
{
    const struct row *row = subject;
    cl_int returned = 0;
    for (int launch = 0; launch < (row == &others[IN_ORDER] ? 3 : 1); launch++) {
        char *text = printed_by(run, row == &others[MANY] ? 52 : 1, &returned);
        if (row == &others[MANY])
            qsort(text, strlen(text), 1, by_value);
        if (!is_right(row, text))
            return WRONG(text[0] ? "wrong output" : "no output", "%s\nprinted %s, want %s",
                         write_part(row), shown(text),
                         row->want ? shown(row->want) : "one of C's spellings");
    }
    if (row == &others[RETURNS_0] && returned != 0)
        return WRONG("wrong return value", "printf succeeded and returned %d, want 0", returned);
    return NOTHING_WRONG;
}

int main(void)
{
    struct batch batch = {
        "printf",
        NULL,
        "kernel void test(global int *out, int one, uint which)\n{\nfloat real = one;" LANG_SWITCH,
        LANG_END_SWITCH "}\n",
        .write = write_part,
        .check = check};
    for (size_t i = 0; i < POCLU_COUNT(rows) + POCLU_COUNT(others); i++) {
        const struct row *row = i < POCLU_COUNT(rows) ? &rows[i] : &others[i - POCLU_COUNT(rows)];
        bool lacks_infinity = row == &others[SPECIAL] && !(number_fp_config(FLOAT) & CL_FP_INF_NAN);
        batch_add(&batch, (struct batch_case){
                              row->name, poclu_format("1.2 %s", row->needs), row,
                              .declarations = row == &others[IN_FUNCTION] ? not_inlined : NULL,
                              .lacks = lacks_infinity ? "needs CL_FP_INF_NAN" : NULL});
    }
    batch_cases(&batch);

    batch.options = poclu_c_option();
    batch.count = 0;
    batch_add(&batch, (struct batch_case){newest.name, newest.needs, .subject = &newest});
    batch_cases(&batch);
    return poclu_done();
}
