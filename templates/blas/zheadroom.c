/* @precisions normal z -> s d c */
#include "blas/zheadroom.h"

/* A part of a column takes a warp, and one of a row a thread. Columns are cut no further than it
 * takes to fill a card. */
enum {
    WHOLE_COLUMN = 4096,
    COLUMN_PART = 1024,
    ROW_PART = 128,
    MOST_ROW_PARTS = 64,
    FEW_ROWS = 256,
    MOST_PARTS_OF_FEW = 512,
    MOST_COLUMN_PARTS = 256,
    ENOUGH_WARPS = 8192
};

static int64_t parts_of(mb_zmatrix A, bool of_rows)
{
    if (of_rows)
        return mb_min(mb_ceildiv(A.n, ROW_PART),
                      A.m < FEW_ROWS ? MOST_PARTS_OF_FEW : MOST_ROW_PARTS);
    const int64_t parts = A.m <= WHOLE_COLUMN ? 1 : mb_ceildiv(A.m, COLUMN_PART);
    return mb_min(mb_min(parts, MOST_COLUMN_PARTS), mb_ceildiv(ENOUGH_WARPS, A.n));
}

mb_zheadroom mb_zheadroom_of(mb_call *call, mb_zmatrix A, bool of_rows)
{
    mb_zheadroom room = {.A = A, .of_rows = of_rows, .parts = parts_of(A, of_rows)};
    const int64_t lines = mb_zheadroom_lines(&room) * A.stack.count;
    room.scales = mb_scratch(call, lines, sizeof *room.scales);
    if (room.parts > 1)
        room.sizes = mb_scratch(call, lines * room.parts, sizeof *room.sizes);
    return room;
}

void mb_zheadroom_make(mb_call *call, const mb_zheadroom *room, bool beside)
{
    if (room->scales)
        MB_RUN(call, mb_zheadroom_make_cuda, mb_zheadroom_make_host, room, beside);
}

void mb_zheadroom_undo(mb_call *call, const mb_zheadroom *room, int64_t top)
{
    if (room->scales)
        MB_RUN(call, mb_zheadroom_undo_cuda, mb_zheadroom_undo_host, room, top);
}
