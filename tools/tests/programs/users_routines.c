/* Routines of kinds that a header may gain. Each prints what it was given. */
#include <stdio.h>

#include "magma/fortran.h"

typedef magma_int_t magma_zstack_t(magma_uplo_t uplo, magmaDoubleComplex const *const *dA_array,
                                   magma_int_t **dipiv, double *dw, int64_t stride,
                                   magma_int_t *info_array, magma_queue_t queue);
MAGMA_EXTERN magma_zstack_t magmablas_zstack;

magma_int_t magmablas_zstack(magma_uplo_t uplo, magmaDoubleComplex const *const *dA_array,
                             magma_int_t **dipiv, double *dw, int64_t stride,
                             magma_int_t *info_array, magma_queue_t queue)
{
    printf("%d %p %p %p %lld %p %p\n", uplo, (void *)dA_array, (void *)dipiv, (void *)dw,
           (long long)stride, (void *)info_array, (void *)queue);
    return -7;
}

/* Fortran cannot tell a from A. */
__attribute__((cold)) static inline float magma_sspread(const float a[], float A,
                                                        magmaFloat_ptr d_parts[],
                                                        magma_queue_t queues[MagmaMaxGPUs])
{
    printf("%p %p };\n", (void *)d_parts[1], (void *)queues[1]);
    return a[1] * A;
}

/* Never defined. */
MAGMA_EXTERN void magma_dplanned(magma_int_t, const double *, magma_queue_t);
