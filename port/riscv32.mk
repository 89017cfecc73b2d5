CPU_FLAGS ?= -march=rv32imac -mabi=ilp32 -msave-restore -malign-data=natural
FLASH_START ?= 0x80000000
RAM_START ?= 0x81000000
include port/picolibc.mk
