/* Cases for lang_check_facts: the macros that are the same on every device. */

CASE(integer_limits)
{
#if CHAR_BIT != 8 || INT_MIN >= 0 || UINT_MAX < INT_MAX || SHRT_MIN + SHRT_MAX + UCHAR_MAX != 254
#error the limits must work in #if
#endif
    EXPECT(CHAR_BIT, 8);
    EXPECT(CHAR_MAX, 127);
    EXPECT(CHAR_MIN, -128);
    EXPECT(SCHAR_MAX, 127);
    EXPECT(SCHAR_MIN, -128);
    EXPECT(UCHAR_MAX, 255);
    EXPECT(SHRT_MAX, 32767);
    EXPECT(SHRT_MIN, -32768);
    EXPECT(USHRT_MAX, 65535);
    EXPECT(INT_MAX, 0x7fffffff);
    EXPECT(INT_MIN, 0x80000000);
    EXPECT(UINT_MAX, 0xffffffff);
    EXPECT(INT_MIN < n[0] && UINT_MAX > n[0] && sizeof(INT_MIN) == 4, 1);
}

CASE(long_limits, __opencl_c_int64)
{
    EXPECT(LONG_MAX == 0x7fffffffffffffffL, 1);
    EXPECT(LONG_MIN + LONG_MAX == -1 && LONG_MIN < 0, 1);
    EXPECT(ULONG_MAX == 0xffffffffffffffffUL && ULONG_MAX > 0, 1);
}

CASE(float_limits)
{
    EXPECT(FLT_DIG, 6);
    EXPECT(FLT_MANT_DIG, 24);
    EXPECT(FLT_MAX_10_EXP, 38);
    EXPECT(FLT_MAX_EXP, 128);
    EXPECT(FLT_MIN_10_EXP, -37);
    EXPECT(FLT_MIN_EXP, -125);
    EXPECT(FLT_RADIX, 2);
    EXPECT(as_uint(FLT_MAX), 0x7f7fffff);
    EXPECT(as_uint(MAXFLOAT), 0x7f7fffff);
    EXPECT(as_uint(FLT_MIN), 0x00800000);
    EXPECT(as_uint(FLT_EPSILON), 0x34000000);
    EXPECT(FP_ILOGB0 == INT_MIN || FP_ILOGB0 == -INT_MAX, 1);
    EXPECT(FP_ILOGBNAN == INT_MIN || FP_ILOGBNAN == INT_MAX, 1);
}

CASE(infinity_and_nan)
{
    EXPECT(as_uint(INFINITY), 0x7f800000);
    EXPECT(as_uint(HUGE_VALF), 0x7f800000);
    EXPECT((as_uint(NAN) & 0x7fffffff) > 0x7f800000, 1);
    EXPECT(sizeof(INFINITY) + sizeof(HUGE_VALF) + sizeof(NAN), 12);
}

CASE(double_limits, __opencl_c_fp64)
{
    EXPECT(DBL_DIG, 15);
    EXPECT(DBL_MANT_DIG, 53);
    EXPECT(DBL_MAX_10_EXP, 308);
    EXPECT(DBL_MAX_EXP, 1024);
    EXPECT(DBL_MIN_10_EXP, -307);
    EXPECT(DBL_MIN_EXP, -1021);
    EXPECT(DBL_MAX == 0x1.fffffffffffffp1023, 1);
    EXPECT(DBL_MIN == 0x1p-1022, 1);
    EXPECT(DBL_EPSILON == 0x1p-52, 1);
    EXPECT(HUGE_VAL > DBL_MAX && sizeof(HUGE_VAL) == 8, 1);
}

CASE(half_limits, cl_khr_fp16)
{
    EXPECT(HALF_DIG, 3);
    EXPECT(HALF_MANT_DIG, 11);
    EXPECT(HALF_MAX_10_EXP, 4);
    EXPECT(HALF_MAX_EXP, 16);
    EXPECT(HALF_MIN_10_EXP, -4);
    EXPECT(HALF_MIN_EXP, -13);
    EXPECT(HALF_RADIX, 2);
    EXPECT(as_ushort(HALF_MAX), 0x7bff);
    EXPECT(as_ushort(HALF_MIN), 0x0400);
    EXPECT(as_ushort(HALF_EPSILON), 0x1400);
}

CASE(file_and_line)
{
#line 700 "named.cl"
    EXPECT(__LINE__, 700);
    EXPECT(sizeof(__FILE__), 9);
}

int own_name(int i)
{
    return __func__[i];
}

CASE(function_name, 1.2)
{
    EXPECT(own_name(n[1]), 119);
    EXPECT(own_name(n[8]), 0);
}

__kernel_exec(1, float4) void hinted(void)
{
}

kernel_exec(1, int) void also_hinted(void)
{
}

CASE(kernel_exec)
{
    EXPECT(n[1], 1);
}

#pragma OPENCL FP_CONTRACT OFF
#pragma no_such_pragma is ignored
#define JOIN(a, b) a##b
#define QUOTE(x) #x

CASE(preprocessor)
{
#if defined JOIN && !defined(NO_SUCH_MACRO) && NO_SUCH_MACRO == 0 && (1 << 4) / 3 == 5
    int JOIN(cho, sen) = 1;
#elif 1
    int chosen = 2;
#endif
    EXPECT(chosen, 1);
    EXPECT(sizeof QUOTE(a  +  b), 6);
}
