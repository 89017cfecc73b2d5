# make lint, or for some files make lint FILES='a.c b.c'. A file that passed is not read again.

BUILT += lint
FILES ?= $(shell find poclu port runner tools runtime_tests selftest $(wildcard benchmarks) -name '*.[ch]') \
        $(shell find port scripts selftest tools lab -name '*.sh') run_tests.sh .ci/run
# Each CASE doubles the paths through a main, so at its default depth the analyzer takes eight times as long.
ANALYZER_NODES ?= 20000
LINT_FLAGS = $(BASE_CFLAGS) $(WARNINGS) -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) \
             -Iselftest/liar -DALONE_ID=test -DALONE_NAME='"a/b"' \
             $(if $(filter selftest/liar/% tools/pack/%,$<),-Wno-unused-parameter) \
             $(if $(filter $<,$(TEST_SOURCES) $(BENCH_SOURCES)),-DPOCLU_TEST_ID=test)
# Only their own compilers can read these, which the selftest runs with -Werror.
FOREIGN := $(filter-out port/posix.c port/absent.c,$(wildcard port/*.c))

.PHONY: lint format tidy
lint: | $(GEN)
	$(if $(filter %.c %.h,$(FILES)),@clang-format --dry-run -Werror $(filter %.c %.h,$(FILES)))
	$(if $(filter-out %.c %.h,$(FILES)),@shellcheck -x $(filter-out %.c %.h,$(FILES)))
	@$(MAKE) --no-print-directory tidy TIDY='$(filter-out $(FOREIGN),$(filter %.c,$(FILES)))'

tidy: $(TIDY:%=$(O)/lint/%.ok)
	@:
$(O)/lint/%.ok: % .clang-tidy | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LINT_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@

format:
	@clang-format -i $(filter %.c %.h,$(FILES))
