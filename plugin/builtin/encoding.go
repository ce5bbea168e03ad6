package builtin

import (
	"bytes"
	"context"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// explainNULs tells a contestant why an output that looks right in an editor is
// refused, when it was saved as UTF-16 without a byte-order mark.
func explainNULs(v checker.Validator) checker.Validator {
	return checker.Func(func(ctx context.Context, c *checker.Case) (checker.Verdict, error) {
		verdict, err := v.Validate(ctx, c)
		refused := verdict.Outcome() == checker.Rejected || verdict.Outcome() == checker.Unreadable
		if err == nil && refused && startsWithNULs(c.Output) {
			return checker.Malformed("the output has NUL bytes, as UTF-16 without a byte-order mark does; save it as UTF-8"), nil
		}
		return verdict, err
	})
}

func startsWithNULs(data checker.Data) bool {
	start := make([]byte, 4)
	n, _ := data.ReadAt(start, 0)
	return bytes.IndexByte(start[:n], 0) >= 0 && scan.Encoding(start[:n]) == ""
}
