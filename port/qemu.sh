#!/bin/sh
# qemu.sh PORT IMAGE: runs an image, with its UART on standard input and output, to its exit code.
set -eu
case ${1:-} in
cortex_m) machine='qemu-system-arm -M mps2-an385 -semihosting' ;;
riscv32) machine='qemu-system-riscv32 -M virt -bios none' ;;
*) echo 'usage: qemu.sh cortex_m|riscv32 IMAGE' >&2 && exit 2 ;;
esac
exec $machine -display none -monitor none -serial stdio -kernel "$2"
