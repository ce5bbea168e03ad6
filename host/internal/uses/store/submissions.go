package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"time"
)

// Faults of a request. Test for them with [errors.Is].
var (
	ErrNotFound  = errors.New("there is no such submission")
	ErrKeyReused = errors.New("this Idempotency-Key was used for another submission")
)

// A Submission is what was handed in.
type Submission struct {
	Seq         int64 // grows with each submission
	ID          string
	Problem     string
	Case        string
	Filename    string
	Language    string // empty for an output
	WantsFigure bool
	CreatedAt   time.Time
	Content     []byte // for Insert; Store.Content reads it back
}

// IsProgram tells a program from an output.
func (s *Submission) IsProgram() bool { return s.Language != "" }

// fingerprint tells a repeated request from a reused key. It is stored, so its algorithm must not change.
func (s *Submission) fingerprint() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q %q %t\n", s.Problem, s.Case, s.Filename, s.Language, s.WantsFigure)
	hash.Write(s.Content)
	return hex.EncodeToString(hash.Sum(nil))
}

// Insert adds a submission and returns its id. If the idempotency key has been
// used, it adds nothing and returns the id of the first submission.
func (t Tx) Insert(ctx context.Context, s *Submission, key string) (id string, err error) {
	defer wrap(&err, "insert a submission")
	fingerprint := s.fingerprint()
	keyOrNull := sql.NullString{String: key, Valid: key != ""}
	content := s.Content
	if content == nil {
		content = []byte{} // nil would be NULL
	}
	err = t.tx.QueryRowContext(ctx, `
		INSERT INTO submissions (id, idempotency_key, fingerprint, problem, case_id, filename, language, wants_figure, created_at, content)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (idempotency_key) DO NOTHING RETURNING id`,
		s.ID, keyOrNull, fingerprint, s.Problem, s.Case, s.Filename, s.Language, s.WantsFigure, s.CreatedAt.UnixMilli(), content,
	).Scan(&id)
	if !errors.Is(err, sql.ErrNoRows) {
		return id, err
	}
	var firstFingerprint string
	err = t.tx.QueryRowContext(ctx, `SELECT id, fingerprint FROM submissions WHERE idempotency_key = $1`, key).Scan(&id, &firstFingerprint)
	if err == nil && firstFingerprint != fingerprint {
		return "", ErrKeyReused
	}
	return id, err
}

const selectSubmissions = `SELECT seq, id, problem, case_id, filename, language, wants_figure, created_at FROM submissions `

func scanSubmission(r row) (s Submission, err error) {
	var created int64
	err = r.Scan(&s.Seq, &s.ID, &s.Problem, &s.Case, &s.Filename, &s.Language, &s.WantsFigure, &created)
	s.CreatedAt = time.UnixMilli(created).UTC()
	return s, err
}

// Submission returns one submission, without its content.
func (s *Store) Submission(ctx context.Context, id string) (found Submission, err error) {
	defer wrap(&err, "read a submission")
	found, err = scanSubmission(s.db.QueryRowContext(ctx, selectSubmissions+`WHERE id = $1`, id))
	if errors.Is(err, sql.ErrNoRows) {
		return Submission{}, ErrNotFound
	}
	return found, err
}

// Content returns what was handed in.
func (s *Store) Content(ctx context.Context, id string) (content []byte, err error) {
	defer wrap(&err, "read a submission's content")
	err = s.db.QueryRowContext(ctx, `SELECT content FROM submissions WHERE id = $1`, id).Scan(&content)
	return content, err
}

// Page returns up to limit submissions whose Seq is below before, newest first.
// A problem of "" stands for all, and a before of 0 for the start.
func (s *Store) Page(ctx context.Context, problem string, before int64, limit int) (_ []Submission, err error) {
	defer wrap(&err, "list submissions")
	if before == 0 {
		before = math.MaxInt64
	}
	where := `WHERE seq < $1`
	args := []any{before, limit}
	if problem != "" {
		where += ` AND problem = $3`
		args = append(args, problem)
	}
	return queryAll(ctx, s.db, scanSubmission, selectSubmissions+where+` ORDER BY seq DESC LIMIT $2`, args...)
}
