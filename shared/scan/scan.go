// Package scan reads whitespace-separated tokens from untrusted text, in
// bounded memory, and says at which line and column the text goes wrong.
//
// A [Scanner] stops at the first fault and returns harmless values from then
// on, so a checker can read what it needs and look at [Scanner.Err] once.
package scan

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/arbiter/arbiter/shared/checker"
)

const (
	maxToken   = 1 << 20
	bufferSize = 64 << 10
)

// A Scanner reads tokens, which are split by space, tab, LF, CR, VT and FF.
// It reads text as [Decode] gives it.
type Scanner struct {
	in          *bufio.Reader
	token       []byte
	next, start position
	err         error
}

type position struct{ line, column int }

// fault is an error in the text, as opposed to a failure to get at the text.
type fault struct {
	position
	reason     string
	outOfRange bool
}

func (f *fault) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", f.line, f.column, f.reason)
}

// New returns a Scanner at the start of data.
func New(data checker.Data) *Scanner {
	in := bufio.NewReaderSize(Decode(data.Reader()), int(min(data.Size(), bufferSize)))
	return &Scanner{in: in, next: position{1, 1}, start: position{1, 1}}
}

// More reports whether another token can be read.
func (s *Scanner) More() bool {
	for s.err == nil {
		b, err := s.in.ReadByte()
		switch {
		case err != nil:
			s.noteReadError(err)
			return false
		case b == '\n':
			s.next = position{s.next.line + 1, 1}
		case isSpace(b):
			s.next.column++
		default:
			s.err = s.in.UnreadByte()
			return true
		}
	}
	return false
}

// Token returns the next token, which may be up to 1 MiB long.
func (s *Scanner) Token() string { return string(s.read("a token")) }

// Int returns the next token as a decimal integer from lo to hi.
// After a fault it returns lo.
func (s *Scanner) Int(lo, hi int) int {
	token := s.read("an integer")
	if s.err != nil {
		return lo
	}
	n, err := strconv.Atoi(string(token))
	switch {
	case err == nil && lo <= n && n <= hi:
		return n
	case err == nil, errors.Is(err, strconv.ErrRange) && isInteger(string(token)):
		reason := fmt.Sprintf("%s is not between %d and %d", checker.Printable(string(token), 40), lo, hi)
		s.err = &fault{position: s.start, reason: reason, outOfRange: true}
	default:
		s.fail("expected an integer, found %s", checker.Quote(string(token)))
	}
	return lo
}

// Float returns the next token as a finite number in the form that
// [ParseFloat] takes. After a fault it returns 0.
func (s *Scanner) Float() float64 {
	token := string(s.read("a number"))
	value, ok := ParseFloat(token)
	if !ok {
		s.fail("expected a finite decimal number, found %s", checker.Quote(token))
	}
	return value
}

// End makes it a fault if any token is left, and returns [Scanner.Err].
func (s *Scanner) End() error {
	if s.More() {
		s.fail("expected the end of the text, found %s", checker.Quote(s.Token()))
	}
	return s.err
}

// Position returns where the last token began. Both count from 1, and columns count bytes.
func (s *Scanner) Position() (line, column int) { return s.start.line, s.start.column }

// Err returns the first fault, or nil. For the test's input or the jury's
// answer, return it from Validate. For the submission, use [Scanner.Verdict].
func (s *Scanner) Err() error { return s.err }

// Verdict blames the contestant for the fault: a number out of range is
// rejected as "out_of_range", and anything else is malformed. A file that
// could not be read is not the contestant's fault, and stays an error.
func (s *Scanner) Verdict() (checker.Verdict, error) {
	f, isFault := errors.AsType[*fault](s.err)
	switch {
	case s.err == nil:
		return checker.Verdict{}, errors.New("scan: Verdict was called although the text has no fault")
	case !isFault:
		return checker.Verdict{}, s.err
	case f.outOfRange:
		return checker.Reject("out_of_range", "%v", f), nil
	}
	return checker.Malformed("%v", f), nil
}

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

func (s *Scanner) read(wanted string) []byte {
	more := s.More()
	if s.err != nil {
		return nil
	}
	s.start, s.token = s.next, s.token[:0]
	if !more {
		s.fail("expected %s, but the text ends", wanted)
	}
	for s.err == nil {
		b, err := s.in.ReadByte()
		if err != nil {
			s.noteReadError(err)
			break
		}
		if isSpace(b) {
			s.err = s.in.UnreadByte()
			break
		}
		if len(s.token) == maxToken {
			s.fail("a token is longer than %d bytes", maxToken)
		}
		s.token = append(s.token, b)
	}
	s.next.column += len(s.token)
	if s.err != nil {
		return nil
	}
	return s.token
}

func (s *Scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = &fault{position: s.start, reason: fmt.Sprintf(format, args...)}
	}
}

func (s *Scanner) noteReadError(err error) {
	if !isEOF(err) {
		s.err = err
	}
}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

// isInteger is needed because Atoi reports an overflow before it has seen the whole token.
func isInteger(token string) bool { return strings.Trim(token[1:], "0123456789") == "" }
