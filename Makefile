# make [setup] [check|bench|selftest|install|dist] [ARGS=...] [O=build] [CROSS_COMPILE=TRIPLE-]
# docs/building.md lists every target and variable.

VERSION := 0.1.0
O ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
ICD_LOADER ?= libOpenCL.so.1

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

include mk/sources.mk mk/generate.mk mk/compile.mk
include $(filter-out mk/sources.mk mk/generate.mk mk/compile.mk,$(sort $(wildcard mk/*.mk)))

RUN = O='$(O)' ./run_tests.sh $(if $(EMULATOR),--emulator '$(EMULATOR)') $(if $(SSH),--ssh '$(SSH)')

check: $(O)/clbringup
	@$(RUN) $(ARGS)

bench: $(O)/clbringup
	@$(RUN) bench $(ARGS)

setup:
	@CC='$(CC)' sh scripts/setup.sh $(filter selftest lint,$(MAKECMDGOALS))

clean:
	rm -rf $(addprefix $(O)/,$(BUILT))
