/* Random commands over several objects and queues, linked by events, give what a model gives. */
#include "lib/trial.h"

/* A race need not show each time. */
static bool fails_sometimes(const struct sequence *generated, void *trial)
{
    for (int i = 0; i < TRIES; i++)
        if (trial_fails(trial, generated))
            return true;
    return false;
}

static void run_programs(unsigned features)
{
    struct trial *t = trial_start(features);
    for (unsigned program = 1; program <= PROGRAMS; program++) {
        poclu_trying("program %u", program);
        sequence_generate(&t->scene, &t->generated);
        if (!trial_fails(t, &t->generated))
            continue;
        sequence_shrink(&t->generated, fails_sometimes, t);
        struct scene used = sequence_narrow(&t->scene, &t->culprit);
        FAIL("%s:\n%s", t->complaint, sequence_text(&used, &t->culprit));
    }
}

int main(void)
{
    for (const struct mix *mix = trial_mixes; mix->name; mix++) {
        unsigned features = trial_features(mix);
        bool all_of_the_mix = (mix->needs & ~features) == 0;
        CASE_IF(all_of_the_mix, "%s", mix->name)
            run_programs(features);
    }
    return poclu_done();
}
