- match: '\bfunc\s+checkValidGrid\b'
  unless: '\bfunc\s+main\s*\('
  # Go refuses an import that is unused or repeated, so the driver's replace the contestant's.
  remove: '(?m)^[ \t]*(?://go:build .*|package\s+\w+;?|import\s*\([^)]*\)|import\s+"[^"]*")'
  before: &imports |
    package main
    import (
        "bytes"; "cmp"; "container/heap"; "container/list"; "fmt"; "maps"; "math"; "math/bits"; "slices"; "sort"; "strconv"; "strings"
        "bufio"; "math/big"; "math/rand"; "os"; "runtime"; "runtime/debug"; "unicode"; driverJSON "encoding/json"
    )
    //line solution.go:1
  after: &main |
    //line driver.go:1
    var _ = []any{bytes.Equal, cmp.Less[int], heap.Init, list.New, maps.Clone[map[int]int], math.Abs, bits.Len, slices.Max[[]int], sort.Ints, strconv.Itoa, strings.Join,
        bufio.NewReader, big.NewInt, rand.Int, runtime.GC, debug.SetGCPercent, unicode.IsDigit}

    func main() {
        var grid [][]int
        if err := driverJSON.NewDecoder(os.Stdin).Decode(&grid); err != nil {
            panic(err)
        }
        // What the solution prints goes to standard error.
        answer := os.Stdout
        os.Stdout = os.Stderr
        fmt.Fprintln(answer, checkValidGrid(grid))
    }

# A main that reads no input is its author's own test. It is put aside by cutting its name to "ma".
- match: '\bfunc\s+checkValidGrid\b'
  unless: '\.\s*(Stdin|Scan\w*|Read\w*|NewFile|Open)\b'
  remove: '(?m)^[ \t]*(?://go:build .*|package\s+\w+;?|import\s*\([^)]*\)|import\s+"[^"]*")|(\bfunc\s+ma)in\b'
  before: *imports
  after: *main
