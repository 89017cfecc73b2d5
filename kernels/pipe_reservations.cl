/* Built once for each scope, so that a missing one leaves the others working. */
#if defined SCOPE_item
#define SCOPED(function) function
#define OWNER get_global_id(0)
#define LANE 0
#define LANES 1
#define TAKES_PART true
#elif defined SCOPE_group
#define SCOPED(function) work_group_##function
#define OWNER get_group_id(0)
#define LANE get_local_id(0)
#define LANES get_local_size(0)
#define TAKES_PART true
#else
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#define SCOPED(function) sub_group_##function
#define OWNER get_group_id(0)
#define LANE get_sub_group_local_id()
#define LANES get_sub_group_size()
#define TAKES_PART (get_sub_group_id() == 0)
#endif

/* Each owner reserves `run` packets, and moves them last first and each twice. Its lanes share that
 * work. A result is 1 if all went well. */
kernel void write_runs(write_only pipe uint p, global int *results, int run)
{
    int good = 1;
    if (TAKES_PART) {
        reserve_id_t id = SCOPED(reserve_write_pipe)(p, run);
        good = is_valid_reserve_id(id);
        if (good) {
            for (int i = run - 1 - (int)LANE; i >= 0; i -= (int)LANES) {
                uint value = OWNER * run + i, wrong = ~value;
                good &= write_pipe(p, id, i, &wrong) == 0;
                good &= write_pipe(p, id, i, &value) == 0;
            }
            SCOPED(commit_write_pipe)(p, id);
        }
    }
    results[get_global_id(0)] = good;
}

kernel void read_runs(read_only pipe uint p, global int *results, int run, global uint *values)
{
    int good = 1;
    if (TAKES_PART) {
        reserve_id_t id = SCOPED(reserve_read_pipe)(p, run);
        good = is_valid_reserve_id(id);
        if (good) {
            for (int i = run - 1 - (int)LANE; i >= 0; i -= (int)LANES) {
                uint once = 0, again = 1;
                good &= read_pipe(p, id, i, &once) == 0;
                good &= read_pipe(p, id, i, &again) == 0 && again == once;
                values[OWNER * run + i] = once;
            }
            SCOPED(commit_read_pipe)(p, id);
        }
    }
    results[get_global_id(0)] = good;
}

/* One owner's reservations lie in the pipe in the order that it made them. */
kernel void write_in_loop(write_only pipe uint p, uint rounds)
{
    for (uint round = 0; TAKES_PART && round < rounds; round++) {
        reserve_id_t id = SCOPED(reserve_write_pipe)(p, 4);
        if (is_valid_reserve_id(id)) {
            for (uint i = LANE; i < 4; i += LANES) {
                uint value = 4 * round + i;
                write_pipe(p, id, i, &value);
            }
            SCOPED(commit_write_pipe)(p, id);
        }
    }
}

/* Two reservations at once lie in the pipe in the order that they were made. */
kernel void write_interleaved(write_only pipe uint p)
{
    const uint values[] = {0, 1};
    reserve_id_t first = reserve_write_pipe(p, 1), second = reserve_write_pipe(p, 1);
    if (is_valid_reserve_id(first) && is_valid_reserve_id(second)) {
        write_pipe(p, second, 0, &values[1]);
        write_pipe(p, first, 0, &values[0]);
        commit_write_pipe(p, first);
        commit_write_pipe(p, second);
    }
}
