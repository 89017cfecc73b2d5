CPU_FLAGS ?= -mcpu=cortex-m3 -mthumb
FLASH_START ?= 0
RAM_START ?= 0x20000000
include port/picolibc.mk
