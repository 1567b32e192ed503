#include <stdlib.h>

#include "driver/report.h"
#include "driver/suite.h"
#include "driver/table.h"

int tester_main(const tester *t, int argc, char **argv)
{
    options o = parse_options(t, argc, argv);
    o.settings.queue = report_start((magma_device_t)o.device);
    int status = 0;
    if (o.suite) {
        suite_run(t, &o);
        status = report_finish(o.settings.queue);
    } else {
        status = !table_run(t, &o);
        magma_queue_destroy(o.settings.queue);
        magma_finalize();
    }
    free(o.sizes.shapes);
    return status;
}
