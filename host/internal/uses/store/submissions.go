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

// Faults of a request.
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

func (s *Submission) fingerprint() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q %q %t\n", s.Problem, s.Case, s.Filename, s.Language, s.WantsFigure)
	hash.Write(s.Content)
	return hex.EncodeToString(hash.Sum(nil))
}

// Insert adds a submission and returns its id. If key has been used, it adds
// nothing and returns the id of the first submission.
func (tx Tx) Insert(ctx context.Context, s *Submission, key string) (string, error) {
	var id string
	fingerprint := s.fingerprint()
	err := tx.QueryRowContext(ctx, `
		INSERT INTO submissions (id, idempotency_key, fingerprint, problem, case_id, filename, language, wants_figure, created_at, content)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (idempotency_key) DO NOTHING RETURNING id`,
		s.ID, sql.NullString{String: key, Valid: key != ""}, fingerprint, s.Problem, s.Case, s.Filename, s.Language, s.WantsFigure,
		s.CreatedAt.UnixMilli(), append([]byte{}, s.Content...)).Scan(&id)
	if !errors.Is(err, sql.ErrNoRows) {
		return id, err
	}
	var first string
	err = tx.QueryRowContext(ctx, `SELECT id, fingerprint FROM submissions WHERE idempotency_key = $1`, key).Scan(&id, &first)
	if err == nil && first != fingerprint {
		return "", ErrKeyReused
	}
	return id, err
}

const submissionColumns = `seq, id, problem, case_id, filename, language, wants_figure, created_at`

func scanSubmission(rows *sql.Rows, s *Submission) error {
	var created int64
	err := rows.Scan(&s.Seq, &s.ID, &s.Problem, &s.Case, &s.Filename, &s.Language, &s.WantsFigure, &created)
	s.CreatedAt = time.UnixMilli(created).UTC()
	return err
}

// Submission returns one submission, without its content.
func (s *Store) Submission(ctx context.Context, id string) (Submission, error) {
	rows, err := s.DB.QueryContext(ctx, `SELECT `+submissionColumns+` FROM submissions WHERE id = $1`, id)
	found, err := collect(rows, err, scanSubmission)
	if err == nil && len(found) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Submission{}, err
	}
	return found[0], nil
}

// Content returns what was handed in.
func (s *Store) Content(ctx context.Context, id string) (content []byte, err error) {
	err = s.DB.QueryRowContext(ctx, `SELECT content FROM submissions WHERE id = $1`, id).Scan(&content)
	return content, err
}

// Page returns up to limit submissions whose Seq is below before, newest first.
// A problem of "" stands for all, and a before of 0 for the start.
func (s *Store) Page(ctx context.Context, problem string, before int64, limit int) ([]Submission, error) {
	if before == 0 {
		before = math.MaxInt64
	}
	filter, args := "", []any{before, limit}
	if problem != "" {
		filter, args = "AND problem = $3", append(args, problem)
	}
	rows, err := s.DB.QueryContext(ctx, `SELECT `+submissionColumns+` FROM submissions WHERE seq < $1 `+filter+` ORDER BY seq DESC LIMIT $2`, args...)
	return collect(rows, err, scanSubmission)
}
