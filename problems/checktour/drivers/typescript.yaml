- match: '\b(function|const|let|var)\s+checkValidGrid\b'
  unless: &reads '\b(stdin|readFileSync|readSync|readline|createInterface)\b'
  remove: &interpreter '\A#!.*'
  # What the solution prints goes to standard error.
  before: &quiet '(globalThis as any).process.stdout.write = (text: any) => (globalThis as any).process.stderr.write(text); '
  after:
    - &start |
      ;{
          const arbiterFiles = require("fs");
          const arbiterGrid: number[][] = JSON.parse(arbiterFiles.readFileSync(0, "utf8"));
    - "    const arbiterAnswer = checkValidGrid(arbiterGrid);\n"
    - &end |2
          arbiterFiles.writeSync(1, Boolean(arbiterAnswer) + "\n");
      }

- match: '(?s)\bclass\s+Solution\b.*\bcheckValidGrid\b'
  unless: *reads
  remove: *interpreter
  before: *quiet
  after: [*start, "    const arbiterAnswer = new Solution().checkValidGrid(arbiterGrid);\n", *end]
