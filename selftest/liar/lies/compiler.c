/* Lies of a compiler's back end: control flow, layout and barriers, and its own survival. */
#include "source_lie.h"

#include <stdio.h>

/* A barrier waits for the whole work-group. */
PREPENDS(barrier_does_not_wait, "barrier", "#undef barrier\n#define barrier(flags) (void)0")
/* Each branch and jump goes where it says. */
PREPENDS(else_always_runs, "else", "#define else if (1)")
PREPENDS(goto_not_taken, "goto", "#define goto if (0) goto")
PREPENDS(break_ignored, "break", "#define break (void)0")
REPLACES(case_27_lost, "case 27", "case 1027")
/* A path that is never reached changes nothing. */
REPLACES(untaken_endless_loop_refused, "for (;;) {}", "an error;")
REPLACES(untaken_path_taken, "== 77777", "!= 77777")
/* Each operator is its own. */
REPLACES(subtraction_assignment_adds, " -= ", " += ")
REPLACES(addition_assignment_subtracts, " += ", " -= ")
/* The members of a struct are aligned. */
REPLACES(struct_has_no_padding, "; };", "; } __attribute__((packed));")
/* A private array keeps all of its elements across a barrier. */
REPLACES(private_array_wraps, "own[i]", "own[i % 8]")
/* No program ends the process, valid or not. */
FINALLY(failed_build_aborts, clBuildProgram, result == CL_BUILD_PROGRAM_FAILURE, abort())
BEFORE(switch_aborts_compiler, clCreateProgramWithSource,
       count && strings && strings[0] && !lengths && strstr(strings[0], "switch"),
       (fputs("LLVM ERROR: cannot select a switch\n", stderr), abort()))
