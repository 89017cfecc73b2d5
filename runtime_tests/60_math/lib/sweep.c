/* Batches go round a ring of slots. The main thread makes every OpenCL call; while the device has
 * some slots, the host judges the others and fills them again, in a long sweep with a thread each.
 */
#include "sweep.h"

#include "tally.h"

#include <fenv.h>
#include <pthread.h>
#include <unistd.h>

#define SHORT_BATCH 32 /* blocks */
#define LONG_BATCH 256
#define MOST_THREADS 16
/* Enough to write one batch, run another and read a third at once. */
#define QUEUES 3
#define LONG_SWEEP_MEMORY ((cl_ulong)256 << 20)
/* After so many wrong results, going on tells nothing new. */
#define ENOUGH_WRONG 1000000

struct sweep {
    const struct math_inputs *inputs;
    const struct math_kernels *kernels;
    math_estimate estimates[2];
    size_t batch_blocks, region, slot_count, in_flight;
    size_t argument_sizes[4], result_sizes[3]; /* of a block; the lists end with 0 */
    uint64_t batches;
    enum { PLAIN_MEMORY, HOST_MEMORY, PINNED_MEMORY } memory;
    bool threaded;
};

struct transfer {
    cl_mem buffer, pinned;
    char *host;
};

struct slot {
    const struct sweep *sweep;
    struct transfer in, out;
    uint64_t batch;
    cl_event read;
    bool has_results;
    struct math_tally tally;
    enum { IDLE, BUSY, ENDING } state;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static size_t blocks_in(const struct sweep *sweep, uint64_t batch)
{
    uint64_t first = batch * sweep->batch_blocks, end = sweep->inputs->end;
    return first >= end                        ? 0
           : end - first < sweep->batch_blocks ? (size_t)(end - first)
                                               : sweep->batch_blocks;
}

static char *place_row(struct math_block *block, char *region, size_t index, size_t size)
{
    block->next_rows[block->row_count++] = (struct math_row){region + (index + 1) * size, size};
    return region + index * size;
}

static void place_block(struct math_block *block, const struct slot *slot, size_t index)
{
    const struct sweep *sweep = slot->sweep;
    block->number = slot->batch * sweep->batch_blocks + index;
    block->row_count = 0;
    for (size_t a = 0; sweep->argument_sizes[a]; a++)
        block->arguments[a] =
            place_row(block, slot->in.host + a * sweep->region, index, sweep->argument_sizes[a]);
    for (size_t r = 0; sweep->result_sizes[r]; r++)
        for (size_t w = 0; w < MATH_WIDTHS; w++)
            block->results[r][w] =
                place_row(block, slot->out.host + (r * MATH_WIDTHS + w) * sweep->region, index,
                          sweep->result_sizes[r]);
    if (index + 1 == sweep->batch_blocks)
        block->row_count = 0;
}

/* Judges the slot's results, if it has any, and puts its next batch of inputs in their place. */
static void do_host_work(struct slot *slot)
{
    const struct sweep *sweep = slot->sweep;
    uint64_t next = slot->batch + (slot->has_results ? sweep->slot_count : 0);
    size_t judged = slot->has_results ? blocks_in(sweep, slot->batch) : 0,
           made = blocks_in(sweep, next);
    struct math_block block;
    /* A driver may leave this thread flushing denormals. */
    fesetenv(FE_DFL_ENV);
    for (size_t i = 0; i < judged || i < made; i++) {
        place_block(&block, slot, i);
        if (i < judged)
            math_tally_block(&slot->tally, sweep->inputs->rules, sweep->estimates, &block);
        if (i < made)
            math_make_inputs(sweep->inputs, next * sweep->batch_blocks + i, block.arguments);
    }
    slot->batch = next;
    slot->has_results = false;
}

static void set_state(struct slot *slot, int state)
{
    pthread_mutex_lock(&slot->lock);
    slot->state = state;
    pthread_mutex_unlock(&slot->lock);
    pthread_cond_broadcast(&slot->changed);
}

static int state_after(struct slot *slot, int state)
{
    pthread_mutex_lock(&slot->lock);
    while ((int)slot->state == state)
        pthread_cond_wait(&slot->changed, &slot->lock);
    state = slot->state;
    pthread_mutex_unlock(&slot->lock);
    return state;
}

static void *serve(void *slot)
{
    while (state_after(slot, IDLE) == BUSY) {
        do_host_work(slot);
        set_state(slot, IDLE);
    }
    return NULL;
}

static void give_to_host(struct slot *slot)
{
    if (slot->sweep->threaded)
        set_state(slot, BUSY);
    else
        do_host_work(slot);
}

/* With HOST_MEMORY, a read or a write has nothing to copy. */
static struct transfer new_transfer(const struct sweep *sweep, size_t size)
{
    struct transfer transfer = {0};
    cl_context context = poclu_context();
    if (sweep->memory == PINNED_MEMORY) {
        transfer.pinned =
            MADE(clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, size, NULL, &poclu_err));
        transfer.host =
            clEnqueueMapBuffer(poclu_queue(), transfer.pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                               0, size, 0, NULL, NULL, &poclu_err);
        CHECK_CL_ERROR(poclu_err);
        memset(transfer.host, POCLU_POISON, size);
    } else {
        transfer.host = poclu_alloc(size);
    }
    cl_mem_flags flags = sweep->memory == HOST_MEMORY ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
    transfer.buffer = MADE(clCreateBuffer(context, flags, size, transfer.host, &poclu_err));
    return transfer;
}

static void end_transfer(const struct transfer *transfer)
{
    if (transfer->pinned)
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(poclu_queue(), transfer->pinned, transfer->host, 0,
                                               NULL, NULL));
}

static void start_slot(struct slot *slot, const struct sweep *sweep, size_t index)
{
    const struct math_rules *rules = sweep->inputs->rules;
    *slot = (struct slot){.sweep = sweep, .batch = index};
    slot->in = new_transfer(sweep, strlen(rules->function->arguments) * sweep->region);
    slot->out = new_transfer(sweep, math_out_regions(rules) * sweep->region);
    pthread_mutex_init(&slot->lock, NULL);
    pthread_cond_init(&slot->changed, NULL);
    if (sweep->threaded)
        CHECK(pthread_create(&slot->thread, NULL, serve, slot) == 0,
              "the host has no thread to spare");
    give_to_host(slot);
}

static void end_slot(struct slot *slot)
{
    state_after(slot, BUSY);
    set_state(slot, ENDING);
    if (slot->sweep->threaded)
        pthread_join(slot->thread, NULL);
    pthread_cond_destroy(&slot->changed);
    pthread_mutex_destroy(&slot->lock);
    end_transfer(&slot->in);
    end_transfer(&slot->out);
}

static void launch(const struct slot *slot, cl_command_queue queue, size_t w, size_t lanes)
{
    const struct sweep *sweep = slot->sweep;
    const size_t *group = sweep->kernels->group_size ? &sweep->kernels->group_size : NULL;
    cl_kernel kernel = sweep->kernels->by_width[w];
    cl_uint region = (cl_uint)sweep->region, width = math_widths[w];
    cl_uint function = (cl_uint)(sweep->inputs->rules->function - math_functions);
    size_t items = lanes / width;
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof(cl_mem), &slot->in.buffer));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof(cl_mem), &slot->out.buffer));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof region, &region));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 3, sizeof width, &width));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 4, sizeof function, &function));
    CHECK_CL_ERROR(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, group, 0, NULL, NULL));
}

static void give_to_device(struct slot *slot, cl_command_queue queue)
{
    const struct sweep *sweep = slot->sweep;
    const struct math_rules *rules = sweep->inputs->rules;
    bool is_packed = sweep->kernels->group_size;
    /* With another size the driver might choose another group, and compile again. */
    size_t lanes = MATH_BLOCK * (is_packed ? blocks_in(sweep, slot->batch) : sweep->batch_blocks);
    size_t region = sweep->region;

    CHECK_CL_ERROR(clEnqueueWriteBuffer(queue, slot->in.buffer, CL_FALSE, 0,
                                        strlen(rules->function->arguments) * region, slot->in.host,
                                        0, NULL, NULL));
    for (size_t w = 0; w < MATH_WIDTHS; w++)
        launch(slot, queue, w, lanes);
    CHECK_CL_ERROR(clEnqueueReadBuffer(queue, slot->out.buffer, CL_FALSE, 0,
                                       math_result_regions(rules) * region, slot->out.host, 0, NULL,
                                       &slot->read));
    CHECK_CL_ERROR(clFlush(queue));
}

static void take_from_device(struct slot *slot)
{
    CHECK_CL_ERROR(clWaitForEvents(1, &slot->read));
    CHECK_CL_ERROR(clReleaseEvent(slot->read));
    slot->has_results = true;
}

/* Returns the largest. */
static size_t set_block_sizes(size_t *sizes, const char *letters, enum math_type type,
                              size_t largest)
{
    for (size_t i = 0; letters[i]; i++) {
        sizes[i] = MATH_BLOCK * math_lane_size(letters[i], type);
        largest = sizes[i] > largest ? sizes[i] : largest;
    }
    return largest;
}

static void choose_sizes(struct sweep *sweep, bool is_long)
{
    const struct math_rules *rules = sweep->inputs->rules;
    const struct math_function *function = rules->function;
    enum math_type type = rules->format->type;
    size_t block_size = set_block_sizes(sweep->argument_sizes, function->arguments, type, 0);
    block_size = set_block_sizes(sweep->result_sizes, function->results, type, block_size);
    cl_ulong memory = poclu_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 2;
    cl_ulong most = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);

    sweep->batch_blocks = SHORT_BATCH;
    sweep->slot_count = 2;
    sweep->in_flight = 1;
    if (is_long) {
        bool is_cpu = poclu_device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
        long cores = sysconf(_SC_NPROCESSORS_ONLN);
        sweep->threaded = true;
        sweep->memory = is_cpu ? HOST_MEMORY : PINNED_MEMORY;
        sweep->batch_blocks = LONG_BATCH;
        sweep->in_flight = is_cpu ? 1 : QUEUES;
        sweep->slot_count = sweep->in_flight + (size_t)(cores < 1              ? 1
                                                        : cores > MOST_THREADS ? MOST_THREADS
                                                                               : cores);
        memory = memory > LONG_SWEEP_MEMORY ? LONG_SWEEP_MEMORY : memory;
    }
    if (most > memory / sweep->slot_count * 3 / 4)
        most = memory / sweep->slot_count * 3 / 4;
    while (sweep->batch_blocks > 1 &&
           sweep->batch_blocks * block_size * math_out_regions(rules) > most)
        sweep->batch_blocks /= 2;
    sweep->region = sweep->batch_blocks * block_size;
    sweep->batches = (sweep->inputs->end + sweep->batch_blocks - 1) / sweep->batch_blocks;
}

void math_sweep(const struct math_inputs *inputs, const struct math_kernels *kernels, bool is_long)
{
    const struct math_rules *rules = inputs->rules;
    struct sweep sweep = {inputs, kernels,
                          .estimates = {math_estimate_of(rules, 0), math_estimate_of(rules, 1)}};
    choose_sizes(&sweep, is_long);
    struct slot *slots = poclu_alloc(sweep.slot_count * sizeof *slots);
    cl_command_queue queues[QUEUES] = {poclu_queue()};
    for (size_t i = 1; i < sweep.in_flight; i++)
        queues[i] = poclu_new_queue(0);
    for (size_t i = 0; i < sweep.slot_count; i++)
        start_slot(&slots[i], &sweep, i);

    uint64_t sent = 0, batches = sweep.batches;
    for (uint64_t taken = 0; taken < batches; taken++) {
        for (; sent < batches && sent <= taken + sweep.in_flight; sent++) {
            struct slot *slot = &slots[sent % sweep.slot_count];
            state_after(slot, BUSY);
            if (slot->tally.wrong > ENOUGH_WRONG)
                batches = sent + 1;
            give_to_device(slot, queues[sent % sweep.in_flight]);
        }
        take_from_device(&slots[taken % sweep.slot_count]);
        give_to_host(&slots[taken % sweep.slot_count]);
        poclu_progress(taken + 1, sweep.batches);
    }

    struct math_tally total = {0};
    for (size_t i = 0; i < sweep.slot_count; i++) {
        end_slot(&slots[i]);
        math_merge_tallies(&total, &slots[i].tally);
    }
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    math_report(&total, rules,
                (batches < sweep.batches ? batches * sweep.batch_blocks : inputs->end) *
                    MATH_BLOCK);
    if (batches < sweep.batches)
        poclu_note("stopped early, with so many results wrong");
}
