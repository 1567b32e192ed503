#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier): for dladdr and RTLD_NEXT
#include "layers/next.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <unistd.h>

/* A library that is opened here is never closed, so the addresses in it stay valid. */
static void *library_at(const void *address)
{
    Dl_info place;
    return dladdr(address, &place) ? dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

/* Its routine is NULL unless another library than ours defines the symbol. */
static mb_next described(void *symbol)
{
    void *library = symbol ? library_at(symbol) : NULL;
    if (!library || library == library_at((void *)library_at))
        return (mb_next){0};
    long long zero = -1;
    mb_store_zero(library, &zero);
    return (mb_next){(mb_fortran *)symbol, library, .has_32_bits = zero == -(1LL << 32)};
}

static mb_next seen_from(void *library, const char *name)
{
    return described(library ? dlsym(library, name) : NULL);
}

typedef struct {
    int left;
    char path[PATH_MAX];
} countdown;

static int copy_path(struct dl_phdr_info *library, size_t size, void *data)
{
    (void)size;
    countdown *c = data;
    return c->left-- == 0 ? snprintf(c->path, sizeof c->path, "%s", library->dlpi_name) + 1 : 0;
}

static int copy_loads(struct dl_phdr_info *library, size_t size, void *loads)
{
    (void)size;
    *(unsigned long long *)loads = library->dlpi_adds;
    return 1;
}

static unsigned long long count_loads(void)
{
    unsigned long long loads = 0;
    dl_iterate_phdr(copy_loads, &loads);
    return loads;
}

bool mb_next_holds(mb_next next)
{
    return !next.loads || next.loads == count_loads();
}

/* As the dynamic linker does for a symbol that it lacks. */
_Noreturn static void give_up(const char *name, const char *why)
{
    fprintf(stderr, "magmablas: cannot find the program's own %s. %s\n", name, why);
    _exit(127);
}

/* The first of all that are loaded. */
static mb_next seen_anywhere(const char *name)
{
    const unsigned long long loads = count_loads();
    mb_next first = {0};
    for (int i = 0;; i++) {
        countdown c = {.left = i};
        if (!dl_iterate_phdr(copy_path, &c)) /* which holds a lock that dlopen must not wait for */
            break;
        const mb_next next = seen_from(dlopen(c.path, RTLD_LAZY | RTLD_NOLOAD), name);
        if (!first.routine)
            first = next;
        else if (next.routine && next.has_32_bits != first.has_32_bits)
            give_up(name, "The libraries that have it differ in the width of their integers.");
    }
    first.loads = loads;
    return first;
}

/* Python, R and others load modules with libraries of their own, which RTLD_NEXT does not see. And
 * if a module's wrapper ends in a jump to us, the caller seems to be whoever called that. */
mb_next mb_find_next(const char *name, const void *caller)
{
    mb_next next = described(dlsym(RTLD_NEXT, name));
    if (!next.routine)
        next = seen_from(library_at(caller), name);
    if (!next.routine)
        next = seen_anywhere(name);
    dlerror(); /* forgets the names that were not found */
    if (!next.routine)
        give_up(name, "Link its shared library after ours, with -Wl,--no-as-needed.");
    return next;
}

mb_fortran *mb_find_beside(mb_next next, const char *name)
{
    void *symbol = dlsym(RTLD_DEFAULT, name);
    if (!symbol)
        symbol = dlsym(next.library, name);
    dlerror();
    return (mb_fortran *)symbol;
}
