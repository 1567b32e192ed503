/* @precisions normal z -> s d c */
#include "zheevd_case.h"

/* More levels of merges, hetrd's panels, and unmtr's wide blocks. */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    REQUIRE(add_range(list, "255:257:1") && add_range(list, "511:513:1") &&
            add_range(list, "1025") && add_range(list, "2300"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        HEEVD_DESCRIPTION,
        .edges = "15:17:1 31:33:1 63:65:1 127:129:1",
        .thresholds = thresholds,
        .paths = "7 77 700",
        .short_paths = "7 77",
        .brief = "131 17@3 3 66@2 40 2@40 1 0@2 7@9 70@2 45 9 50@1 5 70@3",
        .stacks = "0@2 1@3 2:17:3@11 31:33:1@5 64:65:1@4 130@7 257@3 300@40 600@2 2@70001",
        .matrices = EIGEN_MATRICES,
        .random_limit = 300,
    };
    return tester_main(&t, argc, argv);
}
