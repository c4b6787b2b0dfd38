#include "gpu/buffer.h"

#include "gpu/private.h"

#include <string.h>

FibBuffer *
fib_buffer_new (FibGpu *gpu, gsize size, const void *bytes)
{
    g_assert (size > 0 && size % 4 == 0);

    FibBuffer *buffer = g_new0 (FibBuffer, 1);
    buffer->size = size;
    glGenBuffers (1, &buffer->name);
    glBindBuffer (GL_SHADER_STORAGE_BUFFER, buffer->name);
    fib_gpu_begin_turn (gpu);
    glBufferData (GL_SHADER_STORAGE_BUFFER, (GLsizeiptr) size, bytes, GL_DYNAMIC_COPY);
    fib_gpu_end_turn (gpu);
    fib_gpu_check_gl (gpu);
    if (!bytes)
        fib_buffer_clear (gpu, buffer);
    return buffer;
}

void
fib_buffer_free (FibBuffer *buffer)
{
    glDeleteBuffers (1, &buffer->name);
    g_free (buffer);
}

void
fib_buffer_clear (FibGpu *gpu, FibBuffer *buffer)
{
    if (gpu->failure)
        return;
    glBindBuffer (GL_SHADER_STORAGE_BUFFER, buffer->name);
    fib_gpu_begin_turn (gpu);
    glClearBufferData (GL_SHADER_STORAGE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    fib_gpu_end_turn (gpu);
}

void
fib_buffer_download (FibGpu *gpu, const FibBuffer *buffer, gsize offset, gsize size, void *bytes)
{
    if (!gpu->failure) {
        glBindBuffer (GL_SHADER_STORAGE_BUFFER, buffer->name);
        fib_gpu_begin_turn (gpu);
        glGetBufferSubData (GL_SHADER_STORAGE_BUFFER, (GLintptr) offset, (GLsizeiptr) size, bytes);
        fib_gpu_end_turn (gpu);
        fib_gpu_check_gl (gpu);
    }
    if (gpu->failure)
        memset (bytes, 0, size);
}
