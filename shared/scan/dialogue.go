package scan

import (
	"context"
	"fmt"
	"io"

	"github.com/arbiter/arbiter/shared/checker"
)

// A Dialogue is a [Case] whose Output is what a running program prints.
// A read of it waits for one token and the whitespace after it, or for one line, and no more.
type Dialogue struct {
	*Case
	program io.Writer
}

// Say sends the program a line at once. It is formatted as by [fmt.Sprintf], and Say adds the line feed.
func (d *Dialogue) Say(format string, args ...any) {
	if _, err := d.program.Write(append(fmt.Appendf(nil, format, args...), '\n')); err != nil {
		d.Output.stop(fmt.Errorf("cannot write to the program: %w", err))
	}
}

// Interactor makes an interactor of talk, which a fault ends as it does a [Func].
//
// Unlike a Func, it does not look at what the program prints after the verdict.
// To forbid that, call Output.End, which waits until the program has ended.
func Interactor(talk func(ctx context.Context, d *Dialogue) (checker.Verdict, error)) checker.InteractorFunc {
	return func(ctx context.Context, c *checker.Case, program io.ReadWriter) (checker.Verdict, error) {
		output := newScanner(&lazyDecoder{raw: program}, bufferSize)
		d := &Dialogue{Case: newCase(c, output), program: program}
		return d.judge(func() (checker.Verdict, error) { return talk(ctx, d) })
	}
}

// A lazyDecoder puts off [Decode] until the first read, since the program may wait to be spoken to.
type lazyDecoder struct{ raw, decoded io.Reader }

func (l *lazyDecoder) Read(p []byte) (int, error) {
	if l.decoded == nil {
		l.decoded = Decode(l.raw)
	}
	return l.decoded.Read(p)
}
