// Copies an argument to the packed stack that a solver works in. An array library's own copy takes
// twice as long to start, and transposes slowly.
#pragma once

#include <optional>
#include <vector>

#include "solvers.h"

// In elements.
struct Layout {
    int64_t m, n, down, across, count, stride;

    // It has none if its leading axes do not merge into one.
    static std::optional<Layout> of(const std::vector<int64_t> &shape,
                                    const std::vector<int64_t> &strides)
    {
        const size_t rows = shape.size() - 2;
        Layout all = {shape[rows], shape[rows + 1], strides[rows], strides[rows + 1], 1, 0};
        for (size_t axis = rows; axis-- > 0; all.count *= shape[axis])
            if (all.count == 1)
                all.stride = strides[axis];
            else if (shape[axis] > 1 && strides[axis] != all.stride * all.count)
                return {};
        return all;
    }

    bool is_column_major() const
    {
        return (m == 1 || down == 1) && (n == 1 || across >= m);
    }

    Layout transposed() const
    {
        return {n, m, across, down, count, stride};
    }
};

// The members of B have `height` rows, whose first are written. With an `uplo` of L or U, all but
// that triangle becomes zero. Returns whether the source's layout has allowed it.
inline bool copy(const Queue &queue, int dtype, uintptr_t source, const std::vector<int64_t> &shape,
                 const std::vector<int64_t> &strides, bool conjugate, char uplo, uintptr_t B,
                 Size height)
{
    const std::optional<Layout> given = Layout::of(shape, strides);
    const bool transposes = given && (conjugate || !given->is_column_major());
    if (!given || (transposes && !given->transposed().is_column_major()))
        return false;
    const Layout from = transposes ? given->transposed() : *given;
    run_steps("copy", queue, dtype, [&](auto in, mb_call *steps) {
        using Matrix = typename decltype(in)::Matrix;
        const Matrix A = {Address{source}, from.m, from.n, std::max(from.across, from.m),
                          mb_strided(from.stride, from.count)},
                     to = {Address{B}, given->m, given->n, height,
                           mb_strided(height * given->n, from.count)};
        const magma_trans_t trans = !transposes ? MagmaNoTrans
                                    : conjugate ? MagmaConjTrans
                                                : MagmaTrans;
        if (uplo != 'F')
            in.triangle_copy(steps, magma_uplo_const(uplo), trans, A, to);
        else if (transposes)
            in.transpose(steps, MagmaFull, conjugate, A, to);
        else
            in.lacpy(steps, MagmaFull, A, to);
    });
    return true;
}
