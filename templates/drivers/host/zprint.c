/* @precisions normal z -> s d c */
#include "magmablas/zprint.h"

#include <stdio.h>
#include <stdlib.h>

#include "check.h"
#include "driver.h"
#include "magma/report.h"
#include "view.h"

static void print(mb_zmatrix A)
{
    printf("[\n");
    for (int64_t i = 0; i < A.m && A.n > 0; i++) {
        for (int64_t j = 0; j < A.n; j++) {
            printf(" %8.4f", (double)MAGMA_Z_REAL(A.data[i + j * A.ld]));
            if (MAGMA_Z_IS_COMPLEX)
                printf("%+.4fi", (double)MAGMA_Z_IMAG(A.data[i + j * A.ld]));
        }
        printf("\n");
    }
    printf("];\n");
}

static magma_int_t check(mb_zmatrix A)
{
    return MB_CHECK(A.m >= 0, A.n >= 0, A.data || A.m == 0 || A.n == 0, mb_ld_holds(A.ld, A.m));
}

void magma_zprint(magma_int_t m, magma_int_t n, const magmaDoubleComplex *A, magma_int_t lda)
{
    if (!mb_report(__func__, check(mb_zmatrix_of(A, m, n, lda))))
        print(mb_zmatrix_of(A, m, n, lda));
}

void magma_zprint_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_const_ptr dA,
                      magma_int_t ldda, magma_queue_t queue)
{
    if (mb_report(__func__, check(mb_zmatrix_of(dA, m, n, ldda))))
        return;
    const int64_t size = sizeof *dA;
    magmaDoubleComplex *A = calloc((size_t)mb_max(1, n), (size_t)(mb_max(1, m) * size));
    struct magma_queue fallback;
    const magma_int_t status = A ? mb_queue_or_default(&queue, &fallback) : MAGMA_ERR_HOST_ALLOC;
    mb_call call = mb_call_begin(queue, status);
    mb_call_copy(&call, (mb_copy){.src = (const char *)dA,
                                  .src_pitch = ldda * size,
                                  .dst = (char *)A,
                                  .dst_pitch = m * size,
                                  .dst_on_host = true,
                                  .width = m * size,
                                  .count = n});
    mb_call_wait(&call);
    if (!mb_report(__func__, mb_call_end(&call)) && A)
        print(mb_zmatrix_of(A, m, n, m));
    free(A);
}
