#include "picture/render.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/memory.h"

#define WORDS(...) ((const char *[]){__VA_ARGS__, NULL})

static const Program librsvg[] = {
    [STILL_PNG] = {WORDS("rsvg-convert", "--format=png"), "PNG drawings and animations",
                   "librsvg2-bin"},
    [STILL_PDF] = {WORDS("rsvg-convert", "--format=pdf"), "PDF drawings", "librsvg2-bin"},
};

Status render_still(const char *svg, StillFormat format, Text *output) {
  return program_filter(&librsvg[format], svg, strlen(svg), output);
}

Status film_add(Film *film, const char *svg, int length) {
  SCOPED_TEXT png = {0};
  SCOPED_TEXT gif = {0};
  TRY(render_still(svg, STILL_PNG, &png));
  if (film->format != FILM_GIF) {
    for (int i = 0; i < length; i++) TRY(spool_add(&film->frames, png.bytes, png.size));
    return STATUS_OK;
  }
  char delay[32];
  snprintf(delay, sizeof delay, "%.0f", 100 * (length / film->rate));
  const Program gm = {
      WORDS("gm", "convert", "-delay", delay, "png:-", "+matte", "+dither", "gif:-"), "GIFs",
      "graphicsmagick"};
  TRY(program_filter(&gm, png.bytes, png.size, &gif));
  return spool_add(&film->frames, gif.bytes, gif.size);
}

// Players want an even number of pixels each way, and an index that is written last but put first.
// ffmpeg opens its output twice to move that, and on macOS /dev/stdout would have one position for
// both.
static Status make_video(const Film *film, Text *output) {
  const char *folder = getenv("TMPDIR");
  char rate[32], address[PATH_MAX], *path = address + strlen("file:");
  snprintf(rate, sizeof rate, "%.4f", film->rate);
  snprintf(address, sizeof address, "file:%s/dgca-XXXXXX", folder && *folder ? folder : "/tmp");
  const Program ffmpeg = {
      WORDS("ffmpeg", "-v", "error", "-f", "image2pipe", "-c:v", "png", "-framerate", rate, "-i",
            "pipe:0", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white", "-pix_fmt", "yuv420p",
            "-crf", "20", "-threads", "1", "-bitexact", "-f",
            film->format == FILM_MP4 ? "mp4" : "webm", "-movflags", "+faststart", "-y", address),
      "videos", "ffmpeg"};
  int file = mkstemp(path);
  if (file < 0) return FAIL(STATUS_IO, "cannot write a temporary file: %s", strerror(errno));
  SCOPED_SPOOL *video = fdopen(file, "rb");
  SCOPED_TEXT printed = {0};
  Status status = video ? program_run(&ffmpeg, film->frames, &printed)
                        : FAIL(STATUS_NO_MEMORY, "not enough memory");
  unlink(path);
  return status ? status : spool_read(video, output);
}

Status film_finish(Film *film, Text *output) {
  const Program gifsicle = {
      WORDS("gifsicle", "--multifile", "--loopcount", "--colors=256", "-O2", "-"), "GIFs",
      "gifsicle"};
  if (film->format != FILM_GIF) return make_video(film, output);
  return program_run(&gifsicle, film->frames, output);
}
