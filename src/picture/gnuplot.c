#include "picture/gnuplot.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "picture/program.h"

#define DIGITS "0123456789"
#define NUMERALS DIGITS "+-.e"

// Whole beginnings, since gnuplot would take a harmless word such as `out` for `output`.
static const char commands[] =
    "|plot|set arrow|set border|set cblabel|set cbrange|set cbtics|set encoding utf8|set grid"
    "|set key|set label|set logscale|set margins|set palette defined|set pointintervalbox"
    "|set terminal dumb|set terminal pdfcairo|set terminal pngcairo|set terminal svg|set title"
    "|set xlabel|set xrange|set xtics|set ylabel|set yrange|set ytics|";

static const char words[] =
    "|Left|NaN|at|back|background|below|boxxyerror|by|cb|center|dt|fc|filled|filledcurves|font"
    "|fontscale|from|front|fs|head|height|horizontal|image|inside|lc|left|lines|linespoints"
    "|linewidth|lt|lw|matrix|noborder|noenhanced|nofeed|nomirror|nonuniform|notitle|offset|out"
    "|outside|palette|point|points|pointscale|ps|pt|reverse|rgb|right|rotate|samplen|scale"
    "|screen|size|solid|steps|tc|title|to|top|transparent|using|with|x|y|yerrorbars|ytics|";

// Text anywhere else might be taken for the name of a file or a pipe.
static const char before_text[] =
    "|background|font|rgb|title|set cblabel|set label|set title|set xlabel|set ylabel|";
static const char lists_of_text[] = "|set cbtics|set palette defined|set xtics|set ytics|";

typedef struct {
  const char *start;
  size_t length;
} Token;

static bool is_listed(Token token, const char *list) {
  for (const char *bar = list; bar[1]; bar = strchr(bar + 1, '|'))
    if (strcspn(bar + 1, "|") == token.length && !memcmp(bar + 1, token.start, token.length))
      return true;
  return false;
}

static bool is_text(Token token) {
  if (token.length % 4 != 2 || token.start[0] != '"' || token.start[token.length - 1] != '"')
    return false;
  for (size_t i = 1; i + 1 < token.length; i += 4)
    if (token.start[i] != '\\' || strspn(token.start + i + 1, "01234567") != 3) return false;
  return true;
}

static bool is_block_name(Token token) {
  return token.length > 2 && !strncmp(token.start, "$d", 2) &&
         strspn(token.start + 2, DIGITS) == token.length - 2;
}

// Such as `-1.5e3`, `1:2:3`, `[0:*]`, `(` or `,`. With no letter but `e` it names nothing.
static bool is_numeric(Token token) {
  return strspn(token.start, NUMERALS ":,()[]*") == token.length;
}

static Token next_token(Token token) {
  const char *start = token.start + token.length;
  start += strspn(start, " ");
  return (Token){start, strcspn(start, " \n")};
}

static bool is_command(const char *line) {
  Token command = {line, 0};
  while (!is_listed(command, commands)) {
    Token word = next_token(command);
    if (!word.length) return false;
    command.length = (size_t)(word.start - line) + word.length;
  }
  bool takes_list = is_listed(command, lists_of_text);
  for (Token last = command, token; (token = next_token(last)).length; last = token) {
    bool allowed = is_text(token)
                       ? takes_list || is_listed(last, before_text)
                       : is_numeric(token) || is_block_name(token) || is_listed(token, words);
    if (!allowed) return false;
  }
  return true;
}

static bool starts_block(const char *line) {
  Token name = next_token((Token){line, 0});
  return is_block_name(name) && !strncmp(name.start + name.length, " << END\n", 8);
}

static Status check_program(const char *program) {
  bool in_block = false;
  size_t number = 1;
  for (const char *line = program; *line; number++) {
    size_t length = strcspn(line, "\n");
    bool allowed = true;
    if (in_block && !strncmp(line, "END\n", 4))
      in_block = false;
    else if (in_block)
      allowed = strspn(line, NUMERALS " Na") == length;
    else if (starts_block(line))
      in_block = true;
    else
      allowed = is_command(line);
    if (!allowed)
      return FAIL(STATUS_INVALID, "line %zu of a chart's program does more than draw", number);
    line += length + (line[length] == '\n');
  }
  return STATUS_OK;
}

// gnuplot 6.0.5 cuts a line of over 2 KB in two, so commands are continued on further lines. A
// command begins with a small letter, and a line of data never does.
static void fold(const char *program, Text *folded) {
  enum { WIDTH = 100 };
  for (const char *line = program; *line;) {
    size_t length = strcspn(line, "\n");
    for (bool is_folded = islower((unsigned char)*line); is_folded && length > WIDTH;
         length -= WIDTH) {
      text_add_bytes(folded, line, WIDTH);
      text_add(folded, "\\\n");
      line += WIDTH;
    }
    length += line[length] == '\n';
    text_add_bytes(folded, line, length);
    line += length;
  }
}

Status gnuplot_run(const char *program, Text *output) {
  // With a file to read, gnuplot stops at its first error; with -d it reads no start-up file.
  const Program gnuplot = {(const char *[]){"gnuplot", "-d", "/dev/stdin", NULL}, "charts",
                           "gnuplot-nox"};
  TRY(check_program(program));
  SCOPED_TEXT folded = {0};
  fold(program, &folded);
  TRY(folded.status);
  return program_filter(&gnuplot, folded.bytes ? folded.bytes : "", folded.size, output);
}
