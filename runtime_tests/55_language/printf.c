/* printf writes what C's would, and vectors too, by the time that its kernel's event completes. */
#include "lib/source.h"
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* `one` and `real` are 1, but no compiler knows it. No float here prints with a tie to break. */
static const struct {
    const char *name, *arguments, *want, *needs;
} rows[] = {
    {"text", "\"plain\\ttext, 100%%\\n\"", "plain\ttext, 100%\n", ""},
    {"no_newline", "\"open\"", "open", ""},
    {"signed", "\"%d %i %d %d\\n\", one, -42 * one, INT_MIN * one, one - 1",
     "1 -42 -2147483648 0\n", ""},
    {"unsigned", "\"%u %o %x %X\\n\", -one, 8 * one, 0xbeef * one, -one",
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
static char *printed_by(struct lang_pack *pack, cl_uint part, size_t items, cl_int *returned)
{
    cl_kernel kernel = lang_pack_kernel(pack, part);
    cl_command_queue queue = poclu_queue();
    cl_mem out = poclu_poisoned_buffer(sizeof *returned);
    cl_int one = 1, ends[2];
    size_t local = 1;
    cl_event event;
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof out, &out));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof one, &one));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof part, &part));

    int saved = dup(STDOUT_FILENO);
    TEST_ASSERT(saved >= 0 && pipe(ends) == 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0);
    fflush(stdout);
    TEST_ASSERT(dup2(ends[1], STDOUT_FILENO) >= 0);
    cl_int enqueued =
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &local, 0, NULL, AUTO(&event));
    cl_int waited = enqueued == CL_SUCCESS ? clWaitForEvents(1, &event) : CL_SUCCESS;
    fflush(stdout);
    TEST_ASSERT(dup2(saved, STDOUT_FILENO) >= 0);

    char *text = poclu_alloc(ROOM);
    ssize_t size = read(ends[0], text, ROOM - 1);
    text[size > 0 ? size : 0] = 0;
    close(saved);
    close(ends[0]);
    close(ends[1]);
    CHECK_CL_ERROR(enqueued);
    CHECK_CL_ERROR(waited);
    *returned = *(cl_int *)poclu_read(out, sizeof *returned);
    return text;
}

static int by_value(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

static char *sorted(char *text)
{
    qsort(text, strlen(text), 1, by_value);
    return text;
}

int main(void)
{
    struct lang_pack pack = {.head = "kernel void test(global int *out, int one, uint "
                                     "which)\n{\nfloat real = one;" LANG_SWITCH,
                             .tail = LANG_END_SWITCH "}\n"};
    cl_uint parts[POCLU_COUNT(rows)];
    cl_int returned;
    for (size_t i = 0; i < POCLU_COUNT(rows); i++)
        parts[i] =
            lang_lacks(rows[i].needs)
                ? 0
                : lang_add_part(&pack, poclu_format("*out = printf(%s);", rows[i].arguments));
    cl_uint loop = lang_add_part(
        &pack, "for (int i = 0; i < 3 * one; i++) printf(\"%d;\", i); printf(\"end\\n\");");
    cl_uint each = lang_add_part(
        &pack, "if (get_global_id(0) % 2) printf(\"%c\", (int)get_global_id(0) / 2 + 'a');");
    cl_uint hex = lang_add_part(&pack, "printf(\"%a %A\", 0x1.abcp-3f * real, -10 * real);");
    cl_uint special = lang_add_part(
        &pack, "printf(\"%f %F %e\", -INFINITY * real, INFINITY * real, NAN * real);");

    for (size_t i = 0; i < POCLU_COUNT(rows); i++) {
        CASE_NEEDING(poclu_format("1.2 %s", rows[i].needs), "%s", rows[i].name) {
            poclu_trying("printf(%s)", rows[i].arguments);
            CHECK_TEXT(printed_by(&pack, parts[i], 1, &returned), rows[i].want);
        }
    }
    CASE_NEEDING("1.2", "returns_0") {
        printed_by(&pack, parts[2], 1, &returned);
        CHECK_EQUAL(returned, 0);
    }
    CASE_NEEDING("1.2", "in_order_and_once") {
        for (int launch = 0; launch < 3; launch++)
            CHECK_TEXT(printed_by(&pack, loop, 1, &returned), "0;1;2;end\n");
    }
    CASE_NEEDING("1.2", "many_work_items") {
        CHECK_TEXT(sorted(printed_by(&pack, each, 52, &returned)), "abcdefghijklmnopqrstuvwxyz");
    }
    /* In these two the driver has a choice of spellings. */
    CASE_NEEDING("1.2", "hexadecimal_float") {
        char *text = printed_by(&pack, hex, 1, &returned), *rest;
        CHECK(strtod(text, &rest) == 0x1.abcp-3 && strtod(rest, NULL) == -10 &&
                  strncmp(text, "0x", 2) == 0 && strstr(rest, "-0X"),
              "\"%%a %%A\" of 0x1.abcp-3 and -10 gave \"%s\"", text);
    }
    bool has_inf_and_nan = poclu_c_version() >= 120 && lang_fp_config(FLOAT) & CL_FP_INF_NAN;
    CASE_IF(has_inf_and_nan, "infinity_and_nan") {
        char *text = printed_by(&pack, special, 1, &returned);
        CHECK(strncmp(text, "-inf", 4) == 0 && strstr(text, " INF") && strstr(text, "nan"),
              "\"%%f %%F %%e\" of -infinity, infinity and NaN gave \"%s\"", text);
    }
    return poclu_done();
}
