- match: '(?s)\b(class|struct)\s+Solution\b.*\bcheckValidGrid\b'
  unless: '\bmain\s*\('
  before:
    - &method "#define ARBITER_CALL Solution().checkValidGrid\n"
    - &header "#include <bits/stdc++.h>\nusing namespace std;\n"
    - &start "#line 1 \"solution.cpp\"\n"
  after: &main |
    #line 1 "driver.cpp"
    #undef int
    #undef main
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
  before: [&function "#define ARBITER_CALL checkValidGrid\n", *header, *start]
  after: *main

# A main that reads no input is its author's own test, and is put aside.
# That comes after the header, which g++ could not otherwise take precompiled.
- match: '(?s)\b(class|struct)\s+Solution\b.*\bcheckValidGrid\b'
  unless: &reads '\b(w?cin|scanf|getchar\w*|gets|stdin|STDIN_FILENO|read|mmap|ifstream|fopen)\b'
  before: [*method, *header, &aside "#define main(...) arbiter_unused(__VA_ARGS__)\n", *start]
  after: *main

- match: '\bcheckValidGrid\b'
  unless: *reads
  before: [*function, *header, *aside, *start]
  after: *main
