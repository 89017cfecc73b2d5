/* A program made from a saved binary behaves as the one that it was saved from. */
#include "lib/programs.h"

#define OPTIONS "-D ANSWER=42"

static const char two_kernels[] =
    "kernel void answer(global int *out) { *out = ANSWER; }\n"
    "kernel void sum(global int *out, int a, int b) { *out = a + b; }\n";
/* Each work-item stores what the one at the mirrored place of its work-group computed. */
static const char mirror[] = "kernel void mirror(global int *out, local int *shared, int scale)\n"
                             "{\n"
                             "    size_t id = get_global_id(0), place = get_local_id(0);\n"
                             "    shared[place] = (int)id * scale;\n"
                             "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                             "    out[id] = shared[get_local_size(0) - 1 - place];\n"
                             "}\n";

static cl_program original(void)
{
    return poclu_build(two_kernels, OPTIONS);
}

static cl_program built_copy(cl_program program)
{
    cl_program copy = program_reloaded(poclu_context(), program);
    program_build(copy, NULL);
    return copy;
}

static void check_mirror(cl_kernel kernel, size_t local)
{
    enum { ITEMS = 48 };

    cl_int got[ITEMS], want[ITEMS], scale = 100;
    poclu_trying("groups of %zu", local);
    for (size_t i = 0; i < ITEMS; i++) {
        size_t from = i - i % local + (local - 1 - i % local);
        want[i] = (cl_int)from * scale;
    }
    LAUNCH(kernel, RANGE(.global = {ITEMS}, .local = {local}), ARG_OUT(got, ITEMS),
           ARG_LOCAL(local * sizeof(cl_int)), ARG_VALUE(scale));
    CHECK_ARRAY(got, want, ITEMS);
}

int main(void)
{
    cl_context context = poclu_context();
    cl_device_id device = poclu_device();
    size_t size;

    CASE("round_trip")
        CHECK_ANSWER(built_copy(original()), 42);
    CASE("local_sizes") {
        static const size_t sizes[] = {1, 3, 16};
        cl_kernel kernel = poclu_kernel(built_copy(poclu_build(mirror, NULL)), "mirror");
        size_t most = QUERY(size_t, of_work_group(kernel, device), CL_KERNEL_WORK_GROUP_SIZE);
        for (size_t i = 0; i < POCLU_COUNT(sizes) && sizes[i] <= most; i++)
            check_mirror(kernel, sizes[i]);
    }
    CASE("same_options") {
        cl_program copy = program_reloaded(context, original());
        program_check_build(copy, clBuildProgram(copy, 1, &device, OPTIONS, NULL, NULL));
        CHECK_ANSWER(copy, 42);
    }
    CASE("built_twice") {
        cl_program copy = built_copy(original());
        program_build(copy, NULL);
        CHECK_ANSWER(copy, 42);
    }
    CASE("second_generation")
        CHECK_ANSWER(built_copy(built_copy(original())), 42);
    CASE("saved_before_its_build")
        CHECK_ANSWER(built_copy(program_reloaded(context, original())), 42);
    CASE("other_context") {
        cl_context other = poclu_other_context();
        cl_program copy = program_reloaded(other, original());
        program_build(copy, NULL);
        CHECK_QUERY_POINTER(of_program(copy), CL_PROGRAM_CONTEXT, other);
        CHECK_EQUAL(program_run_in(other, copy, "answer"), 42, "the value that the kernel stored");
    }
    CASE("two_binaries") {
        cl_program seven = poclu_build(program_answer_source, "-D ANSWER=7");
        cl_program eight = poclu_build(program_answer_source, "-D ANSWER=8");
        seven = built_copy(seven);
        eight = built_copy(eight);
        CHECK_ANSWER(seven, 7);
        CHECK_ANSWER(eight, 8);
    }
    CASE("copied_at_creation") {
        const unsigned char *binary = program_binary(original(), &size);
        cl_program copy =
            MADE(clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL));
        memset((void *)binary, 0, size);
        program_build(copy, NULL);
        CHECK_ANSWER(copy, 42);
    }
    CASE("binary_status") {
        const unsigned char *binary = program_binary(original(), &size);
        cl_int *statuses = poclu_alloc(2 * sizeof *statuses);
        MADE(clCreateProgramWithBinary(context, 1, &device, &size, &binary, statuses, &poclu_err));
        CHECK_NAMED(statuses[0], CL_SUCCESS, poclu_name, "binary_status");
        CHECK_UNTOUCHED(statuses + 1, sizeof *statuses);
    }
    CASE("queries") {
        cl_program copy = built_copy(original());
        CHECK_BUILD_STATUS(copy, CL_BUILD_SUCCESS);
        CHECK_QUERY(cl_uint, of_program(copy), CL_PROGRAM_REFERENCE_COUNT, 1);
        CHECK_QUERY(cl_uint, of_program(copy), CL_PROGRAM_NUM_DEVICES, 1);
        CHECK_QUERY_POINTER(of_program(copy), CL_PROGRAM_DEVICES, device);
        CHECK_QUERY(cl_uint, of_kernel(poclu_kernel(copy, "sum")), CL_KERNEL_NUM_ARGS, 3);
    }
    CASE("source_or_none") {
        const char *source =
            query_array(of_program(built_copy(original())), CL_PROGRAM_SOURCE, 1, &size);
        if (size && *source)
            CHECK_TEXT(source, two_kernels, "CL_PROGRAM_SOURCE");
    }
    CASE("status_before_its_build")
        CHECK_BUILD_STATUS(program_reloaded(context, original()), CL_BUILD_NONE);
    CASE_IF(poclu_since(120), "type_and_kernels") {
        cl_program copy = built_copy(original());
        const char *names = query_text(of_program(copy), CL_PROGRAM_KERNEL_NAMES);
        CHECK_BINARY_TYPE(copy, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
        CHECK_QUERY(size_t, of_program(copy), CL_PROGRAM_NUM_KERNELS, 2);
        CHECK_TEXT(names, names[0] == 's' ? "sum;answer" : "answer;sum", "CL_PROGRAM_KERNEL_NAMES");
    }
    CASE("size_of_the_pointer_list") {
        CHECK_CL_ERROR(clGetProgramInfo(original(), CL_PROGRAM_BINARIES, 0, NULL, &size));
        CHECK_EQUAL(size, sizeof(unsigned char *), "the size of CL_PROGRAM_BINARIES");
    }
    CASE("short_pointer_list") {
        unsigned char *binary = program_binary(original(), &size);
        CHECK_STATUS(
            clGetProgramInfo(original(), CL_PROGRAM_BINARIES, sizeof binary - 1, &binary, NULL),
            CL_INVALID_VALUE);
    }
    return poclu_done();
}
