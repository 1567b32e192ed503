/* @precisions normal z -> s d c */
#include "cuda/zsyr2k.h"

#include "cuda/device.h"
#include "tuning.h"

/* A tile of the one-pass kernel takes time in proportion to k, which only pays with many tiles.
 * Without tensor cores it gains little, and only on a large matrix. A limit of 1024 or more holds
 * for every n. */
int64_t mb_zsyr2k_pass_limit(int64_t n, int arch)
{
    const bool is_double = sizeof(magma_zreal_t) == sizeof(double);
    const int64_t limit = mb_tuned(is_double ? MB_SYR2K_PASS_K : MB_SYR2K_SINGLE_K, arch);
    if (limit >= 1024)
        return limit;
    return is_double ? mb_min(limit, mb_max(8, n / 32)) : n >= 8192 ? limit : 0;
}

magma_int_t mb_zsyr2k_cuda(const mb_zsyr2k_args *a, magma_queue_t queue)
{
    const int arch = mb_cuda_device(queue->device)->arch;
    if (a->k <= mb_zsyr2k_pass_limit(a->n, arch))
        return mb_zsyr2k_one_pass(a, queue);
    const int64_t largest =
        sizeof(magma_zreal_t) == sizeof(double) ? mb_tuned(MB_SYR2K_SQUARE_N, arch) : 0;
    if (a->n <= largest && 2 * a->n > largest)
        return mb_zsyr2k_by_square(a, queue);
    return mb_zsyr2k_cublas(a, queue);
}
