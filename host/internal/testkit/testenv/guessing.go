package testenv

// Guessing is an interactive package of 2025-09: find a number from 1 to 1000 in ten guesses.
// The sample's number is 750, which its dialogue does not show. The secret case's is 613.
var Guessing = Files{
	"problem.yaml":              "problem_format_version: 2025-09\nname: Guessing\nuuid: u\ntype: interactive\nlimits: {time_limit: 2}\n",
	"statement/problem.en.md":   "Guess the number.\n",
	"data/sample/1.in":          "750\n",
	"data/sample/1.interaction": ">500\n<more\n>600\n<yes\n",
	"data/secret/1.in":          "613\n",
	"output_validator/guess.py": `import sys
number = int(open(sys.argv[1]).read())
for _ in range(10):
    line = sys.stdin.buffer.readline(20).strip()
    if not line.isdigit():
        break
    guess = int(line)
    print("yes" if guess == number else "more" if guess < number else "less", flush=True)
    if guess == number:
        sys.exit(42)
sys.exit(43)
`,
}

// Python programs for [Guessing].
const (
	BinarySearch = `low, high, reply = 1, 1000, ""
while reply != "yes":
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = input()
    low, high = (middle + 1, high) if reply == "more" else (low, middle - 1)
`
	// GiveUp guesses 1, and then says something that is no guess.
	GiveUp = "print(1, flush=True)\ninput()\nprint('pass')\n"
)
