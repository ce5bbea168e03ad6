// Grow a path by Warnsdorff's rule. When it is stuck, or complete but open, join
// its end to an earlier square and reverse what lies between (a Posa rotation).
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

int main() {
    int rows, cols;
    if (std::scanf("%d %d", &rows, &cols) != 2) return 1;
    int m = std::min(rows, cols), n = std::max(rows, cols), area = rows * cols;
    // Schwenk's theorem.
    if (area % 2 || m <= 2 || m == 4 || (m == 3 && n <= 8)) return std::puts("impossible"), 0;

    std::vector<std::vector<int>> near(area);
    for (int a = 0; a < area; a++)
        for (int r = std::max(0, a / cols - 2); r < std::min(rows, a / cols + 3); r++)
            for (int c = std::max(0, a % cols - 2); c < std::min(cols, a % cols + 3); c++)
                if (std::abs((r - a / cols) * (c - a % cols)) == 2) near[a].push_back(r * cols + c);

    std::mt19937 random(1);
    std::vector<int> path{0}, step(area, -1);
    step[0] = 0;
    auto exits = [&](int a) { return std::count_if(near[a].begin(), near[a].end(), [&](int b) { return step[b] < 0; }); };
    auto reverse_from = [&](int first) {
        std::reverse(path.begin() + first, path.end());
        for (int i = first; i < (int)path.size(); i++) step[path[i]] = i;
    };
    for (int round = 1;; round++) {
        // Some paths cannot be mended this way.
        if (round % (100 * area) == 0) path = {0}, step.assign(area, -1), step[0] = 0;
        auto &options = near[path.back()];
        std::shuffle(options.begin(), options.end(), random);
        if ((int)path.size() == area && std::count(options.begin(), options.end(), path[0])) break;
        int best = -1;
        for (int b : options)
            if (step[b] < 0 && (best < 0 || exits(b) < exits(best))) best = b;
        if (best >= 0) step[best] = path.size(), path.push_back(best);
        else reverse_from(random() % 16 ? step[options[random() % options.size()]] + 1 : 0);
    }
    for (int a = 0; a < area; a++) std::printf("%d%c", step[a] + 1, a % cols == cols - 1 ? '\n' : ' ');
}
