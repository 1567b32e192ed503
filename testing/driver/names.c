#include "driver/names.h"

#include <stdarg.h>
#include <stdio.h>

#include "driver/parse.h"

const char *fill_name(fill_kind fill)
{
    static const char *const names[FILL_KINDS] = {
        "random",      "ones",      "nan",   "rank3",     "dependent", "zeros",
        "triangular",  "graded",    "tiny",  "subnormal", "huge",      "diagonal",
        "tridiagonal", "clustered", "zero",  "identity",  "rank1",     "lowrank",
        "repeated",    "geometric", "signs", "projector", "wilkinson", "largest"};
    return names[fill];
}

bool fill_parse(const char **text, fill_kind *fill)
{
    for (*fill = 0; *fill < FILL_KINDS; ++*fill)
        if (skip_name(text, fill_name(*fill)))
            return true;
    return false;
}

char jobz_letter(magma_vec_t jobz)
{
    return jobz == MagmaVec ? 'V' : 'N';
}

char range_letter(magma_range_t range)
{
    return "AVI"[range - MagmaRangeAll];
}

__attribute__((format(printf, 2, 3))) static void append(description *d, const char *format, ...)
{
    const size_t length = strlen(d->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(d->text + length, sizeof d->text - length, format, arguments);
    va_end(arguments);
}

static void append_range(description *d, const test_case *c)
{
    if (c->range == MagmaRangeV)
        append(d, ", values in (%g, %g]", c->vl, c->vu);
    else if (c->range == MagmaRangeI && c->fraction > 0)
        append(d, ", the lowest %g of the values", c->fraction);
    else if (c->range == MagmaRangeI)
        append(d, ", values %lld to %lld", (long long)c->il, (long long)c->iu);
}

description describe(const tester *t, const test_case *c)
{
    description d = {""};
    append(&d, "%s", t->versions[c->version - 1].name);
    if (t->has_itype)
        append(&d, ", itype = %d", (int)c->itype);
    if (t->has_jobz)
        append(&d, ", jobz = %c", jobz_letter(c->jobz));
    if (t->has_range)
        append_range(&d, c);
    if (t->has_uplo)
        append(&d, ", uplo = %s", lapack_uplo_const(c->uplo));
    if (t->trans_letters)
        append(&d, ", trans = %.1s", lapack_trans_const(c->trans));
    if (t->has_transb)
        append(&d, ", transb = %.1s", lapack_trans_const(c->transb));
    if (t->has_side)
        append(&d, ", side = %s", lapack_side_const(c->side));
    if (t->has_diag)
        append(&d, ", diag = %.1s", lapack_diag_const(c->diag));
    if (t->has_direct)
        append(&d, ", %s %s", c->direct == MagmaForward ? "forward" : "backward",
               c->storev == MagmaColumnwise ? "columns" : "rows");
    if (c->fill != FILL_RANDOM)
        append(&d, ", matrix = %s", fill_name(c->fill));
    return d;
}
