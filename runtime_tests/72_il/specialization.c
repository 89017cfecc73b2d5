/* A build uses the last value set for each specialization constant, or else its default. */
#include "lib/il.h"

static void set(cl_program program, int place, size_t size, const void *value)
{
    void *copy = memcpy(poclu_alloc(size), value, size);
    CHECK_CL_ERROR(clSetProgramSpecializationConstant(program, SPEC_ID(place), size, copy));
    memset(copy, 0, size);
}

static cl_program with_uint(cl_program program, cl_uint value)
{
    set(program, SPEC_UINT, sizeof value, &value);
    return program;
}

/* Every constant but the `count` from this place on has its default. */
static void check(cl_program program, int place, size_t count, const cl_uint *values)
{
    size_t places = poclu_has("__opencl_c_int64") ? SPEC_PLACES : SPEC_ULONG;
    cl_uint got[SPEC_PLACES], want[SPEC_PLACES];
    memcpy(want, il_defaults, sizeof want);
    memcpy(want + place, values, count * sizeof *want);
    LAUNCH(poclu_kernel(program, "constants"), RANGE(.global = {1}), ARG_OUT(got, SPEC_PLACES));
    CHECK_ARRAY(got, want, places);
}

#define CHECK_CONSTANTS(program, place, ...) \
    check(program, place, POCLU_COUNT(((cl_uint[]){__VA_ARGS__})), (cl_uint[]){__VA_ARGS__})

int main(void)
{
    il_require();
    REQUIRE(poclu_since(220), "OpenCL 2.2");

    CASE("defaults")
        check(il_built(il_constants_program()), 0, 0, il_defaults);
    CASE("one")
        CHECK_CONSTANTS(il_built(with_uint(il_constants_program(), 7)), SPEC_UINT, 7);
    CASE("each_size") {
        cl_program program = with_uint(il_constants_program(), 0x89abcdef);
        set(program, SPEC_FLOAT, 4, &(cl_float){-2});
        set(program, SPEC_USHORT, 2, &(cl_ushort){0xfedc});
        set(program, SPEC_UCHAR, 1, &(cl_uchar){0xf1});
        set(program, SPEC_BOOL, 1, &(cl_uchar){0});
        CHECK_CONSTANTS(il_built(program), SPEC_BOOL, 0, 0xf1, 0xfedc, 0x89abcdef, 0xc0000000);
    }
    CASE_IF(poclu_has("__opencl_c_int64"), "ulong") {
        cl_program program = il_constants_program();
        set(program, SPEC_ULONG, 8, &(cl_ulong){0xfedcba9876543210u});
        CHECK_CONSTANTS(il_built(program), SPEC_ULONG, 0x76543210, 0xfedcba98);
    }
    CASE("any_other_byte_is_true") {
        cl_program program = il_constants_program();
        set(program, SPEC_BOOL, 1, &(cl_uchar){2});
        CHECK_CONSTANTS(il_built(program), SPEC_BOOL, 1);
    }
    CASE("last_value_counts")
        CHECK_CONSTANTS(il_built(with_uint(with_uint(il_constants_program(), 8), 7)), SPEC_UINT, 7);
    CASE("two_programs") {
        cl_program seven = with_uint(il_constants_program(), 7),
                   eight = with_uint(il_constants_program(), 8);
        CHECK_CONSTANTS(il_built(seven), SPEC_UINT, 7);
        CHECK_CONSTANTS(il_built(eight), SPEC_UINT, 8);
    }
    CASE("rebuilt_with_a_new_value") {
        cl_program program = il_built(with_uint(il_constants_program(), 7));
        CHECK_CONSTANTS(il_built(with_uint(program, 8)), SPEC_UINT, 8);
    }
    CASE("rebuilt_with_the_old_value")
        CHECK_CONSTANTS(il_built(il_built(with_uint(il_constants_program(), 7))), SPEC_UINT, 7);
    CASE("nothing_changes_until_a_build")
        CHECK_CONSTANTS(with_uint(il_built(with_uint(il_constants_program(), 7)), 8), SPEC_UINT, 7);
    return poclu_done();
}
