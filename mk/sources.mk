# What there is to build. Adding a file is the whole registration.

# Folders are NN_stage. Extra ones are sorted in by their number, and loose extra files come last.
TEST_ROOTS := runtime_tests $(patsubst %/,%,$(EXTRA_TESTS))
$(foreach root,$(TEST_ROOTS),$(if $(wildcard $(root)/.),,$(error EXTRA_TESTS: no folder $(root))))
FOLDERS := $(sort $(notdir $(wildcard $(addsuffix /[0-9][0-9]_*,$(TEST_ROOTS)))))
EMPTY :=
SPACE := $(EMPTY) $(EMPTY)
without_number = $(subst $(SPACE),_,$(wordlist 2,99,$(subst _, ,$1)))
ALL_STAGES := $(foreach folder,$(FOLDERS),$(call without_number,$(folder))) extra bench

# STAGES='buffer event' leaves the others out, for a small board or a quick build.
STAGES ?= $(ALL_STAGES)
$(if $(filter-out $(ALL_STAGES),$(STAGES)),$(error STAGES: no stage $(filter-out $(ALL_STAGES),$(STAGES))))
CHOSEN_FOLDERS := $(foreach folder,$(FOLDERS),$(if $(filter $(call without_number,$(folder)),$(STAGES)),$(folder)))

# A stage starts with its basics.c.
basics_first = $(filter %/basics.c,$1) $(filter-out %/basics.c,$1)
in_folder = $(sort $(wildcard $(addsuffix /$1,$(TEST_ROOTS))))
TEST_SOURCES := $(foreach folder,$(CHOSEN_FOLDERS),$(call basics_first,$(call in_folder,$(folder)/*.c))) \
                $(if $(filter extra,$(STAGES)),$(call in_folder,*.c))
BENCH_SOURCES := $(if $(filter bench,$(STAGES)),$(sort $(wildcard benchmarks/*.c)))
# The math benchmark judges its results by the math stage's rules.
SUPPORT_FOLDERS := $(sort $(CHOSEN_FOLDERS) $(if $(BENCH_SOURCES),60_math))
SUPPORT_SOURCES := $(call in_folder,lib/*.c) $(foreach folder,$(SUPPORT_FOLDERS),$(call in_folder,$(folder)/lib/*.c)) \
                   $(if $(BENCH_SOURCES),$(wildcard benchmarks/lib/*.c))
KERNELS := $(wildcard kernels/*.cl) $(call in_folder,kernels/*.cl)
# The shipped lists are for drivers that need an operating system.
LISTS := $(if $(call has,files),$(sort $(wildcard expected/*.txt)))

folder_of = $(notdir $(patsubst %/,%,$(dir $1)))
stage_of = $(if $(filter $(BENCH_SOURCES),$1),bench,$(if $(filter $(call folder_of,$1),$(FOLDERS)),$(call without_number,$(call folder_of,$1)),extra))
name_of = $(call stage_of,$1)/$(basename $(notdir $1))
id_of = test__$(subst .,_,$(subst -,_,$(subst /,__,$1)))
# PROGRAMS='%/basics buffer/%' leaves single programs out too.
PROGRAMS ?= %
TEST_SOURCES := $(foreach source,$(TEST_SOURCES),$(if $(filter $(PROGRAMS),$(call name_of,$(source))),$(source)))
TESTS := $(foreach source,$(TEST_SOURCES),$(call name_of,$(source)))
# In these, the compiler is not the subject, so a failed build blocks a case and does not fail it.
COMPILER_FOLDERS := 55_language 57_compiler 60_math 72_il 79_extension 90_regression
API_TESTS := $(filter-out $(foreach folder,$(COMPILER_FOLDERS),runtime_tests/$(folder)/%),$(wildcard runtime_tests/*/*.c))
# These may share a process. The others compile for much longer than a process takes to start; and
# a bug report's test, or a private one, starts from a new driver.
SHARING ?= $(API_TESTS)
BENCHMARKS := $(foreach source,$(BENCH_SOURCES),$(call name_of,$(source)))

POCLU_SOURCES := $(wildcard poclu/*.c) $(PORT_SOURCES)
RUNNER_SOURCES := $(filter-out runner/alone_main.c $(if $(call has,processes),runner/process_none.c,%_fork.c),$(wildcard runner/*.c))
