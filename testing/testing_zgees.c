/* @family schur
 * @precisions normal z -> s d c */
#include "zgeev_case.h"

static void prepare(test_case *c)
{
    gees_prepare(c, element);
    add_lapack_workspace(c);
}

static magma_int_t call(const test_case *c)
{
    if (c->is_stack)
        return magmablas_zgees_batched_strided(c->jobz, c->n, STRIDED(SCHUR_A), STRIDED_VALUES,
                                               STRIDED(SCHUR_VR), PTR(SCHUR_INFO), c->members,
                                               c->queue);
    return magmablas_zgees(c->jobz, c->n, MATRIX(SCHUR_A), VALUES, MATRIX(SCHUR_VR),
                           PTR(SCHUR_INFO), c->queue);
}

static void openblas(const test_case *c)
{
    *(magma_int_t *)PTR(SCHUR_INFO) = LAPACKE_zgees_work(
        LAPACK_COL_MAJOR, LAPACK_JOB(SCHUR_VR), 'N', NULL, (int)c->n, MATRIX32(SCHUR_A),
        &(lapack_int){0}, VALUES, MATRIX32(SCHUR_VR), LAPACK_WORK LAPACK_RWORK, NULL);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgees",
        SCHUR_DESCRIPTION,
        .versions = {{"magmablas_zgees", "jobz n A ldA" VALUE_NAMES "VS ldVS info queue"},
                     {"magmablas_zgees_batched_strided", "jobz n A ldA strideA" STRIDED_VALUE_NAMES
                                                         "VS ldVS strideVS info count queue"}},
        .peers = {{"OpenBLAS", openblas, OPENBLAS}},
        .prepare = prepare,
        .call = call,
        .error = gees_error,
        .brief = "5@3 17",
        .brief_has_second = true,
    };
    return tester_main(&t, argc, argv);
}
