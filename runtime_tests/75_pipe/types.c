/* Packets of every size arrive whole, and a kernel takes as many pipes as any device must allow.
 * Specification: OpenCL_C.html#pipe-functions */
#include "lib/pipes.h"
#include "pipe_types.cl.h"

#define PACKETS 5
#define PIPES 16

static const struct {
    const char *name;
    cl_uint size;
} types[] = {{"char", 1},    {"ushort", 2}, {"int", 4},    {"float", 4},
             {"long", 8},    {"uchar2", 2}, {"short4", 8}, {"float4", 16},
             {"uint16", 64}, {"three", 3},  {"mixed", 12}, {"largest", 1024}};

static const char sixteen_source[] =
    "#define FOUR(X, p) X(p##0), X(p##1), X(p##2), X(p##3)\n"
    "#define SIXTEEN(X) FOUR(X, a), FOUR(X, b), FOUR(X, c), FOUR(X, d)\n"
    "#define PARAMETER(p) write_only pipe int p\n"
    "#define PUT(p) write_pipe(p, &value), value++\n"
    "kernel void put_sixteen(SIXTEEN(PARAMETER)) { int value = 0; SIXTEEN(PUT); }\n";

static cl_kernel kernel_for(const char *action, const char *type)
{
    cl_program program = poclu_try_build(pipe_types_cl, poclu_c_option());
    /* One type that does not build must not fail the others. */
    if (!program)
        program =
            poclu_build(pipe_types_cl, poclu_format("%s -DONLY_TYPE=%s", poclu_c_option(), type));
    return poclu_kernel(program, poclu_format("%s_%s", action, type));
}

static void check_type(const char *type, cl_uint packet_size, cl_uint capacity)
{
    const cl_uint packets = PACKETS, size = PACKETS * packet_size;
    cl_mem pipe = pipes_new(packet_size, capacity);
    for (unsigned lap = 0; lap < 2; lap++) {
        char *sent = poclu_pattern(size, lap), *got = poclu_alloc(size);
        /* So that no float is a NaN or a denormal. */
        for (cl_uint at = 0; strstr(type, "float") && at < size; at++)
            sent[at] = (char)((sent[at] & 0x1f) | 0x40);
        LAUNCH(kernel_for("put", type), RANGE(.global = {1}), ARG_VALUE(pipe), ARG_IN(sent, size),
               ARG_VALUE(packets));
        LAUNCH(kernel_for("get", type), RANGE(.global = {1}), ARG_VALUE(pipe), ARG_OUT(got, size),
               ARG_VALUE(packets));
        CHECK_BYTES(got, sent, size);
    }
}

int main(void)
{
    pipes_require();

    for (size_t i = 0; i < POCLU_COUNT(types); i++)
        CASE_IF(strcmp(types[i].name, "long") != 0 || poclu_has("__opencl_c_int64"), "%s",
                types[i].name)
            check_type(types[i].name, types[i].size, 2 * PACKETS);
    CASE("sixteen_pipes") {
        cl_kernel scatter =
            poclu_kernel(poclu_build(sixteen_source, poclu_c_option()), "put_sixteen");
        const cl_uint one = 1;
        cl_mem pipes[PIPES];
        for (cl_uint i = 0; i < PIPES; i++) {
            pipes[i] = pipes_new(sizeof(cl_int), 1);
            CHECK_CL_ERROR(clSetKernelArg(scatter, i, sizeof(cl_mem), &pipes[i]));
        }
        CHECK_CL_ERROR(clEnqueueTask(poclu_queue(), scatter, 0, NULL, NULL));
        for (cl_int i = 0, got; i < PIPES; i++) {
            LAUNCH(kernel_for("get", "int"), RANGE(.global = {1}), ARG_VALUE(pipes[i]),
                   ARG_OUT(&got, 1), ARG_VALUE(one));
            CHECK_EQUAL(got, i, "the packet in one of the pipe arguments");
        }
    }
    CASE("largest.wraps_around")
        check_type("largest", 1024, PACKETS + 2);
    return poclu_done();
}
