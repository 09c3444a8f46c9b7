/* Each C file here is an entry point for libFuzzer. */
#pragma once

#include "format/scanner.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline bool discard(void *context, const void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return true;
}

static const lo_output NOWHERE = {NULL, discard};
