package testenv

import (
	"archive/zip"
	"os"
	"strings"
	"testing"
)

// Zip returns the bytes of an archive of the files. A later set wins over an earlier one.
func Zip(t testing.TB, sets ...Files) string {
	t.Helper()
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	Must(t, w.AddFS(os.DirFS(Folder(t, sets...))))
	Must(t, w.Close())
	return archive.String()
}
