- match: '\bcheckValidGrid\b'
  unless: '\bmain\s*\('
  before: |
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
  after: |
    #line 1 "driver.c"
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
