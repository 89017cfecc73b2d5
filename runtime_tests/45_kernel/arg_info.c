/* clGetKernelArgInfo describes each argument as it was declared. */
#include "lib/kernels.h"

enum {
    GLOBAL = CL_KERNEL_ARG_ADDRESS_GLOBAL,
    CONSTANT = CL_KERNEL_ARG_ADDRESS_CONSTANT,
    LOCAL = CL_KERNEL_ARG_ADDRESS_LOCAL,
    PRIVATE = CL_KERNEL_ARG_ADDRESS_PRIVATE,
    CONST = CL_KERNEL_ARG_TYPE_CONST,
    RESTRICT = CL_KERNEL_ARG_TYPE_RESTRICT,
    VOLATILE = CL_KERNEL_ARG_TYPE_VOLATILE,
    NONE = CL_KERNEL_ARG_ACCESS_NONE
};

static const struct argument {
    const char *declared, *name, *type;
    cl_uint address, qualifiers, access;
} arguments[] = {
    {"global int *", "plain", "int*", GLOBAL, 0, NONE},
    {"global const float4 *", "to_const", "float4*", GLOBAL, CONST, NONE},
    {"global char *const", "const_itself", "char*", GLOBAL, 0, NONE},
    {"global unsigned int *restrict", "restricted", "uint*", GLOBAL, RESTRICT, NONE},
    {"volatile global short  *", "to_volatile", "short*", GLOBAL, VOLATILE, NONE},
    {"global const volatile uchar *restrict", "all_three", "uchar*", GLOBAL,
     CONST | VOLATILE | RESTRICT, NONE},
    {"global void *", "to_void", "void*", GLOBAL, 0, NONE},
    {"global pair *", "to_struct", "pair*", GLOBAL, 0, NONE},
    {"constant float *", "to_constant", "float*", CONSTANT, CONST, NONE},
    {"local int2 *", "to_local", "int2*", LOCAL, 0, NONE},
    {"local volatile unsigned char *", "to_volatile_local", "uchar*", LOCAL, VOLATILE, NONE},
    {"float", "scalar", "float", PRIVATE, 0, NONE},
    {"private unsigned short", "unsigned_scalar", "ushort", PRIVATE, 0, NONE},
    {"const int", "const_scalar", "int", PRIVATE, 0, NONE},
    {"uint3", "three_wide", "uint3", PRIVATE, 0, NONE},
    {"number", "through_typedef", "number", PRIVATE, 0, NONE},
    {"image2d_t", "default_image", "image2d_t", GLOBAL, 0, CL_KERNEL_ARG_ACCESS_READ_ONLY},
    {"read_only image2d_t", "read_image", "image2d_t", GLOBAL, 0, CL_KERNEL_ARG_ACCESS_READ_ONLY},
    {"write_only image2d_t", "written_image", "image2d_t", GLOBAL, 0,
     CL_KERNEL_ARG_ACCESS_WRITE_ONLY},
    {"sampler_t", "sampler", "sampler_t", PRIVATE, 0, NONE},
};
#define IMAGE_ARGUMENTS 4

static cl_uint argument_count(void)
{
    return POCLU_COUNT(arguments) - (poclu_has("__opencl_c_images") ? 0 : IMAGE_ARGUMENTS);
}

static const char *source_with(cl_uint first, cl_uint end)
{
    const char *list = "";
    for (cl_uint i = first; i < end; i++)
        list = poclu_format("%s%s%s %s", list, i > first ? ",\n" : "", arguments[i].declared,
                            arguments[i].name);
    return poclu_format("typedef int number;\ntypedef struct { int a, b; } pair;\n"
                        "kernel void other(float decoy) {}\n"
                        "kernel void described(%s) {}\n",
                        list);
}

/* If the kernel with all the arguments does not build, each argument gets a kernel of its own. */
static struct queried argument(cl_uint index)
{
    const char *option = "-cl-kernel-arg-info";
    cl_program all = poclu_try_build(source_with(0, argument_count()), option);
    cl_program program = all ? all : poclu_build(source_with(index, index + 1), option);
    return of_kernel_arg(poclu_kernel(program, "described"), all ? index : 0);
}

int main(void)
{
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");
    /* Programs that come from binaries need not keep this information. */
    REQUIRE(device_has_compiler(), "a compiler");
    cl_uint count = argument_count();

    for (cl_uint i = 0; i < POCLU_COUNT(arguments); i++) {
        const struct argument *want = &arguments[i];

        CASE_IF(i < count || poclu_has("__opencl_c_images"), "%s", want->name) {
            struct queried got = argument(i);
            CHECK_QUERY_TEXT(got, CL_KERNEL_ARG_NAME, want->name);
            CHECK_QUERY_TEXT(got, CL_KERNEL_ARG_TYPE_NAME, want->type);
            CHECK_QUERY(cl_uint, got, CL_KERNEL_ARG_ADDRESS_QUALIFIER, want->address);
            CHECK_QUERY(cl_uint, got, CL_KERNEL_ARG_ACCESS_QUALIFIER, want->access);
            CHECK_QUERY(cl_bitfield, got, CL_KERNEL_ARG_TYPE_QUALIFIER, want->qualifiers);
        }
    }
    CASE("without_the_option")
        CHECK_STATUS(query_status(of_kernel_arg(kernel_named("store"), 0), CL_KERNEL_ARG_NAME),
                     CL_KERNEL_ARG_INFO_NOT_AVAILABLE, CL_SUCCESS);
    for (cl_uint query = CL_KERNEL_ARG_ADDRESS_QUALIFIER; query <= CL_KERNEL_ARG_NAME; query++)
        CASE("short_room.%s", poclu_name(query))
            query_check_short_room(argument(0), query);
    REJECTS("unknown_query", CL_INVALID_VALUE, query_status(argument(0), NO_SUCH_QUERY));
    CASE("index_past_end") {
        struct queried past_end = argument(0);
        past_end.index = QUERY(cl_uint, of_kernel(past_end.object), CL_KERNEL_NUM_ARGS);
        CHECK_STATUS(query_status(past_end, CL_KERNEL_ARG_NAME), CL_INVALID_ARG_INDEX);
    }
    REJECTS("null_kernel", CL_INVALID_KERNEL,
            query_status(of_kernel_arg(NULL, 0), CL_KERNEL_ARG_NAME));
    return poclu_done();
}
