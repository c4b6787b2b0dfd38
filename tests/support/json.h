#pragma once

#include "base/json.h"

/* Fails the test unless the file is JSON. */
json_t *fib_test_json_read (const char *path);

/* The value at a path such as "$.samples[0].name". Fails the test if there is none. */
json_t *fib_test_json_at (json_t *root, const char *path);
