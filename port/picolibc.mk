# What the microcontrollers share. A board sets CPU_FLAGS, FLASH_START and RAM_START.
FLASH ?= 1024K
RAM ?= 256K
STACK ?= 16K

PORT_HAS := signals
LITTLE_MEMORY ?= 1
PORT_SOURCES += port/picolibc.c
# These compilers make int32_t, and so cl_int, a long; the tests print it with %d.
PORT_CFLAGS := $(CPU_FLAGS) --specs=picolibc.specs -D_XOPEN_SOURCE=700 -ffunction-sections -fdata-sections \
    -U__INT32_TYPE__ -D__INT32_TYPE__=int -U__UINT32_TYPE__ -D__UINT32_TYPE__=unsigned
PORT_LDFLAGS := $(CPU_FLAGS) --specs=picolibc.specs --crt0=hosted -L$(O)/gen -Tport/board.ld -Wl,-Map=$(O)/gen/map

$(O)/clbringup: port/board.ld $(O)/gen/limits.ld
$(O)/gen/limits.ld: FORCE | $(O)/gen
	@printf 'board_%s = %s;\n' flash '$(FLASH_START)' flash_size '$(FLASH)' ram '$(RAM_START)' \
	    ram_size '$(RAM)' stack_size '$(STACK)' $(UPDATE)
