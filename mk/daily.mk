# make new-test NAME=name
# make repro TEST=stage/name:case [SEED=n] [INPUTS=n] [REPRO=file] [ARGS='--driver LIB']

BUILT += repro.c repro
REPRO ?= $(O)/repro.c
export TEST SEED INPUTS EXTRA_TESTS

.PHONY: new-test repro
new-test:
	@sh tools/new_test.sh '$(lastword $(TEST_ROOTS))' "$(if $(filter command line,$(origin NAME)),$$NAME)"

REPRO_PROGRAM = $(firstword $(subst :, ,$(TEST)))
REPRO_SOURCE = $(strip $(foreach source,$(TEST_SOURCES),$(if $(filter $(REPRO_PROGRAM),$(call name_of,$(source))),$(source))))

repro: export REPRO := $(REPRO)
repro: export REPRO_FLAGS = $(BASE_CFLAGS) $(CPPFLAGS)
repro: export REPRO_OBJECTS = $(call objects,$(REPRO_SOURCE)) $(SUPPORT_OBJECTS) $(POCLU_OBJECTS)
repro: $(O)/record/clbringup $(O)/record/write-reproducer
	@MAKE='$(MAKE)' CC='$(CC)' NM='$(NM)' sh tools/repro/repro.sh '$(REPRO_SOURCE)' \
	    '$(filter $(REPRO_SOURCE),$(WHOLE_SOURCES))' $(RUN) $(ARGS)
