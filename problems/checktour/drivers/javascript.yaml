- match: '\bcheckValidGrid\b'
  unless: '\b(stdin|readFileSync|readline)\b'
  # What the solution prints goes to standard error.
  before: 'console.log = console.error; '
  after: |
    ;process.stdout.write(Boolean(checkValidGrid(JSON.parse(require("fs").readFileSync(0, "utf8")))) + "\n");
