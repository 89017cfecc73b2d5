/* Each kernel runs as one work-item, and leaves 1, 2, 3... in `out` if its children keep order. */
#define STEP(i) ^{ out[i] = (i) ? out[(i) - 1] + 1 : 1; }

kernel void chain(PARENT)
{
    clk_event_t gate = create_user_event(), previous = gate;
    retain_event(gate);
    for (int i = 0; i < 8; i++) {
        clk_event_t done;
        ENQUEUE(NO_WAIT, ONE, 1, &previous, &done, STEP(i));
        release_event(previous);
        previous = done;
    }
    release_event(previous);
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
}

/* The second step is enqueued first, and only a child of the first step lets it go. */
kernel void user_event_set_by_child(PARENT)
{
    clk_event_t gate = create_user_event(), first;
    ENQUEUE(NO_WAIT, ONE, 1, &gate, NULL, STEP(1));
    ENQUEUE(WAIT_KERNEL, ONE, 0, NULL, &first, STEP(0));
    ENQUEUE(NO_WAIT, ONE, 1, &first, NULL, ^{
        set_user_event_status(gate, CL_COMPLETE);
        release_event(gate);
    });
    release_event(first);
}

/* Of three steps the one at `late` cannot start before the parent ends. */
void three_steps(PARENT, clk_event_t *events, int late)
{
    for (int i = 0; i < 3; i++)
        TRY(enqueue_kernel(get_default_queue(),
                           i == late ? CLK_ENQUEUE_FLAGS_WAIT_KERNEL : CLK_ENQUEUE_FLAGS_NO_WAIT,
                           ONE, 0, NULL, &events[i], ^{ out[i] = i + 1; }));
}

void join(PARENT, bool by_marker)
{
    for (int late = 0; late < 3; late++) {
        global int *part = out + 4 * late;
        clk_event_t events[3], marker;
        three_steps(part, refusals, events, late);
        void (^last)(void) = ^{ part[3] = part[0] * part[1] * part[2] - 2; };
        if (by_marker) {
            TRY(enqueue_marker(get_default_queue(), 3, events, &marker));
            ENQUEUE(NO_WAIT, ONE, 1, &marker, NULL, last);
            release_event(marker);
        } else {
            ENQUEUE(NO_WAIT, ONE, 3, events, NULL, last);
        }
        for (int i = 0; i < 3; i++)
            release_event(events[i]);
    }
}

kernel void wait_list(PARENT)
{
    join(out, refusals, false);
}

kernel void marker(PARENT)
{
    join(out, refusals, true);
}

/* A child's event is complete only when its own children are. */
kernel void waits_for_grandchild(PARENT)
{
    clk_event_t family;
    ENQUEUE(NO_WAIT, ONE, 0, NULL, &family, ^{
        out[0] = 1;
        ENQUEUE(WAIT_KERNEL, ONE, STEP(1));
    });
    ENQUEUE(NO_WAIT, ONE, 1, &family, NULL, STEP(2));
    release_event(family);
}

kernel void validity(PARENT)
{
    clk_event_t user = create_user_event(), child, marker;
    ENQUEUE(NO_WAIT, ONE, 1, &user, &child, ^{ out[3] = 4; });
    TRY(enqueue_marker(get_default_queue(), 1, &child, &marker));
    retain_event(child);
    release_event(child);
    out[0] = is_valid_event(user);
    out[1] = 2 * is_valid_event(child);
    out[2] = 3 * is_valid_event(marker);
    set_user_event_status(user, CL_COMPLETE);
    release_event(user);
    release_event(child);
    release_event(marker);
}

kernel void profiling(PARENT, global void *times)
{
    clk_event_t gate = create_user_event(), child;
    ENQUEUE(NO_WAIT, ONE, 1, &gate, &child, ^{
        out[0] = 1;
        ENQUEUE(WAIT_KERNEL, ONE, STEP(1));
    });
    capture_event_profiling_info(child, CLK_PROFILING_COMMAND_EXEC_TIME, times);
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
    release_event(child);
}

kernel void failing(PARENT)
{
    clk_event_t gate = create_user_event();
    ENQUEUE(NO_WAIT, ONE, 1, &gate, NULL, STEP(0));
    set_user_event_status(gate, -5);
    release_event(gate);
}

/* Each of these is refused once, and its child does not run. */
kernel void null_list(PARENT)
{
    const clk_event_t *none = NULL;
    ENQUEUE(NO_WAIT, ONE, 1, none, NULL, STEP(0));
}

kernel void zero_count(PARENT)
{
    clk_event_t user = create_user_event();
    set_user_event_status(user, CL_COMPLETE);
    ENQUEUE(NO_WAIT, ONE, 0, &user, NULL, STEP(0));
    release_event(user);
}

kernel void marker_without_list(PARENT)
{
    clk_event_t marker;
    TRY(enqueue_marker(get_default_queue(), 0, NULL, &marker));
}
