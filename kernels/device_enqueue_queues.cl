/* Appends a digit to out[0], in a grandchild, so the result shows the order of whole families. */
void append(PARENT, queue_t queue, int digit)
{
    TRY(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ONE, ^{
        int shifted = out[0] * 10;
        TRY(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ONE, ^{ out[0] = shifted + digit; }));
    }));
}

kernel void append_by_default(PARENT, int digit)
{
    append(out, refusals, get_default_queue(), digit);
}

kernel void append_by_argument(PARENT, queue_t queue)
{
    append(out, refusals, queue, 7);
}

kernel void across_queues(PARENT, queue_t other)
{
    clk_event_t first;
    TRY(enqueue_kernel(other, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ONE, 0, NULL, &first, ^{ out[0] = 1; }));
    ENQUEUE(NO_WAIT, ONE, 1, &first, NULL, ^{ out[0] = out[0] * 10 + 2; });
    release_event(first);
}
