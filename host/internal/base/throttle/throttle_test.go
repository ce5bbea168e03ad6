package throttle

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestEachKeyHasItsOwnAllowance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := Limit{Burst: 2, Interval: time.Minute}
		got := [4]bool{l.Allow("a"), l.Allow("a"), l.Allow("a"), l.Allow("b")}
		time.Sleep(time.Minute)
		if got != [4]bool{true, true, false, true} || !l.Allow("a") {
			t.Errorf("got %v", got)
		}
	})
}

func TestGuessingIsSlowedAndLocksNobodyOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // its clock is not the machine's
		g := NewGate()
		try := func(address, account, given string) (time.Duration, error) {
			began := time.Now()
			err := g.Check(t.Context(), address, account, given, "", "right", "long and right")
			return time.Since(began), err
		}
		for i := range 12 {
			if _, err := try("192.0.2.1:1", "a", ""); errors.Is(err, ErrTooManyTries) != (i >= 10) || err == nil {
				t.Fatalf("try %d: %v", i, err)
			}
		}
		if waited, err := try("192.0.2.1:2", "a", "right"); waited == 0 || err != nil {
			t.Errorf("the same machine waited %v: %v", waited, err)
		}
		for range 20 {
			go try("192.0.2.1:1", "a", "flood") //nolint:errcheck // it only takes the turns
		}
		synctest.Wait()
		_, short := try("192.0.2.1:2", "a", "right")
		if _, long := try("192.0.2.1:2", "a", "long and right"); short == nil || long != nil {
			t.Errorf("in a flood: %v, %v", short, long)
		}
		time.Sleep(maxDelay)
		for address, account := range map[string]string{"192.0.2.2:1": "a", "192.0.2.1:1": "b"} {
			if waited, err := try(address, account, "right"); waited > 0 || err != nil {
				t.Errorf("%s at %s waited %v: %v", address, account, waited, err)
			}
		}
	})
}

func TestSlots(t *testing.T) {
	s := Slots{ForAccount: 1, ForPublic: 2}
	isFree := func(account string) bool {
		_, ok := s.Take(account)
		return ok
	}
	release, _ := s.Take("a")
	got := [5]bool{isFree("a"), isFree(""), isFree(""), isFree(""), isFree("b")}
	if release(); got != [5]bool{false, true, true, false, true} || !isFree("a") {
		t.Errorf("got %v", got)
	}
}
