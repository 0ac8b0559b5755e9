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
  return program_filter(&librsvg[format], svg, output);
}

static Status add_as_gif(Film *film, FILE *png, double seconds) {
  char delay[32];
  snprintf(delay, sizeof delay, "%.0f", 100 * seconds);
  const Program gm = {
      WORDS("gm", "convert", "-delay", delay, "png:-", "+matte", "+dither", "gif:-"), "GIFs",
      "graphicsmagick"};
  return program_run(&gm, png, film->frames);
}

static Status add_as_png(Film *film, FILE *png, int copies) {
  SCOPED_TEXT frame = {0};
  TRY(spool_read(png, &frame));
  for (int i = 0; i < copies; i++)
    if (fwrite(frame.bytes, 1, frame.size, film->frames) < frame.size || fflush(film->frames))
      return FAIL(STATUS_IO, "cannot write a temporary file: %s", strerror(errno));
  return STATUS_OK;
}

Status film_add(Film *film, const char *svg, int length) {
  SCOPED_SPOOL *drawing = NULL;
  SCOPED_SPOOL *png = NULL;
  TRY(spool_open(svg, &drawing));
  TRY(spool_open("", &png));
  TRY(program_run(&librsvg[STILL_PNG], drawing, png));
  return film->format == FILM_GIF ? add_as_gif(film, png, length / film->rate)
                                  : add_as_png(film, png, length);
}

// Players want an even number of pixels each way, and an index that is written last but put first.
static Status encode_video(const Film *film, const char *address, FILE *printed) {
  char rate[32];
  snprintf(rate, sizeof rate, "%.4f", film->rate);
  const Program ffmpeg = {
      WORDS("ffmpeg", "-v", "error", "-f", "image2pipe", "-c:v", "png", "-framerate", rate, "-i",
            "pipe:0", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white", "-pix_fmt", "yuv420p",
            "-crf", "20", "-threads", "1", "-bitexact", "-f",
            film->format == FILM_MP4 ? "mp4" : "webm", "-movflags", "+faststart", "-y", address),
      "videos", "ffmpeg"};
  return program_run(&ffmpeg, film->frames, printed);
}

// ffmpeg opens its output twice to move the index. On macOS, /dev/stdout would have one position
// for both.
static Status make_video(const Film *film, FILE *printed, Text *output) {
  const char *folder = getenv("TMPDIR");
  char address[PATH_MAX], *path = address + strlen("file:");
  snprintf(address, sizeof address, "file:%s/dgca-XXXXXX", folder && *folder ? folder : "/tmp");
  int file = mkstemp(path);
  if (file < 0) return FAIL(STATUS_IO, "cannot write a temporary file: %s", strerror(errno));
  SCOPED_SPOOL *video = fdopen(file, "rb");
  Status status =
      video ? encode_video(film, address, printed) : FAIL(STATUS_NO_MEMORY, "not enough memory");
  unlink(path);
  return status ? status : spool_read(video, output);
}

Status film_finish(Film *film, Text *output) {
  const Program gifsicle = {
      WORDS("gifsicle", "--multifile", "--loopcount", "--colors=256", "-O2", "-"), "GIFs",
      "gifsicle"};
  SCOPED_SPOOL *whole = NULL;
  TRY(spool_open("", &whole));
  if (film->format != FILM_GIF) return make_video(film, whole, output);
  TRY(program_run(&gifsicle, film->frames, whole));
  return spool_read(whole, output);
}
