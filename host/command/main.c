#include "os/process.h"

#include <tenon/engine.h>

int main(int argc, char **argv) {
    os_begin_program(&argc, &argv);
    return tn_main(argc, (const char *const *)argv);
}
