package memo_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/memo"
)

// failsOnce returns a computation that fails the first time, and counts its calls.
func failsOnce(calls *int) func() (int, error) {
	return func() (int, error) {
		*calls++
		if *calls == 1 {
			return 0, errors.New("not yet")
		}
		return *calls, nil
	}
}

func TestFuncRemembersOnlyASuccess(t *testing.T) {
	calls := 0
	get := memo.Func(failsOnce(&calls))
	if _, err := get(); err == nil {
		t.Fatal("the first call did not fail")
	}
	for range 2 {
		if value, err := get(); value != 2 || err != nil {
			t.Errorf("got %d, %v", value, err)
		}
	}
}

func TestFuture(t *testing.T) {
	t.Run("a failure stands for as long as it took", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			calls := 0
			compute := failsOnce(&calls)
			f := memo.NewFuture(func() (int, error) {
				time.Sleep(time.Second)
				return compute()
			})
			for range 2 {
				if _, err := f.Get(t.Context()); err == nil {
					t.Fatal("it was tried again at once")
				}
			}
			for range 2 {
				time.Sleep(time.Second)
				if value, err := f.Get(t.Context()); value != 2 || err != nil {
					t.Errorf("got %d, %v", value, err)
				}
			}
		})
	})
	t.Run("a caller who leaves does not stop the work", func(t *testing.T) {
		values := make(chan int, 1)
		f := memo.NewFuture(func() (int, error) { return <-values, nil })
		left, leave := context.WithCancel(t.Context())
		leave()
		if _, err := f.Get(left); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		values <- 7
		if value, err := f.Get(t.Context()); value != 7 || err != nil {
			t.Errorf("got %d, %v", value, err)
		}
	})
}
