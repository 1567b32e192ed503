/* The generalized eigenproblem with a B that is not definite, or an A that is not finite.
 * @precisions normal z -> s d c */
#include "unit/zsolved.h"

/* A is diag(1, 1, a), and B is [1 b 0; b 1 0; 0 0 1]. */
static void test_info(magma_int_t itype, magma_uplo_t uplo, magmaDoubleComplex a,
                      magmaDoubleComplex b, magma_int_t info, magma_queue_t queue)
{
    const magmaDoubleComplex zero = V(0, 0), one = V(1, 0);
    for (int has_range = 0; has_range < 2; has_range++) {
        magmaDoubleComplex *A = upload(queue,
                                       VALUES(one, zero, zero, zero, one, zero, zero, zero, a)),
                           *B = upload(queue, VALUES(one, b, zero, b, one, zero, zero, zero, one)),
                           *w = upload(queue, VALUES(zero, zero, zero));
        magma_int_t *found = integers(2, queue);
        const magma_int_t status =
            has_range ? magmablas_zhegvdx(itype, MagmaVec, MagmaRangeI, uplo, 3, A, 3, B, 3, 0, 0,
                                          1, 2, found + 1, (magma_zreal_t *)w, found, queue)
                      : magmablas_zhegvd(itype, MagmaVec, uplo, 3, A, 3, B, 3, (magma_zreal_t *)w,
                                         found, queue);
        EXPECT(status == 0 && integer_at(found, queue) == info);
        if (has_range && info > 3)
            EXPECT(integer_at(found + 1, queue) == 0);
        magma_free(A);
        magma_free(B);
        magma_free(w);
        magma_free(found);
    }
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    for (magma_int_t itype = 1; itype <= 3; itype++) {
        const magma_uplo_t uplo = itype == 2 ? MagmaUpper : MagmaLower;
        test_info(itype, uplo, MAGMA_Z_ONE, V(2, 0), 5, queue);
        test_info(itype, uplo, MAGMA_Z_ONE, MAGMA_Z_NAN, 5, queue);
        test_info(itype, uplo, MAGMA_Z_NAN, MAGMA_Z_HALF, 1, queue);
    }
    return report_finish(queue);
}
