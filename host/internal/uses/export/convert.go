package export

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// commonLimits are the limits that both versions of the format write alike.
var commonLimits = []string{
	"memory", "output", "code",
	"compilation_time", "compilation_memory",
	"validation_time", "validation_memory", "validation_output",
}

// pick returns a new mapping with these keys of value, which may be no mapping at all.
func pick(value any, keys ...string) mapping {
	source, _ := value.(mapping)
	picked := mapping{}
	for _, key := range keys {
		if kept, ok := source[key]; ok {
			picked[key] = kept
		}
	}
	return picked
}

// cannotConvert refuses a feature, and points to the version that the package has already.
func (e *exporter) cannotConvert(feature string) error {
	ownVersion := "legacy"
	if e.Legacy {
		ownVersion = "2025-09"
	}
	return fmt.Errorf("%s cannot be converted; export with --package-format %s", feature, ownVersion)
}

// copyFolders copies the folders that both versions share, and the renamed ones under their new names.
func (e *exporter) copyFolders(renamed map[string]string) error {
	folders := map[string]string{"attachments": "attachments", "include": "include", "input_validators": "input_validators"}
	maps.Copy(folders, renamed)
	for from, to := range folders {
		err := e.problem.CopyTo(from, e.path(to))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (e *exporter) copyCase(c *problem.Case) error {
	return errors.Join(
		e.problem.CopyTo(c.Input, e.path(c.Input)),
		e.problem.CopyTo(c.Answer, e.path(c.Answer)),
	)
}
