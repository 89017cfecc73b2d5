/* What port/picolibc.c needs of a microcontroller with no system. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

/* Before main: the UART, the clock, and memory protection that makes a stray access fault. */
void board_start(void);
void board_put(char c);
char board_get(void);
uint64_t board_microseconds(void);
/* From now on, a timer interrupt calls board_tick() ten times a second. */
void board_start_ticks(void);
void board_exit(int code) __attribute__((noreturn));

/* The board's handlers call these. A fault starts on an empty stack, since that may have run over.
 */
extern void (*board_tick)(void);
void board_fault(const char *kind, uintptr_t address) __attribute__((noreturn));

/* From board.ld. The stack is at the bottom of the RAM, so that it runs over into nothing. */
extern char board_flash[], board_flash_end[], board_ram[], board_stack_top[], board_ram_end[];

#define REGISTER(address) (*(volatile uint32_t *)(address))

#endif
