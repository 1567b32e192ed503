/* Argument checks, and each form in terms of the next.
 * @precisions normal z -> s d c */
#include "tile/zsyr2k.h"

#include "check.h"
#include "tile/context.h"
#include "tile/ranks.h"
#include "tile/sequence.h"
#include "tile/zcodelets.h"

/* Stands for an array that is elsewhere. */
static magmaDoubleComplex elsewhere;

/* What decides, with the sizes, which tasks an update has. Ranks that differ here would hang. */
static int64_t kind_of(magmaDoubleComplex alpha, magmaDoubleComplex beta)
{
    return 4 * MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO) + 2 * MAGMA_Z_EQUAL(beta, MAGMA_Z_ZERO) +
           MAGMA_Z_EQUAL(beta, MAGMA_Z_ONE);
}

static int copy_in(MORSE_desc_t *desc, magma_uplo_t uplo, const void *array, int64_t ld)
{
    return mb_desc_copy(mb_desc_find(desc), uplo, (void *)array, ld, true);
}

/* `descs` gets A, B and C. */
static int run_in_tiles(const mb_zsyr2k_args *a, MORSE_desc_t *descs[3])
{
    const int n = (int)a->n, k = (int)a->k, nb = mb_tile_size_for(n);
    const int rows = a->trans == MagmaNoTrans ? n : k, cols = a->trans == MagmaNoTrans ? k : n;
    int status = MORSE_SUCCESS;
    for (int i = 0; i < 3 && !status; i++)
        status =
            mb_desc_create(&descs[i], MorseComplexDouble, nb, i < 2 ? rows : n, i < 2 ? cols : n);
    if (!status)
        status = copy_in(descs[0], MagmaFull, a->A, a->lda);
    if (!status)
        status = copy_in(descs[1], MagmaFull, a->B, a->ldb);
    if (!status && !MAGMA_Z_EQUAL(a->beta, MAGMA_Z_ZERO))
        status = copy_in(descs[2], a->uplo, a->C, a->ldc);
    const mb_zsyr2k_tiles update = {a->uplo,
                                    a->trans,
                                    a->alpha,
                                    mb_desc_find(descs[0]),
                                    mb_desc_find(descs[1]),
                                    a->beta,
                                    mb_desc_find(descs[2]),
                                    a->hermitian};
    if (!status)
        status = mb_zsyr2k_tile(&update);
    return status ? status : mb_desc_copy(update.C, a->uplo, a->C, a->ldc, false);
}

int mb_zsyr2k_lapack_layout(mb_zsyr2k_args a)
{
    if (!mb_tile.started)
        return MORSE_ERR_NOT_INITIALIZED;
    if (mb_ranks.rank != 0) {
        a.A = a.B = a.C = &elsewhere;
        a.lda = a.ldb = a.ldc = mb_max(1, mb_max(a.n, a.k));
    }
    int status = mb_ranks_agree((int)mb_zsyr2k_check(&a),
                                MB_SAME(a.uplo, a.trans, a.n, a.k, kind_of(a.alpha, a.beta),
                                        mb_tile.tile_size, mb_tile.tile_size_set));
    if (MAGMA_Z_EQUAL(a.alpha, MAGMA_Z_ZERO))
        a.k = 0;
    if (status || a.n == 0 || (a.k == 0 && MAGMA_Z_EQUAL(a.beta, MAGMA_Z_ONE)))
        return status;
    MORSE_desc_t *descs[3] = {NULL};
    status = run_in_tiles(&a, descs);
    for (int i = 0; i < 3 && descs[i]; i++)
        MORSE_Desc_Destroy(&descs[i]);
    return status;
}

int mb_zsyr2k_tile(const mb_zsyr2k_tiles *update)
{
    mb_sequence sequence = {.submitted = 0};
    MORSE_request_t request = MORSE_REQUEST_INITIALIZER;
    const int status = mb_zsyr2k_tile_async(update, &sequence.shown, &request);
    return status ? status : mb_sequence_wait(&sequence);
}

static bool has_type(const mb_desc *desc)
{
    return desc && desc->shown.dtyp == MorseComplexDouble;
}

static bool is_factor(const mb_zsyr2k_tiles *u, const mb_desc *desc)
{
    const MORSE_desc_t *F = &desc->shown, *A = &u->A->shown, *C = &u->C->shown;
    return desc != u->C && F->m == A->m && F->n == A->n && F->mb == A->mb && F->nb == A->nb &&
           (u->trans == MagmaNoTrans ? F->m == C->m && F->mb == C->mb
                                     : F->n == C->n && F->nb == C->nb);
}

static int check_tiles(const mb_zsyr2k_tiles *u)
{
    const int status =
        (int)MB_CHECK(mb_is_triangle(u->uplo), mb_zsyr2k_takes(u->trans, u->hermitian));
    const bool conform = has_type(u->A) && has_type(u->B) && has_type(u->C) &&
                         u->C->shown.m == u->C->shown.n && u->C->shown.mb == u->C->shown.nb &&
                         is_factor(u, u->A) && is_factor(u, u->B);
    return status || conform ? status : MORSE_ERR_ILLEGAL_VALUE;
}

static int64_t identity(const mb_desc *desc)
{
    return desc ? desc->first_tag : -1;
}

int mb_zsyr2k_tile_async(const mb_zsyr2k_tiles *u, MORSE_sequence_t *sequence,
                         MORSE_request_t *request)
{
    const int status = mb_sequence_admit(sequence, request, check_tiles(u),
                                         MB_SAME(u->uplo, u->trans, kind_of(u->alpha, u->beta),
                                                 identity(u->A), identity(u->B), identity(u->C)));
    if (!status)
        mb_zsyr2k_loop(u, (MORSE_option_t){sequence, request, .profiling = mb_tile.profiling});
    return status;
}

static bool tile_holds(mb_tile_id tile, int64_t rows, int64_t cols)
{
    if (!has_type(tile.desc) || tile.row < 0 || tile.row >= tile.desc->shown.mt || tile.col < 0 ||
        tile.col >= tile.desc->shown.nt)
        return false;
    const mb_block block = mb_tile_block(tile);
    return rows <= block.rows && cols <= block.cols;
}

int mb_zsyr2k_task(const MORSE_option_t *options, mb_zsyr2k_args a, mb_tile_id A, mb_tile_id B,
                   mb_tile_id C)
{
    if (!mb_tile.started || !options || !options->sequence)
        return mb_tile.started ? MORSE_ERR_ILLEGAL_VALUE : MORSE_ERR_NOT_INITIALIZED;
    const int64_t rows = a.trans == MagmaNoTrans ? a.n : a.k,
                  cols = a.trans == MagmaNoTrans ? a.k : a.n;
    a.A = a.B = a.C = &elsewhere;
    int status = (int)mb_zsyr2k_check(&a);
    if (!status)
        status = !tile_holds(A, rows, cols)   ? -6
                 : !tile_holds(B, rows, cols) ? -8
                 : !tile_holds(C, a.n, a.n)   ? -11
                                              : 0;
    mb_sequence *sequence = mb_sequence_of(options->sequence);
    if (status)
        mb_sequence_fail(sequence, sequence->submitted, options->request, status);
    else
        mb_zcodelets_syr2k(options, &a, A, B, C);
    return status;
}
