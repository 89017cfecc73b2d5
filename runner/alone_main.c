/* The main() of a test that is built alone. Its arguments are options, and names of cases. */
#include "runner.h"

int ALONE_ID(int argc, char **argv);

const char *prerequisite_in(const struct program *program)
{
    (void)program;
    return NULL;
}

int main(int argc, char **argv)
{
    static const struct program table[] = {{.name = ALONE_NAME, .main = ALONE_ID}, {0}};
    const char *complaint = options_parse(argc, argv);
    if (complaint)
        die("%s", complaint);
    if (options.help) {
        printf("usage: %s [--driver LIB] [--device SPEC] [--seed N] [--trace] [CASE...]\n",
               argv[0]);
        return 0;
    }
    for (int i = 0; i < options.pattern_count; i++) {
        char *pattern = NULL;
        text_add(&pattern, "%s%s",
                 strpbrk(options.patterns[i], "/:") ? "" : "*:", options.patterns[i]);
        options.patterns[i] = pattern;
    }
    select_programs(table);
    return run_alone(table);
}
