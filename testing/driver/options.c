#include "driver/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/choices.h"
#include "driver/groups.h"
#include "driver/modes.h"
#include "driver/names.h"

static const char help[] =
    "  -n, -N, --range SPEC  sizes m[,n[,k]], each a number or start:stop:step; may be repeated\n"
    "                        (1088:10304:1024). SPEC@COUNT takes a stack of so many matrices\n"
    "  -c, --check, --nocheck  check the result (on)\n"
    "  -l, --lapack          also time OpenBLAS\n"
    "  --irange IL,IU        the eigenvalues with these numbers, from 1 (all)\n"
    "  --vrange VL,VU        those above VL, up to VU\n"
    "  --fraction X          the lowest share of them, such as 0.1\n"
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
    MODE,
    IRANGE,
    VRANGE,
    FRACTION,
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
    VERSION
};

static const struct option common_options[] = {
    {"range", 1, 0, 'n'},         {"check", 0, 0, 'c'},     {"nocheck", 0, 0, NOCHECK},
    {"lapack", 0, 0, 'l'},        {"alpha", 1, 0, ALPHA},   {"beta", 1, 0, BETA},
    {"incx", 1, 0, INCX},         {"incy", 1, 0, INCY},     {"align", 1, 0, ALIGN},
    {"offset", 1, 0, OFFSET},     {"niter", 1, 0, NITER},   {"nb", 1, 0, NB},
    {"tol", 1, 0, TOL},           {"dev", 1, 0, DEV},       {"csv", 1, 0, CSV},
    {"tune", 1, 0, TUNE},         {"suite", 1, 0, SUITE},   {"version", 1, 0, VERSION},
    {"matrix", 1, 0, MATRIX},     {"irange", 1, 0, IRANGE}, {"vrange", 1, 0, VRANGE},
    {"fraction", 1, 0, FRACTION}, {"help", 0, 0, 'h'},
};

enum {
    COMMON_OPTIONS = sizeof common_options / sizeof *common_options,
    MOST_OPTIONS = COMMON_OPTIONS + MODE_COUNT * MOST_MODE_VALUES
};

/* What getopt takes: the common options, and those of the modes. */
typedef struct {
    char letters[2 * MOST_OPTIONS];
    struct option words[MOST_OPTIONS + 1];
} option_list;

static option_list list_options(void)
{
    option_list list = {.letters = "n:N:clh"};
    memcpy(list.words, common_options, sizeof common_options);
    struct option *next = list.words + COMMON_OPTIONS;
    for (const mode *m = modes; m < modes + MODE_COUNT; m++) {
        if (m->takes_letter)
            *next++ = (struct option){m->name, 1, 0, MODE};
        for (const mode_value *v = m->values; v->word; v++)
            if (v->flag && v->flag[1])
                *next++ = (struct option){v->flag, 0, 0, MODE};
            else if (v->flag)
                list.letters[strlen(list.letters)] = v->flag[0];
    }
    return list;
}

static bool set_mode(test_case *c, const char *option, const char *text)
{
    for (const mode *m = modes; m < modes + MODE_COUNT; m++) {
        if (m->takes_letter && strcmp(option, m->name) == 0)
            return mode_set_letter(m, c, *text) && !text[1];
        for (const mode_value *v = m->values; v->word; v++)
            if (v->flag && strcmp(option, v->flag) == 0)
                return mode_set_letter(m, c, v->word[0]);
    }
    return false;
}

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
    printf("\nFor routines with such an argument:\n");
    for (const mode *m = modes; m < modes + MODE_COUNT; m++)
        if (m->help)
            printf("  %s\n", m->help);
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

static bool set_option(const tester *t, options *o, int option, const char *name, const char *text)
{
    test_case *c = &o->settings;
    switch (option) {
    case 'c':
    case NOCHECK:
        o->check = option == 'c';
        return true;
    case 'l':
        o->lapack = true;
        return true;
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
    case MATRIX:
        return fill_parse(&text, &c->fill) && !*text;
    case IRANGE:
    case VRANGE:
    case FRACTION:
        return set_range(c, option, text);
    case CSV:
        o->csv = text;
        return true;
    case SUITE:
        o->suite = text;
        return groups_parse(text);
    default:
        return set_mode(c, name, text);
    }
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
                     .alpha = WIDE(1.5, -0.75),
                     .version = t->default_version,
                     .members = 1,
                     .align = 32},
        .check = true,
        .repeats = 1,
        .tolerance = 30,
    };
    for (const mode *m = modes; m < modes + MODE_COUNT; m++)
        mode_set_letter(m, &o.settings, m->initial);
    const option_list list = list_options();
    /* getopt names an unknown option itself. */
    for (int option, index = -1;
         (option = getopt_long_only(argc, argv, list.letters, list.words, &index)) != -1;
         index = -1) {
        if (option == 'h')
            print_help(t, argv[0]);
        if (option == 'h' || option == '?')
            exit(option == '?');
        const char letter[] = {(char)option, 0},
                   *name = index < 0 ? letter : list.words[index].name;
        if (set_option(t, &o, option, name, optarg))
            continue;
        fprintf(stderr, "%s: bad value '%s' for %s%s; see -h\n", argv[0], optarg,
                index < 0 ? "-" : "--", name);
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
