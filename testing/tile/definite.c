#include "tile/definite.h"

#include <stdlib.h>

#include "reference/triangular.h"
#include "tile/case.h"
#include "tile/routines.h"

static double complex element_at(const definite_system *s, int64_t i, int64_t j)
{
    if (i == j && s->minor && (i == s->minor - 1 || i == s->c.m - 1))
        return s->pivot;
    const cell_value a = pattern_element(&s->c.operands->pattern, mb_max(i, j), mb_min(i, j));
    return a.re + (i == j ? 0 : i > j ? a.im : -a.im) * I;
}

static void put(element_type type, void *array, int64_t at, double complex value)
{
    for (int part = 0, parts = 1 + type.is_complex; part < parts; part++)
        if (type.is_double)
            ((double *)array)[at * parts + part] = part ? cimag(value) : creal(value);
        else
            ((float *)array)[at * parts + part] = (float)(part ? cimag(value) : creal(value));
}

static double part_at(element_type type, const void *array, int64_t at)
{
    return type.is_double ? ((const double *)array)[at] : ((const float *)array)[at];
}

static int fill_matrix(int row, int col, int m, int n, void *tile, int ld, void *data)
{
    const definite_system *s = data;
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = 0; i < m; i++)
            put(s->run->t->common.type, tile, i + j * ld, element_at(s, row + i, col + j));
    return 0;
}

static double solution(int64_t i)
{
    return scramble((uint64_t)i) & 1 ? 1 : -1;
}

static int fill_right_side(int row, int col, int m, int n, void *tile, int ld, void *data)
{
    (void)col, (void)n, (void)ld;
    const definite_system *s = data;
    for (int64_t i = 0; i < m; i++) {
        wide sum = 0;
        for (int64_t j = 0; j < s->c.m; j++)
            sum += element_at(s, row + i, j) * solution(j);
        put(s->run->t->common.type, tile, i, (double complex)sum);
    }
    return 0;
}

definite_system definite_open(const tile_run *run, test_case c, int64_t n)
{
    c.m = (magma_int_t)n;
    c.n = 1;
    run->t->routines[POTRF].common.prepare(&c);
    definite_system s = {run, c, .minor = 0};
    const int nb = (int)c.nb;
    REQUIRE(!MORSE_Desc_Create_Triangle(&s.tiles.descs[0], run->t->dtyp, c.uplo, nb, (int)n, run->p,
                                        run->q));
    REQUIRE(!MORSE_Desc_Create(&s.tiles.descs[1], NULL, run->t->dtyp, nb, 1, nb, (int)n, 1, 0, 0,
                               (int)n, 1, run->p, run->q));
    REQUIRE(!MORSE_Sequence_Create(&s.tiles.sequence));
    return s;
}

void definite_fill(definite_system *s)
{
    REQUIRE(!MORSE_Desc_Fill(s->tiles.descs[0], fill_matrix, s));
}

verdict definite_inspect(definite_system *s)
{
    const element_type type = s->run->t->common.type;
    const int64_t n = s->c.m, parts = 1 + type.is_complex;
    void *x = calloc((size_t)n + 1, element_bytes(type));
    test_case c = s->c;
    c.version = TILE_FORM;
    REQUIRE(x && !MORSE_Desc_Fill(s->tiles.descs[1], fill_right_side, s));
    const int status = s->run->t->routines[POTRS].call(&c, &s->tiles);
    REQUIRE(!MORSE_Tile_to_Lapack(s->tiles.descs[1], x, (int)mb_max(1, n)));
    double squares = 0;
    for (int64_t i = 0; i < n * parts && s->run->rank == 0; i++)
        squares += pow(part_at(type, x, i) - (i % parts ? 0 : solution(i / parts)), 2);
    free(x);
    const double error = sqrt(squares / (double)mb_max(1, n)) / growth(n);
    const bool good = everywhere(!status && error <= s->run->o.tolerance * unit_roundoff(type));
    return (verdict){error, good ? NULL : "the solution is wrong"};
}
