- match: '\bcheckValidGrid\b'
  unless: '\bmain\s*\('
  before: &start |
    #include <assert.h>
    #include <ctype.h>
    #include <limits.h>
    #include <math.h>
    #include <stdbool.h>
    #include <stdint.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #line 1 "solution.c"
  after: &main |
    #line 1 "driver.c"
    #undef main
    int dup(int), dup2(int, int);
    int main(void) {
        int cells[49], count = 0, n = 0, *rows[7], widths[7];
        while (count < 49 && scanf("%*[^0-9]%d", &cells[count]) == 1) count++;
        while (n * n < count) n++;
        for (int r = 0; r < n; r++) rows[r] = cells + r * n, widths[r] = n;
        // What the solution prints goes to standard error.
        int answer = dup(1);
        dup2(2, 1);
        dprintf(answer, "%s\n", checkValidGrid(rows, n, widths) ? "true" : "false");
    }

# A main that reads no input is its author's own test, and is put aside.
- match: '\bcheckValidGrid\b'
  unless: '\b(scanf|getchar\w*|gets|getline|stdin|STDIN_FILENO|read|mmap|f?open|fdopen)\b'
  before: ["#define main(...) arbiter_unused(__VA_ARGS__)\n", *start]
  after: *main
