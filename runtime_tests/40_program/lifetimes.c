/* A context, a queue, a program, a kernel and its buffer can be released in any order. That holds
 * while a launch is pending too: each lives for as long as another needs it. */
#include "lib/devices.h"
#include "lib/programs.h"

struct objects {
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    cl_mem buffer;
};

static cl_program new_program(cl_context context)
{
    cl_program program = program_reloaded(context, poclu_build(program_answer_source, NULL));
    program_build(program, NULL);
    return program;
}

static struct objects make_objects(void)
{
    struct objects all = {.context = context_for(poclu_device())};
    all.queue = MADE(clCreateCommandQueue(all.context, poclu_device(), 0, &poclu_err));
    all.program = new_program(all.context);
    all.kernel = poclu_kernel(all.program, "answer");
    all.buffer = MADE(clCreateBuffer(all.context, CL_MEM_COPY_HOST_PTR, sizeof(cl_int),
                                     poclu_alloc(sizeof(cl_int)), &poclu_err));
    CHECK_CL_ERROR(clSetKernelArg(all.kernel, 0, sizeof all.buffer, &all.buffer));
    return all;
}

/* Each letter is the initial of an object. */
static void release(const struct objects *all, const char *order)
{
    for (const char *next = order; *next; next++)
        CHECK_CL_ERROR(*next == 'c'   ? clReleaseContext(all->context)
                       : *next == 'q' ? clReleaseCommandQueue(all->queue)
                       : *next == 'p' ? clReleaseProgram(all->program)
                       : *next == 'k' ? clReleaseKernel(all->kernel)
                                      : clReleaseMemObject(all->buffer));
}

/* A user event cannot hold the launch back: nothing may be released while one is unset. */
static void keep_busy(const struct objects *all)
{
    const size_t half = SIZED(1 << 19, 256);
    cl_mem scratch = MADE(clCreateBuffer(all->context, 0, 2 * half, NULL, &poclu_err));
    for (int i = 0; i < SIZED(64, 4); i++)
        CHECK_CL_ERROR(
            clEnqueueCopyBuffer(all->queue, scratch, scratch, 0, half, half, 0, NULL, NULL));
    CHECK_CL_ERROR(clReleaseMemObject(scratch));
}

static void check_release(const char *before_launch, const char *while_pending, const char *after)
{
    struct objects all = make_objects();
    cl_int *answer = poclu_alloc(sizeof *answer);
    cl_event read;

    if (*while_pending)
        keep_busy(&all);
    release(&all, before_launch);
    CHECK_CL_ERROR(clEnqueueTask(all.queue, all.kernel, 0, NULL, NULL));
    CHECK_CL_ERROR(clEnqueueReadBuffer(all.queue, all.buffer, CL_FALSE, 0, sizeof *answer, answer,
                                       0, NULL, &read));
    release(&all, while_pending);
    poclu_wait(read);
    CHECK_CL_ERROR(clReleaseEvent(read));
    CHECK_EQUAL(*answer, 42, "the value that the kernel stored");
    release(&all, after);
}

int main(void)
{
    CASE("newest_first")
        check_release("", "", "bkpqc");
    CASE("oldest_first")
        check_release("", "", "cqpkb");
    CASE("kernel_last")
        check_release("", "", "bqcpk");
    CASE("program_last")
        check_release("", "", "cbqkp");
    CASE("program_before_launch")
        check_release("p", "", "kbqc");
    CASE("context_before_launch")
        check_release("cp", "", "kbq");
    CASE("kernel_while_pending")
        check_release("", "k", "pbqc");
    CASE("code_while_pending")
        check_release("", "kp", "bqc");
    CASE("buffer_while_pending")
        check_release("", "b", "kpqc");
    CASE("all_while_pending")
        check_release("", "cpbkq", "");
    CASE("program_keeps_its_context") {
        cl_context context = context_for(poclu_device());
        cl_program program = program_reloaded(context, poclu_build(program_answer_source, NULL));
        CHECK_CL_ERROR(clReleaseContext(context));
        program_build(program, NULL);
        CHECK_QUERY_POINTER(of_program(program), CL_PROGRAM_CONTEXT, context);
        CHECK_QUERY(cl_uint, of_kernel(poclu_kernel(program, "answer")), CL_KERNEL_NUM_ARGS, 1);
    }
    CASE("kernel_keeps_its_program") {
        cl_program program = new_program(poclu_context());
        cl_kernel kernel = poclu_kernel(program, "answer");
        CHECK_CL_ERROR(clReleaseProgram(program));
        CHECK_QUERY_POINTER(of_kernel(kernel), CL_KERNEL_PROGRAM, program);
        CHECK_QUERY_TEXT(of_kernel(kernel), CL_KERNEL_FUNCTION_NAME, "answer");
    }
    CASE("released_kernels_let_go_of_their_program") {
        cl_program program = new_program(poclu_context());
        cl_uint before = QUERY(cl_uint, of_program(program), CL_PROGRAM_REFERENCE_COUNT);
        for (int i = 0; i < 3; i++)
            CHECK_CL_ERROR(clReleaseKernel(poclu_kernel(program, "answer")));
        CHECK_QUERY(cl_uint, of_program(program), CL_PROGRAM_REFERENCE_COUNT, before);
    }
    return poclu_done();
}
