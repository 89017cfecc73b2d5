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

static struct queried argument(cl_uint index)
{
    const char *list = "";
    for (cl_uint i = 0; i < argument_count(); i++)
        list = poclu_format("%s%s%s %s", list, i ? ",\n" : "", arguments[i].declared,
                            arguments[i].name);
    const char *source = poclu_format("typedef int number;\ntypedef struct { int a, b; } pair;\n"
                                      "kernel void other(float decoy) {}\n"
                                      "kernel void described(%s) {}\n",
                                      list);
    cl_program program = poclu_build(source, "-cl-kernel-arg-info");
    return of_kernel_arg(poclu_kernel(program, "described"), index);
}

int main(void)
{
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");
    /* Programs that come from binaries need not keep this information. */
    REQUIRE(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
    cl_uint count = argument_count();

    for (cl_uint i = 0; i < POCLU_COUNT(arguments); i++) {
        const struct argument *want = &arguments[i];
        bool has_type = i < count;
        CASE_IF(has_type, "%s", want->name) {
            struct queried got = argument(i);
            CHECK_TEXT(query_text(got, CL_KERNEL_ARG_NAME), want->name);
            CHECK_TEXT(query_text(got, CL_KERNEL_ARG_TYPE_NAME), want->type);
            CHECK_EQUAL(QUERY(cl_uint, got, CL_KERNEL_ARG_ADDRESS_QUALIFIER), want->address);
            CHECK_EQUAL(QUERY(cl_uint, got, CL_KERNEL_ARG_ACCESS_QUALIFIER), want->access);
            CHECK_EQUAL(QUERY(cl_bitfield, got, CL_KERNEL_ARG_TYPE_QUALIFIER), want->qualifiers);
        }
    }
    CASE("without_the_option")
        CHECK_STATUS(query_status(of_kernel_arg(kernel_named("store"), 0), CL_KERNEL_ARG_NAME),
                     CL_KERNEL_ARG_INFO_NOT_AVAILABLE, CL_SUCCESS);
    for (cl_uint query = CL_KERNEL_ARG_ADDRESS_QUALIFIER; query <= CL_KERNEL_ARG_NAME; query++)
        CASE("short_room.%s", poclu_name(query))
            query_check_short_room(argument(0), query);
    REJECTS("unknown_query", CL_INVALID_VALUE, query_status(argument(0), NO_SUCH_QUERY));
    REJECTS("index_past_end", CL_INVALID_ARG_INDEX,
            query_status(argument(count), CL_KERNEL_ARG_NAME));
    REJECTS("null_kernel", CL_INVALID_KERNEL,
            query_status(of_kernel_arg(NULL, 0), CL_KERNEL_ARG_NAME));
    return poclu_done();
}
