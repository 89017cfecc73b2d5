/* clGetProgramInfo answers every query, and those about kernels only for an executable. */
#include "lib/programs.h"
#include "two_kernels.cl.h"

static cl_program unbuilt(void)
{
    return program_with_source(two_kernels_cl);
}

static cl_program built(void)
{
    return poclu_build(two_kernels_cl, NULL);
}

static void check_origin(cl_program program)
{
    CHECK_QUERY_POINTER(of_program(program), CL_PROGRAM_CONTEXT, poclu_context());
    CHECK_QUERY(cl_uint, of_program(program), CL_PROGRAM_NUM_DEVICES, 1);
    CHECK_QUERY_POINTER(of_program(program), CL_PROGRAM_DEVICES, poclu_device());
}

int main(void)
{
    static const struct {
        cl_program_info query;
        int since;
        bool needs_executable;
    } queries[] = {{CL_PROGRAM_REFERENCE_COUNT, 100, false},
                   {CL_PROGRAM_CONTEXT, 100, false},
                   {CL_PROGRAM_NUM_DEVICES, 100, false},
                   {CL_PROGRAM_DEVICES, 100, false},
                   {CL_PROGRAM_SOURCE, 100, false},
                   {CL_PROGRAM_BINARY_SIZES, 100, false},
                   {CL_PROGRAM_NUM_KERNELS, 120, true},
                   {CL_PROGRAM_KERNEL_NAMES, 120, true},
                   {CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, 220, true},
                   {CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, 220, true}};
    int version = poclu_version();

    cl_program broken = NULL;

    CASE("origin_unbuilt")
        check_origin(unbuilt());
    CASE("origin_built")
        check_origin(built());
    CASE("other_context") {
        cl_context context = poclu_other_context();
        cl_program program = program_with_source_in(context, two_kernels_cl);
        CHECK_QUERY_POINTER(of_program(program), CL_PROGRAM_CONTEXT, context);
    }
    CASE("reference_count") {
        cl_program program = unbuilt();
        for (cl_uint count = 1; count < SIZED(300, 4); count++) {
            CHECK_QUERY(cl_uint, of_program(program), CL_PROGRAM_REFERENCE_COUNT, count);
            CHECK_CL_ERROR(clRetainProgram(program));
        }
        for (cl_uint count = SIZED(299, 3); count > 0; count--) {
            CHECK_CL_ERROR(clReleaseProgram(program));
            CHECK_QUERY(cl_uint, of_program(program), CL_PROGRAM_REFERENCE_COUNT, count);
        }
    }
    CASE("no_binary_unbuilt")
        CHECK_QUERY(size_t, of_program(unbuilt()), CL_PROGRAM_BINARY_SIZES, 0);
    CASE_IF(device_has_compiler(), "no_binary_after_failure")
        CHECK_QUERY(size_t, of_program(PROGRAM_ONCE(broken, program_broken())),
                    CL_PROGRAM_BINARY_SIZES, 0);
    CASE_IF(poclu_since(120), "kernel_count")
        CHECK_QUERY(size_t, of_program(built()), CL_PROGRAM_NUM_KERNELS, 2);
    CASE_IF(poclu_since(120), "kernel_names") {
        const char *names = query_text(of_program(built()), CL_PROGRAM_KERNEL_NAMES);
        CHECK_TEXT(names, names[0] == 's' ? "second;first" : "first;second",
                   "CL_PROGRAM_KERNEL_NAMES");
    }
    CASE_IF(poclu_since(120) && device_has_compiler(), "one_kernel") {
        cl_program program = program_built(program_answer_source, NULL);
        CHECK_QUERY(size_t, of_program(program), CL_PROGRAM_NUM_KERNELS, 1);
        CHECK_QUERY_TEXT(of_program(program), CL_PROGRAM_KERNEL_NAMES, "answer");
    }
    CASE_IF(poclu_since(120) && device_has_compiler(), "no_kernels") {
        cl_program program = program_built("\n", NULL);
        CHECK_QUERY(size_t, of_program(program), CL_PROGRAM_NUM_KERNELS, 0);
        CHECK_QUERY_TEXT(of_program(program), CL_PROGRAM_KERNEL_NAMES, "");
    }
    CASE_IF(poclu_since(210), "no_il") {
        char *il = poclu_alloc(64);
        size_t size = SIZE_MAX;
        CHECK_CL_ERROR(clGetProgramInfo(unbuilt(), CL_PROGRAM_IL, 64, il, &size));
        CHECK_EQUAL(size, 0, "the size of CL_PROGRAM_IL");
        CHECK_UNTOUCHED(il, 64);
    }
    CASE_IF(poclu_since(220), "no_constructors_or_destructors") {
        struct queried program = of_program(built());
        CHECK_QUERY(cl_bool, program, CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, CL_FALSE);
        CHECK_QUERY(cl_bool, program, CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, CL_FALSE);
    }

    for (size_t i = 0; i < POCLU_COUNT(queries); i++) {
        cl_program_info query = queries[i].query;
        CASE_IF(poclu_since(queries[i].since), "short_room.%s", poclu_name(query))
            query_check_short_room(of_program(built()), query);
        if (!queries[i].needs_executable)
            continue;
        /* A 3.0 device may answer CL_FALSE to the 2.2 queries whatever the program. */
        cl_int also =
            queries[i].since == 220 && version >= 300 ? CL_SUCCESS : CL_INVALID_PROGRAM_EXECUTABLE;
        CASE_IF(poclu_since(queries[i].since), "unbuilt.%s", poclu_name(query))
            CHECK_STATUS(query_status(of_program(unbuilt()), query), CL_INVALID_PROGRAM_EXECUTABLE,
                         also);
        CASE_IF(poclu_since(queries[i].since) && device_has_compiler(), "failed.%s",
                poclu_name(query))
            CHECK_STATUS(query_status(of_program(PROGRAM_ONCE(broken, program_broken())), query),
                         CL_INVALID_PROGRAM_EXECUTABLE, also);
    }
    REJECTS("unknown_query", CL_INVALID_VALUE, query_status(of_program(unbuilt()), NO_SUCH_QUERY));
    REJECTS("null_program", CL_INVALID_PROGRAM, query_status(of_program(NULL), CL_PROGRAM_CONTEXT));
    return poclu_done();
}
