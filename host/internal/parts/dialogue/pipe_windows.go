package dialogue

import (
	"errors"
	"os"
)

func makeNamedPipe(string) error { return errors.ErrUnsupported }

func openEnd(string, int) (*os.File, error) { return nil, errors.ErrUnsupported }

func isReadable(*os.File) bool { return false }

func isWritable(*os.File) bool { return false }
