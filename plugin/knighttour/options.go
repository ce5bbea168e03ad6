package knighttour

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/notation"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/rules"
)

var optionNames = []string{
	"size", "rows", "cols", "square", "numbering", "start", "origin", "order", "ends",
	"input", "hole", "unknown", "notation", "none", "heading", "valid", "invalid",
}

// options are the checker's arguments, parsed.
type options struct {
	args  []string
	given map[string]string

	rules          rules.Rules // before the test's input adds to them
	notation       notation.Kind
	coordinates    tour.Coordinates
	originKnown    bool
	input          []string // the fields of the test's input, in order
	hole, unknown  string
	none, heading  phrase
	valid, invalid phrase
}

func parseOptions(args []string) (*options, error) {
	anySide := rules.Range{Min: 1, Max: tour.MaxSide}
	o := &options{
		args: slices.Clone(args), given: map[string]string{}, notation: notation.Any, hole: "#", unknown: "-1",
		rules: rules.Rules{Rows: anySide, Cols: anySide, Numbering: rules.Either, Ends: rules.AnyEnds},
	}
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		if !slices.Contains(optionNames, name) {
			return nil, fmt.Errorf("knighttour has no option %q; it has %s", name, strings.Join(optionNames, ", "))
		}
		if earlier, twice := o.given[name]; twice && earlier != value {
			return nil, fmt.Errorf("the options %s=%s and %s contradict each other", name, earlier, arg)
		}
		if strings.TrimSpace(value) == "" {
			return nil, fmt.Errorf("the option %s needs a value, as %[1]s=VALUE", name)
		}
		o.given[name] = value
	}
	for _, name := range []string{"origin", "order"} { // start is written in their terms
		if err := o.set(name); err != nil {
			return nil, err
		}
	}
	for _, name := range optionNames {
		if err := o.set(name); err != nil {
			return nil, err
		}
	}
	if r := &o.rules; r.Square && r.Rows.Min <= r.Cols.Max && r.Cols.Min <= r.Rows.Max {
		r.Rows = rules.Range{Min: max(r.Rows.Min, r.Cols.Min), Max: min(r.Rows.Max, r.Cols.Max)}
		r.Cols = r.Rows
	}
	return o, o.checkConsistent()
}

// naming makes messages name a grid's squares as the test's input does.
func (o *options) naming() tour.Coordinates {
	naming := o.coordinates
	if o.reads("col") {
		naming.ColumnFirst = slices.Index(o.input, "col") < slices.Index(o.input, "row")
	}
	return naming
}

func (o *options) set(name string) (err error) {
	value, given := o.given[name]
	if !given {
		return nil
	}
	oneOf := func(choices ...string) int {
		i := slices.Index(choices, value)
		if i < 0 {
			err = errors.New("expected " + strings.Join(choices, " or "))
		}
		return i
	}
	switch name {
	case "size":
		err = o.setSize(value)
	case "rows":
		o.rules.Rows, err = parseRange(value)
	case "cols":
		o.rules.Cols, err = parseRange(value)
	case "square":
		o.rules.Square = oneOf("false", "true") == 1
	case "numbering":
		o.rules.Numbering = int32(oneOf("either", "0", "1") - 1)
	case "start":
		err = o.setStart(value)
	case "origin":
		o.coordinates.Origin, o.originKnown = int32(oneOf("0", "1")), true
	case "order":
		o.coordinates.ColumnFirst = oneOf("row,col", "col,row") == 1
	case "ends":
		oneOf("any", "open", "closed")
		o.rules.Ends = rules.Ends(value)
	case "input":
		o.input, err = parseFields(value)
	case "hole":
		o.hole = value
	case "unknown":
		o.unknown = value
	case "notation":
		oneOf("any", "grid", "moves", "numbers", "json", "squares")
		o.notation = notation.Kind(value)
	case "none":
		o.none = strings.Fields(value)
	case "heading":
		o.heading = strings.Fields(value)
	case "valid":
		o.valid = strings.Fields(value)
	case "invalid":
		o.invalid = strings.Fields(value)
	}
	if err != nil {
		return fmt.Errorf("the option %s=%s is wrong: %w", name, value, err)
	}
	return nil
}

func (o *options) setSize(value string) error {
	rows, cols, isRectangle := strings.Cut(value, "x")
	if !isRectangle {
		cols = rows
	}
	var rowsErr, colsErr error
	o.rules.Rows, rowsErr = parseRange(rows)
	o.rules.Cols, colsErr = parseRange(cols)
	if rowsErr != nil {
		return rowsErr
	}
	return colsErr
}

func parseRange(value string) (rules.Range, error) {
	low, high, isRange := strings.Cut(value, "..")
	if !isRange {
		high = low
	}
	lo, lowErr := strconv.Atoi(low)
	hi, highErr := strconv.Atoi(high)
	if lowErr != nil || highErr != nil || lo < 1 || lo > hi || hi > tour.MaxSide {
		return rules.Range{}, fmt.Errorf("expected a side from 1 to %d, such as 8 or 3..7", tour.MaxSide)
	}
	return rules.Range{Min: lo, Max: hi}, nil
}

func (o *options) setStart(value string) error {
	switch value {
	case "free":
	case "corner":
		o.rules.AnyCorner = true
	case "top-left":
		o.rules.Start = &tour.Square{}
	default:
		first, second, _ := strings.Cut(value, ",")
		a, errA := strconv.ParseInt(first, 10, 16)
		b, errB := strconv.ParseInt(second, 10, 16)
		if errA != nil || errB != nil {
			return errors.New("expected free, corner, top-left or a pair such as 2,3")
		}
		o.rules.Start = new(o.coordinates.Square(int32(a), int32(b)))
	}
	return nil
}

func parseFields(value string) ([]string, error) {
	fields := strings.Split(value, ",")
	for i, field := range fields {
		if !slices.Contains([]string{"n", "rows", "cols", "row", "col", "board"}, field) {
			return nil, fmt.Errorf("%q is not one of n, rows, cols, row, col and board", field)
		}
		if slices.Contains(fields[:i], field) || field == "board" && i < len(fields)-1 {
			return nil, errors.New("each field stands once, and board stands last")
		}
	}
	return fields, nil
}

func (o *options) has(name string) bool {
	_, given := o.given[name]
	return given
}

func (o *options) reads(field string) bool { return slices.Contains(o.input, field) }

func (o *options) checkConsistent() error {
	r := &o.rules
	sizeKnown := o.reads("n") || o.reads("board") ||
		(o.reads("rows") || r.Rows.Min == r.Rows.Max) && (o.reads("cols") || r.Cols.Min == r.Cols.Max)
	for _, rule := range []struct {
		broken bool
		why    string
	}{
		{o.has("size") && (o.has("rows") || o.has("cols")), "size is given beside rows or cols"},
		{(r.Square || o.reads("n")) && (r.Rows.Max < r.Cols.Min || r.Cols.Max < r.Rows.Min), "square=true or input=n is given, but size, rows and cols allow no square board"},
		{o.reads("n") && (o.reads("rows") || o.reads("cols")), "input has n beside rows or cols"},
		{o.reads("row") != o.reads("col"), "input has only one of row and col"},
		{o.reads("row") && o.has("start"), "start is given, and input holds a start too"},
		{r.Start != nil && !(tour.Size{Rows: r.Rows.Max, Cols: r.Cols.Max}).Holds(*r.Start), "start is off every board that size allows"},
		{(o.has("hole") || o.has("unknown")) && !o.reads("board"), "hole or unknown is given, but input has no board"},
		{o.hole == o.unknown, "hole and unknown are the same"},
		{o.notation == notation.Numbers && !sizeKnown, "notation=numbers needs one size, from size or from input"},
		{o.has("valid") != o.has("invalid"), "valid and invalid go together"},
		{o.has("valid") && strings.EqualFold(o.valid.String(), o.invalid.String()), "valid and invalid are the same"},
		{o.has("valid") && (o.has("input") || o.has("none") || o.has("heading")), "with valid and invalid the input is a tour, so input, none and heading have no meaning"},
	} {
		if rule.broken {
			return errors.New("the options contradict each other: " + rule.why)
		}
	}
	return nil
}
