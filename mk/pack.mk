# make pack PACK=DIR [DEVICE=FILE] [COMPILER=PROGRAM MODE=binary|spir-v] [ARGS=PATTERNS]
# A kernel pack, made on the host with no device. docs/boards.md has more.

BUILT += libpaper.so
DEVICE ?= tools/pack/device.txt
MODE ?= spir-v
export PACK DEVICE COMPILER

.PHONY: pack
pack: $(O)/clbringup $(O)/libpaper.so
	@sh tools/pack/make_pack.sh $(O) "$$PACK" "$$DEVICE" "$$COMPILER" '$(MODE)' $(ARGS)

$(O)/libpaper.so: tools/pack/paper_device.c tools/answer.h poclu/driver.c poclu/driver_extensions.c port/posix.c $(GEN)/flags $(GENERATED_HEADERS)
	$(Q)$(COMPILE) $(LDFLAGS) -Wno-unused-parameter -fPIC -shared -Wl,-Bsymbolic -o $@ $(filter %.c,$^) -ldl
