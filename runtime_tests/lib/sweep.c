/* Chunks of blocks go round a ring of slots. The main thread makes every OpenCL call. In a long
 * sweep, while the device has some slots, a thread for each of the others judges and refills it. */
#include "sweep.h"
#include "system.h"

#define SHORT_CHUNK 32 /* blocks */
#define LONG_CHUNK 256
/* Across a bus each command costs more, so that smaller chunks wait for the main thread. */
#define BUS_CHUNK 512
#define MOST_THREADS 16
/* Enough to write one chunk, run another and read a third at once. */
#define QUEUES 3
#define LONG_SWEEP_MEMORY ((cl_ulong)256 << 20)
/* After so many wrong results, going on tells nothing new. */
#define ENOUGH_WRONG 1000000
#define CACHE_LINE 64

struct ring {
    const struct sweep *sweep;
    struct batch_run *run; /* NULL in a long sweep */
    cl_kernel kernels[VECTOR_WIDTHS];
    struct sweep_layout layout;
    size_t chunk_blocks, lanes, slot_count, queue_count;
    enum { PLAIN_MEMORY, HOST_MEMORY, PINNED_MEMORY } memory;
};

struct transfer {
    cl_mem buffer, pinned;
    char *host;
};

enum { IDLE, BUSY, ENDING };

struct slot {
    const struct ring *ring;
    struct transfer in, out;
    uint64_t chunk;
    cl_event read;
    bool has_results;
    struct sweep_tally tally;
    void *judge_state;
    unsigned state;
    void *thread; /* NULL if the main thread does the work */
};

VECTORISED void sweep_count_up(void *lanes, size_t size, uint64_t start, uint64_t step,
                               uint64_t within, uint64_t seed)
{
    uint64_t patterns[SWEEP_BLOCK];
    /* With steps of whole patterns, the lower half carries nothing up. */
    if (size == 4 && !(uint32_t)(start | step)) {
        uint32_t upper = (uint32_t)(start >> 32), state = (uint32_t)seed;
        for (EACH_LANE) {
            uint32_t noise = (state ^ state >> 15) * 0x85ebca6bu;
            ((uint32_t *)lanes)[i] = upper + ((noise ^ noise >> 13) & (uint32_t)(within >> 32));
            upper += (uint32_t)(step >> 32);
            state += 0x9e3779b9u;
        }
        return;
    }
    for (EACH_LANE) {
        uint64_t noise = seed ^ seed >> 29;
        patterns[i] = start + ((noise ^ noise << 21) & within);
        start += step;
        seed += 0x9e3779b97f4a7c15u;
    }
    if (size == 1)
        for (EACH_LANE)
            ((uint8_t *)lanes)[i] = (uint8_t)(patterns[i] >> 56);
    else if (size == 2)
        for (EACH_LANE)
            ((uint16_t *)lanes)[i] = (uint16_t)(patterns[i] >> 48);
    else if (size == 4)
        for (EACH_LANE)
            ((uint32_t *)lanes)[i] = (uint32_t)(patterns[i] >> 32);
    else
        memcpy(lanes, patterns, sizeof patterns);
}

void sweep_fetch_ahead(struct sweep_block *block)
{
    if (!block->ahead_count)
        return;
    const struct sweep_row *row = &block->ahead[--block->ahead_count];
    for (size_t at = 0; at < row->size; at += CACHE_LINE)
        __builtin_prefetch(row->start + at, 0, 2);
}

static char *place_row(struct sweep_block *block, char *row, size_t index, number_type type)
{
    size_t size = SWEEP_BLOCK * BYTES(type);
    block->ahead[block->ahead_count++] = (struct sweep_row){row + (index + 1) * size, size};
    return row + index * size;
}

/* A chunk that rotates is the 16 turns of one block. */
static void place_block(struct sweep_block *block, const struct slot *slot, size_t index)
{
    const struct ring *ring = slot->ring;
    const struct sweep_call *call = block->call;
    block->turn = call->rotates ? index : 0;
    block->number = slot->chunk * ring->chunk_blocks + index - block->turn;
    block->ahead_count = 0;
    for (size_t a = 0; a < call->argument_count; a++)
        block->arguments[a] = place_row(block, slot->in.host + ring->layout.in[a] * ring->lanes,
                                        index, call->arguments[a].type);
    for (size_t r = 0; r < call->result_count; r++)
        for (size_t w = 0; w < VECTOR_WIDTHS; w++) {
            char *row = slot->out.host + ring->layout.out[r * VECTOR_WIDTHS + w] * ring->lanes;
            bool has_run = call->widths & WIDTH(vector_widths[w]) &&
                           (!block->turn || block->turn < sweep_stride(call, w));
            block->results[r][w] =
                has_run ? place_row(block, row, index, sweep_type_at(&call->results[r], w)) : NULL;
        }
    if (ring->run || index + 1 == ring->chunk_blocks)
        block->ahead_count = 0;
}

static void turn_block(const struct sweep_block *block)
{
    for (size_t a = 0; a < block->call->argument_count; a++) {
        size_t lane = BYTES(block->call->arguments[a].type), size = SWEEP_BLOCK * lane;
        char *turned = block->arguments[a];
        memcpy(turned, turned - size + lane, size - lane);
        memcpy(turned + size - lane, turned - size, lane);
    }
}

/* Judges the slot's results, if it has any, and puts its next chunk of inputs in their place. */
static void do_host_work(struct slot *slot)
{
    const struct ring *ring = slot->ring;
    const struct sweep *sweep = ring->sweep;
    uint64_t step = slot->has_results ? ring->slot_count : 0;
    struct sweep_block block = {.call = sweep->call, .tally = &slot->tally};
    for (size_t i = 0; i < (sweep->call->rotates ? 16 : ring->chunk_blocks); i++) {
        place_block(&block, slot, i);
        if (slot->has_results && block.number < sweep->blocks)
            sweep->judge(sweep->subject, slot->judge_state, &block);
        while (block.ahead_count)
            sweep_fetch_ahead(&block);
        uint64_t next = block.number + step * ring->chunk_blocks;
        if (block.turn)
            turn_block(&block);
        else if (next < sweep->blocks)
            sweep->fill(sweep->subject, next, block.arguments);
    }
    slot->chunk += step;
    slot->has_results = false;
}

static void serve(void *argument)
{
    struct slot *slot = argument;
    while (poclu_await_change(&slot->state, IDLE) == BUSY) {
        do_host_work(slot);
        poclu_publish(&slot->state, IDLE);
    }
}

static void give_to_host(struct slot *slot)
{
    if (slot->thread)
        poclu_publish(&slot->state, BUSY);
    else
        do_host_work(slot);
}

/* With HOST_MEMORY, a read or a write has nothing to copy. */
static struct transfer new_transfer(const struct ring *ring, size_t size)
{
    struct transfer transfer = {0};
    cl_context context = poclu_context();
    if (ring->memory == PINNED_MEMORY) {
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
    cl_mem_flags flags = ring->memory == HOST_MEMORY ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
    transfer.buffer = MADE(clCreateBuffer(context, flags, size, transfer.host, &poclu_err));
    return transfer;
}

static void start_slot(struct slot *slot, const struct ring *ring, size_t index)
{
    const struct sweep *sweep = ring->sweep;
    *slot = (struct slot){.ring = ring, .chunk = index};
    slot->judge_state = memset(poclu_alloc(sweep->state_size), 0, sweep->state_size);
    slot->in = new_transfer(ring, ring->layout.in[sweep->call->argument_count] * ring->lanes);
    slot->out = new_transfer(ring, ring->layout.out_size * ring->lanes);
    if (POCLU_HAS_THREADS && !ring->run && !(slot->thread = poclu_start_thread(serve, slot)))
        poclu_block("the host has no thread to spare");
    give_to_host(slot);
}

static void end_slot(struct slot *slot)
{
    poclu_await_change(&slot->state, BUSY);
    poclu_publish(&slot->state, ENDING);
    if (slot->thread)
        poclu_join_thread(slot->thread);
    for (int i = 0; i < 2 && slot->in.pinned; i++) {
        const struct transfer *transfer = i ? &slot->out : &slot->in;
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(poclu_queue(), transfer->pinned, transfer->host, 0,
                                               NULL, NULL));
    }
}

static void launch(const struct slot *slot, cl_command_queue queue, cl_kernel kernel, size_t items)
{
    /* Groups of one spare the compiler from vectorising a batch's kernel, which is large. */
    struct batch_run *run = slot->ring->run;
    const size_t one = 1, *group = run ? &one : NULL;
    cl_uint lanes = (cl_uint)slot->ring->lanes;
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof(cl_mem), &slot->in.buffer));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof(cl_mem), &slot->out.buffer));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof lanes, &lanes));
    if (run)
        CHECK_CL_ERROR(clSetKernelArg(kernel, 3, sizeof run->which, &run->which));
    CHECK_CL_ERROR(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, group, 0, NULL, NULL));
}

static void give_to_device(struct slot *slot, cl_command_queue queue)
{
    const struct ring *ring = slot->ring;
    const struct sweep_call *call = ring->sweep->call;
    CHECK_CL_ERROR(clEnqueueWriteBuffer(queue, slot->in.buffer, CL_FALSE, 0,
                                        ring->layout.in[call->argument_count] * ring->lanes,
                                        slot->in.host, 0, NULL, NULL));
    if (ring->run)
        launch(slot, queue, ring->kernels[0], ring->lanes);
    for (size_t w = 0; w < VECTOR_WIDTHS && !ring->run; w++)
        launch(slot, queue, ring->kernels[w], ring->lanes / (size_t)vector_widths[w]);
    CHECK_CL_ERROR(clEnqueueReadBuffer(queue, slot->out.buffer, CL_FALSE, 0,
                                       ring->layout.out_size * ring->lanes, slot->out.host, 0, NULL,
                                       &slot->read));
    CHECK_CL_ERROR(clFlush(queue));
}

static void take_from_device(struct slot *slot)
{
    CHECK_CL_ERROR(clWaitForEvents(1, &slot->read));
    CHECK_CL_ERROR(clReleaseEvent(slot->read));
    slot->has_results = true;
}

static struct ring plan_ring(const struct sweep *sweep, struct batch_run *run)
{
    struct ring ring = {sweep,
                        run,
                        .layout = sweep_layout_of(sweep->call),
                        .slot_count = 1,
                        .queue_count = 1,
                        .chunk_blocks = sweep->call->rotates ? 1 : SIZED(SHORT_CHUNK, 1)};
    cl_ulong memory = poclu_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 2;
    cl_ulong most = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    if (run) {
        ring.kernels[0] = batch_kernel(run);
    } else {
        bool is_cpu = poclu_device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
        unsigned cores = poclu_cores();
        ring.memory = is_cpu ? HOST_MEMORY : PINNED_MEMORY;
        ring.chunk_blocks = is_cpu ? LONG_CHUNK : BUS_CHUNK;
        ring.queue_count = is_cpu ? 1 : QUEUES;
        ring.slot_count = ring.queue_count + (cores > MOST_THREADS ? MOST_THREADS : cores);
        memory = memory > LONG_SWEEP_MEMORY ? LONG_SWEEP_MEMORY : memory;
        cl_program program = poclu_build(sweep_long_source(sweep->call), sweep->options);
        for (size_t w = 0; w < VECTOR_WIDTHS; w++)
            ring.kernels[w] = poclu_kernel(program, poclu_format("sweep%d", vector_widths[w]));
    }
    most = most > memory / ring.slot_count ? memory / ring.slot_count : most;
    size_t lane_size = ring.layout.in[sweep->call->argument_count] + ring.layout.out_size;
    while (ring.chunk_blocks > 1 && ring.chunk_blocks * SWEEP_BLOCK * lane_size > most)
        ring.chunk_blocks /= 2;
    ring.lanes = ring.chunk_blocks * SWEEP_BLOCK;
    REQUIRE(!poclu_small() || ring.lanes * lane_size <= most, "more device memory");
    return ring;
}

struct finding sweep_run(const struct sweep *sweep, struct batch_run *run, uint64_t *inputs)
{
    const struct ring ring = plan_ring(sweep, run);
    struct slot *slots = poclu_alloc(ring.slot_count * sizeof *slots);
    cl_command_queue queues[QUEUES] = {poclu_queue()};
    for (size_t i = 1; i < ring.queue_count; i++)
        queues[i] = poclu_new_queue(0);
    start_slot(slots, &ring, 0);
    for (size_t i = 1; i < ring.slot_count; i++)
        start_slot(&slots[i], &ring, i);

    uint64_t all = (sweep->blocks + ring.chunk_blocks - 1) / ring.chunk_blocks, chunks = all;
    for (uint64_t taken = 0, sent = 0; taken < chunks; taken++) {
        for (; sent < chunks && sent <= taken + (run ? 0 : ring.queue_count); sent++) {
            struct slot *slot = &slots[sent % ring.slot_count];
            poclu_await_change(&slot->state, BUSY);
            if (slot->tally.wrong > ENOUGH_WRONG)
                chunks = sent + 1;
            give_to_device(slot, queues[sent % ring.queue_count]);
        }
        take_from_device(&slots[taken % ring.slot_count]);
        give_to_host(&slots[taken % ring.slot_count]);
        poclu_progress(taken + 1, all);
    }

    struct sweep_tally total = {0};
    for (size_t i = 0; i < ring.slot_count; i++) {
        end_slot(&slots[i]);
        sweep_merge(&total, &slots[i].tally);
        if (sweep->merge)
            sweep->merge(sweep->total, slots[i].judge_state);
    }
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    *inputs = chunks < all ? chunks * ring.lanes : sweep->blocks * SWEEP_BLOCK;
    if (chunks < all)
        poclu_note("stopped early, after a million wrong results");
    if (total.wrong && getenv("POCLU_REPRODUCER"))
        sweep_reproduce(sweep, &total.sample);
    return sweep_finding(sweep->call, &total);
}
