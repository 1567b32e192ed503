/* The command line: the tile layer's own options, and the rest as for any tester. */
#include <mpi.h>
#include <starpu.h>
#include <stdio.h>
#include <stdlib.h>

#include "tile/case.h"
#include "tile/context.h"

static const char help[] =
    "  -n, -N, --range SPEC  sizes n[,k], each a number or start:stop:step; may be repeated\n"
    "  -c, --check, --nocheck  check the result (on)\n"
    "  -l, --lapack          also time threaded OpenBLAS\n"
    "  --alone               time no peer on the GPU\n"
    "  -L, -U, -T, -C        triangle (lower) and transposition (none)\n"
    "  --alpha RE[,IM], --beta RE[,IM]  (1.5,-0.75 and 1)\n"
    "  --nb N                tile size (the library's)\n"
    "  --cpus N, --gpus N    workers on each rank (-1: all there are)\n"
    "  --gpu-mib N           sets STARPU_LIMIT_CUDA_MEM\n"
    "  --grid P,Q            the grid of ranks (the squarest)\n"
    "  --niter N             rows for each size, or turns in potrf's suite (1)\n"
    "  --tol X               tolerance, in units of epsilon (30)\n"
    "  --version N           1: LAPACK layout, but not for potrf; 2: _Tile; 3: _Tile_Async (2)\n"
    "  --profile, --progress  enable MORSE_PROFILING_MODE or MORSE_PROGRESS\n"
    "  --mpi-init            initialize MPI before the library does\n"
    "  --suite GROUP         run edge cases instead of timing\n"
    "  -h, --help            this text\n"
    "StarPU's environment variables, such as STARPU_LIMIT_CUDA_MEM, apply.\n\nGroups: all";

static void show_help(const tile_tester *t, const char *program)
{
    printf("usage: %s [OPTION]...\nChecks %s, and times it from host data to host data.\n\n%s",
           program, t->common.name, help);
    for (int i = 0; tile_suite_group(i); i++)
        printf(" %s", tile_suite_group(i));
    printf("\n");
    exit(0);
}

static bool parse_count(const char **text, int least, int *count)
{
    int64_t value = 0;
    const bool good = parse_integer(text, least, 1 << 20, &value);
    *count = (int)value;
    return good;
}

static bool is(const char *word, const char *option)
{
    return strcmp(word, option) == 0;
}

/* Returns how many words belong to an option of this file. */
static int take_option(tile_run *run, const char *program, const char *word, const char *value)
{
    if (is(word, "-h") || is(word, "--help"))
        show_help(run->t, program);
    bool *flag = is(word, "--mpi-init")   ? &run->starts_mpi
                 : is(word, "--profile")  ? &run->profile
                 : is(word, "--progress") ? &run->progress
                 : is(word, "--alone")    ? &run->alone
                                          : NULL;
    if (flag) {
        *flag = true;
        return 1;
    }
    const char *rest = value;
    bool good = false;
    if (is(word, "--cpus") || is(word, "--gpus")) {
        good = parse_count(&rest, -1, is(word, "--cpus") ? &run->cpus : &run->gpus) && !*rest;
    } else if (is(word, "--gpu-mib")) {
        good = parse_count(&rest, 1, &(int){0}) && !*rest &&
               !setenv("STARPU_LIMIT_CUDA_MEM", value, 1);
    } else if (is(word, "--grid")) {
        good = parse_count(&rest, 1, &run->p) && skip(&rest, ',') &&
               parse_count(&rest, 1, &run->q) && !*rest;
    } else if (is(word, "--suite")) {
        run->suite = value;
        good = tile_suite_exists(value);
    } else {
        return 0;
    }
    if (!good) {
        fprintf(stderr, "%s: bad value '%s' for %s; see -h\n", program, value, word);
        exit(1);
    }
    return 2;
}

static tile_run parse(const tile_tester *t, int argc, char **argv)
{
    tile_run run = {t, .cpus = -1, .gpus = -1};
    char **others = calloc((size_t)argc + 2, sizeof *others);
    REQUIRE(others);
    int count = 0;
    others[count++] = argv[0];
    others[count++] = "--beta=1";
    for (int i = 1; i < argc;) {
        const int taken = take_option(&run, argv[0], argv[i], i + 1 < argc ? argv[i + 1] : "");
        if (!taken)
            others[count++] = argv[i];
        i += taken ? taken : 1;
    }
    run.o = parse_options(&t->common, count, others);
    free(others);
    const int form = run.o.settings.version;
    if (form == TASK_FORM || (form == LAPACK_FORM && t->routines) || run.o.suite || run.o.csv) {
        fprintf(stderr, "%s: unknown option or version; see -h\n", argv[0]);
        exit(1);
    }
    return run;
}

static void start(tile_run *run)
{
    int level = 0;
    if (run->starts_mpi)
        MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
    /* The suite's cases are too small for more. */
    if (run->suite && run->cpus < 0)
        run->cpus = 2;
    if (magma_init() || MORSE_Init(run->cpus, run->gpus))
        exit(1);
    MORSE_Comm_rank(&run->rank);
    MORSE_Comm_size(&run->ranks);
    if (run->rank != 0)
        REQUIRE(freopen("/dev/null", "w", stdout));
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!run->p) {
        for (run->p = (int)sqrt(run->ranks); run->ranks % run->p;)
            run->p--;
        run->q = run->ranks / run->p;
    }
    REQUIRE(magma_queue_create_host(&run->o.settings.queue) == 0);
    magma_print_environment();
    printf("%% StarPU %d.%d.%d; %d x %d of %d ranks, each with %d CPU and %d GPU workers\n",
           STARPU_MAJOR_VERSION, STARPU_MINOR_VERSION, STARPU_RELEASE_VERSION, run->p, run->q,
           run->ranks, mb_tile.cpus, mb_tile.gpus);
    if (run->profile)
        MORSE_Enable(MORSE_PROFILING_MODE);
    if (run->progress)
        MORSE_Enable(MORSE_PROGRESS);
}

int tile_tester_main(const tile_tester *t, int argc, char **argv)
{
    tile_run run = parse(t, argc, argv);
    start(&run);
    bool ok = true;
    if (run.suite)
        tile_suite(&run);
    else
        ok = tile_benchmark(&run);
    REQUIRE(MORSE_Finalize() == 0);
    if (run.starts_mpi)
        MPI_Finalize();
    free(run.o.sizes.shapes);
    if (run.suite)
        return report_finish(run.o.settings.queue);
    magma_queue_destroy(run.o.settings.queue);
    magma_finalize();
    return !ok;
}
