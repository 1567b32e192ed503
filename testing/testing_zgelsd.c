/* The sizes are -n m,n,nrhs.
 * @precisions normal z -> s d c */
#include "magmablas/zgels.h"
#include "zgesvd_case.h"

static void prepare(test_case *c)
{
    gels_prepare(c, element, true);
    add_lapack_workspace(c);
}

static magma_int_t call(const test_case *c)
{
    if (c->is_stack)
        return magmablas_zgelsd_batched_strided(c->m, c->n, c->k, STRIDED(SVD_A), STRIDED(GELS_B),
                                                PTR(GELSD_S), STRIDE(GELSD_S), -1, PTR(GELSD_RANK),
                                                PTR(SVD_INFO), c->members, c->queue);
    return magmablas_zgelsd(c->m, c->n, c->k, MATRIX(SVD_A), MATRIX(GELS_B), PTR(GELSD_S), -1,
                            PTR(GELSD_RANK), PTR(SVD_INFO), c->queue);
}

static double error(const test_case *c)
{
    return gels_error(c, call_gesvd, true);
}

static void openblas(const test_case *c)
{
    LAPACKE_zgelsd_work(LAPACK_COL_MAJOR, (int)c->m, (int)c->n, (int)c->k, MATRIX32(SVD_A),
                        MATRIX32(GELS_B), PTR(GELSD_S), -1, &(int){0}, LAPACK_WORKSPACE);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgelsd",
        SVD_DESCRIPTION,
        .dimensions = 3,
        .versions = {{"magmablas_zgelsd", "m n k A ldA B ldB s rcond rank info queue"},
                     {"magmablas_zgelsd_batched_strided",
                      "m n k A ldA strideA B ldB strideB s strides rcond rank info count queue"}},
        .peers = {{"OpenBLAS", openblas, OPENBLAS}},
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "100,3,2 3,77,2 0,5,2 5,0,2 9,5,0 1,20,1 20,1,1 33,33,2 48:49:1,30,2 30,48:49:1,2",
        .tunings = "svd_parts=2,svd_part_rows=24,stages=1:2",
        .paths = "20,7,3 30,70,1 700,300,2",
        .short_paths = "20,7,3 30,70,1",
        .brief = "20,7,3 34,40,1 9,5,2@3 5,9,2@3 12,12,0",
        .stacks = "0,3,1@2 3,3,1@9 8,5,2@5 5,8,2@5 70,40,3@3 40,70,1@3",
        .matrices = "zero identity graded dependent rank3 zeros tiny subnormal huge nan",
    };
    return tester_main(&t, argc, argv);
}
