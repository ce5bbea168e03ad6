package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/uses/queue"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

const retryAfterSeconds = "2"

func withRetryAfter(err error) error {
	return huma.ErrorWithHeaders(err, http.Header{"Retry-After": {retryAfterSeconds}})
}

func tooBusy(why string) error { return withRetryAfter(huma.Error429TooManyRequests(why)) }

func unavailable(why string) error { return withRetryAfter(huma.Error503ServiceUnavailable(why)) }

// asStatusError gives a handler's error its status. Whatever is not known to be the caller's fault is 503.
func (s *server) asStatusError(ctx context.Context, err error) error {
	if _, hasStatus := errors.AsType[huma.StatusError](err); hasStatus {
		return err
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return huma.Error404NotFound(store.ErrNotFound.Error())
	case errors.Is(err, store.ErrKeyReused):
		return huma.Error422UnprocessableEntity(store.ErrKeyReused.Error())
	case errors.Is(err, queue.ErrFull):
		return tooBusy(queue.ErrFull.Error())
	case isWrongRequest(err):
		return huma.Error422UnprocessableEntity(err.Error())
	}
	if ctx.Err() == nil {
		s.Log.Error("request failed", logging.Request, callOf(ctx).requestID, logging.Error, err)
	}
	// The cause may name files or hosts, so it stays in the log.
	return unavailable("the service cannot do this now; its log has the cause")
}

func isWrongRequest(err error) bool {
	return errors.Is(err, judge.ErrBadRequest) ||
		errors.Is(err, judge.ErrUnknownCase) ||
		errors.Is(err, judge.ErrUnknownLanguage)
}
