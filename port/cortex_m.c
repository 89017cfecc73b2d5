/* Arm's MPS2 board with a Cortex-M3 (AN385), as qemu has it. Only the UART, the counter and the
 * clock's rate are the board's own. */
#include "board.h"

#define HERTZ 25000000
#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_CONTROL REGISTER(0x40004008)
#define UART_DIVIDER REGISTER(0x40004010)
#define COUNTER REGISTER(0x40028018)
#define COUNTER_PRESCALE REGISTER(0x4002801c)

#define SYSTICK_CONTROL REGISTER(0xe000e010)
#define SYSTICK_RELOAD REGISTER(0xe000e014)
#define MPU_CONTROL REGISTER(0xe000ed94)
#define MPU_BASE REGISTER(0xe000ed9c)
#define MPU_ATTRIBUTES REGISTER(0xe000eda0)

enum { TX_FULL = 1, RX_FULL = 2 };
enum { NO_ACCESS = 0, READ_WRITE = 3 << 24, READ_ONLY = 6 << 24, NORMAL_MEMORY = 1 << 17 };

/* The size is rounded up to a power of two. A later region wins. */
static void protect(unsigned region, uintptr_t start, uintptr_t size, uint32_t access)
{
    MPU_BASE = start | 1 << 4 | region;
    MPU_ATTRIBUTES = access | (uint32_t)(31 - __builtin_clz(size - 1)) << 1 | 1;
}

void board_start(void)
{
    UART_DIVIDER = HERTZ / 115200;
    UART_CONTROL = 3;
    COUNTER_PRESCALE = HERTZ / 1000000 - 1;

    protect(0, (uintptr_t)board_flash, board_flash_end - board_flash, READ_ONLY | NORMAL_MEMORY);
    protect(1, (uintptr_t)board_ram, board_ram_end - board_ram, READ_WRITE | NORMAL_MEMORY);
    protect(2, 0x40000000, 0x20000000, READ_WRITE);
    protect(3, 0, 256, NO_ACCESS); /* only the vectors are here, which the MPU does not guard */
    MPU_CONTROL = 1;
    __asm__ volatile("dsb; isb");
}

void board_put(char c)
{
    while (UART_STATE & TX_FULL)
        continue;
    UART_DATA = (unsigned char)c;
}

char board_get(void)
{
    while (!(UART_STATE & RX_FULL))
        continue;
    return (char)UART_DATA;
}

/* The counter has 32 bits, and each result reads it long before it wraps. */
uint64_t board_microseconds(void)
{
    static uint64_t total;
    uint32_t mask;
    __asm__ volatile("mrs %0, primask; cpsid i" : "=r"(mask) : : "memory");
    const uint64_t now = total += (uint32_t)(COUNTER - total);
    __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory");
    return now;
}

void board_start_ticks(void)
{
    SYSTICK_RELOAD = HERTZ / 10 - 1;
    SYSTICK_CONTROL = 7;
}

/* Semihosting's SYS_EXIT_EXTENDED, which qemu and debuggers answer. */
void board_exit(int code)
{
    const uint32_t block[] = {0x20026, (uint32_t)code};
    for (;;)
        __asm__ volatile("movs r0, #0x20; mov r1, %0; bkpt 0xab"
                         :
                         : "r"(block)
                         : "r0", "r1", "memory");
}

/* picolibc's vector table has these names. */
void arm_systick_isr(void);
void arm_hardfault_isr(void);

void arm_systick_isr(void)
{
    board_tick();
}

/* The core has pushed eight words, of which the seventh is the place of the fault. */
__attribute__((used)) static void on_fault(const uint32_t *frame)
{
    const uintptr_t at = (uintptr_t)frame;
    if (at < (uintptr_t)board_ram || at >= (uintptr_t)board_stack_top)
        board_fault("a stack overflow", 0);
    board_fault("HardFault", frame[6]);
}

__attribute__((naked)) void arm_hardfault_isr(void)
{
    __asm__("mov r0, sp; ldr r1, =board_stack_top; mov sp, r1; b on_fault");
}

/* With the vectors, this fills the addresses that a NULL pointer reaches. */
__attribute__((used, section(".init.gap"))) static const char gap[256];
