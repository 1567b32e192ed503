/* All messages go through the program's own BLACS, so the layer fits any MPI. */
#include "layers/scalapack/grid.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "layers/scalapack/gpus.h"

enum {
    /* gemr2d counts bytes in an int, and has buffers as large as what it moves. */
    STRIP_ELEMENTS = 1 << 22,
    /* And it takes a size of this or more for an error. */
    TOO_MANY_ROWS = 100000000,
    /* The knobs are for this many. ScaLAPACK gains from more, and the copies to the root do not. */
    USUAL_RANKS = 16,
};

typedef struct {
    mb_fortran *pinfo, *gridinfo, *minimum, *send, *receive, *redistribute;
    mb_problem *problem;
    int number, count; /* of the grid, and of the problem's matrices */
    double bytes;
    /* The root's. */
    const mb_core *core;
    magma_int_t status;
} job;

/* The first element of a vector on one process is on process 0. */
void mb_store_zero(void *library, long long *zero)
{
    mb_fortran *infog1l = (mb_fortran *)dlsym(library, "infog1l_");
    long long one = 1, first = 0, local = 0;
    if (infog1l)
        infog1l(&one, &one, &one, &first, &first, &local, zero);
}

static bool find_blacs(job *j, mb_next next)
{
    j->pinfo = mb_find_beside(next, "blacs_pinfo_");
    j->gridinfo = mb_find_beside(next, "blacs_gridinfo_");
    j->minimum = mb_find_beside(next, "igamn2d_");
    j->send = mb_find_beside(next, "igebs2d_");
    j->receive = mb_find_beside(next, "igebr2d_");
    j->redistribute = mb_find_beside(next, j->problem->redistribute);
    return j->pinfo && j->gridinfo && j->minimum && j->send && j->receive && j->redistribute;
}

static bool is_root(const job *j)
{
    return j->problem->place.row == 0 && j->problem->place.column == 0;
}

/* Of values from 0 on, over the grid. */
static void take_least(const job *j, int *values, int count)
{
    int one = 1, none = -1, unused = 0;
    MB_CALL_FORTRAN(j->minimum, &j->problem->place.context, "All", " ", &count, &one, values,
                    &count, &unused, &unused, &none, &none, &none);
}

static void broadcast(const job *j, void *data, size_t bytes)
{
    int count = (int)(bytes / sizeof(int)), one = 1, root = 0;
    int *context = &j->problem->place.context;
    if (count > 0 && is_root(j))
        MB_CALL_FORTRAN(j->send, context, "All", " ", &count, &one, data, &count);
    else if (count > 0)
        MB_CALL_FORTRAN(j->receive, context, "All", " ", &count, &one, data, &count, &root, &root);
}

static bool is_valid(const job *j)
{
    const mb_problem *p = j->problem;
    bool valid = p->is_valid;
    for (const mb_gathered *A = p->matrices; A < p->matrices + j->count; A++)
        valid = valid && A->m < TOO_MANY_ROWS &&
                mb_submatrix_is_valid(A->from, A->m, A->n, p->place) &&
                (!A->to.descriptor || mb_submatrix_is_valid(A->to, A->m, A->n, p->place));
    return valid;
}

/* A process may have other settings, or be alone in having a bad argument. */
static bool all_want(job *j)
{
    mb_problem *p = j->problem;
    const int ranks = p->place.rows * p->place.columns;
    if (ranks > USUAL_RANKS)
        p->size.least = mb_ceildiv(p->size.least * USUAL_RANKS, ranks);
    int rank = 0, world = 0;
    j->pinfo(&rank, &world);
    const int order = mb_is_large(p->size) && is_valid(j) ? (int)p->size.order : 0;
    int least[] = {order, INT_MAX - order, rank};
    take_least(j, least, 3);
    if (least[0] == 0 || least[0] != INT_MAX - least[1])
        return false;
    int second = rank == least[2] ? INT_MAX : rank;
    take_least(j, &second, 1);
    j->number = mb_grid_number(least[2], second, ranks);
    return true;
}

/* A thread has its own current device, so the program's stays as it is. */
static void run_in_thread(void *(*step)(void *), job *j)
{
    pthread_t thread;
    j->status = MAGMA_ERR_HOST_ALLOC;
    if (pthread_create(&thread, NULL, step, j) == 0)
        pthread_join(thread, NULL);
}

static void *find_device(void *argument)
{
    job *j = argument;
    j->core = mb_core_for(j->problem->size);
    if (j->core && j->core->choose_device(j->number, j->bytes))
        j->status = MAGMA_SUCCESS;
    return NULL;
}

static void *solve(void *argument)
{
    job *j = argument;
    mb_attempt attempt;
    if (j->core->choose_device(j->number, 0)) {
        j->core->begin(&attempt);
        j->status = j->problem->solve(j->problem);
        j->core->end(&attempt);
    }
    return NULL;
}

/* malloc promises more than there is, and the root shares its machine with the other ranks. */
static bool root_has_room(job *j)
{
    mb_problem *p = j->problem;
    for (int k = 0; k < j->count; k++)
        j->bytes += (double)p->matrices[k].m * p->matrices[k].n * (double)p->element_bytes;
    if (j->bytes > (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / 3)
        return false;
    run_in_thread(find_device, j);
    bool has_room = !j->status;
    for (mb_gathered *A = p->matrices; has_room && A < p->matrices + j->count; A++) {
        A->whole = malloc((size_t)A->m * (size_t)A->n * p->element_bytes);
        has_room = A->whole;
    }
    return has_room;
}

static bool all_have_room(job *j)
{
    j->problem->vector = calloc(1, j->problem->vector_bytes + 1);
    int has_room = j->problem->vector && (!is_root(j) || root_has_room(j));
    take_least(j, &has_room, 1);
    return has_room;
}

/* On the root, a strip is a matrix of one block. So it needs no grid of its own. */
static void redistribute(const job *j, const mb_gathered *A, int columns, mb_intent direction)
{
    const int context = j->problem->place.context, m = A->m;
    const int width = (int)mb_max(1, STRIP_ELEMENTS / m);
    const size_t column_bytes = (size_t)m * j->problem->element_bytes;
    magmaDoubleComplex nothing;
    for (int first = 0; first < columns; first += width) {
        const int n = (int)mb_min(width, columns - first);
        const mb_descriptor one_block = {1, context, m, n, m, n, .ld = m};
        const mb_submatrix strip = {is_root(j) ? (char *)A->whole + (size_t)first * column_bytes
                                               : (char *)&nothing,
                                    1, 1, &one_block};
        mb_submatrix part = direction == MB_IN ? A->from : A->to;
        part.j += first;
        const mb_submatrix from = direction == MB_IN ? part : strip,
                           to = direction == MB_IN ? strip : part;
        j->redistribute(&m, &n, from.local, &from.i, &from.j, from.descriptor, to.local, &to.i,
                        &to.j, to.descriptor, &context);
    }
}

static bool gather_solve_and_scatter(job *j)
{
    mb_problem *p = j->problem;
    for (int k = 0; k < j->count; k++)
        redistribute(j, &p->matrices[k], p->matrices[k].n, MB_IN);
    p->columns = p->matrices[0].n;
    if (is_root(j))
        run_in_thread(solve, j);
    int outcome[] = {(int)j->status, p->columns};
    broadcast(j, outcome, sizeof outcome);
    p->columns = outcome[1];
    if (outcome[0])
        return false;
    broadcast(j, p->vector, p->vector_bytes);
    for (int k = 0; k < j->count; k++)
        if (p->matrices[k].to.descriptor)
            redistribute(j, &p->matrices[k], k == 0 ? p->columns : p->matrices[k].n, MB_OUT);
    return true;
}

bool mb_grid_solves(mb_routine *routine, mb_next next, mb_problem *problem, int *info)
{
    job j = {.problem = problem, .count = problem->matrices[1].from.descriptor ? 2 : 1};
    if (!next.has_32_bits || !find_blacs(&j, next))
        return false;
    mb_place_in_grid *place = &problem->place;
    place->context = problem->matrices[0].from.descriptor->context;
    j.gridinfo(&place->context, &place->rows, &place->columns, &place->row, &place->column);
    const bool is_solved =
        place->rows > 0 && all_want(&j) && all_have_room(&j) && gather_solve_and_scatter(&j);
    for (int k = 0; k < j.count; k++)
        free(problem->matrices[k].whole);
    if (is_solved) {
        mb_routine_count(routine, true);
        *info = 0;
    }
    if (!is_solved || !problem->vector_bytes) {
        free(problem->vector);
        problem->vector = NULL;
    }
    return is_solved;
}
