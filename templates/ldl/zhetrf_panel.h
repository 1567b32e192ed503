/* hetrf's panel, for both back ends. Each thread has some of the rows.
 *
 * The next pivot can be anywhere, so a column is brought up to date only when it is looked at. It
 * goes to a new *slot*, where all threads can read it after the search for its largest element.
 * That search is all that they wait for: rows stay where they are, each knows the *place* that the
 * swaps have given it, and A is only read until the end.
 * @precisions normal z -> s d c */
#pragma once

#include "group.h"
#include "ldl/zldl_pivot.h"

/* For each eliminated column. A block of threads has one copy. */
typedef struct {
    int slot[MB_LDL_MOST_RANK];
    /* Before it, the row at `from` has changed places with that at `to`. */
    int from[MB_LDL_MOST_RANK], to[MB_LDL_MOST_RANK], row[MB_LDL_MOST_RANK];
    magmaDoubleComplex of_w[MB_LDL_MOST_RANK]; /* a row of W, mirrored */
} mb_zhetrf_history;

/* Rows and places count from the panel's first. */
typedef struct {
    const mb_zhetrf_panel *args;
    int64_t member;
    mb_zmatrix A, slots;
    mb_zhetrf_history *history;
    void *team; /* the back end's */
    bool leads_block, leads_team;
    int top, end, stride; /* the thread's rows */
    int *places;
    mb_zelement *L; /* those rows of it */
    int64_t ldl;
    int start, count, used_slots; /* it has eliminated `count` columns from `start` on */
} mb_zhetrf_state;

/* The back end defines these. */
MB_GROUP_CODE void wait_for_block(void);
/* The largest key of all threads, after which each may read what the others have written. */
MB_GROUP_CODE uint64_t largest_key(mb_zhetrf_state *s, uint64_t key);
MB_GROUP_CODE magmaDoubleComplex read_slot(const mb_zhetrf_state *s, int slot, int row);
/* Sets the thread's rows of `column` to A's column of this number, less its products so far. Those
 * that have been eliminated may get anything. */
MB_GROUP_CODE void form_column(mb_zhetrf_state *s, int number, mb_zelement *column);

MB_GROUP_CODE magmaDoubleComplex element_of_a(const mb_zhetrf_state *s, int i, int j)
{
    const magmaDoubleComplex a = *mb_zldl_at(s->args->f.uplo, &s->A, mb_max(i, j), mb_min(i, j));
    return i < j ? mb_zldl_mirrored(s->args->f.hermitian, a) : a;
}

MB_GROUP_CODE int row_at(const mb_zhetrf_state *s, int place)
{
    int row = place;
    for (int l = 0; l < s->count; l++)
        row = s->history->to[l] == place ? s->history->row[l] : row;
    return row;
}

/* A column in a slot, with its largest element beside the diagonal, and that one's place and row.
 */
typedef struct {
    int slot, place, row;
    magmaDoubleComplex diagonal, largest;
} mb_zhetrf_column;

MB_GROUP_CODE mb_zhetrf_column look_at(mb_zhetrf_state *s, int number)
{
    const mb_zldl *f = &s->args->f;
    const int k = s->start + s->count;
    mb_zhetrf_column c;
    c.slot = s->used_slots++;
    mb_zelement *const column = s->slots.data + c.slot * s->slots.ld;
    form_column(s, number, column);
    uint64_t key = 0;
    for (int i = s->top; i < s->end; i += s->stride)
        if (s->places[i] >= k && i != number) {
            const uint64_t own = mb_zldl_key(f->uplo, column[i], s->places[i]);
            key = own > key ? own : key;
        }
    key = largest_key(s, key);
    c.place = key ? mb_zldl_row_of(f->uplo, key) : k;
    c.row = row_at(s, c.place);
    c.diagonal = mb_zldl_diagonal(f->hermitian, read_slot(s, c.slot, number));
    c.largest = key ? read_slot(s, c.slot, c.row) : MAGMA_Z_ZERO;
    return c;
}

MB_GROUP_CODE int swapped(int place, int from, int to)
{
    return place == from ? to : place == to ? from : place;
}

/* Swaps the block's last row with that at `to`, and makes L's next columns. They have D's elements
 * in the block's own rows. */
MB_GROUP_CODE void eliminate(mb_zhetrf_state *s, int order, int to, mb_zhetrf_column first,
                             mb_zhetrf_column last)
{
    const mb_zldl *f = &s->args->f;
    const int k = s->start + s->count, from = k + order - 1, row = row_at(s, from);
    const mb_zelement *const w = s->slots.data + first.slot * s->slots.ld, *const v =
                                                                               s->slots.data +
                                                                               last.slot *
                                                                                   s->slots.ld;
    mb_zelement *const L = s->L + s->count * s->ldl;
    for (int i = s->top; i < s->end; i += s->stride)
        s->places[i] = swapped(s->places[i], from, to);
    if (order == 1) {
        const mb_zdivisor d = mb_zdivisor_of_pivot(first.diagonal);
        for (int i = s->top; i < s->end; i += s->stride)
            L[i] = s->places[i] > k ? mb_zdivisor_apply(w[i], d) : first.diagonal;
    } else { /* a row is divided from the right, so by the transposed block */
        const mb_zldl_block d =
            mb_zldl_block_of(first.diagonal, first.largest,
                             mb_zldl_mirrored(f->hermitian, first.largest), last.diagonal);
        for (int i = s->top; i < s->end; i += s->stride) {
            magmaDoubleComplex x[2] = {s->places[i] == k ? first.diagonal : first.largest,
                                       last.diagonal};
            if (s->places[i] > from) {
                x[0] = w[i];
                x[1] = v[i];
                mb_zldl_divide(&d, x);
            }
            L[i] = x[0];
            L[i + s->ldl] = x[1];
        }
    }
    if (s->leads_team)
        mb_zldl_record(f, s->member, s->args->first + k, order, s->args->first + to, first.diagonal,
                       s->args->info);
    for (int i = 0; s->leads_block && i < order; i++) {
        s->history->slot[s->count + i] = i == 0 ? first.slot : last.slot;
        s->history->from[s->count + i] = from;
        s->history->to[s->count + i] = i == 0 ? to : from;
        s->history->row[s->count + i] = row;
    }
    s->count += order;
    wait_for_block();
}

MB_GROUP_CODE void take_pivot(mb_zhetrf_state *s)
{
    const int k = s->start + s->count;
    const mb_zhetrf_column first = look_at(s, row_at(s, k));
    mb_zhetrf_column other = first;
    mb_zldl_choice choice = MB_LDL_FIRST;
    if (!mb_zldl_is_large(first.diagonal, first.largest)) {
        other = look_at(s, first.row);
        choice = mb_zldl_choose(first.diagonal, first.largest, other.diagonal, other.largest);
    }
    eliminate(s, choice == MB_LDL_BOTH ? 2 : 1, choice == MB_LDL_FIRST ? k : first.place,
              choice == MB_LDL_OTHER ? other : first, other);
}

/* Rows that the swaps have moved into the rest of A all come from the panel. So this reads only the
 * panel's columns, and writes only others. */
MB_GROUP_CODE void swap_rest(const mb_zhetrf_state *s)
{
    const mb_zldl *f = &s->args->f;
    const int done = s->start + s->count;
    for (int l = 0; l < s->count; l++) {
        const int to = s->history->to[l], row = s->history->row[l];
        if (to < done || row_at(s, to) != row)
            continue;
        for (int i = s->top; i < s->end; i += s->stride) {
            const int place = s->places[i];
            if (place >= to)
                *mb_zldl_at(f->uplo, &s->A, place, to) = element_of_a(s, i, row);
            else if (place >= done && place == i)
                *mb_zldl_at(f->uplo, &s->A, to, place) = element_of_a(s, row, i);
        }
    }
}

/* In A, a column has its rows as they were when it was eliminated. The update needs them as they
 * are now. */
MB_GROUP_CODE void store_columns(const mb_zhetrf_state *s)
{
    const magma_uplo_t uplo = s->args->f.uplo;
    const mb_zmatrix L = mb_zmatrix_alone(s->args->L, s->member),
                     W = mb_zmatrix_alone(s->args->W, s->member);
    const int width = s->args->width, done = s->start + s->count;
    for (int l = 0; l < L.n; l++)
        for (int i = s->top; i < s->end; i += s->stride)
            if (s->places[i] >= width) {
                const bool counts = l < s->count && s->places[i] >= done;
                *mb_zldl_at(uplo, &L, s->places[i] - width, l) =
                    counts ? s->L[i + l * s->ldl] : MAGMA_Z_ZERO;
                *mb_zldl_at(uplo, &W, s->places[i] - width, l) =
                    counts ? s->slots.data[i + s->history->slot[l] * s->slots.ld] : MAGMA_Z_ZERO;
            }
    for (int l = s->count - 1; l >= 0; l--)
        for (int i = s->top; i < s->end; i += s->stride) {
            if (s->places[i] >= s->start + l)
                *mb_zldl_at(uplo, &s->A, s->places[i], s->start + l) = s->L[i + l * s->ldl];
            s->places[i] = swapped(s->places[i], s->history->from[l], s->history->to[l]);
        }
}

/* The back end then says which rows are the thread's, and may find a nearer place for L. */
MB_GROUP_CODE mb_zhetrf_state state_of(const mb_zhetrf_panel *p, int64_t member,
                                       mb_zhetrf_history *history)
{
    mb_zhetrf_state s;
    memset(&s, 0, sizeof s);
    s.args = p;
    s.member = member;
    s.A = mb_zmatrix_alone(mb_zldl_from(p->f.uplo, p->f.A, p->first), member);
    s.slots = mb_zmatrix_alone(p->work, member);
    s.history = history;
    s.places = p->places + member * (p->f.A.n + 1);
    s.L = s.slots.data + 2 * p->L.n * s.slots.ld;
    s.ldl = s.slots.ld;
    return s;
}

/* `next` tells the next panel whether its first column is finished. */
MB_GROUP_CODE void factor_panel(mb_zhetrf_state *s, int *next)
{
    const int width = s->args->width;
    s->start = s->args->first > 0 ? *next : 0;
    for (int i = s->top; i < s->end; i += s->stride)
        s->places[i] = i;
    while (s->start + s->count < width)
        take_pivot(s);
    swap_rest(s);
    largest_key(s, 0);
    store_columns(s);
    if (s->leads_team)
        *next = s->start + s->count - width;
}
