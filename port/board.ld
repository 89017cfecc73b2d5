/* picolibc's layout, within the limits that the build was given, and with the stack at the bottom. */
INCLUDE limits.ld

board_flash_end = board_flash + board_flash_size;
board_ram_end = board_ram + board_ram_size;
board_stack_top = board_ram + board_stack_size;

__flash = board_flash;
__flash_size = board_flash_size;
__ram = board_stack_top;
__ram_size = board_ram_size - board_stack_size;
__stack = board_stack_top;
__stack_size = 0;
__heap_end = board_ram_end;

INCLUDE picolibc.ld
