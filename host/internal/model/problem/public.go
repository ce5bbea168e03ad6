package problem

import (
	"bytes"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
)

var pictureExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".pdf"}

// PublicFiles lists what contestants may download: the attachments, the statement as
// a PDF, and the pictures that it names. Other pictures beside it may be the editorial's.
func (p *Problem) PublicFiles() ([]string, error) {
	var files []string
	for _, name := range p.Attachments {
		err := p.Walk(name, func(file string, _ fs.FileInfo) error {
			files = append(files, file)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	text, format, err := p.ReadStatement()
	if err != nil || format == "" {
		return files, err
	}
	err = p.Walk(path.Dir(p.Statement), func(file string, _ fs.FileInfo) error {
		if IsStatementPDF(file) || format != "pdf" && isPictureOf(text, file) {
			files = append(files, file)
		}
		return nil
	})
	return files, err
}

// OpenPublic opens one of the public files, by its path in the package or from the statement's folder.
func (p *Problem) OpenPublic(given string) (name string, file fs.File, err error) {
	public, err := p.PublicFiles()
	if err != nil {
		return "", nil, err
	}
	i := slices.IndexFunc(public, func(name string) bool { return name == given || name == path.Join(path.Dir(p.Statement), given) })
	if i < 0 {
		return "", nil, fs.ErrNotExist
	}
	file, err = p.Files.Open(public[i])
	return public[i], file, err
}

// IsAttachment reports whether a file is one for contestants to download.
func (p *Problem) IsAttachment(file string) bool {
	return slices.ContainsFunc(p.Attachments, func(name string) bool { return file == name || strings.HasPrefix(file, name+"/") })
}

// IsStatementPDF tells a statement from the pictures beside it.
func IsStatementPDF(file string) bool {
	return strings.HasPrefix(path.Base(file), "problem.") && path.Ext(file) == ".pdf"
}

func isPictureOf(statement []byte, file string) bool {
	name, extension := path.Base(file), path.Ext(file)
	stem := strings.TrimSuffix(name, extension)
	mentions := []string{name, url.PathEscape(name), "]{" + stem + "}", "}{" + stem + "}", "graphics{" + stem + "}", "/" + stem + "}"} // TeX finds the extension
	isMentioned := slices.ContainsFunc(mentions, func(mention string) bool { return bytes.Contains(statement, []byte(mention)) })
	return isMentioned && slices.Contains(pictureExtensions, strings.ToLower(extension))
}
