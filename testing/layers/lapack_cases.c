/* Calls every routine in one of several ways, for tools/tests/test_lapack_layer.py to compare with
 * and without the layer. A line has the name, info, lwork, call_sum, and a hash of the arrays. */
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "calls.h"
#include "no_memory.h"

enum { THREADS = 4 };

static const char *way = "";
static integer order;

static bool is(const char *name)
{
    return strcmp(way, name) == 0;
}

void xerbla_(const char *name, const integer *argument, size_t length)
{
    printf("xerbla %.*s %d\n", (int)strnlen(name, length), name, (int)*argument);
}

static bool lacks_memory(void)
{
    return is("no-memory");
}

static uint64_t hash_of(const call *c)
{
    uint64_t hash = 0;
    for (const array *x = c->arrays; x < c->arrays + ARRAYS; x++)
        for (size_t i = 0; i < x->bytes; i++)
            hash = hash * 1000003 + (unsigned char)x->data[i];
    return hash;
}

static void spoil(call *c)
{
    const size_t column = (size_t)c->n << c->is_complex;
    /* With a NaN, the heevr of OpenBLAS 0.3.21 never returns. */
    if (is("nan") && !strstr(c->name, "evr"))
        call_set(c, c->arrays[MATRIX], 0, NAN);
    /* The last column, and so for a Hermitian matrix one element. */
    for (size_t i = 0; is("singular") && i < column; i++)
        for (int k = MATRIX; k <= SECOND; k++)
            call_set(c, c->arrays[k], column * (size_t)(c->n - 1) + i, 0);
    if (is("short-lda"))
        c->lda = c->n - 1;
    if (is("short-work"))
        c->lwork = 1;
}

static void *call_all(void *unused)
{
    for (int number = 0; number < ROUTINES; number++) {
        call c = call_of(number, order);
        spoil(&c);
        call_run(&c);
        printf("%s %d %d %.17g %" PRIx64 "\n", c.name, (int)c.info, (int)c.lwork, call_sum(&c),
               hash_of(&c));
        call_free(&c);
    }
    fflush(stdout);
    return unused;
}

static bool call_in_threads(void)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, call_all, NULL))
            return false;
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return true;
}

/* Before, in the child, and after. */
static bool call_around_fork(void)
{
    call_all(NULL);
    const pid_t child = fork();
    int status = 0;
    if (child == 0)
        alarm(300);
    else if (child < 0 || waitpid(child, &status, 0) != child)
        return false;
    call_all(NULL);
    return status == 0;
}

static void say_if_core_is_loaded(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[4096];
    bool is_loaded = false;
    while (maps && fgets(line, sizeof line, maps))
        is_loaded = is_loaded || strstr(line, "libmagmablas_lapack_core");
    if (maps)
        fclose(maps);
    if (is_loaded)
        fputs("the core is loaded\n", stderr);
}

int main(int argc, char **argv)
{
    if (argc != 3 || (order = atoi(argv[2])) < 2) {
        fputs("usage: lapack_cases plain|nan|singular|short-lda|short-work|no-memory|threads|fork "
              "N\n",
              stderr);
        return 2;
    }
    way = argv[1];
    const bool has_run = is("threads") ? call_in_threads()
                         : is("fork")  ? call_around_fork()
                                       : !call_all(NULL);
    say_if_core_is_loaded();
    return !has_run;
}
