# make new-test NAME=name
# make repro TEST=stage/name:case [SEED=n] [INPUTS=n] [REPRO=file]

BUILT += repro.c
REPRO ?= $(O)/repro.c
export TEST SEED INPUTS EXTRA_TESTS

.PHONY: new-test repro
new-test:
	@sh tools/new_test.sh '$(lastword $(TEST_ROOTS))' "$(if $(filter command line,$(origin NAME)),$$NAME)"

REPRO_SOURCE = $(foreach source,$(TEST_SOURCES),$(if $(filter $(firstword $(subst :, ,$(TEST))),$(call name_of,$(source))),$(source)))
repro: $(GEN)/poclu_names.inc
	@CC='$(CC)' sh tools/repro/repro.sh $(O) '$(strip $(REPRO_SOURCE))' '$(REPRO)' \
	    $(call in_folder,lib/*.c) $(wildcard $(dir $(REPRO_SOURCE))lib/*.c)
