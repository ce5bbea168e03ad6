- match: '(?s)\b(class|struct)\s+Solution\b.*\bcheckValidGrid\b'
  unless: '\bmain\s*\('
  before: |
    #define ARBITER_CALL Solution().checkValidGrid
    #include <bits/stdc++.h>
    using namespace std;
    #line 1 "solution.cpp"
  after: &main |
    #line 1 "driver.cpp"
    #undef int
    extern "C" int dup(int) noexcept, dup2(int, int) noexcept;
    int main() {
        std::vector<std::vector<int>> grid;
        for (int depth = 0, c; (c = std::cin.peek()) != EOF;) {
            if (std::isdigit(c)) {
                std::cin >> grid.back().emplace_back();
                continue;
            }
            depth += (c == '[') - (c == ']');
            if (std::cin.get() == '[' && depth == 2) grid.emplace_back();
        }
        // What the solution prints goes to standard error.
        int answer = dup(1);
        dup2(2, 1);
        dprintf(answer, "%s\n", ARBITER_CALL(grid) ? "true" : "false");
    }

- match: '\bcheckValidGrid\b'
  unless: '\bmain\s*\('
  before: |
    #define ARBITER_CALL checkValidGrid
    #include <bits/stdc++.h>
    using namespace std;
    #line 1 "solution.cpp"
  after: *main
