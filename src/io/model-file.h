#pragma once

#include "base/json.h"
#include "model/model.h"

#define FIB_MODEL_ENDING ".fibresect-model"

/* Errors name the file and the cause. */
FibModel *fib_model_file_read (const char *path, GError **error);
gboolean fib_model_file_write (const char *path, const FibModel *model, GError **error);

/* The same from a descriptor at a file's start. Errors give the cause alone. */
FibModel *fib_model_file_read_fd (int fd, GError **error);

/* Fails if something other than a model of this release or an earlier one would be replaced. */
gboolean fib_model_file_check_replaceable (const char *path, GError **error);

/* All of a model but its weights, as a model file and a project describe it. Errors give the cause alone. */
json_t *fib_model_to_json (const FibModel *model);
FibModel *fib_model_from_json (const json_t *description, GBytes *weights, GError **error);
