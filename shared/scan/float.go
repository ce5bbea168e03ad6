package scan

import (
	"math"
	"strconv"
	"strings"
)

// ParseFloat parses a finite decimal number such as 5, -.5, 5. or 1e-3.
// Unlike [strconv.ParseFloat] it refuses inf, nan, hexadecimal and underscores.
func ParseFloat(token string) (value float64, ok bool) {
	if strings.Trim(token, "0123456789+-.eE") != "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(token, 64)
	if err != nil || math.IsInf(value, 0) {
		return 0, false
	}
	return value, true
}

// Within reports whether got differs from want by at most absolute, or by at
// most relative times the size of want. Pass 0 for a tolerance that the problem
// does not give. NaN and the infinities match nothing, not even themselves.
func Within(got, want, absolute, relative float64) bool {
	if math.IsInf(got, 0) || math.IsInf(want, 0) {
		return false
	}
	distance := math.Abs(got - want)
	return distance <= absolute || distance <= relative*math.Abs(want)
}
