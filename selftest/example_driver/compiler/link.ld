/* One block that runs at any address, and starts with the offset of its entry point. */
ENTRY(example_list)
SECTIONS {
    . = 0;
    .code : { LONG(example_list) *(.text* .rodata* .data* .got* .sdata* .srodata* .bss* .sbss*) }
    .relocations : { *(.rel.dyn .rela.dyn) }
    /DISCARD/ : { *(.eh_frame* .ARM.exidx* .comment .note* .hash .gnu.hash .dynamic .dynsym .dynstr) }
}
ASSERT(SIZEOF(.relocations) == 0, "the driver does not relocate, so no constant may hold an address")
