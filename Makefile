# make [setup] [check|bench|selftest|install|dist] [ARGS=...] [O=build] [CROSS_COMPILE=TRIPLE-]
# docs/building.md lists every target and variable.

VERSION := 0.1.0
O ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
# Read when it is used, since `make setup` may only just have put a loader there.
ICD_LOADER ?= $(or $(if $(CROSS_COMPILE),,$(shell ls '$(CURDIR)/.deps/lib/libOpenCL.so.1' 2>/dev/null)),$(LOADER_NAME))
export PATH := $(PATH):$(CURDIR)/.deps/bin

ifeq ($(origin CC),default)
CC := $(if $(CROSS_COMPILE),$(CROSS_COMPILE)gcc,cc)
endif
ifeq ($(origin AR),default)
AR := $(CROSS_COMPILE)ar
endif

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all check bench setup clean FORCE

all: $(O)/clbringup

FIRST := mk/port.mk mk/sources.mk mk/generate.mk mk/compile.mk
include $(FIRST) $(filter-out $(FIRST),$(sort $(wildcard mk/*.mk)))

# Through the environment, so that their text is never taken for the shell's.
export O EMULATOR SSH
BUILT += host
RUN = ./run_tests.sh $(if $(EMULATOR),--emulator "$$EMULATOR") $(if $(SSH),--ssh "$$SSH")

check: $(O)/clbringup
	@$(RUN) $(ARGS)

bench: $(O)/clbringup
	@$(RUN) bench $(ARGS)

setup:
	@CC='$(CC)' sh scripts/setup.sh $(filter selftest lint bare-metal other-systems wine,$(MAKECMDGOALS))
	$(if $(filter lists,$(MAKECMDGOALS)),@sh scripts/update_lists.sh --install)

clean:
	rm -rf $(addprefix $(O)/,$(BUILT))
