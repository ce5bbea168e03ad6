package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/arbiter/arbiter/host/internal/uses/contest"
	"github.com/arbiter/arbiter/host/internal/uses/intake"
)

// An Account is one of accounts.json, in the form of CLICS.
type Account struct {
	ID       string `json:"id"`
	Username string `json:"username"`
	Password string `json:"password"`
	Name     string `json:"name,omitempty"`
	Type     string `json:"type"`
	TeamID   string `json:"team_id,omitempty"`
}

// A Team has the name of its first account.
type Team struct{ ID, Name string }

// A Viewer is whoever looks at the contest. The zero value is the public.
type Viewer struct {
	Username string
	Team     string // its id, for a team's account
	IsJury   bool

	password string
}

// Viewer returns who an account is. One of another type than these sees what the public does.
func (a Account) Viewer() Viewer {
	v := Viewer{Username: a.Username, password: a.Password, IsJury: a.Type == "admin" || a.Type == "judge"}
	if a.Type == "team" {
		v.Team = a.TeamID
	}
	return v
}

// Credential stands for a sign-in. It changes with the password, which therefore ends every sign-in.
func (a Account) Credential() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", a.Username, a.Password)))
}

// A roster is the accounts, checked and indexed. It never changes.
type roster struct {
	accounts     []Account
	teams        []Team
	byUsername   map[string]Account
	byCredential map[string]Account
	teamNames    map[string]string // by id
	teamIDs      map[string]string // by name
}

// identifier is the form of an id in CLICS.
var identifier = regexp.MustCompile(`^\w([\w.-]{0,34}[\w-])?$`)

func newRoster(accounts []Account) (*roster, error) {
	r := &roster{byUsername: map[string]Account{}, byCredential: map[string]Account{}, teamNames: map[string]string{}, teamIDs: map[string]string{}}
	for i, a := range accounts {
		if err := r.add(a); err != nil {
			return nil, fmt.Errorf("account %d, %q: %w", i+1, a.Username, err)
		}
	}
	return r, nil
}

func (r *roster) add(a Account) error {
	_, isTaken := r.byUsername[a.Username]
	switch {
	case a.Username == "" || a.Password == "" || strings.Contains(a.Username, ":"):
		return errors.New("it needs a username without a colon, and a password")
	case isTaken:
		return errors.New("that username is used twice")
	case !slices.Contains([]string{"team", "judge", "admin", "analyst", "staff"}, a.Type):
		return fmt.Errorf("its type %q is not team, judge, admin, analyst or staff", a.Type)
	case !identifier.MatchString(a.ID) || a.Type == "team" && !identifier.MatchString(a.TeamID):
		return errors.New("it needs an id, and a team needs a team_id, of up to 36 ASCII letters, digits and _.-")
	}
	r.accounts = append(r.accounts, a)
	r.byUsername[a.Username], r.byCredential[a.Credential()] = a, a
	if a.Type != "team" || r.teamNames[a.TeamID] != "" {
		return nil
	}
	name, err := contest.TeamName(cmp.Or(a.Name, a.Username))
	if err != nil {
		return err
	}
	if r.teamIDs[name] != "" {
		return fmt.Errorf("there is a team %q already", name)
	}
	r.teams, r.teamNames[a.TeamID], r.teamIDs[name] = append(r.teams, Team{a.TeamID, name}), name, a.TeamID
	return nil
}

// addTeam gives a new team the first number that is free.
func (r *roster) addTeam(name string) error {
	for number := len(r.teams) + 1; ; number++ {
		id := strconv.Itoa(number)
		username := "team" + id
		if _, isTaken := r.byUsername[username]; !isTaken && r.teamNames[id] == "" {
			return r.add(Account{ID: username, Username: username, Password: newPassword(), Name: name, Type: "team", TeamID: id})
		}
	}
}

// newPassword has about 58 bits, and no character that is easily taken for another.
func newPassword() string {
	var letters string
	for len(letters) < 12 {
		letters += strings.NewReplacer("i", "", "l", "", "o", "").Replace(strings.ToLower(rand.Text()))
	}
	return letters[:4] + "-" + letters[4:8] + "-" + letters[8:12]
}

// loadAccounts reads the file, and adds the teams of contest.yaml that it lacks.
func (c *Contest) loadAccounts(context.Context) error {
	return c.changeAccounts(func(r *roster) error {
		if len(r.accounts) == 0 {
			_ = r.add(Account{ID: "admin", Username: "admin", Password: newPassword(), Name: "Jury", Type: "admin"}) // the first cannot clash
		}
		for _, name := range c.Settings.Teams {
			if r.teamIDs[name] != "" {
				continue
			}
			if err := r.addTeam(name); err != nil {
				return err
			}
		}
		return nil
	})
}

// AddTeam makes a team and its account.
func (c *Contest) AddTeam(name string) error {
	return c.changeAccounts(func(r *roster) error {
		if _, err := contest.TeamName(name); err != nil {
			return intake.Refusal(err.Error())
		}
		if err := r.addTeam(strings.TrimSpace(name)); err != nil {
			return intake.Refusal(err.Error())
		}
		return nil
	})
}

// ResetPassword gives an account a new password, and signs it out everywhere.
func (c *Contest) ResetPassword(username string) error {
	return c.changeAccounts(func(r *roster) error {
		i := slices.IndexFunc(r.accounts, func(a Account) bool { return a.Username == username })
		if i < 0 {
			return intake.Refusal("there is no such account")
		}
		r.accounts[i].Password = newPassword()
		return nil
	})
}

// changeAccounts begins from the file, so that it loses no edit of the jury's.
func (c *Contest) changeAccounts(change func(*roster) error) error {
	c.changing.Lock()
	defer c.changing.Unlock()
	file, err := readAccounts(c.Dir)
	if err != nil {
		return err
	}
	r, err := newRoster(file.accounts)
	if err != nil {
		return intake.Refusal(AccountsFile + ": " + err.Error())
	}
	if err := change(r); err != nil {
		return err
	}
	if r, err = newRoster(r.accounts); err != nil { // for its indexes
		return err
	}
	if err := file.save(r.accounts); err != nil {
		return err
	}
	c.changeForAll(func(m *moment) { m.roster = r })
	return nil
}

func (c *Contest) currentRoster() *roster {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now.roster
}

// SignIn checks a password that came from a remote address. Its errors are those of [throttle.Gate].
func (c *Contest) SignIn(ctx context.Context, remoteAddress, username, password string) (Account, error) {
	account := c.currentRoster().byUsername[username]
	if _, err := c.gate.Check(ctx, remoteAddress, account.Username, password, account.Password); err != nil {
		return Account{}, err
	}
	return account, nil
}

// ViewerOf returns who has signed in with a credential, or the public if that no longer holds.
func (c *Contest) ViewerOf(credential string) Viewer {
	return c.currentRoster().byCredential[credential].Viewer()
}

// Holds reports whether a viewer's sign-in is still good. A stream ends when it is not.
func (c *Contest) Holds(v Viewer) bool { return c.currentRoster().byUsername[v.Username].Viewer() == v }
