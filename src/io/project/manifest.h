#pragma once

/* The JSON text that describes a project and names its parts. */

#include "io/project/contents.h"

#define FIB_MANIFEST_NAME "project.json"
#define FIB_PROJECT_FORMAT "fibresect-project"
#define FIB_PROJECT_VERSION 1

/* An image takes about 2 kB of it. */
#define FIB_MANIFEST_MOST_BYTES ((gsize) 32 << 20)
#define FIB_PROJECT_MOST_IMAGES 10000
#define FIB_PROJECT_MOST_MODELS 200

#define FIB_PIXEL_TYPE_WORDS                                                                                 \
    {                                                                                                        \
        [FIB_PIXEL_U8] = "u8", [FIB_PIXEL_U16] = "u16", [FIB_PIXEL_U32] = "u32", [FIB_PIXEL_F32] = "f32",    \
        NULL                                                                                                 \
    }
#define FIB_SCALE_ORIGIN_WORDS                                                                               \
    {                                                                                                        \
        [FIB_SCALE_FROM_FILE] = "file", [FIB_SCALE_TYPED] = "typed", [FIB_SCALE_FROM_BAR] = "bar", NULL      \
    }

typedef enum {
    FIB_PARTS_BY_PLACE,    /* such as images/3/grey.gz */
    FIB_PARTS_BY_IDENTITY, /* so that a name never means other bytes */
} FibPartNaming;

/* An empty table from names to FibPart, which owns both. */
GHashTable *fib_parts_new (void);

/* Adds the parts that it names to `parts`. Fails on a project that would be refused when read. */
GBytes *fib_manifest_write (const FibProject *project, FibPartNaming naming, GHashTable *parts,
                            GError **error);

/* Removes the parts that it uses from `parts`. Unpacks no pixels. Errors give the cause alone. */
FibProject *fib_manifest_read (GBytes *text, GHashTable *parts, GCancellable *cancellable, GError **error);
