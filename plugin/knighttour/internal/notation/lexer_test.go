package notation

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestCommonTokensAreLexedAsAnyOther(t *testing.T) {
	pieces := strings.Split("0~12~99999999999~ ~ ~\n~\r~\t~,~;~|~[~]~(~}~-~>~=~:~.~x~×~e~int{~a1~\"~│~\xa0", "~")
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		var text []byte
		for range 1 + random.IntN(5) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		var quick, general token
		if size := lexCommon(&quick, text); size > 0 {
			taken++
			if size != new(lexer).lex(&general, text) || !reflect.DeepEqual(quick, general) {
				t.Fatalf("%q begins with %+v, not %+v", text, general, quick)
			}
		}
	}
	if taken < 10_000 {
		t.Errorf("only %d tokens were common", taken)
	}
}

func BenchmarkCommonToken(b *testing.B) {
	text, t := []byte("1234, 5678, 9"), new(token)
	for name, lex := range map[string]func(*token, []byte) int{"with": lexCommon, "without": new(lexer).lex} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				lex(t, text)
			}
		})
	}
}
