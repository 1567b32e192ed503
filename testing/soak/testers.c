#include "soak/testers.h"

#include <stdlib.h>

#include "soak_testers.h"

#define DECLARE(name) int name##_main(int argc, char **argv);
SOAK_TESTERS(DECLARE)

static routine_list list;

int soak_enlist(const tester *t, int argc, char **argv)
{
    routine r = {t, parse_options(t, argc, argv), suite_paths(t)};
    free(r.defaults.sizes.shapes);
    r.defaults.sizes = (shape_list){0};
    routine *longer = realloc(list.routines, (list.count + 1) * sizeof *longer);
    REQUIRE(longer && r.paths.count > 0);
    longer[list.count++] = r;
    list.routines = longer;
    return 0;
}

const routine_list *soak_routines(void)
{
#define ENLIST(name) name##_main(1, (char *[]){#name, NULL});
    SOAK_TESTERS(ENLIST)
    return &list;
}
