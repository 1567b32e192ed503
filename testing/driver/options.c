#include "driver/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/choices.h"
#include "driver/groups.h"
#include "driver/names.h"

static const char help[] =
    "  -n, -N, --range SPEC  sizes m[,n[,k]], each a number or start:stop:step; may be repeated\n"
    "                        (1088:10304:1024). SPEC@COUNT takes a stack of so many matrices\n"
    "  -c, --check, --nocheck  check the result (on)\n"
    "  -l, --lapack          also time OpenBLAS\n"
    "  -L, -U                lower or upper triangle (lower)\n"
    "  -T, -C, -R            transpose, conjugate transpose, or conjugate alone (none)\n"
    "  --transb LETTER       the same for a second matrix: N, T, C or R (N)\n"
    "  -SL, -SR              left or right side (left)\n"
    "  --backward, --rowwise  order and storage of a block of reflectors (forward, columns)\n"
    "  -DN, -DU              a stored or a unit diagonal (stored)\n"
    "  -JV, -JN              eigenvectors, or eigenvalues alone (vectors)\n"
    "  --irange IL,IU        the eigenvalues with these numbers, from 1 (all)\n"
    "  --vrange VL,VU        those above VL, up to VU\n"
    "  --fraction X          the lowest share of them, such as 0.1\n"
    "  --itype N             which generalized eigenproblem: 1, 2 or 3 (1)\n"
    "  --matrix KIND         one of the kinds below (random)\n"
    "  --alpha RE[,IM]       (1.5,-0.75)\n"
    "  --beta RE[,IM]        (0)\n"
    "  --incx N, --incy N    increments of the vectors read and written (1)\n"
    "  --align N             leading dimensions are multiples of N (32)\n"
    "  --offset N            operands start N elements past an aligned address (0)\n"
    "  --niter N             rows for each size (1)\n"
    "  --nb N                tile size, for routines that have one\n"
    "  --tol X               tolerance, in units of epsilon (30)\n"
    "  --dev N               device (0)\n"
    "  --csv FILE            write every time to FILE, cold ones too\n"
    "  --tune KNOB=V[:V...]  try launch settings; may be repeated\n"
    "  --suite GROUP[,...]   run edge cases instead of timing; -GROUP leaves one out: all,-huge\n"
    "  --version N           which spelling of the routine to call\n"
    "  -h, --help            this text\n";

enum {
    NOCHECK = 256,
    LEFT,
    RIGHT,
    BACKWARD,
    ROWWISE,
    NON_UNIT,
    UNIT,
    VECTORS,
    NO_VECTORS,
    IRANGE,
    VRANGE,
    FRACTION,
    ITYPE,
    MATRIX,
    ALPHA,
    BETA,
    INCX,
    INCY,
    ALIGN,
    OFFSET,
    NITER,
    NB,
    TOL,
    DEV,
    CSV,
    TUNE,
    SUITE,
    TRANSB,
    VERSION
};

static const struct option long_options[] = {
    {"range", 1, 0, 'n'},         {"check", 0, 0, 'c'},
    {"nocheck", 0, 0, NOCHECK},   {"lapack", 0, 0, 'l'},
    {"SL", 0, 0, LEFT},           {"SR", 0, 0, RIGHT},
    {"alpha", 1, 0, ALPHA},       {"beta", 1, 0, BETA},
    {"incx", 1, 0, INCX},         {"incy", 1, 0, INCY},
    {"align", 1, 0, ALIGN},       {"offset", 1, 0, OFFSET},
    {"niter", 1, 0, NITER},       {"nb", 1, 0, NB},
    {"tol", 1, 0, TOL},           {"dev", 1, 0, DEV},
    {"csv", 1, 0, CSV},           {"tune", 1, 0, TUNE},
    {"suite", 1, 0, SUITE},       {"version", 1, 0, VERSION},
    {"transb", 1, 0, TRANSB},     {"backward", 0, 0, BACKWARD},
    {"rowwise", 0, 0, ROWWISE},   {"matrix", 1, 0, MATRIX},
    {"DN", 0, 0, NON_UNIT},       {"DU", 0, 0, UNIT},
    {"JV", 0, 0, VECTORS},        {"JN", 0, 0, NO_VECTORS},
    {"irange", 1, 0, IRANGE},     {"vrange", 1, 0, VRANGE},
    {"fraction", 1, 0, FRACTION}, {"itype", 1, 0, ITYPE},
    {"help", 0, 0, 'h'},          {0},
};

static bool whole_integer(const char *text, int64_t least, int64_t *value)
{
    return parse_integer(&text, least, LARGEST_SIZE, value) && !*text;
}

static bool nonzero_integer(const char *text, int64_t least, magma_int_t *value)
{
    int64_t wider = 0;
    const bool good = whole_integer(text, least, &wider) && wider != 0;
    *value = (magma_int_t)wider;
    return good;
}

static bool parse_scalar(const char *text, wide *value)
{
    double re = 0, im = 0;
    const bool good = parse_real(&text, &re) && (!skip(&text, ',') || parse_real(&text, &im));
    *value = WIDE(re, im);
    return good && !*text;
}

static bool set_range(test_case *c, int option, const char *text)
{
    int64_t il = 0, iu = 0;
    bool good = false;
    c->fraction = 0;
    if (option == IRANGE)
        good = parse_integer(&text, 1, LARGEST_SIZE, &il) && skip(&text, ',') &&
               parse_integer(&text, il, LARGEST_SIZE, &iu);
    else if (option == VRANGE)
        good = parse_real(&text, &c->vl) && skip(&text, ',') && parse_real(&text, &c->vu) &&
               c->vl < c->vu;
    else
        good = parse_real(&text, &c->fraction) && c->fraction > 0 && c->fraction <= 1;
    c->range = option == VRANGE ? MagmaRangeV : MagmaRangeI;
    c->il = (magma_int_t)il;
    c->iu = (magma_int_t)iu;
    return good && !*text;
}

static void print_help(const tester *t, const char *program)
{
    printf("usage: %s [OPTION]...\nChecks %s, and times it beside its peers and the memory "
           "limit.\n\n%s",
           program, t->name, help);
    printf("\nVersions (%d):\n", t->default_version);
    for (int i = 0; t->versions[i].name; i++)
        printf("  %d  %s\n", i + 1, t->versions[i].name);
    printf("Kinds:");
    for (fill_kind fill = 0; fill < FILL_KINDS; fill++)
        if (takes_matrix(t, fill))
            printf(" %s", fill_name(fill));
    printf("\nGroups: all");
    for (suite_group group = 0; group < GROUP_COUNT; group++)
        printf(" %s", group_name(group));
    printf("\nKnobs:");
    for (mb_knob knob = 0; knob < MB_KNOB_COUNT; knob++)
        printf(" %s", mb_knob_name(knob));
    printf("\n");
}

static bool set_version(const tester *t, const char *text, int *version)
{
    int64_t number = 0;
    const int64_t most = sizeof t->versions / sizeof *t->versions;
    if (!whole_integer(text, 1, &number) || number > most || !t->versions[number - 1].name)
        return false;
    *version = (int)number;
    return true;
}

static bool set_value(const tester *t, options *o, int option, const char *text)
{
    test_case *c = &o->settings;
    switch (option) {
    case 'n':
    case 'N':
        return add_range(&o->sizes, text);
    case ALPHA:
        return parse_scalar(text, &c->alpha);
    case BETA:
        return parse_scalar(text, &c->beta);
    case INCX:
        return nonzero_integer(text, -LARGEST_SIZE, &c->incx);
    case INCY:
        return nonzero_integer(text, -LARGEST_SIZE, &c->incy);
    case NB:
        return nonzero_integer(text, 1, &c->nb);
    case ALIGN:
        return whole_integer(text, 1, &c->align);
    case OFFSET:
        return whole_integer(text, 0, &c->offset);
    case NITER:
        return whole_integer(text, 1, &o->repeats);
    case DEV:
        return whole_integer(text, 0, &o->device);
    case TOL:
        return parse_real(&text, &o->tolerance) && !*text && o->tolerance >= 0;
    case TUNE:
        return tuning_parse(&o->tunings, text);
    case VERSION:
        return set_version(t, text, &c->version);
    case TRANSB:
        c->transb = magma_trans_const(*text);
        return c->transb && !text[1];
    case MATRIX:
        return fill_parse(&text, &c->fill) && !*text;
    case IRANGE:
    case VRANGE:
    case FRACTION:
        return set_range(c, option, text);
    case ITYPE:
        return nonzero_integer(text, 1, &c->itype) && c->itype <= 3;
    case CSV:
        o->csv = text;
        return true;
    default:
        o->suite = text;
        return groups_parse(text);
    }
}

/* Returns false for an option that has a value. */
static bool set_flag(options *o, int option)
{
    if (option == 'c' || option == NOCHECK)
        o->check = option == 'c';
    else if (option == 'l')
        o->lapack = true;
    else if (option == 'L' || option == 'U')
        o->settings.uplo = magma_uplo_const((char)option);
    else if (option == 'T' || option == 'C' || option == 'R')
        o->settings.trans = magma_trans_const((char)option);
    else if (option == LEFT || option == RIGHT)
        o->settings.side = option == LEFT ? MagmaLeft : MagmaRight;
    else if (option == NON_UNIT || option == UNIT)
        o->settings.diag = option == UNIT ? MagmaUnit : MagmaNonUnit;
    else if (option == VECTORS || option == NO_VECTORS)
        o->settings.jobz = option == VECTORS ? MagmaVec : MagmaNoVec;
    else if (option == BACKWARD)
        o->settings.direct = MagmaBackward;
    else if (option == ROWWISE)
        o->settings.storev = MagmaRowwise;
    else
        return false;
    return true;
}

static void choose_stack_version(const tester *t, options *o, const char *program)
{
    for (size_t i = 0; i < o->sizes.count; i++)
        if (o->sizes.shapes[i].count && !takes_stacks(t, o->settings.version)) {
            o->settings.version = first_stack_version(t);
            if (!o->settings.version) {
                fprintf(stderr, "%s: %s takes no stacks, so a size has no @\n", program, t->name);
                exit(1);
            }
        }
}

options parse_options(const tester *t, int argc, char **argv)
{
    options o = {
        .settings = {.incx = 1,
                     .incy = 1,
                     .uplo = MagmaLower,
                     .trans = MagmaNoTrans,
                     .transb = MagmaNoTrans,
                     .side = MagmaLeft,
                     .direct = MagmaForward,
                     .storev = MagmaColumnwise,
                     .diag = MagmaNonUnit,
                     .jobz = MagmaVec,
                     .itype = 1,
                     .range = MagmaRangeAll,
                     .alpha = WIDE(1.5, -0.75),
                     .version = t->default_version,
                     .members = 1,
                     .align = 32},
        .check = true,
        .repeats = 1,
        .tolerance = 30,
    };
    /* getopt names an unknown option itself. */
    for (int option, index = -1;
         (option = getopt_long_only(argc, argv, "n:N:clLUTCRh", long_options, &index)) != -1;
         index = -1) {
        if (option == 'h')
            print_help(t, argv[0]);
        if (option == 'h' || option == '?')
            exit(option == '?');
        if (set_flag(&o, option) || set_value(t, &o, option, optarg))
            continue;
        fprintf(stderr, "%s: bad value '%s' for %s%s; see -h\n", argv[0], optarg,
                index < 0 ? "-n" : "--", index < 0 ? "" : long_options[index].name);
        exit(1);
    }
    if (optind < argc) {
        fprintf(stderr, "%s: unknown option '%s'; see -h\n", argv[0], argv[optind]);
        exit(1);
    }
    if (o.check && !takes_matrix(t, o.settings.fill)) {
        fprintf(stderr, "%s: --matrix %s gives %s no result to check; see -h, or add --nocheck\n",
                argv[0], fill_name(o.settings.fill), t->name);
        exit(1);
    }
    const char trans = *lapack_trans_const(o.settings.trans);
    if (t->trans_letters && trans == 'N')
        o.settings.trans = magma_trans_const(t->trans_letters[0]);
    choose_stack_version(t, &o, argv[0]);
    if (!o.sizes.count)
        add_range(&o.sizes, "1088:10304:1024");
    return o;
}
