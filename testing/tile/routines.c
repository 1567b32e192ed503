#include "tile/routines.h"

#include "options.h"
#include "reference/matmul.h"

static element_type type;

static unsigned use_of(wide scalar)
{
    return scalar == 0 ? UNREAD : READ;
}

static void prepare_potrf(test_case *c)
{
    add_definite(c, "A", type, c->m, READ | WRITTEN);
    c->flops = (type.is_complex ? 4 : 1) * pow((double)c->m, 3) / 3;
}

static double potrf_case_error(const test_case *c)
{
    return potrf_error(c->operands);
}

static void prepare_potrs(test_case *c)
{
    add_factors(c, "A", type, c->m, c->uplo, READ);
    add_matrix(c, "B", type, c->m, c->n, MagmaFull, READ | WRITTEN);
}

static double potrs_error(const test_case *c)
{
    const factored A = as_cholesky(input_view(c->operands));
    return solution_error(&A, MagmaLeft, MagmaNoTrans, 1, &c->operands[1]);
}

static void prepare_posv(test_case *c)
{
    prepare_potrf(c);
    add_matrix(c, "B", type, c->m, c->n, MagmaFull, READ | WRITTEN);
}

static double posv_error(const test_case *c)
{
    const factored A = as_matrix(mirrored_view(c->operands));
    return worse(potrf_error(c->operands),
                 solution_error(&A, MagmaLeft, MagmaNoTrans, 1, &c->operands[1]));
}

static void prepare_trsm(test_case *c)
{
    add_factors(c, "A", type, c->side == MagmaLeft ? c->m : c->n, c->uplo, use_of(c->alpha));
    if (c->diag == MagmaUnit)
        last_operand(c)->pattern.shift = NAN;
    add_matrix(c, "B", type, c->m, c->n, MagmaFull, use_of(c->alpha) | WRITTEN);
}

static double trsm_error(const test_case *c)
{
    const factored A = as_triangle(input_view(c->operands), c->diag);
    return solution_error(&A, c->side, c->trans, c->alpha, &c->operands[1]);
}

static void add_factor(test_case *c, const char *name, magma_trans_t trans, int64_t m, int64_t n)
{
    const bool plain = trans == MagmaNoTrans;
    add_matrix(c, name, type, plain ? m : n, plain ? n : m, MagmaFull, use_of(c->alpha));
}

static void prepare_gemm(test_case *c)
{
    c->k = c->m == 1 ? 0 : (c->m + 2 * c->n) / 3;
    add_factor(c, "A", c->trans, c->m, c->k);
    add_factor(c, "B", c->transb, c->k, c->n);
    add_matrix(c, "C", type, c->m, c->n, MagmaFull, use_of(c->beta) | WRITTEN);
}

static double gemm_error(const test_case *c)
{
    return matmul_error(c, &c->operands[0], &c->operands[1], &c->operands[2]);
}

static void prepare_syrk(test_case *c)
{
    add_factor(c, "A", c->trans, c->m, c->n);
    add_matrix(c, "C", type, c->m, c->m, c->uplo, use_of(c->beta) | WRITTEN);
}

static void prepare_herk(test_case *c)
{
    c->alpha = creall(c->alpha);
    c->beta = creall(c->beta);
    add_factor(c, "A", c->trans, c->m, c->n);
    add_matrix(c, "C", type, c->m, c->m, c->uplo, use_of(c->beta) | WRITTEN | REAL_DIAGONAL);
}

static double rank_k_error(const test_case *c)
{
    return syrk_error(c, &c->operands[0], &c->operands[1]);
}

int tile_routines_main(MORSE_enum dtyp, const char *name, const char *timed,
                       tile_call *const *calls, int argc, char **argv)
{
    type = (element_type){.is_complex = dtyp >= MorseComplexFloat,
                          .is_double = dtyp == MorseRealDouble || dtyp == MorseComplexDouble};
    tile_tester routines[ROUTINES] = {
        [POTRF] = {.common = {name, .prepare = prepare_potrf, .error = potrf_case_error}},
        [POTRS] = {.common = {"potrs", .prepare = prepare_potrs, .error = potrs_error}},
        [POSV] = {.common = {"posv", .prepare = prepare_posv, .error = posv_error}},
        [TRSM] = {.common = {"trsm", .has_side = true, .has_diag = true, .trans_letters = "NTC",
                             .prepare = prepare_trsm, .error = trsm_error}},
        [GEMM] = {.common = {"gemm", .trans_letters = "NTC", .has_transb = true,
                             .prepare = prepare_gemm, .error = gemm_error}},
        [SYRK] = {.common = {"syrk", .trans_letters = "NT", .prepare = prepare_syrk,
                             .error = rank_k_error}},
        [HERK] = {.common = {"herk", .trans_letters = "NC", .prepare = prepare_herk,
                             .error = rank_k_error}}};
    for (int i = 0; i < ROUTINES; i++) {
        routines[i] = (tile_tester){routines[i].common, dtyp, calls[i], routines};
        tester *t = &routines[i].common;
        t->type = type;
        t->dimensions = 2;
        t->has_uplo = i != GEMM;
        t->default_version = TILE_FORM;
        t->versions[LAPACK_FORM - 1].name = "column-major";
        t->versions[TILE_FORM - 1].name = i == POTRF ? timed : "_Tile";
        t->versions[ASYNC_FORM - 1].name = "_Tile_Async";
        t->versions[TASK_FORM - 1].name = "MORSE_TASK_";
    }
    return tile_tester_main(&routines[POTRF], argc, argv);
}
