/* What the compilers of older judges provide without being asked. It is included before a source that failed to
 * compile without it, and is valid C99 and C++98. */
#pragma GCC system_header

/* Older C++ libraries reach these headers through <iostream>. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <cstdio>
#include <cstring>
#else
#include <stdbool.h>
#endif

/* glibc declares these POSIX functions; on Windows the names are free for global variables. */
#define index index_
#define j0 j0_
#define j1 j1_
#define y0 y0_
#define y1 y1_

/* Rewrites Microsoft's length modifier in "%I64d" as "%lld". */
static inline const char *mazebench_translate_format(const char *format) {
    static char translated[1024];
    char *end = translated;
    int in_conversion = 0;
    if (!strstr(format, "I64") || strlen(format) >= sizeof translated) return format;
    for (; *format; format++) {
        if (in_conversion && strncmp(format, "I64", 3) == 0) {
            *end++ = 'l';
            *end++ = 'l';
            format += 2;
        } else {
            in_conversion = *format == '%' ? !in_conversion : in_conversion && !isalpha((unsigned char)*format);
            *end++ = *format;
        }
    }
    *end = '\0';
    return translated;
}

/* The `scanf_s` family takes a buffer size after the pointer of each %c, %s and %[ conversion. This drops the sizes
 * and scans `text`, or `file` if `text` is null. */
static inline int mazebench_scan(FILE *file, const char *text, const char *format, ...) {
    void *p[12] = {0};
    const char *cursor = format = mazebench_translate_format(format);
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    while (count < 12 && (cursor = strchr(cursor, '%'))) {
        const int is_suppressed = *++cursor == '*';
        cursor += strspn(cursor, "*0123456789hlLjzt");
        if (!*cursor) break;
        if (*cursor != '%' && !is_suppressed) {
            p[count++] = va_arg(arguments, void *);
            if (strchr("cs[", *cursor)) (void)va_arg(arguments, unsigned);
        }
        cursor++;
    }
    va_end(arguments);
#define MAZEBENCH_POINTERS p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11]
    return text ? sscanf(text, format, MAZEBENCH_POINTERS) : fscanf(file, format, MAZEBENCH_POINTERS);
}

/* `gets`, which C11 and C++14 removed. */
static inline char *mazebench_read_line(char *line, ...) {
    char *end = line;
    int c;
    while ((c = getchar()) != EOF && c != '\n') *end++ = (char)c;
    if (c == EOF && end == line) return NULL;
    *end = '\0';
    return line;
}

#define __int64 long long
#define _TCHAR char
#define _tmain main
#define fopen_s(file, ...) (!(*(file) = fopen(__VA_ARGS__)))
#define freopen_s(file, ...) (!(*(file) = freopen(__VA_ARGS__)))
#define fscanf_s(file, ...) mazebench_scan(file, NULL, __VA_ARGS__)
#define gets(line) mazebench_read_line(line)
#define gets_s mazebench_read_line
#define printf(format, ...) printf(mazebench_translate_format(format), ##__VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define scanf(format, ...) scanf(mazebench_translate_format(format), ##__VA_ARGS__)
#define scanf_s(...) mazebench_scan(stdin, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) mazebench_scan(NULL, text, __VA_ARGS__)
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))

#ifdef MAZEBENCH_VOID_MAIN
void mazebench_main(int argc, char **argv);
int main(int argc, char **argv) { mazebench_main(argc, argv); }
#define main(...) mazebench_main(int argc, char **argv)
#endif
