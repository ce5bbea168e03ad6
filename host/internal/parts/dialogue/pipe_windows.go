package dialogue

import (
	"errors"
	"os"
)

func makeNamedPipe(string) error { return errors.ErrUnsupported }

func openEnd(string, int) (*os.File, error) { return nil, errors.ErrUnsupported }
