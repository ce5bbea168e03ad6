package api

import (
	"context"
	"io"
	"mime"
	"net/http"
	"path"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// filePolicy keeps an uploaded SVG or HTML file from running scripts as one of the service's pages.
const filePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"

type fileInput struct {
	Name string `path:"name"`
	Path string `path:"path" doc:"One of the problem's files, or a path as its statement has it. It may hold slashes."`
}

func (s *server) getFile(ctx context.Context, in *fileInput) (*huma.StreamResponse, error) {
	p, err := s.acquireProblem(ctx, in.Name, http.StatusNotFound)
	if err != nil {
		return nil, err
	}
	defer p.Release() // a file that is open outlasts its package
	public, err := p.PublicFiles()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(public, func(name string) bool { return name == in.Path || name == path.Join(path.Dir(p.Statement), in.Path) })
	if i < 0 {
		return nil, huma.Error404NotFound("the problem's statement and attachments have no such file")
	}
	file, err := p.Files.Open(public[i])
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		defer file.Close()
		r, w := humago.Unwrap(ctx)
		if mime.TypeByExtension(path.Ext(public[i])) != "application/pdf" { // browsers show no PDF in a sandbox
			w.Header().Set("Content-Security-Policy", filePolicy)
		}
		http.ServeContent(w, r, public[i], time.Time{}, file.(io.ReadSeeker))
	}}, nil
}
