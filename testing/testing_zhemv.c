/* @precisions normal z -> c */
#include "zsymv_case.h"

static void prepare(test_case *c)
{
    prepare_product(c, true);
}

static magma_int_t call(const test_case *c)
{
    const operand *work = &c->operands[WORK];
    switch (c->version) {
    case WORK_VERSION:
        return magmablas_zhemv_work(MAGMA_ARGUMENTS, work->ptr, work->length, c->queue);
    case 2:
        return magmablas_zhemv(MAGMA_ARGUMENTS, c->queue);
    case 3:
        return magmablas_zhemv_q(MAGMA_ARGUMENTS, c->queue);
    case 4:
        return magma_zhemv(MAGMA_ARGUMENTS, c->queue);
    case 5:
        return kblas_zhemv_async(KBLAS_ARGUMENTS(toupper), c->queue->stream);
    default:
        return kblas_zhemv(KBLAS_ARGUMENTS(tolower));
    }
}

static void cublas(const test_case *c)
{
    CUBLAS_PEER(c, cublasZhemv(CUBLAS_ARGUMENTS));
}

static void openblas(const test_case *c)
{
    const magmaDoubleComplex alpha = ALPHA, beta = BETA;
    cblas_zhemv(CblasColMajor, c->uplo == MagmaLower ? CblasLower : CblasUpper,
                OPERANDS(A, MB_BLAS_SCALAR(alpha), MB_BLAS_SCALAR(beta), blasint));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zhemv",
        .prepare = prepare,
        .call = call,
        .versions = {{"magmablas_zhemv_work", SIGNATURE " work lwork queue"},
                     {"magmablas_zhemv", SIGNATURE " queue"},
                     {"magmablas_zhemv_q", SIGNATURE " queue"},
                     {"magma_zhemv", SIGNATURE " queue"},
                     {"kblas_zhemv_async", SIGNATURE " stream"},
                     {"kblas_zhemv", SIGNATURE}},
        .peers = {{"cuBLAS", cublas, CUBLAS},
                  {"cuBLAS atomics", cublas, CUBLAS_ATOMICS},
                  {"OpenBLAS", openblas, OPENBLAS}},
        PRODUCT_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
