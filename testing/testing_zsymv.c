/* @precisions normal z -> s d c dz sc */
#include "zsymv_case.h"

static void prepare(test_case *c)
{
    prepare_product(c, false);
}

static magma_int_t call(const test_case *c)
{
    const operand *work = &c->operands[WORK];
    switch (c->version) {
    case WORK_VERSION:
        return magmablas_zsymv_work(MAGMA_ARGUMENTS, work->ptr, work->length, c->queue);
#if !MAGMA_Z_IS_MIXED
    case 3:
        return magmablas_zsymv_q(MAGMA_ARGUMENTS, c->queue);
    case 4:
        return magma_zsymv(MAGMA_ARGUMENTS, c->queue);
    case 5:
        return kblas_zsymv_async(KBLAS_ARGUMENTS(toupper), c->queue->stream);
    case 6:
        return kblas_zsymv(KBLAS_ARGUMENTS(tolower));
#endif
    default:
        return magmablas_zsymv(MAGMA_ARGUMENTS, c->queue);
    }
}

static void cublas(const test_case *c)
{
    CUBLAS_PEER(c, cublasZsymv(CUBLAS_ARGUMENTS));
}

/* CBLAS has no complex symmetric product, but OpenBLAS's Fortran interface does. */
void zsymv_(const char *uplo, const blasint *n, const void *alpha, const void *a,
            const blasint *lda, const void *x, const blasint *incx, const void *beta, void *y,
            const blasint *incy, size_t uplo_length);

static void openblas(const test_case *c)
{
    const magmaDoubleComplex alpha = ALPHA, beta = BETA;
    const operand *op = c->operands;
    zsymv_(lapack_uplo_const(c->uplo), &(blasint){(blasint)c->n}, &alpha, op[WIDENED].ptr,
           &(blasint){(blasint)op[WIDENED].ld}, op[X].ptr, &(blasint){(blasint)op[X].inc}, &beta,
           op[Y].ptr, &(blasint){(blasint)op[Y].inc}, 1);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zsymv",
        .prepare = prepare,
        .call = call,
        .versions =
            {
                {"magmablas_zsymv_work", SIGNATURE " work lwork queue"},
                {"magmablas_zsymv", SIGNATURE " queue"},
#if !MAGMA_Z_IS_MIXED
                {"magmablas_zsymv_q", SIGNATURE " queue"},
                {"magma_zsymv", SIGNATURE " queue"},
                {"kblas_zsymv_async", SIGNATURE " stream"},
                {"kblas_zsymv", SIGNATURE},
#endif
            },
        .peers = {{"cuBLAS", cublas, CUBLAS},
                  {"cuBLAS atomics", cublas, CUBLAS_ATOMICS},
                  {"OpenBLAS", openblas, OPENBLAS}},
        PRODUCT_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
