# make bare-metal [BOARDS=cortex_m]: the kit and the example driver on emulated microcontrollers.
# $(O)/bare-metal/BOARD/NAME.elf is the image with the variables in NAME_IMAGE; port/qemu.sh runs it.

BUILT += bare-metal
BOARDS ?= cortex_m riscv32
cortex_m_TOOLS := arm-none-eabi-
cortex_m_KERNELS := -target thumbv7m-none-eabi -meabi gnu
riscv32_TOOLS := riscv64-unknown-elf-
riscv32_KERNELS := -target riscv32-none-elf -march=rv32imac -mno-relax

BOARD_STAGES := platform device context queue buffer event
# 128K of flash and 32K of RAM for the kit. The rest is less than the driver takes.
cortex_m_FLASH := 142K
riscv32_FLASH := 143K
basics_IMAGE = STAGES='$(BOARD_STAGES) program kernel' PROGRAMS=%/basics FLASH=$($(call board_of,$*)_FLASH) RAM=38K STACK=8K
stages_IMAGE := STAGES='$(BOARD_STAGES) program kernel' PROGRAMS='$(BOARD_STAGES:%=%/%) %/basics' RAM=256K

board_of = $(firstword $(subst /, ,$1))
BOARD_FOLDER = $(O)/bare-metal/$(call board_of,$*)
MAKE_BOARD = $(MAKE) --no-print-directory O=$(BOARD_FOLDER) PORT=$(call board_of,$*) \
    CROSS_COMPILE=$($(call board_of,$*)_TOOLS) CC=$($(call board_of,$*)_TOOLS)gcc CFLAGS='-Os -g' WERROR=1 \
    DRIVER_LIB=$(BOARD_FOLDER)/libexample.a \
    BUILT_IN_FILES=$(BOARD_FOLDER)/pack BUILT_IN_ARGS='--small --kernels $(BOARD_FOLDER)/pack'

.PHONY: bare-metal
bare-metal: | $(filter setup,$(MAKECMDGOALS))
	@for board in $(BOARDS); do for image in basics stages; do \
	    file=$(O)/bare-metal/$$board/$$image.elf; \
	    $(MAKE) --no-print-directory $$file && sh port/qemu.sh $$board $$file </dev/null || exit; done; done

$(O)/bare-metal/%/pack/index: $(O)/clbringup $(wildcard selftest/example_driver/compiler/* selftest/example_driver/code.h)
	@rm -rf $(@D) && mkdir -p $(BOARD_FOLDER)
	@$(MAKE) --no-print-directory example-pack PACK=$(@D) EXAMPLE_TARGET='$($*_KERNELS)' \
	    ARGS='--small program/basics kernel/basics'
.PRECIOUS: $(O)/bare-metal/%/pack/index

# The images of one board share their objects, so they are made one at a time.
.SECONDEXPANSION:
$(O)/bare-metal/%.elf: $(O)/bare-metal/$$(call board_of,$$*)/pack/index FORCE
	+@$(MAKE_BOARD) $($(notdir $*)_IMAGE) $(BOARD_FOLDER)/clbringup
	@cp $(BOARD_FOLDER)/clbringup $@
