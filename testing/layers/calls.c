#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier): for RTLD_DEFAULT
#include "calls.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "elements.h"

/* Each character is an argument, and info follows. A capital is that option. For the others, see
 * argument_of. */
static const struct routine {
    const char *name, *real_name, *arguments;
    int result;
} routines[] = {
    {"heev", "syev", "VLnalwkmy", VALUES},
    {"heevd", "syevd", "VLnalwkmyzij", VALUES},
    {"heevx", "syevx", "VALnal001n0cwunkmyif", VALUES},
    {"heevr", "syevr", "VALnal001n0cwunfkmyzij", VALUES},
    {"hegv", "sygv", "1VLnalbnwkmy", VALUES},
    {"hegvd", "sygvd", "1VLnalbnwkmyzij", VALUES},
    {"hegvx", "sygvx", "1VALnalbn001n0cwunkmyif", VALUES},
    {"gesvd", "gesvd", "SSnnalwunvnkmy", VALUES},
    {"gesdd", "gesdd", "Snnalwunvnkmyi", VALUES},
    {"gels", "gels", "Nnn1albnkm", SECOND},
    {"gelsd", "gelsd", "nn1albnw0ckmyi", SECOND},
    {"geev", "geev", "NVnalwxunvnkmy", VALUES},
    {"getrf", "getrf", "nnalp", MATRIX},
    {"getrs", "getrs", "Nnnalpbn", SECOND},
    {"getri", "getri", "nalpkm", MATRIX},
    {"gesv", "gesv", "n1alpbn", SECOND},
    {"potrf", "potrf", "Lnal", MATRIX},
    {"potrs", "potrs", "Lnnalbn", SECOND},
    {"potri", "potri", "Lnal", MATRIX},
    {"posv", "posv", "Ln1albn", SECOND},
    {"hetrf", "sytrf", "Lnalpkm", MATRIX},
    {"hesv", "sysv", "Ln1alpbnkm", SECOND},
    {"geqrf", "geqrf", "nnaltkm", MATRIX},
    {"geqp3", "geqp3", "nnalgtkmy", MATRIX},
    {"ungqr", "orgqr", "nnnaltkm", MATRIX},
    {"unmqr", "ormqr", "LNnnnaltbnkm", SECOND},
};
_Static_assert(ROUTINES == 4 * sizeof routines / sizeof *routines, "in four precisions");

/* NULL if the precision has no such argument. */
static const void *argument_of(const call *c, const char *code)
{
    static const integer one = 1;
    static const double zero = 0;
    static const char arrays[] = "abuvwxtpg", others[] = "01nlckmyzijf";
    const void *const places[] = {&zero,      &one,          &c->n,      &c->lda,
                                  &c->found,  c->work.data,  &c->lwork,  c->rwork.data,
                                  &c->lrwork, c->iwork.data, &c->liwork, c->failures.data};
    if (isupper(*code))
        return code;
    if (strchr(c->is_complex ? "x" : "yz", *code))
        return NULL;
    return strchr(arrays, *code) ? c->arrays[strchr(arrays, *code) - arrays].data
                                 : places[strchr(others, *code) - others];
}

void call_run(call *c)
{
    /* What follows info is the lengths of the options. */
    uintptr_t a[28];
    size_t count = 0;
    for (const char *code = c->routine->arguments; *code; code++)
        if ((a[count] = (uintptr_t)argument_of(c, code)))
            count++;
    a[count++] = (uintptr_t)&c->info;
    while (count < sizeof a / sizeof *a)
        a[count++] = 1;
    c->function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12],
                a[13], a[14], a[15], a[16], a[17], a[18], a[19], a[20], a[21], a[22], a[23], a[24],
                a[25], a[26], a[27]);
}

double call_get(const call *c, array x, size_t i)
{
    return c->real_bytes == sizeof(float) ? ((float *)x.data)[i] : ((double *)x.data)[i];
}

void call_set(const call *c, array x, size_t i, double value)
{
    if (c->real_bytes == sizeof(float))
        ((float *)x.data)[i] = (float)value;
    else
        ((double *)x.data)[i] = value;
}

double call_sum(const call *c)
{
    const array x = c->arrays[c->routine->result];
    double sum = 0;
    for (size_t i = 0; i < x.bytes / c->real_bytes; i++)
        sum += fabs(call_get(c, x, i));
    return sum;
}

static array zeros(size_t count, size_t bytes)
{
    const array x = {calloc(count, bytes), count * bytes};
    if (!x.data) {
        perror("calloc");
        exit(1);
    }
    return x;
}

static void fill(const call *c, int which, bool is_hermitian)
{
    size_t place = 0;
    for (integer j = 0; j < c->n; j++)
        for (integer i = 0; i < c->n; i++) {
            const double complex x = element_at(which, is_hermitian, c->n, i, j);
            call_set(c, c->arrays[which], place++, creal(x));
            if (c->is_complex)
                call_set(c, c->arrays[which], place++, cimag(x));
        }
}

void call_name(int number, char name[8])
{
    const struct routine *routine = &routines[number / 4];
    snprintf(name, 8, "%c%s", "sdcz"[number % 4],
             number % 4 < 2 ? routine->real_name : routine->name);
}

call call_of(int number, integer n)
{
    call c = {.routine = &routines[number / 4], .is_complex = number % 4 >= 2, .n = n, .lda = n};
    c.real_bytes = number % 2 ? sizeof(double) : sizeof(float);
    call_name(number, c.name);
    char symbol[sizeof c.name + 1];
    snprintf(symbol, sizeof symbol, "%s_", c.name);
    c.function = (void (*)())dlsym(RTLD_DEFAULT, symbol);
    if (!c.function) {
        fprintf(stderr, "there is no %s\n", symbol);
        exit(1);
    }

    const size_t order = (size_t)n, element = c.real_bytes << c.is_complex;
    for (int k = 0; k < ARRAYS; k++)
        c.arrays[k] = zeros(k < VALUES ? order * order : order, k < PIVOTS ? element : sizeof n);
    fill(&c, MATRIX, c.name[1] != 'g');
    fill(&c, SECOND, true);
    for (integer i = 0; i < n; i++) {
        ((integer *)c.arrays[PIVOTS].data)[i] = i + 1;
        call_set(&c, c.arrays[TAU], (size_t)i << c.is_complex, 1);
    }

    /* These suit every routine. */
    c.lrwork = c.is_complex ? (integer)(5 * order * order + 200 * order + 1000) : 1;
    c.liwork = 100 * n;
    c.rwork = zeros((size_t)c.lrwork, c.real_bytes);
    c.iwork = zeros((size_t)c.liwork, sizeof n);
    c.failures = zeros(2 * order, sizeof n);
    c.work = zeros(1, element);
    if (strchr(c.routine->arguments, 'm')) {
        c.lwork = -1;
        call_run(&c);
        /* A float may have rounded the size down. */
        c.lwork = (integer)(call_get(&c, c.work, 0) * (1 + 1e-6));
        free(c.work.data);
        c.work = zeros((size_t)c.lwork, element);
    }
    return c;
}

void call_free(call *c)
{
    for (int k = 0; k < ARRAYS; k++)
        free(c->arrays[k].data);
    free(c->work.data);
    free(c->rwork.data);
    free(c->iwork.data);
    free(c->failures.data);
}
