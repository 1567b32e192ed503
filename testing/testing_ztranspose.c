/* @precisions normal z -> s d c */
#include "reference/view.h"
#include "zproduct.h"

enum { A, AT };

static bool in_place(const test_case *c)
{
    return c->version > 2;
}

static void prepare(test_case *c)
{
    c->m = in_place(c) ? c->n : c->m;
    add_matrix(c, "A", vector_type, c->m, c->n, MagmaFull, in_place(c) ? READ | WRITTEN : READ);
    if (!in_place(c))
        add_matrix(c, "AT", vector_type, c->n, c->m, MagmaFull, WRITTEN);
    c->bytes = 2 * (double)c->m * (double)c->n * sizeof(magmaDoubleComplex);
}

static magma_int_t call(const test_case *c)
{
    if (in_place(c))
        return (c->version == 3 ? magmablas_ztranspose_inplace : magmablas_ztranspose_conj_inplace)(
            c->n, MATRIX(A, magma_int_t), c->queue);
    return (c->version == 1 ? magmablas_ztranspose : magmablas_ztranspose_conj)(
        c->m, c->n, MATRIX(A, magma_int_t), MATRIX(AT, magma_int_t), c->queue);
}

static double error(const test_case *c)
{
    bool same = true;
#pragma omp parallel for reduction(&& : same) if ((int64_t)c->m * c->n > PARALLEL_TERMS)
    for (int64_t i = 0; i < c->m; i++)
        for (int64_t j = 0; j < c->n; j++) {
            const wide a = before(&c->operands[A], i, j);
            same =
                same && after(&c->operands[c->count - 1], j, i) == (c->version % 2 ? a : conjl(a));
        }
    return same ? 0 : INFINITY;
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "ztranspose",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .versions = {{"magmablas_ztranspose", "m n A ldA AT ldAT queue"},
                     {"magmablas_ztranspose_conj", "m n A ldA AT ldAT queue"},
                     {"magmablas_ztranspose_inplace", "n A ldA queue"},
                     {"magmablas_ztranspose_conj_inplace", "n A ldA queue"}},
        .default_version = 1,
        .copy_limit = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 127:129:1,63:65:1 3,700 700,3",
        .tunings = "transpose_wide_n=2048:0,transpose_group=1:2",
        .paths = "7,5 77,128 200,190 1300,700",
        .short_paths = "7,5 77,128 200,190",
        .brief = "70,33 9,70 9,171 9,301",
        .only_these_matrices = true,
        .random_limit = 200,
    };
    return tester_main(&t, argc, argv);
}
