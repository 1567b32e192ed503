/* The arithmetic of divide and conquer, for both back ends. Each function does one item of a phase,
 * and the items of a phase are independent.
 *
 * Two solved pieces, joined by the element e, are diag(d) + |e| z z^T in terms of their
 * eigenvectors, where z is the last row of the first piece's and the first row of the second's. So
 * only these two rows are carried along, and the eigenvalues need no matrix. All this is in double,
 * in any precision.
 *
 * An item is a place in the sorted d, and owns one new eigenvalue and its vector:
 * - With a negligible z, it keeps both.
 * - Items whose values cannot be told apart form a chain, which is rotated so that only the head
 * has a z. The other members keep what the rotation leaves them.
 * - Each head is a pole of the secular equation, and takes the root after it. Its vector comes from
 *   the z that those roots are exact for (Gu and Eisenstat), which makes the vectors orthogonal.
 * @precisions only z -> s d */
#pragma once

#include "eigen/dstedc.h"
#include "spectral/dsecular.h"
#include "spectral/zscaling.h"

typedef struct {
    int is_bad;
    int first; /* the number of the range's first eigenvalue */
} mb_dstedc_summary;

typedef struct {
    int n, piece;
    int order; /* of the whole matrix, where this is a base */
    mb_dstedc_summary *summary;
    double *e;
    /* For each eigenvector of each piece: its value, and its first and last element. */
    double *d, *first, *last;
    int16_t *exponent; /* of the unit of its value, before the last level */
    /* The rest is for each item. */
    int *source; /* its place in d */
    int16_t *item_exponent;
    double *value, *z, *top,
        *bottom;           /* its d and z, and its part in the merged first and last row */
    int *head;             /* of its chain, or itself */
    double *pole, *weight; /* of a head: the chain's value, and the sum of its z^2 */
    double *earlier;       /* of another member: that sum, up to itself */
    double *origin, *offset,
        *root; /* the new eigenvalue; a head's as the sum of the other two, too */
    double *chain_pole,
        *numerator; /* the item's row of a head's vector is numerator / (chain_pole - root) */
    int *column;    /* the rank of the new eigenvalue */
} mb_dstedc_state;

MB_GROUP_CODE mb_dstedc_state mb_dstedc_state_in(double *work, int n, int piece)
{
    mb_dstedc_state s;
    s.n = s.order = n;
    s.piece = piece;
    s.summary = (mb_dstedc_summary *)work;
    s.e = work + 2;
    s.d = s.e + n;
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
    double e;
} mb_dstedc_merge;

MB_GROUP_CODE mb_dstedc_merge mb_dstedc_merge_of(const mb_dstedc_state *s, int item)
{
    const int begin = item - item % (2 * s->piece), middle = (int)mb_min(begin + s->piece, s->n),
              end = (int)mb_min(middle + s->piece, s->n);
    const mb_dstedc_merge m = {begin, middle, end, middle < end ? s->e[middle - 1] : 0};
    return m;
}

/* One member's d and e. */
typedef struct {
    const magma_zreal_t *d, *e;
    const int *exponents;
    int n;
} mb_dstedc_matrix;

MB_GROUP_CODE mb_dstedc_matrix mb_dstedc_matrix_of(const mb_dstedc_args *a, int64_t member)
{
    const mb_dstedc_matrix T = {mb_dvector_member(a->d, member), mb_dvector_member(a->e, member),
                                a->exponents ? a->exponents + member * a->d.n : NULL, (int)a->d.n};
    return T;
}

/* Of d[i] and e[i]. It is infinite if one is not finite. */
MB_GROUP_CODE double mb_dstedc_size(const mb_dstedc_matrix *T, int i)
{
    const double of_d = fabs((double)T->d[i]), of_e = i < T->n - 1 ? fabs((double)T->e[i]) : 0;
    return of_d != of_d || of_e != of_e ? (double)INFINITY : mb_larger(of_d, of_e);
}

MB_GROUP_CODE bool mb_dstedc_is_bad(const mb_dstedc_matrix *T, double largest)
{
    return !(largest <= DBL_MAX) || (T->exponents && T->exponents[0] == MB_NOT_FINITE);
}

/* Whether e[i] exists, and is negligible beside the larger of its neighbours. */
MB_GROUP_CODE bool mb_dstedc_may_split(const mb_dstedc_matrix *T, int i)
{
    const bool exists = i < T->n - 1;
    const double e = exists ? T->e[i] : 0, below = exists ? T->d[i + 1] : 0;
    return exists & (fabs(e) <= DBL_EPSILON / 2 * mb_larger(fabs((double)T->d[i]), fabs(below)));
}

/* And beside their geometric mean. */
MB_GROUP_CODE bool mb_dstedc_splits(const mb_dstedc_matrix *T, int i)
{
    return mb_dstedc_may_split(T, i) &&
           fabs((double)T->e[i]) <=
               DBL_EPSILON / 2 * sqrt(fabs((double)T->d[i])) * sqrt(fabs((double)T->d[i + 1]));
}

typedef struct {
    int begin, end;
    double largest;
} mb_dstedc_block;

/* The block that has row i. */
MB_GROUP_CODE mb_dstedc_block mb_dstedc_block_of(const mb_dstedc_matrix *T, int i)
{
    mb_dstedc_block b = {i, i, 0};
    while (b.begin > 0 && !mb_dstedc_splits(T, b.begin - 1))
        b.largest = mb_larger(b.largest, mb_dstedc_size(T, --b.begin));
    while (b.end < T->n - 1 && !mb_dstedc_splits(T, b.end))
        b.largest = mb_larger(b.largest, mb_dstedc_size(T, b.end++));
    b.largest = mb_larger(b.largest, fabs((double)T->d[b.end++]));
    return b;
}

/* Brings the block's largest element near 1. */
MB_GROUP_CODE int mb_dstedc_exponent(mb_dstedc_block b)
{
    return b.largest > 0 ? ilogb(b.largest) : 0;
}

/* Makes row i, of this block, a piece of its own, as row `item` of s. A bad matrix counts as zero.
 */
MB_GROUP_CODE void mb_dstedc_tear(const mb_dstedc_state *s, int item, const mb_dstedc_matrix *T,
                                  bool is_bad, mb_dstedc_block b, int i)
{
    const int own = is_bad ? 0 : mb_dstedc_exponent(b),
              exponent = own + (T->exponents ? T->exponents[i] : 0);
    const double before = !is_bad && i > b.begin ? scalbn((double)T->e[i - 1], -own) : 0;
    s->e[item] = !is_bad && i < b.end - 1 ? scalbn((double)T->e[i], -own) : 0;
    s->d[item] = (is_bad ? 0 : scalbn((double)T->d[i], -own)) - (fabs(before) + fabs(s->e[item]));
    s->first[item] = s->last[item] = 1;
    s->exponent[item] = (int16_t)exponent;
    if (T->n == 1) /* there is no last level */
        s->d[item] = scalbn(s->d[item], exponent);
}

/* Phase 1: takes element i of d to its sorted place. */
MB_GROUP_CODE void mb_dstedc_sort(const mb_dstedc_state *s, int i)
{
    const mb_dstedc_merge m = mb_dstedc_merge_of(s, i);
    const bool in_first = i < m.middle;
    const double value = s->d[i];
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
    s->value[item] = value;
    s->item_exponent[item] = s->exponent[i];
    s->z[item] = in_first ? s->last[i] : m.e < 0 ? -s->first[i] : s->first[i];
    s->top[item] = in_first ? s->first[i] : 0;
    s->bottom[item] = !in_first || m.middle == m.end ? s->last[i] : 0;
}

/* Phase 2: forms the chains. None spans a gap of twice the tolerance, so the item after such a gap
 * does all up to the next, and the others nothing. */
MB_GROUP_CODE void mb_dstedc_deflate(const mb_dstedc_state *s, int item)
{
    const mb_dstedc_merge m = mb_dstedc_merge_of(s, item);
    const double rho = fabs(m.e),
                 size = mb_larger(rho, mb_larger(-s->value[m.begin], s->value[m.end - 1]));
    /* The floor keeps the squares of distances, and their inverses, in range. */
    const double tolerance = mb_larger(DBL_EPSILON / 2 * size, 0x1p-200);
    if (item > m.begin && s->value[item] - s->value[item - 1] <= 2 * tolerance)
        return;
    int head = item;
    /* The chain's value drifts by less than an ulp at a time, so the drift is summed apart. */
    double start = 0, drift = 0, weight = 0;
    for (int i = item; i == item || (i < m.end && s->value[i] - s->value[i - 1] <= 2 * tolerance);
         i++) {
        const double value = s->value[i], square = s->z[i] * s->z[i], gap = (value - start) - drift,
                     sum = weight + square;
        s->head[i] = i;
        s->pole[i] = s->origin[i] = MB_SECULAR_FAR;
        s->weight[i] = s->earlier[i] = s->offset[i] = 0;
        s->root[i] = value;
        if (rho * fabs(s->z[i]) <= tolerance) {
            s->z[i] = 0;
            continue;
        }
        if (weight > 0 && gap * gap * weight * square <= tolerance * tolerance * sum * sum) {
            const double shift = gap * (square / sum);
            s->head[i] = head;
            s->earlier[i] = weight;
            s->root[i] = value - shift;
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
MB_GROUP_CODE void mb_dstedc_find_root(const mb_dstedc_state *s, int item, bool busy,
                                       mb_group group)
{
    const mb_dstedc_merge m = mb_dstedc_merge_of(s, item);
    const bool has_root = busy && s->weight[item] > 0;
    const mb_dsecular_equation equation = {MB_SECULAR_LINEAR,          s->pole,  s->weight, m.begin,
                                           has_root ? m.end : m.begin, fabs(m.e)};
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

/* Phase 4: the item's new z, up to a common factor, and the rank of its eigenvalue. */
MB_GROUP_CODE void mb_dstedc_reweigh(const mb_dstedc_state *s, int item, bool busy, mb_group group)
{
    const mb_dstedc_merge m = mb_dstedc_merge_of(s, item);
    const int head = s->head[item];
    const double pole = s->pole[head], root = s->root[item], z = s->z[item];
    const int end = busy ? m.end : m.begin, product_end = z != 0 ? end : m.begin;
    double product = 1;
    int rank = 0;
    MB_SHARED_LOOP(j, m.begin, product_end, group, reduction(* : product))
    product *= ((s->origin[j] - pole) + s->offset[j]) / ((s->pole[j] - pole) + (j == head));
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
MB_GROUP_CODE double mb_dstedc_rotated(const mb_dstedc_state *s, int item, int i)
{
    if (i == item)
        return s->earlier[item] > 0 ? -s->earlier[item] : 1;
    return i < item && s->head[i] == s->head[item] ? s->z[i] * s->z[item] : 0;
}

/* The column that eigenvalue number `rank` of n has, in a range that starts with number `first`. */
MB_GROUP_CODE int mb_dstedc_place(int rank, int first, int n)
{
    return rank >= first ? rank - first : rank - first + n;
}

/* Phase 5: the item's vector goes to its column of W, if W has that, and gives the new first and
 * last row. Before the last level, the range is still everything. */
MB_GROUP_CODE void mb_dstedc_form_vector(const mb_dstedc_state *s, int item, bool busy, int first,
                                         mb_dmatrix W, mb_group group)
{
    const mb_dstedc_merge m = mb_dstedc_merge_of(s, item);
    const int column = mb_dstedc_place(s->column[item], first, s->n);
    const bool is_head = s->weight[item] > 0, stores = busy && column < W.n;
    const double origin = s->origin[item], offset = s->offset[item];
    /* After the last level, nothing needs those rows. */
    busy = stores || (busy && (2 * s->piece < s->n || s->n <= MB_TREE_BASE));
    const int head_end = busy && is_head ? m.end : m.begin;
    const int chain = s->head[item], chain_end = busy && !is_head ? item + 1 : chain;
    double squares = 0, top = 0, bottom = 0;
    MB_SHARED_LOOP(i, m.begin, head_end, group, reduction(+ : squares, top, bottom))
    {
        const double element = s->numerator[i] / ((s->chain_pole[i] - origin) - offset);
        squares += element * element;
        top += element * s->top[i];
        bottom += element * s->bottom[i];
    }
    MB_SHARED_LOOP(i, chain, chain_end, group, reduction(+ : squares, top, bottom))
    {
        const double element = mb_dstedc_rotated(s, item, i);
        squares += element * element;
        top += element * s->top[i];
        bottom += element * s->bottom[i];
    }
    MB_GROUP_COMBINE(group, squares, +);
    MB_GROUP_COMBINE(group, top, +);
    MB_GROUP_COMBINE(group, bottom, +);
    if (!busy)
        return;
    const double norm = sqrt(squares), scale = 1 / norm;
    if (group.lane == 0) {
        s->first[m.begin + s->column[item]] = top / norm;
        s->last[m.begin + s->column[item]] = bottom / norm;
    }
    if (!stores)
        return;
    magma_zreal_t *vector = W.data + column * W.ld;
    MB_SHARED_LOOP(i, m.begin, head_end, group, )
    vector[s->source[i]] =
        (magma_zreal_t)(scale * (s->numerator[i] / ((s->chain_pole[i] - origin) - offset)));
    MB_SHARED_LOOP(i, head_end, m.end, group, )
    vector[s->source[i]] = (magma_zreal_t)(scale * mb_dstedc_rotated(s, item, i));
}

/* In a base, phase 6: element (i, j) of the merged eigenvectors. */
MB_GROUP_CODE magma_zreal_t mb_dstedc_product(const mb_dstedc_state *s, const magma_zreal_t *Q,
                                              const magma_zreal_t *W, int ld, int i, int j)
{
    const int begin = i - i % s->piece, count = (int)mb_min(s->piece, s->n - begin);
    magma_zreal_t sum = 0;
    for (int l = 0; l < count; l++)
        sum += Q[i + l * ld] * W[begin + l + j * ld];
    return sum;
}

/* Hands row `item` of a solved base on to the whole matrix, in which it is row i. */
MB_GROUP_CODE void mb_dstedc_hand_on(const mb_dstedc_state *base, int item,
                                     const mb_dstedc_state *whole, int i)
{
    whole->e[i] = base->e[item];
    whole->d[i] = base->d[item];
    whole->exponent[i] = base->exponent[item];
    whole->first[i] = base->first[item];
    whole->last[i] = base->last[item];
}

/* Eigenvalue number i as the caller gets it. */
MB_GROUP_CODE magma_zreal_t mb_dstedc_eigenvalue(const mb_dstedc_state *s, int i)
{
    return (magma_zreal_t)(s->summary->is_bad ? NAN : s->d[i]);
}

MB_GROUP_CODE int mb_dstedc_count_up_to(const mb_dstedc_state *s, magma_zreal_t limit)
{
    int low = 0, high = s->n;
    while (low < high) {
        const int probe = low + (high - low) / 2;
        if (mb_dstedc_eigenvalue(s, probe) <= limit)
            low = probe + 1;
        else
            high = probe;
    }
    return low;
}

/* The last step, for the items from `item` on, `step` apart. */
MB_GROUP_CODE void mb_dstedc_report(const mb_dstedc_state *s, const mb_dstedc_args *a,
                                    int64_t member, mb_dmatrix Q, int item, int step)
{
    const mb_dstedc_range range = a->range;
    const int first = range.by_value ? mb_dstedc_count_up_to(s, range.low) : (int)range.first;
    if (item == 0) {
        s->summary->first = first;
        a->info[member] = s->summary->is_bad;
        if (a->found)
            a->found[member] =
                (magma_int_t)(range.by_value ? mb_dstedc_count_up_to(s, range.high) - first
                                             : range.count);
    }
    for (int i = item; i < s->n; i += step)
        mb_dvector_member(a->w, member)[mb_dstedc_place(i, first, s->n)] =
            mb_dstedc_eigenvalue(s, i);
    const int row_step = (int)mb_min(step, MB_TREE_BASE);
    for (int j = item / row_step; j < mb_min(Q.n, s->n); j += step / row_step) {
        const int column = mb_dstedc_place(j, first, s->n);
        for (int i = item % row_step; i < s->n && column < a->Z.n; i += row_step)
            mb_dmatrix_member(a->Z, member)[i + column * a->Z.ld] =
                mb_dmatrix_member(Q, member)[i + j * Q.ld];
    }
}
