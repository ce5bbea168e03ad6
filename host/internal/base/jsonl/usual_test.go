package jsonl

import (
	"reflect"
	"testing"
)

func FuzzShortCutAgreesWithTheDecoder(f *testing.F) {
	for _, line := range []string{
		`{"id": "7", "problem": "p", "output": "0 3\n\t\r\"\\\/"}` + "\r\n",
		`{"output":"","case":"c","id":10,"problem":"p"}`,
	} {
		if _, ok := new(Parser).parseUsual([]byte(line)); !ok {
			f.Errorf("%s does not take the short cut", line)
		}
		for i := range len(line) {
			f.Add(line[:i+1])
			for _, other := range []string{"", " ", "0", `"`, `\`, `\u0041`, ",", "}", "\x00", "\xff", `,"id":1,`, `,"output":"a",`, `,"case":"",`} {
				f.Add(line[:i] + other + line[i+1:])
			}
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		got, err := new(Parser).Parse([]byte(line))
		want, wantErr := new(Parser).parseAny([]byte(line))
		if !reflect.DeepEqual(got, want) || (err == nil) != (wantErr == nil) {
			t.Errorf("%q: got %+v, %v; want %+v, %v", line, got, err, want, wantErr)
		}
	})
}
