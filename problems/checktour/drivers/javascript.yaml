- match: '\bcheckValidGrid\b'
  unless: '\b(stdin|readFileSync|readSync|readline|createInterface)\b'
  remove: '\A#!.*|(?m)^[ \t]*export\s+(?:default\s+)?(function|const|let|var|class)\b'
  # What the solution prints goes to standard error.
  before: 'process.stdout.write = process.stderr.write.bind(process.stderr); '
  after: |
    ;{
        const arbiterGrid = JSON.parse(require("fs").readFileSync(0, "utf8"));
        const arbiterAnswer = typeof checkValidGrid === "function" ? checkValidGrid(arbiterGrid) : new Solution().checkValidGrid(arbiterGrid);
        require("fs").writeSync(1, Boolean(arbiterAnswer) + "\n");
    }
