/* Two general products of one matrix, the second of them transposed, in one read of it.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include "api/zgemv.h"

typedef magma_int_t mb_zgemv_pair_t(const mb_zgemv_args *plain, const mb_zgemv_args *transposed,
                                    magma_queue_t queue);
/* Checks its arguments. */
MAGMA_EXTERN mb_zgemv_pair_t mb_zgemv_pair;
/* For products that read the matrix. The host's takes NULL for either one, too. */
MAGMA_EXTERN mb_zgemv_pair_t mb_zgemv_pair_cuda;
MAGMA_EXTERN mb_zgemv_pair_t mb_zgemv_pair_host;
