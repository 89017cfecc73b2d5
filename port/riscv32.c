/* A 32-bit RISC-V in machine mode, on qemu's virt board. */
#include "board.h"

#include <stdbool.h>

#define HERTZ 10000000
#define UART_DATA (*(volatile uint8_t *)0x10000000)
#define UART_STATE (*(volatile uint8_t *)0x10000005)
#define TIME(word) REGISTER(0x0200bff8 + 4 * (word))
#define ALARM(word) REGISTER(0x02004000 + 4 * (word))
#define FINISHER REGISTER(0x100000)

/* -march names no extension that picolibc was not built for. */
#define WITH_CSR(text) ".option push; .option arch, +zicsr; " text "; .option pop"
#define SET(name, value) __asm__ volatile(WITH_CSR("csrw " #name ", %0") : : "r"(value))
#define GET(name, value) __asm__ volatile(WITH_CSR("csrr %0, " #name) : "=r"(value))

enum { RX_READY = 1, TX_EMPTY = 0x20 };
/* An entry of the PMP that starts where the last one ends, and holds in machine mode too. */
enum { NO_ACCESS = 0x88, READ_ONLY = NO_ACCESS | 5, READ_WRITE = NO_ACCESS | 7 };

static uint64_t now(void)
{
    uint32_t high, low;
    do
        high = TIME(1), low = TIME(0);
    while (high != TIME(1));
    return (uint64_t)high << 32 | low;
}

static void set_alarm(void)
{
    const uint64_t time = now() + HERTZ / 10;
    ALARM(1) = UINT32_MAX;
    ALARM(0) = (uint32_t)time;
    ALARM(1) = (uint32_t)(time >> 32);
}

__attribute__((used, interrupt)) static void on_timer(void)
{
    board_tick();
    set_alarm();
}

__attribute__((used)) static void on_fault(uintptr_t stack)
{
    static const char *const kinds[] = {
        "a misaligned jump", "a fetch fault", "an illegal instruction", "a breakpoint",
        "a misaligned load", "a load fault",  "a misaligned store",     "a store fault"};
    uintptr_t cause, place;
    GET(mcause, cause);
    GET(mepc, place);
    if (stack < (uintptr_t)board_ram)
        board_fault("a stack overflow", 0);
    board_fault(cause < sizeof kinds / sizeof *kinds ? kinds[cause] : "a trap", place);
}

/* Faults come to the first entry, and the timer to the eighth. */
__attribute__((naked, aligned(64))) static void vectors(void)
{
    __asm__(".option push; .option norvc; .rept 7; j 1f; .endr; j on_timer; .option pop\n"
            "1: mv a0, sp; la sp, board_stack_top; j on_fault");
}

void board_start(void)
{
    SET(mtvec, (uintptr_t)vectors | 1);
    SET(pmpaddr0, (uintptr_t)board_flash >> 2);
    SET(pmpaddr1, (uintptr_t)board_flash_end >> 2);
    SET(pmpaddr2, (uintptr_t)board_ram >> 2);
    SET(pmpaddr3, (uintptr_t)board_ram_end >> 2);
    SET(pmpaddr4, UINT32_MAX >> 2);
    SET(pmpcfg0, (uint32_t)READ_WRITE << 24 | NO_ACCESS << 16 | READ_ONLY << 8);
    SET(pmpcfg1, NO_ACCESS);
}

void board_put(char c)
{
    while (!(UART_STATE & TX_EMPTY))
        continue;
    UART_DATA = (uint8_t)c;
}

char board_get(void)
{
    while (!(UART_STATE & RX_READY))
        continue;
    return (char)UART_DATA;
}

uint64_t board_microseconds(void)
{
    return now() / (HERTZ / 1000000);
}

void board_start_ticks(void)
{
    set_alarm();
    SET(mie, 1 << 7);
    SET(mstatus, 1 << 3);
}

void board_exit(int code)
{
    while (true)
        FINISHER = code ? (uint32_t)code << 16 | 0x3333 : 0x5555;
}
