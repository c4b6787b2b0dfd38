/* From shader files in the resource bundle to linked programs. */

#include "base/error.h"
#include "gpu/private.h"
#include "shaders/shader-resources.h"

#include <glib/gi18n.h>
#include <string.h>

#define RESOURCE_FOLDER "/org/fibresect/Fibresect/shaders/"
#define INCLUDE "#include \""

static GResource *
bundle (void)
{
    static gsize registered;

    if (g_once_init_enter (&registered)) {
        fib_shaders_register_resource ();
        g_once_init_leave (&registered, TRUE);
    }
    return fib_shaders_get_resource ();
}

static void
append_defines (GString *source, const char *defines)
{
    g_auto (GStrv) words = g_strsplit (defines, " ", -1);
    for (char **word = words; *word; word++)
        if (**word)
            g_string_append_printf (source, "#define %s\n", g_strdelimit (*word, "=", ' '));
}

/* Drivers have no #include; the files use glslang's extension, so that it can validate them as they are. */
static void
append_file (GString *source, const char *path, const char *defines)
{
    g_autofree char *resource = g_strconcat (RESOURCE_FOLDER, path, NULL);
    g_autoptr (GBytes) bytes = g_resource_lookup_data (bundle (), resource, 0, NULL);
    if (!bytes)
        g_error ("No shader file %s", path);

    g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (bytes, NULL), "\n", -1);
    for (int i = 0; lines[i]; i++) {
        if (g_str_has_prefix (lines[i], INCLUDE)) {
            g_string_append (source, "#line 1\n");
            append_file (source, g_strchomp (g_strdelimit (lines[i] + strlen (INCLUDE), "\"", ' ')), defines);
            g_string_append_printf (source, "#line %d\n", i + 2);
        } else if (g_str_has_prefix (lines[i], "#version")) {
            g_string_append_printf (source, "%s\n", lines[i]);
            append_defines (source, defines);
            g_string_append_printf (source, "#line %d\n", i + 2);
        } else {
            g_string_append (source, strstr (lines[i], "GL_GOOGLE_include_directive") ? "" : lines[i]);
            g_string_append_c (source, '\n');
        }
    }
}

static void
attach (GLuint program, GLenum stage, const char *path, const char *defines, GString *log)
{
    g_autoptr (GString) source = g_string_new (NULL);
    char messages[2048] = "";
    GLuint shader = glCreateShader (stage);

    append_file (source, path, defines);
    glShaderSource (shader, 1, (const GLchar *const *) &source->str, NULL);
    glCompileShader (shader);
    glGetShaderInfoLog (shader, sizeof messages, NULL, messages);
    g_string_append (log, messages);
    glAttachShader (program, shader);
    glDeleteShader (shader);
}

static FibProgram *
build (FibGpu *gpu, const char *shader, const char *defines)
{
    g_autoptr (GString) log = g_string_new (NULL);
    gboolean draws = g_str_has_suffix (shader, ".frag");
    GLuint name = glCreateProgram ();
    GLint linked = GL_FALSE;

    if (draws)
        attach (name, GL_VERTEX_SHADER, "lib/cover.vert", "", log);
    attach (name, draws ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER, shader, defines, log);
    glLinkProgram (name);
    glGetProgramiv (name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char messages[2048] = "";
        glGetProgramInfoLog (name, sizeof messages, NULL, messages);
        fib_gpu_fail (gpu, FIB_ERROR_GPU, _ ("The graphics driver (%s) rejected the shader %s: %s%s"),
                      gpu->renderer, shader, log->str, messages);
        glDeleteProgram (name);
        return NULL;
    }

    FibProgram *program = g_new0 (FibProgram, 1);
    program->name = name;
    if (!draws)
        glGetProgramiv (name, GL_COMPUTE_WORK_GROUP_SIZE, program->group_size);
    return program;
}

const FibProgram *
fib_program_get (FibGpu *gpu, const char *shader, const char *defines)
{
    g_autofree char *key = g_strconcat (shader, " ", defines, NULL);
    FibProgram *program = g_hash_table_lookup (gpu->programs, key);

    if (!program) {
        program = build (gpu, shader, defines ? defines : "");
        if (program)
            g_hash_table_insert (gpu->programs, g_steal_pointer (&key), program);
    }
    return program;
}

void
fib_program_free (gpointer program)
{
    glDeleteProgram (((FibProgram *) program)->name);
    g_free (program);
}
