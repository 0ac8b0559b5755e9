// SVG as pixels, as PDF and as films. librsvg gets the SVG on its standard input, so it has no
// folder from which to load another file. The other programs get only what librsvg made.
#pragma once

#include "picture/program.h"

typedef enum { STILL_PNG, STILL_PDF } StillFormat;

Status render_still(const char *svg, StillFormat format, Text *output);

typedef enum { FILM_GIF, FILM_MP4, FILM_WEBM } FilmFormat;

// Frames wait on the disk, so a long film takes no more memory than a short one.
typedef struct {
  FilmFormat format;
  double rate;   // frames in a second
  FILE *frames;  // a spool, from the first frame on
} Film;

// Adds a picture that stays for `length` frames.
Status film_add(Film *film, const char *svg, int length);

Status film_finish(Film *film, Text *output);
