/* The arithmetic of divide and conquer, for both back ends. Each function does one item of a phase,
 * and the items of a phase are independent.
 *
 * Two solved pieces, joined by the element e, are diag(d) + |e| z z^T in terms of their
 * eigenvectors, where z is the last row of the first piece's and the first row of the second's. So
 * only these two rows are carried along, and the eigenvalues need no matrix.
 *
 * An item is a place in the sorted d, and owns one new eigenvalue and its vector:
 * - With a negligible z, it keeps both.
 * - Items whose values cannot be told apart form a chain, which is rotated so that only the head
 * has a z. The other members keep what the rotation leaves them.
 * - Each head is a pole of the secular equation, and takes the root after it. Its vector comes from
 *   the z that those roots are exact for (Gu and Eisenstat), which makes the vectors orthogonal.
 *
 * A bidiagonal piece lacks its last row, unless that ends the matrix. So it has a *null vector*,
 * whose value is 0 and whose left vector is that row's unit vector. A merge adds the first piece's
 * row. In terms of the singular vectors, that gives a diagonal matrix with z in place of its first
 * row, and the same equation in the squares of the values. The first item is then always a head.
 * Its chain is the values that count as 0, and only their right vectors are rotated.
 *
 * Give `kind` as a constant, as dsecular.h asks.
 * @precisions only z -> s d */
#pragma once

#include <stdlib.h>

#include "spectral/dconquer.h"

typedef struct {
    int is_bad;
    int first; /* the number of the range's first eigenvalue, or MB_CONQUER_DESCENDING */
} mb_dconquer_summary;

#define MB_CONQUER_DESCENDING (-1)
/* Stands for the value of a null vector, so that this comes first. */
#define MB_CONQUER_NULL (-1)

typedef struct {
    mb_dsecular_kind kind;
    int n, piece;
    int order; /* of the whole matrix, where this is a base */
    mb_dconquer_summary *summary;
    magma_zreal_t *e, *torn; /* the second is the d of a bidiagonal piece's missing row */
    /* For each eigenvector of each piece: its value, and its first and last element. */
    magma_zreal_t *d, *first, *last;
    int16_t *exponent; /* of the unit of its value, before the last level */
    /* The rest is for each item. */
    int *source; /* its place in d */
    int16_t *item_exponent;
    magma_zreal_t *value, *z, *top,
        *bottom;                  /* its d and z, and its part in the merged first and last row */
    int *head;                    /* of its chain, or itself */
    magma_zreal_t *pole, *weight; /* of a head: the chain's value, and the sum of its z^2 */
    magma_zreal_t *earlier;       /* of another member: that sum, up to itself */
    magma_zreal_t *origin, *offset,
        *root; /* the new eigenvalue; a head's as the sum of the other two, too */
    magma_zreal_t *chain_pole,
        *numerator; /* the item's row of a head's vector is numerator / (chain_pole - root) */
    int *column;    /* the rank of the new eigenvalue */
} mb_dconquer_state;

MB_GROUP_CODE mb_dconquer_state mb_dconquer_state_in(mb_dsecular_kind kind, magma_zreal_t *work,
                                                     int n, int piece)
{
    mb_dconquer_state s;
    s.kind = kind;
    s.n = s.order = n;
    s.piece = piece;
    s.summary = (mb_dconquer_summary *)work;
    s.e = work + 2;
    s.torn = s.e + n;
    s.d = s.torn + (kind == MB_SECULAR_SQUARES ? n : 0);
    s.first = s.d + n;
    s.last = s.first + n;
    s.value = s.last + n;
    s.z = s.value + n;
    s.top = s.z + n;
    s.bottom = s.top + n;
    s.pole = s.bottom + n;
    s.weight = s.pole + n;
    s.earlier = s.weight + n;
    s.origin = s.earlier + n;
    s.offset = s.origin + n;
    s.root = s.offset + n;
    s.chain_pole = s.root + n;
    s.numerator = s.chain_pole + n;
    s.source = (int *)(s.numerator + n);
    s.head = s.source + n;
    s.column = s.head + n;
    s.exponent = (int16_t *)(s.column + n);
    s.item_exponent = s.exponent + n;
    return s;
}

/* A merge's rows. The last one of a level may lack its second piece. */
typedef struct {
    int begin, middle, end;
    magma_zreal_t d, e; /* that join the pieces */
    magma_zreal_t rho;  /* their size, which z leaves out */
} mb_dconquer_merge;

MB_GROUP_CODE mb_dconquer_merge mb_dconquer_merge_of(const mb_dconquer_state *s, int item)
{
    const int begin = item - item % (2 * s->piece), middle = (int)mb_min(begin + s->piece, s->n),
              end = (int)mb_min(middle + s->piece, s->n);
    const bool has_row = s->kind == MB_SECULAR_SQUARES && middle < end;
    const magma_zreal_t d = has_row ? s->torn[middle - 1] : 0,
                        e = middle < end ? s->e[middle - 1] : 0;
    const mb_dconquer_merge m = {begin, middle, end, d, e, mb_larger(fabs(d), fabs(e))};
    return m;
}

/* The element of z for place i of d. */
MB_GROUP_CODE magma_zreal_t mb_dconquer_z(const mb_dconquer_state *s, mb_dconquer_merge m, int i)
{
    if (s->kind == MB_SECULAR_LINEAR)
        return i < m.middle ? s->last[i] : m.e < 0 ? -s->first[i] : s->first[i];
    return m.rho > 0 ? (i < m.middle ? m.d * s->last[i] : m.e * s->first[i]) / m.rho : 0;
}

/* Phase 1: takes element i of d to its sorted place. */
MB_GROUP_CODE void mb_dconquer_sort(const mb_dconquer_state *s, int i)
{
    const mb_dconquer_merge m = mb_dconquer_merge_of(s, i);
    const bool in_first = i < m.middle;
    const magma_zreal_t value = s->d[i];
    int low = in_first ? m.middle : m.begin, high = in_first ? m.end : m.middle;
    while (low < high) {
        const int probe = low + (high - low) / 2;
        if (in_first ? s->d[probe] < value : s->d[probe] <= value)
            low = probe + 1;
        else
            high = probe;
    }
    const int item = i + low - m.middle;
    s->source[item] = i;
    s->value[item] = s->kind == MB_SECULAR_SQUARES ? (value > 0 ? value : 0) : value;
    s->item_exponent[item] = s->exponent[i];
    s->z[item] = mb_dconquer_z(s, m, i);
    s->top[item] = in_first ? s->first[i] : 0;
    s->bottom[item] = !in_first || m.middle == m.end ? s->last[i] : 0;
}

/* Phase 2: forms the chains. None spans a gap of twice the tolerance, so the item after such a gap
 * does all up to the next, and the others nothing. */
MB_GROUP_CODE void mb_dconquer_deflate(const mb_dconquer_state *s, int item)
{
    const mb_dconquer_merge m = mb_dconquer_merge_of(s, item);
    const bool has_row = s->kind == MB_SECULAR_SQUARES && m.middle < m.end;
    const magma_zreal_t rho = m.rho,
                        size = mb_larger(rho, mb_larger(-s->value[m.begin], s->value[m.end - 1]));
    /* The floor keeps a root's distance from its pole in range. The block's size is 1. */
    const magma_zreal_t least = DBL_MANT_DIG > 24 ? 0x1p-100F : 0x1p-26F,
                        tolerance = mb_larger(DBL_EPSILON / 2 * size, least);
    if (item > m.begin && s->value[item] - s->value[item - 1] <= 2 * tolerance)
        return;
    /* A small z would leave the first item without a root. */
    const bool starts_zeros = has_row && item == m.begin && rho > tolerance;
    if (starts_zeros && rho * fabs(s->z[item]) < tolerance / 256)
        s->z[item] = tolerance / 256 / rho;
    const magma_zreal_t per_tolerance = 1 / tolerance;
    int head = item;
    /* The chain's value drifts by less than an ulp at a time, so the drift is summed apart. */
    magma_zreal_t start = 0, drift = 0, weight = 0;
    for (int i = item; i == item || (i < m.end && s->value[i] - s->value[i - 1] <= 2 * tolerance);
         i++) {
        const magma_zreal_t value = s->value[i], square = s->z[i] * s->z[i],
                            gap = (value - start) - drift, sum = weight + square,
                            tolerances = gap * per_tolerance;
        s->head[i] = i;
        s->pole[i] = s->origin[i] = MB_SECULAR_FAR;
        s->weight[i] = s->earlier[i] = s->offset[i] = 0;
        const bool is_null =
            s->kind == MB_SECULAR_SQUARES && s->d[s->source[i]] < 0 && !(has_row && i == m.begin);
        s->root[i] = is_null ? MB_CONQUER_NULL : value;
        if (rho * fabs(s->z[i]) <= tolerance && !(starts_zeros && i == item)) {
            s->z[i] = 0;
            continue;
        }
        const bool is_at_zero = starts_zeros && head == item;
        if (weight > 0 && (is_at_zero ? value <= tolerance
                                      : tolerances * tolerances * weight * square <= sum * sum)) {
            const magma_zreal_t shift = is_at_zero ? 0 : gap * (square / sum);
            s->head[i] = head;
            s->earlier[i] = weight;
            s->root[i] -= shift;
            drift += shift;
            weight = sum;
        } else {
            head = i;
            start = value;
            drift = 0;
            weight = square;
        }
        s->pole[head] = start + drift;
        s->weight[head] = weight;
    }
}

/* Phase 3. Here and below, a group that is not `busy` only joins the shuffles. */
MB_GROUP_CODE void mb_dconquer_find_root(const mb_dconquer_state *s, int item, bool busy,
                                         mb_group group)
{
    const mb_dconquer_merge m = mb_dconquer_merge_of(s, item);
    const bool has_root = busy && s->weight[item] > 0;
    const mb_dsecular_equation equation = {s->kind,
                                           s->pole,
                                           s->weight,
                                           m.begin,
                                           has_root ? m.end : m.begin,
                                           s->kind == MB_SECULAR_SQUARES ? m.rho * m.rho : m.rho};
    const mb_dsecular_root root = mb_dsecular_solve(equation, item, group);
    if (has_root && group.lane == 0) {
        s->origin[item] = root.origin;
        s->offset[item] = root.offset;
        s->root[item] = mb_dsecular_value(equation.kind, root);
    }
    /* The last level ranks the true eigenvalues. */
    if (busy && group.lane == 0 && 2 * s->piece >= s->order)
        s->root[item] = scalbn(s->root[item], s->item_exponent[item]);
}

/* Phase 4: the item's new z, for eigenvalues up to a common factor, and the rank of its eigenvalue.
 */
MB_GROUP_CODE void mb_dconquer_reweigh(const mb_dconquer_state *s, int item, bool busy,
                                       mb_group group)
{
    const mb_dconquer_merge m = mb_dconquer_merge_of(s, item);
    const int head = s->head[item];
    const magma_zreal_t pole = s->pole[head], root = s->root[item], z = s->z[item];
    const int end = busy ? m.end : m.begin, product_end = z != 0 ? end : m.begin;
    magma_zreal_t product = 1;
    int rank = 0;
    MB_SHARED_LOOP(j, m.begin, product_end, group, reduction(* : product))
    product *= (mb_dsecular_distance(s->kind, s->origin[j], pole) + s->offset[j]) /
               (mb_dsecular_distance(s->kind, s->pole[j], pole) + (j == head));
    MB_SHARED_LOOP(j, m.begin, end, group, reduction(+ : rank))
    rank += (s->root[j] < root) | ((s->root[j] == root) & (j < item));
    MB_GROUP_COMBINE(group, product, *);
    MB_GROUP_COMBINE(group, rank, +);
    if (busy && group.lane == 0) {
        s->chain_pole[item] = pole;
        s->numerator[item] = z != 0 ? z * sqrt(product / s->weight[head]) : 0;
        s->column[item] = rank;
        s->d[m.begin + rank] = root;
        s->exponent[m.begin + rank] = s->item_exponent[item];
    }
}

/* Element i of the vector of an item that is no head, before it is normalized. */
MB_GROUP_CODE magma_zreal_t mb_dconquer_rotated(const mb_dconquer_state *s, bool is_rotated,
                                                int item, int i)
{
    if (i == item)
        return is_rotated && s->earlier[item] > 0 ? -s->earlier[item] : 1;
    return is_rotated && i < item && s->head[i] == s->head[item] ? s->z[i] * s->z[item] : 0;
}

/* The same for a head with this root, times a power of two that keeps the squares in range. A left
 * vector is the merge's matrix times the right one. */
MB_GROUP_CODE magma_zreal_t mb_dconquer_element(const mb_dconquer_state *s, bool is_left,
                                                mb_dsecular_root root, magma_zreal_t unit,
                                                int begin, int i)
{
    const magma_zreal_t element =
        unit * s->numerator[i] /
        (mb_dsecular_distance(s->kind, s->chain_pole[i], root.origin) - root.offset);
    return !is_left ? element : i == begin ? -unit : element * s->chain_pole[i];
}

/* The column that eigenvalue number `rank` of n has, in a range that starts with number `first`. */
MB_GROUP_CODE int mb_dconquer_place(int rank, int first, int n)
{
    if (first == MB_CONQUER_DESCENDING)
        return n - 1 - rank;
    return rank >= first ? rank - first : rank - first + n;
}

/* Phase 5: the item's vector goes to its column of W, which has those from `left` on. A right one
 * then gives the new first and last row, as it does if W has no columns. Before the last level, the
 * range is still everything. */
MB_GROUP_CODE void mb_dconquer_form_vector(const mb_dconquer_state *s, int item, bool busy,
                                           int first, int side, mb_dmatrix W, int left,
                                           mb_group group)
{
    const mb_dconquer_merge m = mb_dconquer_merge_of(s, item);
    const int column = mb_dconquer_place(s->column[item], first, s->n) - left;
    const bool is_head = s->weight[item] > 0, stores = busy && column >= 0 && column < W.n;
    const bool is_left = s->kind == MB_SECULAR_SQUARES && side == MB_LEFT_VECTORS,
               is_rotated = !is_left || s->head[item] != m.begin;
    const mb_dsecular_root root = {s->origin[item], s->offset[item]};
    const magma_zreal_t unit =
        DBL_MANT_DIG <= 24 && is_head ? scalbnf(1, ilogb(root.offset) / 2) : 1;
    busy = stores || (busy && W.n == 0);
    const int head_end = busy && is_head ? m.end : m.begin;
    const int chain = s->head[item], chain_end = busy && !is_head ? item + 1 : chain;
    /* The few large squares of the neighbours would swallow the many small ones. */
    magma_zreal_t squares = 0, of_neighbours = 0, top = 0, bottom = 0;
    MB_SHARED_LOOP(i, m.begin, head_end, group, reduction(+ : squares, of_neighbours, top, bottom))
    {
        const magma_zreal_t element = mb_dconquer_element(s, is_left, root, unit, m.begin, i);
        const magma_zreal_t near = abs(i - item) <= 32 || i == m.begin ? element : 0;
        of_neighbours += near * near;
        squares += (element - near) * (element - near);
        top += element * s->top[i];
        bottom += element * s->bottom[i];
    }
    MB_SHARED_LOOP(i, chain, chain_end, group, reduction(+ : squares, top, bottom))
    {
        const magma_zreal_t element = mb_dconquer_rotated(s, is_rotated, item, i);
        squares += element * element;
        top += element * s->top[i];
        bottom += element * s->bottom[i];
    }
    squares += of_neighbours;
    MB_GROUP_COMBINE(group, squares, +);
    MB_GROUP_COMBINE(group, top, +);
    MB_GROUP_COMBINE(group, bottom, +);
    if (!busy)
        return;
    const magma_zreal_t norm = sqrt(squares), scale = 1 / norm;
    if (group.lane == 0 && !is_left) {
        s->first[m.begin + s->column[item]] = top / norm;
        s->last[m.begin + s->column[item]] = bottom / norm;
    }
    if (!stores)
        return;
    magma_zreal_t *vector = W.data + column * W.ld;
    MB_SHARED_LOOP(i, m.begin, head_end, group, )
    vector[s->source[i]] = scale * mb_dconquer_element(s, is_left, root, unit, m.begin, i);
    MB_SHARED_LOOP(i, head_end, m.end, group, )
    vector[s->source[i]] = scale * mb_dconquer_rotated(s, is_rotated, item, i);
}

/* In a base, phase 6: element (i, j) of the merged eigenvectors. */
MB_GROUP_CODE magma_zreal_t mb_dconquer_product(const mb_dconquer_state *s, const magma_zreal_t *Q,
                                                const magma_zreal_t *W, int ld, int i, int j)
{
    const int begin = i - i % s->piece, count = (int)mb_min(s->piece, s->n - begin);
    magma_zreal_t sum = 0;
    for (int l = 0; l < count; l++)
        sum += Q[i + l * ld] * W[begin + l + j * ld];
    return sum;
}
