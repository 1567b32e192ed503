// @precisions normal z -> s d c
#include "api/zsyr2k.h"

magma_int_t mb_zsyr2k_cuda(const mb_zsyr2k_args *args, magma_queue_t queue)
{
    return mb_zsyr2k_cublas(args, queue);
}
