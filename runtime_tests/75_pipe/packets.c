/* A pipe keeps its packets in order between kernels, and says when it is full or empty.
 * Specification: OpenCL_C.html#built-in-pipe-read-and-write-functions */
#include "lib/pipes.h"

#define ITEMS 300

static void check_counts(cl_mem pipe, const char *kernel, cl_uint packets, cl_uint capacity)
{
    cl_uint got[2], want[2] = {packets, capacity};
    LAUNCH(pipes_kernel(kernel), RANGE(.global = {1}), ARG_VALUE(pipe), ARG_OUT(got, 2));
    CHECK_ARRAY(got, want, 2);
}

static cl_uint count_successes(const cl_int *results)
{
    cl_uint successes = 0;
    for (int i = 0; i < ITEMS; i++)
        successes += results[i] == 0;
    return successes;
}

int main(void)
{
    pipes_require();
    cl_int results[ITEMS];
    cl_uint values[ITEMS];

    CASE("starts_empty")
        pipes_read(pipes_new(4, 8), 2, 0);
    CASE("order") {
        cl_mem pipe = pipes_new(4, 100);
        pipes_write(pipe, 1, 30, 30);
        pipes_write(pipe, 31, 40, 40);
        pipes_check_holds(pipe, 1, 70);
    }
    for (cl_uint extra = 0; extra <= 2; extra += 2) {
        CASE("%s", extra ? "overfull" : "full") {
            const cl_uint capacities[] = {1, 2, 7, 64, 1000};
            for (size_t i = 0; i < POCLU_COUNT(capacities); i++) {
                poclu_trying("a pipe of %u packets", capacities[i]);
                cl_mem pipe = pipes_new(4, capacities[i]);
                pipes_write(pipe, 5, capacities[i] + extra, capacities[i]);
                pipes_check_holds(pipe, 5, capacities[i]);
            }
        }
    }
    CASE("write_to_full_fails")
        pipes_write(pipes_new(4, 7), 5, 8, 7);
    CASE("wraps_around") {
        cl_mem pipe = pipes_new(4, 7);
        pipes_write(pipe, 0, 2, 2);
        for (cl_uint first = 0; first < 40; first += 5) {
            pipes_write(pipe, first + 2, 5, 5);
            const cl_uint *got = pipes_read(pipe, 5, 5);
            for (cl_uint i = 0; i < 5; i++)
                CHECK_EQUAL(got[i], first + i, "the packet that read_pipe gave");
        }
        pipes_check_holds(pipe, 40, 2);
    }
    CASE("many_writers") {
        cl_mem pipe = pipes_new(4, ITEMS);
        LAUNCH(pipes_kernel("write_each"), RANGE(.global = {ITEMS}), ARG_VALUE(pipe),
               ARG_OUT(results, ITEMS));
        CHECK_EQUAL(count_successes(results), ITEMS,
                    "the number of write_pipe calls that succeeded");
        pipes_check_runs(pipes_read(pipe, ITEMS + 1, ITEMS), ITEMS, 1);
    }
    CASE("too_many_writers") {
        cl_mem pipe = pipes_new(4, 101);
        LAUNCH(pipes_kernel("write_each"), RANGE(.global = {ITEMS}), ARG_VALUE(pipe),
               ARG_OUT(results, ITEMS));
        CHECK_EQUAL(count_successes(results), 101, "the number of write_pipe calls that succeeded");
        const cl_uint *got = pipes_read(pipe, 102, 101);
        for (int i = 0; i < 101; i++)
            CHECK(got[i] < ITEMS && results[got[i]]-- == 0,
                  "packet %u was never written, or is read twice", got[i]);
    }
    CASE("many_readers") {
        cl_mem pipe = pipes_new(4, ITEMS);
        pipes_write(pipe, 0, ITEMS, ITEMS);
        LAUNCH(pipes_kernel("read_each"), RANGE(.global = {ITEMS}), ARG_VALUE(pipe),
               ARG_OUT(values, ITEMS), ARG_OUT(results, ITEMS));
        CHECK_EQUAL(count_successes(results), ITEMS,
                    "the number of read_pipe calls that succeeded");
        pipes_check_runs(values, ITEMS, 1);
        pipes_read(pipe, 1, 0);
    }
    CASE("two_pipes_in_a_function") {
        cl_mem from = pipes_new(4, 20), to = pipes_new(4, 30);
        pipes_write(from, 9, 20, 20);
        LAUNCH(pipes_kernel("relay"), RANGE(.global = {1}), ARG_VALUE(from), ARG_VALUE(to));
        pipes_check_holds(to, 9, 20);
        pipes_read(from, 1, 0);
    }
    for (int end = 0; end < 2; end++) {
        const char *kernel = end ? "count_at_writer" : "count_at_reader";
        CASE("%s", kernel) {
            cl_mem pipe = pipes_new(4, 13);
            check_counts(pipe, kernel, 0, 13);
            pipes_write(pipe, 0, 9, 9);
            pipes_read(pipe, 4, 4);
            check_counts(pipe, kernel, 5, 13);
            pipes_write(pipe, 0, 8, 8);
            check_counts(pipe, kernel, 13, 13);
        }
    }
    return poclu_done();
}
