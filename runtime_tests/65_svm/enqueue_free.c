/* clEnqueueSVMFree frees when its command runs, or passes the whole list to its callback. */
#include "lib/hold.h"
#include "lib/svm.h"

enum { MOST = 20, SIZE = 500 };
static poclu_counter calls;
static struct {
    cl_command_queue queue;
    cl_uint count;
    void *pointers[MOST], *user_data;
} given;

static void CL_CALLBACK record(cl_command_queue queue, cl_uint count, void **pointers,
                               void *user_data)
{
    given.queue = queue;
    given.count = count;
    memcpy(given.pointers, pointers, (count < MOST ? count : MOST) * sizeof *pointers);
    given.user_data = user_data;
    poclu_tick(&calls);
}

static void check_callback(int grain, cl_uint count, void *user_data, bool reuses_list)
{
    cl_command_queue q = poclu_new_queue(0);
    struct shared all[MOST];
    void *list[MOST];
    for (cl_uint i = 0; i < count; i++) {
        all[i] = svm_new(grain, SIZE, i);
        list[i] = all[i].at;
    }
    cl_event gate = poclu_gate(), done;
    unsigned before = poclu_ticks(&calls);
    CHECK_CL_ERROR(clEnqueueSVMFree(q, count, list, record, user_data, 1, &gate, AUTO(&done)));
    if (reuses_list)
        memset(list, 0, sizeof list);
    CHECK_CL_ERROR(clFlush(q));
    hold_pause();
    CHECK(poclu_ticks(&calls) == before, "the callback came before the command could run");
    OPEN_GATE(gate);
    poclu_wait(done);
    poclu_await(&calls, before + 1);

    CHECK_POINTER(given.queue, q, "the callback's queue");
    CHECK_EQUAL(given.count, count, "the callback's num_svm_pointers");
    CHECK_POINTER(given.user_data, user_data, "the callback's user_data");
    for (cl_uint i = 0; i < count; i++) {
        CHECK_POINTER(given.pointers[i], all[i].at, "an entry of the callback's svm_pointers");
        svm_check(&all[i]);
        svm_free(&all[i]);
    }
    CHECK_EQUAL(poclu_ticks(&calls), before + 1, "the number of callbacks");
}

int main(void)
{
    svm_require();
    cl_command_queue q = poclu_queue();

    for (int g = 0; g < SVM_GRAINS; g++)
        CASE_IF(svm_has(g), "%s.callback", svm_grains[g].name) {
            check_callback(g, 1, NULL, false);
            check_callback(g, MOST, &given, false);
        }
    CASE("list_is_copied_at_once")
        check_callback(SVM_COARSE, 3, NULL, true);
    CASE("after_earlier_commands") {
        struct shared a = svm_new(SVM_COARSE, SIZE, 0), b = svm_new(SVM_COARSE, SIZE, 1);
        void *list[] = {a.at, b.at};
        char *got = poclu_alloc(2 * SIZE);
        cl_event gate = poclu_gate();
        CHECK_CL_ERROR(clEnqueueSVMMemcpy(q, CL_FALSE, got, a.at, SIZE, 1, &gate, NULL));
        CHECK_CL_ERROR(clEnqueueSVMMemcpy(q, CL_FALSE, got + SIZE, b.at, SIZE, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueSVMFree(q, 2, list, NULL, NULL, 0, NULL, NULL));
        void *later = MADE(clSVMAlloc(poclu_context(), CL_MEM_READ_WRITE, SIZE, 0));
        CHECK(later != a.at && later != b.at, "clSVMAlloc returned memory that is not freed yet");
        list[0] = list[1] = NULL;
        OPEN_GATE(gate);
        CHECK_CL_ERROR(clFinish(q));
        CHECK_BYTES(got, a.want, SIZE);
        CHECK_BYTES(got + SIZE, b.want, SIZE);
        clSVMFree(poclu_context(), later);
    }
    CASE("list_without_count") {
        struct shared shared = svm_new(SVM_COARSE, SIZE, 0);
        CHECK_STATUS(clEnqueueSVMFree(q, 0, (void *[]){shared.at}, NULL, NULL, 0, NULL, NULL),
                     CL_INVALID_VALUE);
        svm_free(&shared);
    }
    REJECTS("count_without_list", CL_INVALID_VALUE,
            clEnqueueSVMFree(q, 1, NULL, NULL, NULL, 0, NULL, NULL));
    return poclu_done();
}
