#pragma once

#include <glib.h>

/* libFuzzer's entry point, which each harness defines. It aborts on a finding, and else returns 0. */
int LLVMFuzzerTestOneInput (const guint8 *bytes, size_t size);
