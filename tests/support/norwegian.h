#pragma once

#define FIB_TEST_NORWEGIAN "nb_NO.UTF-8"

/* Makes that locale known to this process and its children, and fails the test if it cannot. A machine need
 * not have it installed: it is compiled into the build folder, once. Call it before any thread starts. */
void fib_test_provide_norwegian (void);
