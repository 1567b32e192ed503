/* suite_arguments.c for the other routines. */
#include "tile/case.h"
#include "tile/routines.h"

/* A letter for each argument of the column-major form: side, uplo, trans, transb as b, diag, the
 * sizes, a scalar as a dot, and the arrays with their leading dimensions. */
static const char *const signatures[ROUTINES] = {
    [POTRF] = "umAl",         [POTRS] = "umnAlBl",   [POSV] = "umnAlBl",   [TRSM] = "sutdmn.AlBl",
    [GEMM] = "tbmnk.AlBl.Cl", [SYRK] = "utmn.Al.Bl", [HERK] = "utmn.Al.Bl"};

static test_case spoiled(test_case c, const char *letter)
{
    c.side = *letter == 's' ? (magma_side_t)0 : c.side;
    c.uplo = *letter == 'u' ? MagmaFull : c.uplo;
    c.trans = *letter == 't' ? MagmaConjNoTrans : c.trans;
    c.transb = *letter == 'b' ? MagmaConjNoTrans : c.transb;
    c.diag = *letter == 'd' ? (magma_diag_t)0 : c.diag;
    c.m = *letter == 'm' ? -1 : c.m;
    c.n = *letter == 'n' ? -1 : c.n;
    c.k = *letter == 'k' ? -1 : c.k;
    if (strchr("ABC", *letter))
        c.operands[*letter - 'A'].ptr = NULL;
    if (*letter == 'l')
        c.operands[letter[-1] - 'A'].ld =
            (magma_int_t)c.operands[letter[-1] - 'A'].pattern.rows - 1;
    return c;
}

static void check_routine(const tile_run *run, const char *signature)
{
    test_case c = tile_case_open(run, run->o.settings, 20, 7);
    c.version = LAPACK_FORM;
    for (int i = 0; signature[i]; i++) {
        const bool is_culprit = run->rank == (strchr("ABCl", signature[i]) ? 0 : run->ranks - 1);
        const test_case bad = is_culprit ? spoiled(c, signature + i) : c;
        if (signature[i] != '.')
            EXPECT_FAILURE(-(i + 1), run->t->call(&bad, NULL));
    }
    c.version = TILE_FORM;
    tiled_case tiles = tile_case_scatter(run, &c), other = tiles;
    other.descs[0] = run->rank == run->ranks - 1 ? tiles.descs[1] : tiles.descs[0];
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, run->t->call(&c, &other));
    tile_case_gather(&c, &tiles);
    tile_case_release(&tiles);
    EXPECT_EVERYWHERE(run->rank != 0 || !case_violation(&c, true));
    case_free(&c);
}

void tile_bad_routine_arguments(const tile_run *run)
{
    for (int routine = 0; routine < ROUTINES; routine++) {
        const tile_run one = tile_run_of(run, routine);
        if (run->ranks == 1 || routine == POSV)
            check_routine(&one, signatures[routine]);
    }
}
