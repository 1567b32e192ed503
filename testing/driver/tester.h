/* A tester describes one routine. The driver parses options, sweeps, checks, times and prints. */
#pragma once

#include "driver/case.h"
#include "driver/ranges.h"
#include "driver/report.h"

/* One spelling of the routine, chosen with --version. */
typedef struct {
    const char *name;
    /* Its arguments in order, which tells the driver how to spoil each: a name from modes.c, vu,
     * il, iu, m, n, k, count, queue, or for an operand A: A, ldA, incA, lA (its length), strideA
     * (if A is written), *A (an array of pointers). Other words are left alone. A routine with a
     * count takes stacks. One with a queue or info reports to magma_xerbla. One with neither queue
     * nor stream runs on the default stream. */
    const char *signature;
} version;

/* Another library's way to the same result. */
typedef struct {
    const char *name;
    void (*call)(const test_case *c);
    /* BATCHED is a routine of NVIDIA's for stacks. There the others run in a loop. */
    enum { OPENBLAS, CUBLAS, CUBLAS_ATOMICS, BATCHED } kind;
} peer;

typedef struct tester {
    const char *name;
    element_type type; /* of the scalars */
    int dimensions;    /* 1: n; 2: m, n; 3: m, n, k */
    bool has_uplo, has_side, has_diag, has_jobz, has_range, has_itype;
    bool has_direct;           /* and storev */
    const char *trans_letters; /* the values of trans, or NULL */
    bool has_transb;           /* a second one, with the same values */
    version versions[8];
    int default_version;
    peer peers[6];
    /* If given, whether a peer is left out: it is asked for the options alone, with sizes of 0,
     * and then for each case. */
    bool (*lacks_peer)(const peer *p, const test_case *c);
    int64_t batched_columns; /* 0, or the width beyond which that peer is missing or far too slow */
    bool copy_limit; /* it writes what it reads, so the limit is a copy with as much traffic */
    bool rereads; /* it passes over its matrix many times, and the read limit is scaled to match */
    bool refills; /* a call uses up its input, so each timed call gets it afresh */

    /* Adds the operands, and sets flops and bytes. The limit loads the first operand. Sizes that
     * the routine does not allow may be cut down here. */
    void (*prepare)(test_case *c);
    /* Calls the case's version. */
    magma_int_t (*call)(const test_case *c);
    /* The relative error of the fetched results. */
    double (*error)(const test_case *c);
    /* If two results hold the same numbers, makes the fetched ones agree after an error was planted
     * in one. Otherwise their difference would give it away to the weakest checker. */
    void (*reconcile)(const test_case *c);

    /* For --suite. Sizes are -n options, separated by spaces. */
    const char *edges;                                /* around the kernels' tile sizes */
    void (*thresholds)(shape_list *list, int device); /* around a GPU's changes of kernel */
    const char *tunings;       /* --tune options that force each kernel on every edge */
    const char *second_method; /* a tuning under which a GPU runs several groups again */
    const char *small_method;  /* one for small sizes, under which it runs a few groups again */
    const char *paths;         /* one for each kernel, each larger than the last */
    const char *short_paths; /* instead, if those take too long on the host or under a sanitizer */
    const char *brief;       /* for that group, if even those do; case i takes tuning i */
    const char *stacks;      /* for the versions that take them, each with its count */
    const char *huge;        /* with more than 2^31 elements */
    const char *all_ones;    /* cases with every element 1 */
    /* --matrix kinds, each tried on every path. nan and largest are refused unless they are here.
     */
    const char *matrices;
    bool brief_has_second;    /* the brief group runs under second_method too */
    bool only_these_matrices; /* and random; the others would mean nothing to it */
    /* Runs and reports cases whose right values are known. */
    void (*hard_cases)(const struct tester *t, test_case settings, double tolerance);
    int64_t random_limit; /* the largest size of a random square case */
} tester;

int tester_main(const tester *t, int argc, char **argv);

/* The body of a peer that needs CUDA. The emulator has no peers. */
#if defined(MAGMA_HAVE_CUDA) && !defined(MB_EMULATED)
#define CUBLAS_PEER(c, call) REQUIRE((call) == CUBLAS_STATUS_SUCCESS)
#else
#define CUBLAS_PEER(c, call) (void)(c)
#endif

/* An operand's members, for a routine that takes a stack. */
#define STRIDE(index) c->operands[index].stride
#define POINTERS(index) c->operands[index].pointers

/* A case's scalar in a routine's own type, in a master. */
#define SCALAR(make, value) make(creall(value), cimagl(value))
