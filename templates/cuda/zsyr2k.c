/* @precisions normal z -> s d c */
#include "cuda/zsyr2k.h"

#include "cuda/device.h"
#include "tuning.h"

magma_int_t mb_zsyr2k_cuda(const mb_zsyr2k_args *a, magma_queue_t queue)
{
    const int arch = mb_cuda_device(queue->device)->arch;
    const bool is_double = sizeof(magma_zreal_t) == sizeof(double);
    if (a->k <= mb_tuned(is_double ? MB_SYR2K_PASS_K : MB_SYR2K_SINGLE_K, arch))
        return mb_zsyr2k_one_pass(a, queue);
    if (is_double && a->n <= mb_tuned(MB_SYR2K_SQUARE_N, arch))
        return mb_zsyr2k_by_square(a, queue);
    return mb_zsyr2k_cublas(a, queue);
}
