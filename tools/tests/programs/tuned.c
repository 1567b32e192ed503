/* Prints one knob for four architectures, and another that no test's table has. */
#include <stdio.h>

#include "tuning.h"

int main(void)
{
    printf("%d %d %d %d %d\n", mb_tuned(MB_SYR2K_PASS_K, 800), mb_tuned(MB_SYR2K_PASS_K, 860),
           mb_tuned(MB_SYR2K_PASS_K, 900), mb_tuned(MB_SYR2K_PASS_K, 1200),
           mb_tuned(MB_SWEEP_BANDS, 860));
    return 0;
}
