# make new-test NAME=name
# make repro TEST=stage/name:case [SEED=n] [INPUTS=n] [REPRO=file] [ARGS='--driver LIB']

BUILT += repro.c shrink
REPRO ?= $(O)/repro.c
export TEST SEED INPUTS EXTRA_TESTS

.PHONY: new-test repro
new-test:
	@sh tools/new_test.sh '$(lastword $(TEST_ROOTS))' "$(if $(filter command line,$(origin NAME)),$$NAME)"

REPRO_SOURCE = $(strip $(foreach source,$(TEST_SOURCES),$(if $(filter $(firstword $(subst :, ,$(TEST))),$(call name_of,$(source))),$(source))))
# It has the kit's name, so that run_tests.sh takes it to an emulator or a board.
SHRINK = $(if $(NO_FORK),,$(if $(filter %/85_stress/random_programs.c,$(REPRO_SOURCE)),$(O)/shrink/clbringup))
SHRINK_OBJECTS := $(call objects,tools/repro/shrink.c runtime_tests/lib/hold.c \
    $(patsubst %,runtime_tests/85_stress/lib/%.c,generate link model print run shrink trial))

repro: export REPRO := $(REPRO)
repro: $(GEN)/poclu_names.inc $(SHRINK)
	@CC='$(CC)' sh tools/repro/repro.sh $(O) '$(REPRO_SOURCE)' \
	    '$(call in_folder,lib/*.c) $(wildcard $(dir $(REPRO_SOURCE))lib/*.c)' \
	    $(if $(SHRINK),env O=$(O)/shrink $(RUN) $(ARGS))

$(O)/shrink/clbringup: $(SHRINK_OBJECTS) $(O)/libpoclu.a $(DRIVER_LIB)
	@mkdir -p $(@D)
	$(Q)$(LINK) -o $@ $(SHRINK_OBJECTS) $(O)/libpoclu.a $(LIBS)

-include $(O)/obj/tools/repro/shrink.d
