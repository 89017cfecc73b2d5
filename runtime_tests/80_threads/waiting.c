/* Threads share buffers and events, and one that waits does not block the others.
 * Specification: OpenCL_API.html#_multiple_host_threads */
#include "lib/threads.h"

#define PIECE 61
#define SIZE (THREADS * PIECE)
#define ROUNDS SIZED(40, 4)

static struct {
    cl_command_queue queue;
    cl_mem buffer;
    cl_event gate, written;
    const void *data;
} job;
static poclu_counter called;

static void CL_CALLBACK count_call(cl_event event, cl_int status, void *data)
{
    (void)event, (void)status, (void)data;
    poclu_tick(&called);
}

static void write_own_piece(unsigned self, void *buffer)
{
    const cl_uchar *last = poclu_pattern(SIZE, 0);
    for (int left = ROUNDS - 1; left >= 0; left--) {
        const void *data = left ? poclu_pattern(PIECE, left + self) : last + self * PIECE;
        void *got = poclu_alloc(PIECE);
        CHECK_CL_ERROR(clEnqueueWriteBuffer(poclu_queue(), buffer, CL_FALSE, self * PIECE, PIECE,
                                            data, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueReadBuffer(poclu_queue(), buffer, CL_FALSE, self * PIECE, PIECE,
                                           got, 0, NULL, NULL));
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        CHECK_BYTES(got, data, PIECE);
    }
}

static void map_for_reading(unsigned self, void *buffer)
{
    cl_command_queue queue = self < 2 ? poclu_queue() : poclu_new_queue(0);
    const cl_uchar *want = poclu_pattern(SIZE, 0);
    for (size_t at = self; at < ROUNDS * THREADS; at += THREADS) {
        void *mapped = MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, at, PIECE, 0,
                                               NULL, NULL, &poclu_err));
        CHECK_BYTES(mapped, want + at, PIECE);
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
    }
    CHECK_CL_ERROR(clFinish(queue));
}

enum way_to_wait { ON_EVENT, ON_GATE, FINISH, READ, MAP, SAME_MAP, WAITS };

static void wait_for_job(enum way_to_wait how, unsigned self)
{
    if (how == ON_EVENT || how == ON_GATE) {
        poclu_wait(how == ON_EVENT ? job.written : job.gate);
    } else if (how == FINISH) {
        CHECK_CL_ERROR(clFinish(job.queue));
        CHECK_EQUAL(poclu_event_status(job.written), CL_COMPLETE,
                    "the command's status after clFinish");
    } else if (how == READ) {
        CHECK_BYTES(read_through(job.queue, job.buffer, SIZE), job.data, SIZE);
    } else {
        size_t at = how == MAP ? self * PIECE : 0;
        void *mapped = MADE(clEnqueueMapBuffer(job.queue, job.buffer, CL_TRUE, CL_MAP_READ, at,
                                               PIECE, 0, NULL, NULL, &poclu_err));
        CHECK_BYTES(mapped, (const char *)job.data + at, PIECE);
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(job.queue, job.buffer, mapped, 0, NULL, NULL));
    }
}

/* The first thread does other work before it opens the gate, while all the rest wait. */
static void wait_or_open(unsigned self, void *how)
{
    CHECK_CL_ERROR(clSetEventCallback(job.written, CL_COMPLETE, count_call, NULL));
    if (self) {
        wait_for_job(*(enum way_to_wait *)how, self);
        return;
    }
    for (int i = 0; i < 3; i++)
        CHECK_BUFFER(poclu_buffer(job.data, SIZE), job.data, SIZE);
    CHECK(poclu_event_status(job.written) > CL_RUNNING,
          "the command started before the user event in its wait list was set");
    CHECK_CL_ERROR(clSetUserEventStatus(job.gate, CL_COMPLETE));
}

int main(void)
{
    static const char *const waits[WAITS] = {"event", "user_event", "finish",
                                             "read",  "map",        "same_map"};
    threads_prepare();

    CASE("pieces_of_one_buffer") {
        cl_mem buffer = poclu_poisoned_buffer(SIZE);
        threads_run(write_own_piece, buffer);
        CHECK_BUFFER(buffer, poclu_pattern(SIZE, 0), SIZE);
    }
    CASE("maps_of_one_buffer") {
        cl_mem buffer = poclu_buffer(poclu_pattern(SIZE, 0), SIZE);
        threads_run(map_for_reading, buffer);
        CHECK_MAP_COUNT(buffer, 0);
    }
    for (enum way_to_wait how = 0; how < WAITS; how++)
        CASE("all_wake_from_%s", waits[how]) {
            job.queue = poclu_new_queue(0);
            for (unsigned round = 0; round < 10; round++) {
                job.buffer = poclu_poisoned_buffer(SIZE);
                job.data = poclu_pattern(SIZE, round);
                job.gate = poclu_gate();
                CHECK_CL_ERROR(clEnqueueWriteBuffer(job.queue, job.buffer, CL_FALSE, 0, SIZE,
                                                    job.data, 1, &job.gate, AUTO(&job.written)));
                unsigned before = poclu_ticks(&called);
                threads_run(wait_or_open, &how);
                CHECK_CL_ERROR(clFinish(job.queue));
                poclu_await(&called, before + THREADS);
                CHECK_EQUAL(poclu_ticks(&called) - before, THREADS,
                            "the number of event callbacks");
            }
        }
    return poclu_done();
}
