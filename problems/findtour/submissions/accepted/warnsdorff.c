// Backtracking that tries the square with the fewest exits first.
#include <stdio.h>

static const int dr[] = {1, 2, 2, 1, -1, -2, -2, -1}, dc[] = {2, 1, -1, -2, -2, -1, 1, 2};
static int board[8][8];

static int is_free(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8 && !board[r][c]; }

static int exits(int r, int c) {
    int count = 0;
    for (int m = 0; m < 8; m++) count += is_free(r + dr[m], c + dc[m]);
    return count;
}

static int walk(int r, int c, int step) {
    board[r][c] = step;
    if (step == 64) return 1;
    for (int wanted = 0; wanted < 8; wanted++)
        for (int m = 0; m < 8; m++)
            if (is_free(r + dr[m], c + dc[m]) && exits(r + dr[m], c + dc[m]) == wanted && walk(r + dr[m], c + dc[m], step + 1)) return 1;
    board[r][c] = 0;
    return 0;
}

int main(void) {
    int x, y;
    if (scanf("%d %d", &x, &y) != 2) return 1;
    walk(y - 1, x - 1, 1);
    for (int i = 0; i < 64; i++) printf("%d%c", board[i / 8][i % 8], i % 8 == 7 ? '\n' : ' ');
}
