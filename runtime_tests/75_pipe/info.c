/* A pipe answers the queries of pipes and of memory objects, and lives as a memory object does. */
#include "lib/pipes.h"
#include "lib/query.h"

static poclu_counter deletions;

static void CL_CALLBACK count_deletion(cl_mem pipe, void *user_data)
{
    (void)pipe, (void)user_data;
    poclu_tick(&deletions);
}

int main(void)
{
    pipes_require();
    const cl_mem_flags both = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;
    cl_context context = poclu_context();

    CASE("sizes") {
        cl_uint largest = (cl_uint)poclu_device_number(CL_DEVICE_PIPE_MAX_PACKET_SIZE);
        const cl_uint sizes[][2] = {{1, 1},
                                    {3, 7},
                                    {4, SIZED(70001, 701)},
                                    {100, SIZED(256, 16)},
                                    {SIZED(largest, 1024), 1}};
        for (size_t i = 0; i < POCLU_COUNT(sizes); i++) {
            poclu_trying("%u packets of %u bytes", sizes[i][1], sizes[i][0]);
            cl_mem pipe = pipes_new(sizes[i][0], sizes[i][1]);
            CHECK_QUERY(cl_uint, of_pipe(pipe), CL_PIPE_PACKET_SIZE, sizes[i][0]);
            CHECK_QUERY(cl_uint, of_pipe(pipe), CL_PIPE_MAX_PACKETS, sizes[i][1]);
        }
    }
    CASE("flags") {
        const cl_mem_flags legal[] = {both, CL_MEM_READ_WRITE, CL_MEM_HOST_NO_ACCESS, 0};
        for (size_t i = 0; i < POCLU_COUNT(legal); i++) {
            cl_mem pipe = MADE(clCreatePipe(context, legal[i], 4, 8, NULL, &poclu_err));
            /* The answer may include the defaults. */
            cl_mem_flags flags = QUERY(cl_mem_flags, of_mem(pipe), CL_MEM_FLAGS);
            CHECK_EQUAL(flags & (legal[i] | ~both), legal[i],
                        "CL_MEM_FLAGS without the default flags");
        }
    }
    CASE_IF(poclu_since(300), "no_properties") {
        size_t count;
        query_array(of_pipe(pipes_new(4, 8)), CL_PIPE_PROPERTIES, sizeof(cl_pipe_properties),
                    &count);
        CHECK_EQUAL(count, 0, "the number of entries in CL_PIPE_PROPERTIES");
    }
    CASE("memory_object") {
        struct queried pipe = of_mem(pipes_new(4, 8));
        CHECK_QUERY(cl_mem_object_type, pipe, CL_MEM_TYPE, CL_MEM_OBJECT_PIPE);
        CHECK_QUERY_POINTER(pipe, CL_MEM_CONTEXT, context);
        CHECK_QUERY_POINTER(pipe, CL_MEM_HOST_PTR, NULL);
        CHECK_QUERY_POINTER(pipe, CL_MEM_ASSOCIATED_MEMOBJECT, NULL);
        CHECK_QUERY(size_t, pipe, CL_MEM_OFFSET, 0);
        CHECK_QUERY(cl_uint, pipe, CL_MEM_MAP_COUNT, 0);
    }
    CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler"),
            "kernel_arguments") {
        const char *source = "kernel void ends(read_only pipe int a, write_only pipe int b) {}";
        const char *options = poclu_format("%s -cl-kernel-arg-info", poclu_c_option());
        cl_kernel kernel = poclu_kernel(poclu_build(source, options), "ends");
        for (cl_uint i = 0; i < 2; i++) {
            struct queried argument = of_kernel_arg(kernel, i);
            CHECK(QUERY(cl_bitfield, argument, CL_KERNEL_ARG_TYPE_QUALIFIER) &
                      CL_KERNEL_ARG_TYPE_PIPE,
                  "CL_KERNEL_ARG_TYPE_QUALIFIER lacks CL_KERNEL_ARG_TYPE_PIPE");
            CHECK_QUERY(cl_uint, argument, CL_KERNEL_ARG_ACCESS_QUALIFIER,
                        i ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY : CL_KERNEL_ARG_ACCESS_READ_ONLY);
        }
    }
    CASE("lifetime") {
        cl_mem pipe = clCreatePipe(context, 0, 4, 8, NULL, NULL);
        unsigned before = poclu_ticks(&deletions);
        CHECK_CL_ERROR(clSetMemObjectDestructorCallback(pipe, count_deletion, NULL));
        CHECK_CL_ERROR(clRetainMemObject(pipe));
        CHECK_QUERY(cl_uint, of_mem(pipe), CL_MEM_REFERENCE_COUNT, 2);
        CHECK_CL_ERROR(clReleaseMemObject(pipe));
        CHECK_EQUAL(poclu_ticks(&deletions), before,
                    "the number of destructor callbacks while a reference is left");
        CHECK_CL_ERROR(clReleaseMemObject(pipe));
        poclu_await(&deletions, before + 1);
    }
    return poclu_done();
}
